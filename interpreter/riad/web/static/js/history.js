// The log and the timeline.

import { $, fill, h } from "./dom.js";
import { explainLine } from "./explaining.js";
import { pawn, playerName } from "./pieces.js";
import { complain, look, lookFurtherBack, table } from "./table.js";

const LABEL_GAP = 8;
let lastEnd = null;

/** Within a turn the pawn says who acts, and of a move the destination matters most. */
function brief({ sort, seat, text }, turn) {
  if (sort === "move") return text.replace(/( \([^()]*\))?: [^:]* → /, " → ");
  return turn || seat === null ? text : text.replace(new RegExp(`^${playerName(seat)} `), "");
}

export function drawLog({ log, viewer, version, timeline }) {
  const list = $("log");
  const fromEnd = list.scrollHeight - list.scrollTop;
  const end = `${version} ${timeline.at}`;
  const lines = log.lines.map(({ sort, seat, text }, at) => {
    const chapter = sort === "say" && seat === null && !text.includes(":");
    const turn = seat !== null && seat !== log.lines[at - 1]?.seat;
    return h("li", { "data-sort": sort, ".chapter": chapter, ".turn": turn, "--seat": seat !== null && `var(--seat-${seat % 6})` },
      turn && pawn(seat), h("button", { title: sort === "move" && text, onclick: () => explainLine(log.lines.length - 1 - at, text), tabindex: at < log.lines.length - 12 && "-1" },
        brief(log.lines[at], turn)));
  });
  fill(list,
    log.more && h("li", {}, h("button.link", { onclick: () => lookFurtherBack().catch(complain) }, "Show earlier lines")),
    viewer === null && !lines.length && h("li", {}, "The log is hidden until a player takes the seat."), lines);
  list.scrollTop = end === lastEnd ? list.scrollHeight - fromEnd : list.scrollHeight;
  lastEnd = end;
}

export function drawTimeline({ timeline: { at, last, marks } }) {
  Object.assign($("slider"), { max: last, disabled: !last });
  if (!$("slider").matches(":active")) $("slider").value = at;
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

let sliding = false;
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
