// Boards: grids with their edges and corners, and maps of joined places.

import { capital, svg } from "./dom.js";
import { isDark, lot, OUTLINES, playerName, seatColour } from "./pieces.js";
import { face } from "./table.js";

const SCALE = 50; // so that no font is too small for a browser to draw
const NODE = 34;

const mean = (points) => [0, 1].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);

export function map({ grid, places, links }) {
  const scaled = places.map((place) => ({ ...place, points: place.points.map(([x, y]) => [x * SCALE, y * SCALE]) }));
  const points = scaled.flatMap((place) => place.points);
  const middle = mean(points);
  const hasLabelsOutside = !grid || scaled.some((place) => place.role === "edge" && contents(place).things.length);
  const margin = hasLabelsOutside ? 52 : 14;
  const [left, top] = [0, 1].map((axis) => Math.min(...points.map((point) => point[axis])) - margin);
  const [right, bottom] = [0, 1].map((axis) => Math.max(...points.map((point) => point[axis])) + margin);
  const of = (role, draw) => scaled.filter((place) => place.role === role).map((place) =>
    svg(`g.${role}-place`, { "data-ref": place.ref, "data-at": place.at, "aria-label": face(place.ref).name }, draw(place, middle)));
  const lines = links.map((ends) => svg("path.link", { d: `M${ends.map((end) => end * SCALE).join(" ")}` }));
  return svg("svg.map", { viewBox: `${left} ${top} ${right - left} ${bottom - top}`, ".graph-map": !grid },
    lines, grid ? [of("cell", cell), of("edge", edge)] : [of("edge", edge), of("cell", cell)], of("corner", corner));
}

/** Sorts what is on a place by how it is drawn. A number with shapes says what its owner has built there. */
function contents({ parts }) {
  const all = parts.flatMap((part) => part.items.map((each) => ({ ...each, part, look: each.ref && face(each.side ?? each.ref) })));
  const built = all.find(({ part, text }) => text && part.shapes?.length);
  const owner = all.find(({ look }) => look?.seat !== undefined);
  return {
    seat: owner?.look.seat,
    shape: built ? built.part.shapes[Math.min(built.text, built.part.shapes.length) - 1] : owner?.part.shapes?.[0],
    things: all.filter(({ look }) => look && look.seat === undefined),
    texts: all.filter((each) => each !== built && !each.look && !each.mark).map(({ text, count }) => text ?? `? ×${count}`),
    marks: all.filter(({ mark }) => mark),
  };
}

function token([x, y], size, shape, colour, more, words) {
  return svg("g.token", { transform: `translate(${x} ${y})`, "--colour": colour, ...more },
    svg("path", { d: OUTLINES[shape || "circle"], transform: `scale(${size / 20}) translate(-10 -10)` }),
    svg("text", { "font-size": size * (String(words).length > 2 ? 0.32 : 0.42), y: shape && shape !== "circle" ? size * 0.14 : 0 }, words));
}

const owned = (place, at, size, { seat, shape, texts }) => seat !== undefined
  && token(at, size, shape, seatColour(seat), { "aria-label": playerName(seat), ...lot(`${place.ref} ${seat} ${shape}`) }, texts[0] ?? seat + 1);

const marked = (place, [x, y], marks) => marks.map(({ mark, shape, colour, seat, key }, at) =>
  token([x + 14 * at, y], key ? 64 : 30, shape || (key ? "circle" : "pawn"), seat === null ? colour || "#33302b" : seatColour(seat),
    { "aria-label": `${mark} ${key}`.trim(), ...lot(`${mark} ${seat} ${key}`, place.ref) }, key ? capital(key.slice(0, 3)) : seat === null ? "" : seat + 1));

function cell(place) {
  const held = contents(place);
  const [x, y] = mean(place.points);
  const look = face(place.ref);
  const ground = held.things.find((each) => each.look.placed);
  const colour = ground?.look.colour || look.colour;
  const chips = [...held.things.filter((each) => each !== ground).map(({ look: { name } }) => name.replace(/^\D+ (?=\d+$)/, "")), ...(held.seat === undefined ? held.texts : [])];
  const isNode = place.points.length === 1;
  const label = ground ? capital(ground.look.name) : isNode ? capital(look.name) : look.icon || capital(place.nature) || look.name;
  const row = (at) => x + 36 * (at - (chips.length - 1) / 2);
  return [
    isNode ? svg("circle.ground", { cx: x, cy: y, r: NODE, "--colour": colour })
      : svg("polygon.ground", { points: place.points.join(" "), "--colour": colour }),
    svg("text.name", { x, y: isNode ? y + NODE + 12 : chips.length || held.seat !== undefined ? y - 24 : y, ".faint": !ground && !isNode && !place.nature,
      ".on-dark": !isNode && colour && isDark(colour), "data-ref": ground?.ref, "data-at": ground?.at }, label),
    chips.map((words, at) => svg("g.chip", {}, words.length < 4 && svg("circle", { cx: row(at), cy: y + 6, r: 16 }),
      svg("text", words.length < 4 ? { x: row(at), y: y + 6 } : { x, y: y + 4 + 13 * at, "font-size": 11 }, words))),
    owned(place, [x, y], chips.length || ground ? 36 : isNode ? 64 : 92, held),
    marked(place, [chips.length || ground || held.seat !== undefined ? x - 28 : x, y + 6], held.marks),
  ];
}

function edge(place, middle) {
  const held = contents(place);
  const [from, to] = place.points;
  const along = (part) => [0, 1].map((axis) => from[axis] + (to[axis] - from[axis]) * part);
  const [x, y] = along(0.5);
  const across = [from[1] - to[1], to[0] - from[0]];
  const outward = Math.sign(across[0] * (x - middle[0]) + across[1] * (y - middle[1]) || 1) * 27 / Math.hypot(...across);
  const [labelX, labelY] = [x + across[0] * outward, y + across[1] * outward];
  const words = [...held.things.map(({ look }) => look.name), ...held.texts].join(" ").split(" ").filter(Boolean);
  const colour = held.things[0]?.look.colour;
  const stretch = `M${along(0.17)}L${along(0.83)}`;
  return [
    words.length > 0 && svg("g.sign", { "--colour": colour, ".on-dark": colour && isDark(colour) },
      svg("path", { d: `M${from}L${labelX} ${labelY}L${to}` }), svg("circle", { cx: labelX, cy: labelY, r: 19 }),
      words.map((word, at) => svg("text", { x: labelX, y: labelY + 11 * (at - (words.length - 1) / 2) }, word))),
    svg("path.way", { d: `M${from}L${to}`, "--colour": face(place.ref).colour }),
    svg("polygon.spot", { points: [[0.2, 1], [0.8, 1], [0.8, -1], [0.2, -1]].map(([part, side]) =>
      along(part).map((end, axis) => end + side * 5 * across[axis] / Math.hypot(...across))).join(" ") }),
    held.seat !== undefined && svg("g.road", { "--colour": seatColour(held.seat), "aria-label": playerName(held.seat), ...lot(`${place.ref} ${held.seat}`) },
      svg("path", { d: stretch }), svg("path", { d: stretch })),
    marked(place, [x, y], held.marks),
  ];
}

function corner(place) {
  const held = contents(place);
  const [[x, y]] = place.points;
  return [
    svg("circle.spot", { cx: x, cy: y, r: held.seat === undefined ? 9 : 19 }),
    held.seat === undefined && held.things.map(({ look }) => token([x, y], 24, look.shape, look.colour, { "aria-label": look.name })),
    owned(place, [x, y], 29, held), marked(place, [x, y], held.marks),
  ];
}
