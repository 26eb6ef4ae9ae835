// Tracks, rings and graphs.

import { capital, h, svg } from "./dom.js";
import { glyph, isDark, pawn } from "./pieces.js";
import { face } from "./table.js";

const LONGEST_TRACK = 60;
const GRAPH = { column: 46, row: 31, radius: 11 };

export function tracks({ lanes }) {
  const marks = new Map(lanes.flatMap((lane) => lane.marks).filter(({ ref }) => face(ref).text).map((mark) => [mark.ref, mark]));
  const legend = [...marks.values()].map(({ at, ref }) => h("span.thing.mark", { "data-ref": ref }, h("b", {}, at), face(ref).text));
  return [lanes.map(lane), legend.length > 0 && h("div.items", {}, legend)];
}

function lane({ keys, to, pawns, marks }) {
  const known = pawns.filter((at) => at !== null);
  const first = Math.min(0, ...known);
  const last = Math.max(to || 10, ...known);
  // A long track is drawn without its empty stretches.
  const numbers = last - first > LONGEST_TRACK
    ? [...new Set([first, ...known, ...marks.map(({ at }) => at), last])].sort((a, b) => a - b)
    : Array.from({ length: last - first + 1 }, (_, index) => first + index);
  const spaces = numbers.map((number) => {
    const mark = marks.find(({ at }) => at === number);
    return h("span.space", { ".marked": mark, "data-ref": mark?.ref },
      h("small", {}, number), pawns.map((at, seat) => at === number && pawn(seat)));
  });
  const names = keys.map((ref) => h("span.thing.key", { "data-ref": ref }, capital(face(ref).name)));
  return h("div.lane", { "--colour": keys.length && face(keys[0]).colour }, names, h("div.track", {}, spaces));
}

const slot = ({ ref, count, note }, more) => h("span.thing.slot", { "data-ref": ref, ".held": count > 0, ...more },
  count > 0 && h("b", {}, count > 1 ? `${count}×` : "✓"), glyph(face(ref)), h("span", {}, face(ref).name, note && h("small", {}, note)));

export const slots = ({ rows }) => rows.map((row) => h("div.items", {}, row.map((node) => slot(node))));

/** Clockwise round the edge of a grid, from its top left corner. */
export function ring({ rows }) {
  const nodes = rows.flat();
  const side = Math.max(1, Math.ceil(nodes.length / 4));
  const area = (index) => {
    const along = index % side;
    const [row, column] = [[0, along], [along, side], [side, side - along], [side - along, 0]][Math.floor(index / side)];
    return `${row + 1} / ${column + 1}`;
  };
  return h("div.ring", { "--columns": side + 1 },
    nodes.map((node, index) => slot(node, { "--area": area(index) })),
    side > 1 && h("span.hub", { "--area": `2 / 2 / ${side + 1} / ${side + 1}`, "aria-hidden": "true" }, "↻"));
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
  const nodes = rows.flat().map(({ ref, count }) => {
    const { name, colour, hue } = face(ref);
    const { x, y } = places.get(ref);
    const label = name.split(" ").at(-1).slice(0, 3);
    return svg("g.node", { "data-ref": ref, "aria-label": name, "--colour": colour, ".held": count > 0, ".dark": !colour || isDark(colour) },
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
