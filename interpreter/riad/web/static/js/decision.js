// The decision: its list of moves, and the things on the table that stand for them.

import { $, capital, fill, h } from "./dom.js";
import { explainRefusal, remarks, scoreTable } from "./explaining.js";
import { newGame } from "./files.js";
import { glyph, pawn, playerName, ruleText } from "./pieces.js";
import { ask, botIsDue, botsWait, complain, face, isPast, look, order, table } from "./table.js";

const HINT_PAUSE_MS = 500;

const play = ({ name, then }) => order("move", { move: name, then });
const offers = new WeakMap();
let showBarred = false;
let picked = { version: null, places: [] }; // the part of a shape that has been clicked so far

export function drawDecision(picture) {
  const hadFocus = document.activeElement.matches("body, #decision *, .offered");
  const choosing = picture.decision && !picture.decision.automatic && (!botIsDue() || botsWait());
  fill($("decision"), isPast() ? past(picture) : picture.over ? ending(picture) : choosing ? choice(picture) : waiting(picture));
  $("decision").classList.toggle("yours", Boolean(choosing));
  for (const element of document.querySelectorAll(".offered")) {
    element.classList.remove("offered", "pointed", "shortcut", "picked");
    for (const name of ["role", "tabindex", "data-makes"]) element.removeAttribute(name);
  }
  if (choosing) light(picture);
  if (hadFocus && !$("dialog").open) focusDecision();
}

/** The hand-over takes no focus, so that no Enter which was meant for a move can lift it. */
export function focusDecision() {
  const first = (selector) => $("decision").querySelector(selector);
  (first(":scope > .moves > .move, .primary:not(.hand-over)") ?? first("h2[tabindex]"))?.focus({ preventScroll: true });
}

const heading = (seat, words) => h("h2", { tabindex: "-1" }, pawn(seat), words);

function past({ timeline }) {
  return [
    h("h2", {}, `Looking back at step ${timeline.at}`),
    h("button.primary", { onclick: () => look() }, "Return to the game"),
    h("button", { onclick: () => order("back", { to: timeline.at }), disabled: Boolean(timeline.obstacle) }, "Play on from here"),
    timeline.obstacle && h("p", {}, timeline.obstacle),
  ];
}

function ending({ winners, players }) {
  const names = winners.map(playerName).join(" and ");
  const isDraw = winners.length > 1 && winners.length === players.length;
  const verdict = isDraw ? "It is a draw" : winners.length ? `${names} ${winners.length > 1 ? "share the win" : "wins"}` : "The game is over";
  return [h("h2", { tabindex: "-1" }, !isDraw && winners.map(pawn), verdict), h("button", { onclick: newGame }, "New game"), scoreTable()];
}

function waiting({ current, players, viewer, fitting, decision }) {
  const name = playerName(current);
  if (decision?.automatic) return [heading(current, "…")];
  if (players[current].bot) {
    const learning = [h("progress", { max: 100, value: fitting }), h("p", {}, "The bots are practising these rules. They do so once.")];
    if (!botsWait() && fitting !== null) return [heading(current, `${name} is getting ready…`), learning];
    if (!botsWait()) return [heading(current, `${name} is thinking…`)];
    return [heading(current, `${name} is next`), h("button.primary", { onclick: () => order("bot") }, `Let the ${players[current].bot} bot move`)];
  }
  const others = players.map((player, seat) => !player.bot && seat !== current && seat !== viewer
    && h("button", { onclick: () => order("sit", { seat }) }, `Look as ${playerName(seat)}`));
  return [
    heading(current, `${name} is next`),
    h("p", {}, viewer === null ? "The table shows only what all of you know." : `This is what ${playerName(viewer)} knows.`),
    h("button.primary.hand-over", { onclick: () => order("sit", { seat: current }) }, `I am ${name}: show my view`),
    others,
  ];
}

function choice({ decision, current, players }) {
  const { prompt, moves, barred, place, shortcuts } = decision;
  const keys = keysOf(moves);
  const isMany = moves.length > 24 && moves.every((move) => move.spots.length || move.covers.length || move.declines);
  const list = h("div.moves", { ".compact": moves.length > 8 && moves.every(isShort) }, moves.map((move, at) => moveButton(move, keys[at])));
  return [
    h("h2", { title: place && `${place.file}:${place.line}`, tabindex: "-1" }, pawn(current), prompt),
    isMany ? h("details", {}, h("summary", {}, `Click the board, or open this list of ${moves.length}`), list) : list,
    moves.some((move) => move.covers.length) && h("p", {}, "Click the places to cover, until only one way fits. A second click frees a place."),
    shortcuts.length > 0 && h("p", {}, "Or click a thing with a dashed outline."),
    players[current].bot && h("button", { onclick: () => order("bot") }, `Let the ${players[current].bot} bot move`),
    h("div.helps", {},
      barred.length > 0 && h("details.barred", { open: showBarred, ontoggle: ({ target }) => { showBarred = target.open; } },
        h("summary", {}, `${barred.length} not possible: why?`),
        barred.map((each) => h("div", {}, h("b", {}, capital(each.words)), remarks(each.remarks)))),
      moves.length > 1 && h("button.link", { id: "hint", "aria-keyshortcuts": "H", onclick: ({ target }) => hint(target).catch(complain) }, "Hint")),
  ];
}

async function hint(button) {
  const { move: name } = await ask("hint");
  if (!button.isConnected) return;
  button.textContent = name ? "Hint" : "The bot is getting ready…";
  if (!name) return void setTimeout(() => button.click(), HINT_PAUSE_MS);
  const move = table.picture.decision.moves.find((each) => each.name === name || each.twins.includes(name));
  const advised = [...document.querySelectorAll(".move")].find((each) => each.dataset.move === move.name);
  advised.closest("details")?.setAttribute("open", "");
  advised.classList.add("advised");
  advised.focus();
}

const isShort = ({ words, outcome, remark }) => words.length + remark.length < 24 && outcome.length < 24;

/** Where the answers are numbers, a digit means that number. */
function keysOf(moves) {
  const areNumbers = moves.every(({ words, declines }) => declines || /^\d+$/.test(words));
  const hasZero = areNumbers && moves.some(({ words }) => words === "0");
  return moves.map(({ words, declines }, at) => (declines ? (hasZero ? "" : "0") : areNumbers ? words : at < 9 ? String(at + 1) : ""));
}

function moveButton(move, key) {
  const look = move.ref ? face(move.ref) : {};
  const point = (on) => () => lit(move).forEach((element) => element.classList.toggle("pointed", on));
  return h("button.move", { "data-move": move.name, ".declines": move.declines, "aria-keyshortcuts": key,
    onclick: () => play(move), onmouseenter: point(true), onmouseleave: point(false), onfocus: point(true), onblur: point(false) },
  h("kbd", {}, key !== move.words && key), look.seat === undefined ? glyph(look) : pawn(look.seat),
  h("span", {}, capital(look.name ?? move.words), move.remark && h("small.text", {}, move.remark),
    look.text && h("small.text", {}, capital(look.text)), look.tile && ruleText(look),
    move.outcome && move.outcome !== look.text && h("small.outcome", {}, move.outcome),
    move.idle && h("small.idle", {}, "This would do nothing now")));
}

const lit = (move) => [...document.querySelectorAll(".offered")].filter((element) => offers.get(element).name === move.name || covers(move, offers.get(element).place));

const covers = (move, place) => move.covers.some((spot) => String(spot) === place);
const fitting = (moves) => moves.filter((move) => picked.places.every((place) => covers(move, place)));

function pick(place) {
  const { places } = picked;
  picked.places = places.includes(place) ? places.filter((each) => each !== place) : [...places, place];
  const left = fitting(table.picture.decision.moves);
  return left.length === 1 ? play(left[0]) : drawDecision(table.picture);
}

function light({ version, decision: { moves, shortcuts } }) {
  if (picked.version !== version) picked = { version, places: [] };
  const ways = [
    ...moves.flatMap((move) => move.spots.map((spot) => [spot, move])),
    ...fitting(moves).flatMap((move) => move.covers.map((spot) => [spot, { name: "", place: String(spot) }])),
    ...shortcuts.map((way) => [way.spot, way]),
  ];
  const bySpot = new Map(ways.map(([spot, way]) => [spot.join("\n"), way]));
  for (const element of document.querySelectorAll("main [data-at]")) {
    const way = bySpot.get(`${element.dataset.at}\n${element.dataset.ref}`);
    if (!way) continue;
    offers.set(element, way);
    if (element.closest(".pile")) element.closest(".pile").open = true;
    element.classList.add("offered", ...(way.then ? ["shortcut"] : []), ...(picked.places.includes(way.place) ? ["picked"] : []));
    for (const [name, value] of [["role", "button"], ["tabindex", "0"], ["data-makes", way.then ?? way.name]]) element.setAttribute(name, value);
  }
  $("boards").scrollTop = 0;
  for (const pane of [$("shared"), $("boards")]) bringIntoView(pane, [...pane.querySelectorAll(".offered:not(.head *)")]);
}

function bringIntoView(pane, elements) {
  const boxes = elements.map((element) => element.getBoundingClientRect());
  const { top, bottom } = pane.getBoundingClientRect();
  const covered = elements[0]?.closest(".board")?.querySelector(".head").getBoundingClientRect().height ?? 0;
  const below = Math.max(0, ...boxes.map((box) => box.bottom + 8 - bottom));
  const room = Math.min(Infinity, ...boxes.map((box) => box.top - 26 - covered - top));
  pane.scrollTop += Math.min(below, room);
}

document.addEventListener("click", ({ target }) => {
  const offered = target.closest(".offered");
  if (offered) return offers.get(offered).place ? pick(offers.get(offered).place) : play(offers.get(offered));
  const kind = table.picture?.decision?.kind;
  const thing = kind && target.closest(`:is(#left, #boards) [data-ref^="${CSS.escape(kind)}."]:not(.stock)`);
  if (thing) explainRefusal(thing.dataset.ref);
});
