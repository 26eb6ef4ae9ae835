// The decision: its list of moves, the things on the table that stand for them, and the keys that choose.

import { $, capital, fill, h } from "./dom.js";
import { explainRefusal, remarks, scoreTable } from "./explaining.js";
import { newGame } from "./files.js";
import { glyph, pawn, playerName, ruleText } from "./pieces.js";
import { botIsDue, botsWait, face, isPast, look, order, table } from "./table.js";

const play = (move) => order("move", { move: move.name });
const offers = new WeakMap();
let showBarred = false;

export function drawDecision(picture) {
  const hadFocus = document.activeElement.matches("body, #decision *, .offered");
  const choosing = picture.decision && (!botIsDue() || botsWait());
  fill($("decision"), isPast() ? past(picture) : picture.over ? ending(picture) : choosing ? choice(picture) : waiting(picture));
  $("decision").classList.toggle("yours", Boolean(choosing));
  for (const element of document.querySelectorAll(".offered")) {
    element.classList.remove("offered", "pointed");
    element.removeAttribute("role");
    element.removeAttribute("tabindex");
  }
  if (choosing) light(picture);
  if (hadFocus && !$("dialog").open) $("decision").querySelector(".move, .primary")?.focus({ preventScroll: true });
}

const heading = (seat, words) => h("h2", {}, pawn(seat), words);

function past({ timeline }) {
  return [
    h("h2", {}, `Looking back at step ${timeline.at}`),
    h("button.primary", { onclick: () => look() }, "Return to the game"),
    h("button", { onclick: () => order("back", { to: timeline.at }), disabled: Boolean(timeline.obstacle) }, "Play on from here"),
    timeline.obstacle && h("p", {}, timeline.obstacle),
  ];
}

function ending({ winners }) {
  const names = winners.map(playerName).join(" and ");
  return [
    h("h2", {}, winners.map(pawn), winners.length ? `${names} ${winners.length > 1 ? "share the win" : "wins"}` : "The game is over"),
    scoreTable(),
    h("button", { onclick: newGame }, "New game"),
  ];
}

function waiting({ current, players, viewer, fitting }) {
  const name = playerName(current);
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
    h("button.primary", { onclick: () => order("sit", { seat: current }) }, `I am ${name}: show my view`),
    others,
  ];
}

function choice({ decision, current, players }) {
  const { prompt, moves, barred, place } = decision;
  return [
    h("h2", { title: `${place.file}:${place.line}` }, pawn(current), prompt),
    h("div.moves", { ".compact": moves.length > 8 && moves.every(isShort) }, moves.map(moveButton)),
    players[current].bot && h("button", { onclick: () => order("bot") }, `Let the ${players[current].bot} bot move`),
    barred.length > 0 && h("details.barred", { open: showBarred, ontoggle: ({ target }) => { showBarred = target.open; } },
      h("summary", {}, `${barred.length} not possible: why?`),
      barred.map((each) => h("div", {}, h("b", {}, capital(each.words)), remarks(each.remarks)))),
  ];
}

const isShort = ({ words, outcome }) => words.length < 24 && outcome.length < 24;
const keyOf = (move, at) => (move.declines ? "0" : at < 9 ? String(at + 1) : "");

function moveButton(move, at) {
  const look = move.ref ? face(move.ref) : {};
  const point = (on) => () => lit(move).forEach((element) => element.classList.toggle("pointed", on));
  const copy = / #\d+$/.exec(move.words)?.[0] ?? "";
  return h("button.move", { "data-move": move.name, ".declines": move.declines, "aria-keyshortcuts": keyOf(move, at),
    onclick: () => play(move), onmouseenter: point(true), onmouseleave: point(false), onfocus: point(true), onblur: point(false) },
  h("kbd", {}, keyOf(move, at)), glyph(look),
  h("span", {}, capital(look.name ?? move.words), look.name && copy && h("small", {}, copy),
    look.text && h("small.text", {}, capital(look.text)), (look.tile || !move.outcome) && ruleText(look),
    move.outcome && move.outcome !== look.text && h("small.outcome", {}, move.outcome)));
}

const lit = (move) => [...document.querySelectorAll(".offered")].filter((element) => offers.get(element) === move);

const refsOf = ({ dataset }) => [dataset.ref, ...(dataset.also?.split(" ") ?? [])];

/** A piece is lit wherever it lies. A mere name may stand in many places, and is lit in the one that fits best. */
function light({ decision, current }) {
  const byRef = new Map(decision.moves.flatMap((move) => move.targets.map((ref) => [ref, move])));
  const moveOf = (element) => byRef.get(refsOf(element).find((ref) => byRef.has(ref)));
  const within = (selector) => [...document.querySelectorAll(selector)].map((place) => [...place.querySelectorAll("[data-ref]")]);
  const own = `.board[data-seat="${current}"]`;
  const places = [
    ...within(`#shared .block, ${own} .block, ${own} .stocks`), ...within(own),
    [...document.querySelectorAll(".panel > h2[data-ref]")], ...within("#shared"),
  ];
  const fit = (elements) => 1000 * new Set(elements.map(moveOf).filter(Boolean)).size - elements.length;
  const placed = [...byRef.keys()].some((ref) => table.picture.faces[ref]?.placed);
  const best = placed ? within("main")[0] : places.reduce((one, other) => (fit(other) > fit(one) ? other : one));
  for (const element of best.filter(moveOf)) {
    offers.set(element, moveOf(element));
    if (element.closest(".pile")) element.closest(".pile").open = true;
    element.classList.add("offered");
    element.setAttribute("role", "button");
    element.setAttribute("tabindex", "0");
  }
  for (const area of [$("shared"), $("boards")]) {
    const offered = [...area.querySelectorAll(".offered")];
    const { top, bottom } = area.getBoundingClientRect();
    const inSight = (element) => element.getBoundingClientRect().top >= top && element.getBoundingClientRect().bottom <= bottom;
    if (!offered.some(inSight)) offered[0]?.scrollIntoView({ block: "center" });
  }
}

function chooseThing({ target }) {
  const offered = target.closest(".offered");
  if (offered) return play(offers.get(offered));
  const kind = table.picture?.decision?.kind;
  const thing = kind && target.closest(`:is(#shared, #boards) [data-ref^="${CSS.escape(kind)}."]:not(.stocks *)`);
  if (thing) explainRefusal(thing.dataset.ref);
}

function pressKey(event) {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || $("dialog").open) return;
  const buttons = [...document.querySelectorAll(".move")];
  const step = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 }[key];
  if (event.repeat && !step) return void ((key === "Enter" || key === " ") && event.preventDefault());
  if (/^\d$/.test(key)) buttons.find((button) => button.getAttribute("aria-keyshortcuts") === key)?.click();
  else if (key.toLowerCase() === "u") $("undo").click();
  else if ((key === "Enter" || key === " ") && target.matches(".offered")) chooseThing(event);
  else if (step && buttons.includes(target)) buttons.at((buttons.indexOf(target) + step) % buttons.length).focus();
  else return;
  event.preventDefault();
}

document.addEventListener("click", chooseThing);
document.addEventListener("keydown", pressKey);
