// Keys and clicks. A slip of the finger must never answer a question that the player hasn't seen.

import { $ } from "./dom.js";

const DOUBLE_MS = 500;
const NEXT_DIGIT_MS = 600;
const DECISIVE = "#decision button, .offered, #undo, [data-ref]";

let lastClick = -Infinity;
let lastKey = -Infinity;
let digits = "";
let digitTimer;

function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

document.addEventListener("click", (event) => {
  if (!event.detail || $("dialog").contains(event.target)) return;
  if (event.detail > 1 && event.timeStamp - lastClick < DOUBLE_MS) swallow(event);
  else if (event.target.closest(DECISIVE)) lastClick = event.timeStamp;
}, true);

/** A digit that could be the start of a longer number waits for the next. */
function typeDigit(digit) {
  const buttons = [...document.querySelectorAll(".move[aria-keyshortcuts]")];
  const make = (typed) => buttons.find((button) => button.ariaKeyShortcuts === typed)?.click();
  const begun = digits;
  const typed = begun + digit;
  const fitting = buttons.filter((button) => button.ariaKeyShortcuts.startsWith(typed));
  clearTimeout(digitTimer);
  digits = "";
  if (!fitting.length) return make(begun);
  if (fitting.every((button) => button.ariaKeyShortcuts === typed)) return make(typed);
  digits = typed;
  fitting[0].focus();
  digitTimer = setTimeout(() => {
    digits = "";
    if (fitting[0].isConnected) make(typed);
  }, NEXT_DIGIT_MS);
}

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || $("dialog").open) return;
  const buttons = [...document.querySelectorAll(".move")];
  const step = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 }[key];
  const presses = key === "Enter" || key === " ";
  if (presses && (event.repeat || event.timeStamp - lastKey < DOUBLE_MS)) return swallow(event);
  if (presses) lastKey = event.timeStamp;
  if (event.repeat && !step) return;
  if (/^\d$/.test(key)) typeDigit(key);
  else if (key.toLowerCase() === "u") $("undo").click();
  else if (key.toLowerCase() === "h") $("hint")?.click();
  else if (presses && target.matches(".offered")) target.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  else if (step && buttons.includes(target)) buttons.at((buttons.indexOf(target) + step) % buttons.length).focus();
  else return;
  event.preventDefault();
}, true);
