// The strip under the header: faults, reloads, refusals, and the tools of analysis mode.

import { handOver, saveScenario } from "./analysis.js";
import { refusal } from "./dialog.js";
import { $, fill, h } from "./dom.js";
import { complain, isPast, order, table } from "./table.js";

const read = new Set();

export function drawNews() {
  const { picture, error, offline } = table;
  fill($("news"),
    offline && h("div.news.bad", {}, "The server doesn't answer. Start it again with the same command, and the game goes on."),
    error && !offline && h("div.news.bad", {}, h("div", {}, refusal(error)), h("button", { onclick: () => complain(null) }, "Dismiss")),
    picture && ofRules(picture),
    picture?.analysis && h("div.news.analysis", {}, h("div", {}, h("b", {}, "Analysis mode."), " Everything is shown, and undo goes back any distance."),
      h("button", { onclick: handOver, disabled: picture.over || isPast() }, "Hand something to a player"),
      h("button", { onclick: saveScenario }, "Save this position as a scenario")));
}

function ofRules({ version, news: { notice, cut, gone, trouble, faults, warnings, other_rules: otherRules } }) {
  const faulty = trouble || faults.length > 0;
  return [
    faulty && h("div.news.bad", { id: "faults" }, h("div", {},
      h("b", {}, "The files have faults, so the game stays under the rules it had."), refusal({ message: trouble, faults }))),
    cut && h("div.news", { id: "cut" }, h("div", {}, h("b", {}, cut), " Change the rules back to have the rest of the game again, or play on from here.")),
    Object.entries(gone).map(([old, fresh]) => h("div.news.gone", {}, h("div", {}, `${old} is gone from the rules, so this game may have changed.`),
      fresh.slice(0, 4).map((name) => h("button", { onclick: () => order("rename", { old, new: name }) }, `It is now ${name}`)))),
    notice && !faulty && dismissible(`${version} ${notice}`, h("div", { id: "notice" }, notice)),
    otherRules && !faulty && h("div.news", {}, h("div", {}, "This game has the rules that it was saved with, and the files differ."),
      h("button", { onclick: () => order("reload") }, "Replay it under the files")),
    warnings.length > 0 && dismissible(warnings.join(), h("details", { id: "warnings" },
      h("summary", {}, `${warnings.length} warning${warnings.length > 1 ? "s" : ""} about the rules`), warnings.map((text) => h("pre", {}, text)))),
  ];
}

function dismissible(key, content) {
  const dismiss = () => {
    read.add(key);
    drawNews();
  };
  return !read.has(key) && h("div.news", {}, content, h("button", { onclick: dismiss }, "Dismiss"));
}
