// The log and the timeline.

import { $, capital, fill, h, patch } from "./dom.js";
import { explainLine } from "./explaining.js";
import { glyph, pawn } from "./pieces.js";
import { complain, face, look, lookFurtherBack, table } from "./table.js";

const LABEL_GAP = 8;
const opened = new Set();
let shown = new Map();
let lastEnd = null;
let sliding = false;

function sentence({ id, seat, chapter, words, details }) {
  const said = words.map(({ text, ref, amount }, at) => {
    const icon = ref && face(ref).shape && glyph(face(ref));
    return h("span", { "data-ref": ref, ".amount": amount !== null }, icon, at ? text : capital(text));
  });
  if (chapter) return h("li.chapter", {}, said);
  const lines = () => details.map(({ sort, text }, at) => h("button", { "data-sort": sort, onclick: () => explainLine(id, at, text) }, text));
  const inside = h("div", {}, opened.has(id) && lines());
  const toggle = ({ target }) => {
    if (target.open) opened.add(id);
    else opened.delete(id);
    fill(inside, target.open && lines());
  };
  return h("li", {}, h("details", { open: opened.has(id), ontoggle: toggle }, h("summary", {}, seat !== null && pawn(seat), said), inside));
}

export function drawLog({ log: { actions, earlier }, edition, viewer, version, timeline }) {
  const list = $("log");
  const fromEnd = list.scrollHeight - list.scrollTop;
  const end = `${version} ${timeline.at}`;
  const before = shown;
  shown = new Map();
  const kept = (action) => {
    const print = JSON.stringify([edition, action]);
    return shown.set(print, before.get(print) ?? sentence(action)).get(print);
  };
  patch(list, [
    earlier && h("li", {}, h("button.link", { onclick: () => lookFurtherBack().catch(complain) }, "Show earlier actions")),
    viewer === null && !actions.length && h("li", {}, "The log is hidden until a player takes the seat."),
    actions.map((action, at) => [kept(action), action.last_own && at < actions.length - 1 && h("li.since", {}, "Since your last move")]),
  ]);
  list.scrollTop = end === lastEnd ? list.scrollHeight - fromEnd : list.scrollHeight;
  lastEnd = end;
}

export function drawTimeline({ timeline: { at, last, marks } }) {
  Object.assign($("slider"), { max: last, disabled: !last });
  if (!sliding) $("slider").value = at;
  $("step").textContent = `Step ${at} of ${last}`;
  const drawn = marks.map((mark) => h("button", { "--at": `${(100 * mark.at) / (last || 1)}%`, title: mark.text,
    "aria-label": mark.text, onclick: () => look(mark.at).catch(complain) }, h("span", {}, mark.text)));
  fill($("marks"), drawn);
  // From the latest back, a label that would run into the next or off the end leaves only its tick.
  let free = $("marks").getBoundingClientRect().right + 60;
  const boxes = drawn.map((button) => button.getBoundingClientRect());
  for (let index = drawn.length - 1; index >= 0; index -= 1) {
    if (boxes[index].right + LABEL_GAP > free) drawn[index].classList.add("tick");
    else free = boxes[index].left;
  }
}

$("slider").addEventListener("input", async ({ target }) => {
  if (sliding) return;
  sliding = true;
  try {
    let wanted;
    while (wanted !== Number(target.value)) {
      wanted = Number(target.value);
      await look(wanted);
    }
  } catch (error) {
    complain(error);
  } finally {
    sliding = false;
  }
});
addEventListener("resize", () => table.picture && drawTimeline(table.picture));
