// The shared panels, the scores and the players' boards.

import { $, capital, fill, h, patch } from "./dom.js";
import { graph, ring, slots, tracks } from "./figures.js";
import { explainAmount, showScores } from "./explaining.js";
import { glyph, item, items, pawn, playerName, ruleText, stack } from "./pieces.js";
import { face, isPast, table } from "./table.js";

const ROW = 4;
const GAP = 8;

const closedBoards = new Set();
const drawn = new Map();
let firstBoard;
let columns = {};

/** What hasn't changed keeps its element, and with it its open piles. What has changed glows for a moment. */
function kept(key, data, draw) {
  const print = JSON.stringify([table.picture.edition, data]);
  const before = drawn.get(key);
  if (before?.print === print) return before.element;
  const element = draw();
  if (before && !isPast()) element.classList.add("changed");
  drawn.set(key, { print, element });
  return element;
}

export function drawBoard(picture) {
  const { headlines, panels, seats } = picture.board;
  fill($("headlines"), headlines.map((part) => h("span", {}, capital(part.title), " ", items(part))));
  const { scrollTop } = $("shared");
  patch($("shared"), panels.map((each) => kept(`panel ${each.id}`, each, () => panel(each))));
  $("shared").hidden = !panels.length;
  arrange();
  $("shared").scrollTop = scrollTop;
  fill($("scores"), picture.players.map((player, seat) => score(picture, player, seat)),
    h("button.why", { onclick: showScores }, "Scores by reason"));
  const first = picture.analysis && picture.current !== null && !picture.players[picture.current].bot ? picture.current : picture.viewer ?? 0;
  const order = seats.map((_, at) => (first + at) % seats.length);
  const holders = order.filter((seat) => seats[seat].stocks.length || seats[seat].panels.length);
  const scrolled = $("boards").scrollTop;
  patch($("boards"), holders.map((seat) => kept(`seat ${seat}`, [seats[seat], picture.players[seat].bot, picture.viewer], () => playerBoard(picture, seat))));
  $("boards").scrollTop = holders[0] === firstBoard ? scrolled : 0;
  [firstBoard] = holders;
}

/** Panels pack without gaps, each over as many thin rows as it is tall. Once placed, one keeps to its column. */
function arrange() {
  const panels = [...$("shared").children];
  const layout = `${table.picture?.edition} ${$("shared").offsetWidth}`;
  if (layout !== columns.layout) columns = { layout, of: new Map() };
  const name = (each) => `${each.dataset.group} ${each.classList.contains("wide")}`;
  for (const each of panels) each.style.gridColumnStart = columns.of.get(name(each)) ?? "";
  const heights = panels.map((each) => each.offsetHeight);
  panels.forEach((each, at) => each.style.setProperty("--rows", Math.ceil((heights[at] + GAP) / ROW)));
  const pitch = parseFloat(getComputedStyle($("shared")).gridTemplateColumns) + GAP;
  for (const each of panels) columns.of.set(name(each), Math.round((each.offsetLeft - $("shared").offsetLeft) / pitch) + 1);
}
addEventListener("resize", arrange);
document.addEventListener("toggle", arrange, true);

function score(picture, player, seat) {
  const role = player.bot ?? (seat === picture.viewer ? "you" : "person");
  const state = picture.winners.includes(seat) ? "wins" : seat === picture.current ? "to move" : role;
  return h("button.score", { onclick: () => turnTo(seat), ".current": seat === picture.current || picture.winners.includes(seat),
    "aria-label": `${playerName(seat)}, ${state}, ${player.score} points`, title: `${playerName(seat)}'s board` },
  pawn(seat), h("b", {}, player.score), h("small", {}, state));
}

function turnTo(seat) {
  const board = document.querySelector(`.board[data-seat="${seat}"]`);
  if (!board) return;
  board.open = true;
  $("boards").scrollTo({ top: board.offsetTop - $("boards").offsetTop, behavior: "smooth" });
}

function playerBoard(picture, seat) {
  const { stocks, panels } = picture.board.seats[seat];
  const { bot } = picture.players[seat];
  const remember = ({ target }) => (target.open ? closedBoards.delete(seat) : closedBoards.add(seat));
  const explain = ({ target }) => {
    const stock = target.closest(".stock:not(.offered)");
    if (stock) explainAmount(seat, face(stock.dataset.ref).title);
  };
  return h("details.board", { open: !closedBoards.has(seat), ontoggle: remember, "data-seat": seat, "--seat": `var(--seat-${seat % 6})` },
    h("summary", {}, pawn(seat), h("b", {}, playerName(seat)), h("small", {}, bot ? `${bot} bot` : seat === picture.viewer && "you")),
    stocks.map((row) => h("div.items.stocks", { "aria-label": row.title, onclick: explain, ".many": row.items.length > 6 }, row.items.map((each) => item(each)))),
    panels.map(({ blocks }) => h("div.group", {}, blocks.map((each) => block(each)))));
}

function panel({ id, title, refs, blocks }) {
  const colour = refs.map((ref) => face(ref).colour).find(Boolean);
  const heading = capital(title || "table");
  return h("article.panel", { "--colour": colour, "data-group": id, ".wide": blocks.some(isWide) },
    h("h2.thing", { "data-ref": refs[0], "data-also": refs.slice(1).join(" ") }, heading),
    h("div.group", {}, blocks.map((each) => block(each, heading, id))));
}

function isWide({ show, columns, cells, items: held, zone, folded }) {
  if (folded || zone === false) return false;
  const isTile = ({ ref }) => ref && face(ref).tile;
  const tiles = [...(held ?? []), ...(cells ?? []).flatMap((cell) => cell.parts.flatMap((part) => (part.folded ? [] : part.items)))].filter(isTile);
  return show === "track" || columns > 2 || tiles.length > 4;
}

function block(each, heading, group = "") {
  const title = capital(each.title);
  const where = `${each.about ? `${each.about}\n` : ""}${each.place.file}:${each.place.line}`;
  const label = title !== heading && `${title}s` !== heading && h("h3", { title: where }, title);
  if (each.show === "row") return h("div.block.row", {}, label, each.items.length ? items(each) : h("span.empty", {}, "none"));
  if (each.show === "stack" && each.items) return h("div.block", {}, label, h("div.stacks", {}, each.items.map(stack)));
  if (each.show === "spaces") return spaces(each.cells.map((one) => cell(one, one.keys, false, group)), label, title);
  const figure = { track: tracks, slots, ring, graph }[each.show] ?? cells;
  return h("div.block", {}, label, figure(each));
}

/** Places that a player can occupy, all as wide as the widest needs. */
function spaces(laid, label, title) {
  const lengths = laid.flatMap((one) => [...one.querySelectorAll(".label > *")].map((line) => line.textContent.length));
  const width = `${Math.min(Math.max(...lengths) * 5 + 10, 96)}px`;
  return h("div.block.spaces", { "aria-label": title, "--width": width }, laid.length > 8 && label, laid);
}

function cells({ show, cells: all, columns }) {
  // With two keys, the first heads a row.
  const rowed = show !== "grid" && columns > 0 && all[0].keys.length > 1;
  const laid = all.map((each, at) => [
    rowed && at % columns === 0 && h("span.row-key", {}, each.keys.slice(0, -1).map(key)),
    cell(each, rowed ? each.keys.slice(-1) : each.keys, show === "stack"),
  ]);
  return h("div.cells", { "--columns": columns || null, ".columns": columns > 0, ".rowed": rowed, ".grid": show === "grid" }, laid);
}

const key = (ref) => h("span.thing.key", { "data-ref": ref }, capital(face(ref).name), ruleText(face(ref)));

function cell({ parts, bare }, keys, stacked, group = "") {
  // In the panel "north_quay", the space "north post 1" is "post 1".
  const name = (ref) => capital(face(ref).name.replace(/^(\S+) (?=\D)/, (all, word) => (group.split("_").includes(word) ? "" : all)));
  const look = face(keys.at(-1));
  const held = parts.map((part) => [
    parts.length > 1 && !part.zone && h("small", {}, part.title),
    stacked ? part.items.map(stack) : items(part),
  ]);
  const words = !bare && h("span.label", {},
    h("b", {}, glyph(look), keys.map(name).join(", ")),
    look.text ? h("small", {}, look.text) : ruleText(look));
  return h("div.thing.cell", { "data-ref": keys.at(-1), ".bare": bare, ".vacant": !parts.length }, words, h("div.items", {}, held));
}
