// The page's side of the table: the latest picture, and the requests that change it.

import { isCalm } from "./motion.js";

const PULSE_MS = 600;
const BOT_PAUSE_MS = 450;
const LOG_PAGE = 80;

export const table = { picture: null, paused: sessionStorage.paused === "true", error: null, offline: false, lines: LOG_PAGE };

let redraw = () => {};
let ordering = null;
let latest = 0;
let botTimer;

export class Refusal extends Error {
  constructor(status, { error, faults = [] }) {
    super(error);
    Object.assign(this, { status, faults });
  }
}

export const face = (ref) => table.picture.faces[ref];
export const isPast = () => table.picture.timeline.at < table.picture.timeline.last;
export const botIsDue = ({ current, players } = table.picture) => current !== null && players[current].bot && !isPast();
export const botsWait = () => table.paused || table.picture.news.cut;

export async function ask(name, body = {}) {
  let response;
  try {
    const headers = { "Content-Type": "application/json" };
    response = await fetch(`api/${name}`, { method: "POST", headers, body: JSON.stringify(body) });
  } catch {
    throw new Refusal(0, { error: "The server doesn't answer." });
  }
  const data = await response.json().catch(() => ({ error: response.statusText }));
  if (!response.ok) throw new Refusal(response.status, data);
  return data;
}

/** Changes the table, or throws why not. An order is dropped if the table has moved on, unless it `holds` anyway. */
export async function send(name, body = {}, { holds = false } = {}) {
  while (holds && ordering) await ordering.catch(() => {});
  if (ordering) return;
  clearTimeout(botTimer);
  document.body.setAttribute("aria-busy", "true");
  try {
    await (ordering = carryOut(name, body, holds));
  } finally {
    ordering = null;
    document.body.removeAttribute("aria-busy");
    wakeBots();
  }
}

async function carryOut(name, body, holds) {
  try {
    const picture = await ask(name, { ...body, version: table.picture.version });
    latest += 1;
    table.lines = LOG_PAGE;
    table.error = null;
    show(picture);
  } catch (error) {
    if (error.status !== 409) throw error;
    await look();
    if (holds) await carryOut(name, body, holds);
  }
}

export const order = (name, body) => send(name, body).catch((error) => {
  if (name === "bot" && error.status) table.paused = true;
  complain(error);
});

export function complain(error) {
  if (error && !(error instanceof Refusal)) throw error;
  table.error = error;
  redraw();
}

/** Shows a step of the timeline, or the present. */
export async function look(at = null) {
  const mine = ++latest;
  const picture = await ask("picture", { at, lines: table.lines });
  if (mine === latest) show(picture);
}

export function lookFurtherBack() {
  table.lines *= 4;
  return look(table.picture.timeline.at);
}

export function pause(paused) {
  table.paused = paused;
  sessionStorage.paused = paused;
  redraw();
  wakeBots();
}

export function start(draw) {
  redraw = draw;
  pulse();
}

function show(picture) {
  table.picture = picture;
  redraw();
  wakeBots();
}

function wakeBots() {
  clearTimeout(botTimer);
  const { decision } = table.picture;
  if (decision?.automatic && !table.error) botTimer = setTimeout(() => order("move", { move: decision.moves[0].name }));
  if (!botIsDue() || botsWait()) return;
  // A bot that moved behind a dialog would make what the dialog is about stale.
  botTimer = setTimeout(() => (document.querySelector("dialog[open]") ? wakeBots() : order("bot")), isCalm() ? 10 : BOT_PAUSE_MS);
}

async function pulse() {
  try {
    const known = table.picture?.version;
    const { version } = ordering ? { version: known } : await ask("pulse");
    const changed = version !== known && known === table.picture?.version && !ordering;
    if (changed || table.offline) {
      Object.assign(table, { offline: false, error: null });
      await look();
    }
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    Object.assign(table, error.status ? { error } : { offline: true });
    redraw();
  } finally {
    setTimeout(pulse, PULSE_MS);
  }
}
