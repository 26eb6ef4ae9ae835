// The shared panels, the scores and the players' boards.

import { $, capital, fill, h, patch } from "./dom.js";
import { graph, lookup, ring, slots, tracks } from "./figures.js";
import { explainStock, showScores } from "./explaining.js";
import { map } from "./maps.js";
import { glyph, item, items, pawn, playerName, ruleText, seatColour, stack } from "./pieces.js";
import { face, isPast, table } from "./table.js";

const ROW = 4;
const GAP = 8;
const ZOOMS = [2.2, 1.8, 1.5, 1.3, 1.15, 1];

const drawn = new Map();
let firstBoard;
let columns = {};
let fitted = {};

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
  const { headlines, maps, panels, seats } = picture.board;
  fill($("headlines"), headlines.map((part) => h("span", {}, capital(part.title), " ", items(part))));
  const { scrollTop } = $("shared");
  patch($("maps"), maps.map((each, at) => kept(`map ${at}`, each, () => map(each))));
  patch($("shared"), panels.map((each) => kept(`panel ${each.id}`, each, () => panel(each))));
  fill($("scores"), picture.players.map((player, seat) => score(picture, player, seat)),
    h("button.why", { onclick: showScores }, "Scores by reason"));
  const first = picture.decision && !picture.players[picture.current].bot ? picture.current : picture.viewer ?? 0;
  const order = seats.map((_, at) => (first + at) % seats.length);
  const holders = order.filter((seat) => ["stocks", "maps", "panels"].some((key) => seats[seat][key].length));
  const scrolled = $("boards").scrollTop;
  patch($("boards"), holders.map((seat) => playerBoard(picture, seat)));
  [$("maps").hidden, $("shared").hidden, $("left").hidden] = [!maps.length, !panels.length, !maps.length && !panels.length];
  $("players").hidden = !holders.length;
  const side = holders.length ? $("players") : document.querySelector("main > aside");
  if ($("scores").parentElement !== side) side.prepend($("scores"));
  enlarge();
  $("shared").scrollTop = scrollTop;
  $("boards").scrollTop = holders[0] === firstBoard ? scrolled : 0;
  [firstBoard] = holders;
}

/** A small game is drawn as large as fits. It never grows again in play, so that nothing jumps back and forth. */
function enlarge() {
  const screen = `${table.picture?.edition} ${innerWidth} ${innerHeight}`;
  if (screen !== fitted.screen) fitted = { screen, shared: 0, boards: 0 };
  const isSmall = $("maps").hidden && document.querySelectorAll("main .block").length < 12;
  document.querySelector("main").classList.toggle("small", isSmall);
  for (const id of ["shared", "boards"]) {
    if (!isSmall) fitted[id] = ZOOMS.length - 1;
    for (; ; fitted[id] += 1) {
      $(id).style.setProperty("--zoom", ZOOMS[fitted[id]]);
      if (id === "shared") arrange();
      if (fitted[id] === ZOOMS.length - 1 || $(id).scrollHeight <= $(id).clientHeight) break;
    }
  }
}

/** Panels pack without gaps, each over as many thin rows as it is tall. Once placed, one keeps to its column. */
function arrange() {
  const panels = [...$("shared").children];
  if ($("shared").closest(".small")) return;
  const layout = `${table.picture?.edition} ${$("shared").offsetWidth}`;
  if (layout !== columns.layout) columns = { layout, of: new Map() };
  const name = (each) => `${each.dataset.group} ${each.classList.contains("wide")}`;
  for (const each of panels) each.style.gridColumnStart = columns.of.get(name(each)) ?? "";
  const heights = panels.map((each) => each.offsetHeight);
  panels.forEach((each, at) => each.style.setProperty("--rows", Math.ceil((heights[at] + GAP) / ROW)));
  const pitch = parseFloat(getComputedStyle($("shared")).gridTemplateColumns) + GAP;
  for (const each of panels) columns.of.set(name(each), Math.round((each.offsetLeft - $("shared").offsetLeft) / pitch) + 1);
}
addEventListener("resize", enlarge);
document.addEventListener("toggle", arrange, true);

function score(picture, player, seat) {
  const role = player.automaton ? player.name : player.bot ?? (seat === picture.viewer ? "you" : "person");
  const state = picture.winners.includes(seat) ? "wins" : seat === picture.current ? "to move" : role;
  const { ref, at } = picture.board.seats[seat].player;
  return h("button.score", { "data-ref": ref, "data-at": at, onclick: () => turnTo(seat), ".current": seat === picture.current || picture.winners.includes(seat),
    "aria-label": `${playerName(seat)}, ${state}, ${player.score} points`, title: `${playerName(seat)}'s board` },
  pawn(seat), h("b", {}, player.score), h("small", {}, state));
}

function turnTo(seat) {
  const board = document.querySelector(`.board[data-seat="${seat}"]`);
  board?.scrollIntoView({ behavior: "smooth" });
}

/** The stocks are in the board's head, which stays in view: they are what a player pays with. */
function playerBoard(picture, seat) {
  const { stocks, maps, panels } = picture.board.seats[seat];
  const { bot, automaton } = picture.players[seat];
  const explain = ({ target }) => {
    const stock = !target.closest(".offered") && target.closest(".stock[data-owner]");
    if (stock) explainStock(seat, stock.dataset.ref);
  };
  const part = (name, data, draw) => kept(`seat ${seat} ${name}`, data, draw);
  const role = bot ? !automaton && `${bot} bot` : seat === picture.viewer && "you";
  const board = part("board", null, () => h("article.board", { "data-seat": String(seat), "--seat": seatColour(seat), onclick: explain }));
  const head = part("head", [stocks, role], () => h("div.head", {}, h("h2", {}, pawn(seat), playerName(seat), h("small", {}, role)),
    stocks.map((row) => h("div.items.stocks", { "aria-label": row.title }, row.items.map((each) => item(each))))));
  const group = part("blocks", null, () => h("div.group"));
  patch(group, panels.flatMap(({ id, blocks }) => blocks.map((each, at) => part(`block ${id} ${at}`, each, () => block(each, "", "", seat)))));
  patch(board, [head, maps.map((each, at) => part(`map ${at}`, each, () => map(each))), group]);
  return board;
}

function panel({ id, title, refs, places, blocks }) {
  const colour = refs.map((ref) => face(ref).colour).find(Boolean);
  const heading = capital(title || "table");
  return h("article.panel", { "--colour": colour, "data-group": id, ".wide": blocks.some(isWide) },
    h("h2.thing", { "data-ref": places[0]?.ref, "data-at": places[0]?.at }, heading),
    h("div.group", {}, blocks.map((each) => block(each, heading, id))));
}

function isWide({ show, columns, cells, items: held, zone, folded }) {
  if (folded || zone === false) return false;
  const isTile = ({ ref }) => face(ref)?.tile;
  const tiles = [...(held ?? []), ...(cells ?? []).flatMap((cell) => cell.parts.flatMap((part) => (part.folded ? [] : part.items)))].filter(isTile);
  return ["track", "stairs", "table"].includes(show) || columns > 2 || tiles.length > 4;
}

function block(each, heading, group, seat) {
  const title = capital(each.title);
  const where = `${each.about ? `${each.about}\n` : ""}${each.place.file}:${each.place.line}`;
  const label = title !== heading && `${title}s` !== heading && h("h3", { title: where, "data-ref": each.key?.ref, "data-at": each.key?.at }, title);
  const marks = { "data-block": each.title };
  if (each.show === "row") return h("div.block.row", marks, label, each.items.length ? items(each, { priced: seat === undefined }) : h("span.empty", {}, "none"));
  if (each.show === "stack" && each.items) return h("div.block", marks, label, h("div.stacks", {}, each.items.map(stack)));
  if (each.show === "spaces") return spaces(each.cells.map((one) => cell(one, one.keys, { group, terse: sayAlike(each.cells) })), label, title);
  const figure = { track: tracks, stairs: tracks, table: lookup, slots, ring, graph }[each.show] ?? cells;
  return h("div.block", marks, label, figure(each, seat));
}

const sayAlike = (all) => all.length > 1 && new Set(all.map(({ keys }) => String(face(keys.at(-1)).rules))).size === 1;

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
    rowed && at % columns === 0 && h("span.row-key", {}, each.keys.slice(0, -1).map((ref) => key(ref, each.at))),
    cell(each, rowed ? each.keys.slice(-1) : each.keys, { stacked: show === "stack", terse: show === "places" }),
  ]);
  return h("div.cells", { "--columns": columns || null, ".columns": columns > 0, ".rowed": rowed, ".grid": show === "grid", ".places": show === "places" }, laid);
}

const key = (ref, at) => h("span.thing.key", { "data-ref": ref, "data-at": at }, capital(face(ref).name), ruleText(face(ref)));

function cell({ parts, bare, at }, keys, { stacked = false, terse = false, group = "" }) {
  // In the panel "north_quay", the space "north post 1" is "post 1".
  const name = (ref) => capital(face(ref).name.replace(/^(\S+) (?=\D)/, (all, word) => (group.split("_").includes(word) ? "" : all)));
  const look = face(keys.at(-1));
  const held = parts.map((part) => [
    parts.length > 1 && !part.zone && !terse && h("small", {}, part.title),
    stacked ? part.items.map(stack) : items(part),
  ]);
  const words = !bare && h("span.label", {},
    h("b", {}, !terse && glyph(look), keys.map(name).join(", ")),
    look.text ? h("small", {}, look.text) : !terse && ruleText(look));
  return h("div.thing.cell", { "data-ref": keys.at(-1), "data-at": at, "--tint": look.colour, ".bare": bare, ".vacant": !parts.length }, words, h("div.items", {}, held));
}
