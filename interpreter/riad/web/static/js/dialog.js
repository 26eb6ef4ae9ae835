// The one dialog, and the refusals shown inside it.

import { $, capital, fill, h } from "./dom.js";
import { Refusal } from "./table.js";

export function openDialog(title, ...content) {
  fill($("dialog"),
    h("div.top", {}, h("h2", { id: "dialog-title" }, title), h("button", { onclick: closeDialog }, "Close")),
    content, h("div", { id: "refusal", role: "alert" }));
  if (!$("dialog").open) $("dialog").showModal();
  $("dialog").querySelector("input, select")?.focus();
}

export const closeDialog = () => $("dialog").close();

export const refusal = ({ message, faults }) => [message && h("p", {}, capital(message)), faults.map((fault) => h("pre", {}, fault))];

/** An event handler that shows a refusal in the dialog. */
export const attempt = (action) => async (event) => {
  event?.preventDefault();
  try {
    if ($("refusal")) fill($("refusal"));
    await action(event);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (!$("dialog").open) openDialog("That can't be done");
    fill($("refusal"), refusal(error));
  }
};

export const field = (label, control) => h("label", {}, h("span", {}, label), control);
export const options = (pairs, chosen) => pairs.map(([value, text]) => h("option", { value: String(value), selected: value === chosen }, text));

$("dialog").addEventListener("mousedown", ({ target, clientX: x, clientY: y }) => {
  const { left, right, top, bottom } = $("dialog").getBoundingClientRect();
  if (target === $("dialog") && (x < left || x > right || y < top || y > bottom)) closeDialog();
});
