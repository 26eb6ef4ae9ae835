// Tracks, discs, graphs and tables.

import { capital, h, svg } from "./dom.js";
import { glyph, isDark, lot, OUTLINES, pawn, seatColour } from "./pieces.js";
import { face } from "./table.js";

const LONGEST_TRACK = 60;
const GRAPH = { column: 46, row: 31, radius: 11 };
const DISC = { outer: 108, inner: 49, hub: 17 };

export const tracks = ({ lanes, show }) => lanes.map((each) => lane(each, show === "stairs"));

/** A mark's reward is printed under the stretch of track that begins with it. */
function lane({ keys, at: figure, to, pawns, marks }, rises) {
  const known = pawns.filter((at) => at !== null);
  const first = Math.min(0, ...known);
  const last = Math.max(to || 10, ...known);
  // A long track is drawn without its empty stretches.
  const numbers = last - first > LONGEST_TRACK
    ? [...new Set([first, ...known, ...marks.map(({ space }) => space), last])].sort((a, b) => a - b)
    : Array.from({ length: last - first + 1 }, (_, index) => first + index);
  const spaces = numbers.map((number, index) => h("span.space", { ".marked": marks.some(({ space }) => space === number), "--height": String(index / numbers.length) },
    h("span.standing", {}, pawns.map((at, seat) => at === number && pawn(seat, lot(`${figure} ${keys} ${seat}`, number)))), h("small", {}, number)));
  const columns = marks.map(({ space }) => numbers.indexOf(space) + 1);
  const rewards = marks.map(({ ref, at }, index) => columns[index] > 0 && face(ref).text && h("span.thing.reward",
    { "data-ref": ref, "data-at": at, "--from": String(columns[index]), "--to": String(Math.min(numbers.length + 1, ...columns.filter((each) => each > columns[index]))) },
    capital(face(ref).text)));
  const names = keys.map((ref) => h("span.thing.key", { "data-ref": ref, "data-at": figure }, capital(face(ref).name)));
  return h("div.lane", { "--colour": keys.length > 0 && face(keys[0]).colour }, names,
    h("div.track", { ".rises": rises, "--spaces": String(numbers.length) }, spaces, rewards));
}

export function lookup({ rows, row_heads: rowHeads, column_heads: columnHeads, axes }) {
  const entry = ({ ref, at, text }) => (ref ? h("span.thing.entry", { "data-ref": ref, "data-at": at, "aria-label": face(ref).name },
    face(ref).colour || face(ref).icon ? glyph(face(ref)) : face(ref).name) : text);
  return h("table.lookup", {},
    columnHeads.length > 0 && h("tr", {}, h("td.axes", {}, axes.map((axis, at) => h("small", {}, `${axis} ${at ? "→" : "↓"}`))), columnHeads.map((head) => h("th", {}, head))),
    rows.map((row, index) => h("tr", {}, h("th", {}, rowHeads[index]),
      row.map(({ items, pawns }) => h("td", {}, h("div", {}, items.map(entry), pawns.map((seat) => pawn(seat))))))));
}

const slot = ({ ref, at, count, note }) => h("span.thing.slot", { "data-ref": ref, "data-at": at, ".held": count > 0 },
  count > 0 && h("b", {}, count > 1 ? `${count}×` : "✓"), glyph(face(ref)), h("span", {}, face(ref).name, note && h("small", {}, note)));

export const slots = ({ rows }) => rows.map((row) => h("div.items", {}, row.map(slot)));

/** Clockwise from the top. The notes stand on a disc inside the ring. */
export function ring({ rows, noted, mark }, seat) {
  const nodes = rows.flat();
  const at = (index, radius) => [Math.sin, (angle) => -Math.cos(angle)].map((wave) => radius * wave((2 * Math.PI * index) / nodes.length));
  const wedge = (index, inner, outer) => `M${at(index - 0.5, inner)}L${at(index - 0.5, outer)}A${outer} ${outer} 0 0 1 ${at(index + 0.499, outer)}`
    + `L${at(index + 0.499, inner)}A${inner} ${inner} 0 0 0 ${at(index - 0.5, inner)}`;
  const spaces = nodes.map(({ ref, at: figure, count }, index) => {
    const [x, y] = at(index, (DISC.inner + DISC.outer) / 2 + 1);
    const words = face(ref).name.match(/\S{1,2} \S{1,7}(?!\S)|\S+/g) ?? [];
    const top = y - 5.5 * (words.length - 1) + (count ? 7 : 0);
    return svg("g.wedge", { "data-ref": ref, "data-at": figure, "aria-label": face(ref).name, ".held": count > 0, "--colour": face(ref).colour },
      svg("path", { d: wedge(index, DISC.inner + 2, DISC.outer) }),
      count > 0 && svg("path.figure", { d: OUTLINES[mark.shape || "pawn"], transform: `translate(${x - 8} ${top - 23}) scale(0.8)`, "--colour": mark.colour || seatColour(seat ?? 4) }),
      words.map((word, line) => svg("text", { x, y: top + 11 * line }, word)));
  });
  const disc = noted && nodes.map(({ note }, index) => {
    const [x, y] = at(index, (DISC.hub + DISC.inner) / 2 + 3);
    return svg("g.turning", {}, svg("path", { d: wedge(index, DISC.hub, DISC.inner) }), svg("text", { x, y }, note));
  });
  const reach = DISC.outer + 2;
  return svg("svg.disc", { viewBox: `${-reach} ${-reach} ${2 * reach} ${2 * reach}` }, spaces, disc, noted && svg("text.hub", {}, noted));
}

export function graph({ rows, links }) {
  const { width, height, places } = rows.length > 1 ? inRows(rows) : inCircle(rows[0] ?? []);
  const edges = links.flatMap(({ ref, ends }) => ends.slice(1).map((end, at) => {
    const [from, to] = [places.get(ends[at]), places.get(end)];
    // A link along a row sags, to keep clear of the labels.
    const sag = from.y === to.y ? GRAPH.row / 3 : 0;
    const middle = { cx: (from.x + to.x) / 2, cy: (from.y + to.y) / 2 + sag };
    return svg("g.link", { "data-ref": ref },
      svg("path", { d: `M${from.x} ${from.y}Q${middle.cx} ${middle.cy + sag} ${to.x} ${to.y}` }),
      face(ref).rules.length > 0 && svg("circle", { ...middle, r: 3.5 }));
  }));
  const nodes = rows.flat().map(({ ref, at, count }) => {
    const { name, colour, hue } = face(ref);
    const { x, y } = places.get(ref);
    const label = name.split(" ").at(-1).slice(0, 3);
    return svg("g.node", { "data-ref": ref, "data-at": at, "aria-label": name, "--colour": colour, ".held": count > 0, ".dark": !colour || isDark(colour) },
      svg("circle", { cx: x, cy: y, r: GRAPH.radius }),
      svg("text", { x, y }, count > 0 ? "✓" : label),
      hue && svg("text.hue", { x: x + GRAPH.radius + 2, y }, hue));
  });
  return svg("svg.graph", { viewBox: `0 0 ${width} ${height}`, width, height }, edges, nodes);
}

function inRows(rows) {
  const column = GRAPH.column + (rows.flat().some(({ ref }) => face(ref).hue) ? 22 : 0);
  const width = Math.max(...rows.map((row) => row.length)) * column + 30;
  const places = rows.flatMap((row, level) => row.map(({ ref }, at) =>
    [ref, { x: width / 2 - 12 + (at - (row.length - 1) / 2) * column, y: (level + 0.5) * GRAPH.row }]));
  return { width, height: rows.length * GRAPH.row, places: new Map(places) };
}

function inCircle(nodes) {
  const radius = Math.max(40, nodes.length * 6);
  const centre = radius + GRAPH.radius + 4;
  const places = nodes.map(({ ref }, at) => {
    const angle = (2 * Math.PI * at) / nodes.length;
    return [ref, { x: centre + radius * Math.sin(angle), y: centre - radius * Math.cos(angle) }];
  });
  return { width: 2 * centre + 40, height: 2 * centre, places: new Map(places) };
}
