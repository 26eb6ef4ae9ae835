// Things as they lie on the table: pieces, tiles, pawns, and the backs of what is hidden.

import { capital, h, svg } from "./dom.js";
import { face, table } from "./table.js";

export const OUTLINES = {
  circle: "M10 2a8 8 0 1 0 0 16a8 8 0 1 0 0-16z",
  square: "M3 3h14v14H3z",
  diamond: "M6 3h8l4.5 5.5L10 18.5L1.5 8.5z",
  triangle: "M10 2l8.5 15.5h-17z",
  hexagon: "M10 1.5l7.5 4.25v8.5L10 18.5l-7.5-4.25v-8.5z",
  drop: "M10 1.5C13 6 16 9 16 12.5a6 6 0 0 1-12 0C4 9 7 6 10 1.5z",
  card: "M5.5 1.5h9q1.5 0 1.5 1.5v14q0 1.5-1.5 1.5h-9Q4 18.5 4 17V3q0-1.5 1.5-1.5z",
  pawn: "M10 1.5a3.6 3.6 0 0 0-2 6.6L4 18.5h12L12 8.1a3.6 3.6 0 0 0-2-6.6z",
  dome: "M10 1C11 5.5 18 6.5 18 12.5q0 3-2 4.5H4q-2-1.5-2-4.5C2 6.5 9 5.5 10 1z",
  arch: "M3 3h14v14H3zM7.5 14.5h5V9.5a2.5 3 0 0 0-5 0z",
  plinth: "M3 3h14v8l2.5 6H.5L3 11z",
  house: "M10 2l7 6.5V18H3V8.5z",
  castle: "M0 1h4.5v3h3V1h5v3h3V1H20v18H0z",
};

export const playerName = (seat) => table.picture.players[seat]?.name ?? `Player ${seat + 1}`;
export const seatColour = (seat) => `var(--seat-${seat % 6})`;
export const pawn = (seat, more) => h("span.pawn", { "--seat": seatColour(seat), title: playerName(seat), ...(more?.["data-lot"] && more) }, seat + 1);

/** The attribute by which motion.js follows a thing from place to place. */
export const lot = (what, where = "", count = 1) => ({ "data-lot": JSON.stringify([what.replace(/#\d+$/, ""), where, count]) });
const spot = ({ ref, at }) => ({ "data-ref": ref, "data-at": at });

export function isDark(colour) {
  const [red, green, blue] = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
  return 0.3 * red + 0.59 * green + 0.11 * blue < 140;
}

export function glyph({ colour, shape, icon }) {
  if (!colour && !shape && !icon) return null;
  const outline = OUTLINES[shape || "square"];
  return svg("svg.glyph", { viewBox: "0 0 20 20", "aria-hidden": "true", "--colour": colour, ".dark": colour && isDark(colour) },
    (colour || shape) && svg("path", { d: outline }),
    icon && svg("text", { x: 10, y: 11, ".alone": !colour && !shape }, icon));
}

/** Its rules, unless it has words of its own. */
export const ruleText = ({ text = "", rules = [] }) => (text ? [] : rules.map(([label, rule]) => h("span.rule", {}, label && `${label}: `, rule)));

/** A part's items. A face-down pile that is known starts folded. */
export function items(part, { priced = false } = {}) {
  const long = new Set(part.items.map(({ ref }) => face(ref)?.shape).filter(Boolean)).size > 1;
  const drawn = part.items.map((each) => item(each, { where: part.title, long, priced, named: part.zone === false }));
  if (!part.folded) return drawn;
  const count = part.items.reduce((sum, each) => sum + each.count, 0);
  return h("details.pile", {}, h("summary", { title: `${capital(part.title)}: click for what is known of it` }, h("span.back", {}, count, "▾")), h("div.items", {}, drawn));
}

/** A tile that a variable only names is drawn small, since it lies elsewhere. */
export function item(each, { where = "", long = false, named = false, priced = false } = {}) {
  if (each.back) return h("span.back", { title: `${capital(where)}: ${each.count} × hidden ${each.back}` }, each.count);
  if (each.mark) return Array.from({ length: each.count }, () => mark(each));
  if (each.text !== undefined) return h("span.value", { ...spot(each), ".number": each.ref }, each.text);
  const look = face(each.side ?? each.ref);
  if (look.seat !== undefined) return h("span.thing.player", spot(each), pawn(look.seat, lot(`player ${look.seat} ${each.at}`)), h("span", {}, look.name));
  if (each.amount !== undefined) return stock(each, look);
  const count = each.count > 1 && h("b.count", {}, `×${each.count}`);
  const on = (each.on ?? []).map((part) => h("span.on", {}, h("small", {}, part.title), items(part)));
  const marks = { ...spot(each), ...(each.at && lot(each.ref, each.at, each.count)) };
  if (look.tile && !named) return tile(marks, look, count, on);
  const stands = look.shape && !on.length;
  return h("span.thing.piece", { ...marks, "aria-label": look.name, ".stands": stands },
    glyph(look), h("span", {}, long ? look.name : look.short, !stands && look.text && h("small", {}, ` (${look.text})`)),
    priced && stands && look.price && h("small.price", {}, look.price), count, !named && on);
}

/** What a list of places puts on one of them. */
export const mark = ({ mark: title, shape, colour, seat }) => h("span.marker", { title: capital(title), "aria-label": title, "--colour": colour || (seat ?? null) !== null && seatColour(seat) },
  shape ? glyph({ shape }) : h("small", {}, title));

function stock(each, look) {
  const { amount, words, seat } = each;
  return h("span.thing.piece.stock", { ...spot(each), ...lot(each.ref, each.at, amount ?? 0), "data-owner": seat !== undefined && String(seat), ".none": amount === 0 },
    glyph(look), h("b", { title: amount === null && "Hidden" }, amount ?? "?"), h("span", {}, words ?? look.short));
}

function tile(marks, printed, count, on) {
  // A title that is a whole sentence is the tile's text.
  const wordy = !printed.text && printed.name.split(" ").length > 3;
  const look = wordy ? { ...printed, name: printed.kind, text: printed.name } : printed;
  return h("span.thing.tile", { ...marks, "--colour": look.colour },
    h("span.top", {}, h("span", {}, capital(look.name)), count, !look.title.includes(look.hue) && h("em", {}, look.hue)),
    look.text && h("span.text", {}, capital(look.text)),
    ruleText(look), on);
}

/** A piece with all that lies on it, drawn upwards in the order in which the shapes would stand. */
export function stack(each) {
  if (!each.ref) return item(each);
  const layers = [each, ...each.on.filter((part) => part.zone).flatMap((part) => part.items)];
  const floors = layers.map((layer, level) => {
    if (!layer.ref) return item(layer);
    const cover = level ? layer.on.flatMap((part) => part.items).find((top) => top.ref) : null;
    const look = face(layer.ref);
    return h("span.thing.layer", { ...spot(layer), ...lot(layer.ref, layer.at), "aria-label": look.name },
      glyph({ ...look, shape: look.shape || "square", icon: cover ? face(cover.ref).icon || "+" : look.icon }));
  });
  const notes = each.on.filter((part) => !part.zone).map((part) => h("small", {}, `${part.title} `, items(part)));
  const { name, hue } = face(each.ref);
  return h("span.stack", {}, h("span.floors", {}, floors), h("small", {}, `${hue || name} ${layers.length}`), notes);
}
