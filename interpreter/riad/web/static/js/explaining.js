// Why a move isn't offered and how a number came about, with file and line.

import { attempt, field, openDialog, options } from "./dialog.js";
import { capital, fill, h } from "./dom.js";
import { pawn, playerName } from "./pieces.js";
import { ask, face, table } from "./table.js";

const askHere = (name, body) => ask(name, { ...body, at: table.picture.timeline.at });

export const place = ({ file, line, source = "" }) => h("span.place", { title: `${file}:${line}\n${source}` }, `${file.split(/[\\/]/).at(-1)}:${line}`);
const withCode = (text) => text.split("`").map((piece, at) => (at % 2 ? h("code", {}, piece) : piece));

export const remarks = (all) => h("ul.remarks", {}, all.map((remark) =>
  h("li", { "--depth": remark.depth }, withCode(remark.text), " ", remark.place && place(remark.place))));

const explain = (title, name, body) => attempt(async () => openDialog(title, remarks((await askHere(name, body)).remarks)))();

export const explainLine = (action, line, text) => explain(text, "why-line", { action, line });
export const explainRefusal = (ref) => explain(`Why not ${face(ref).name}?`, "why-not", { move: face(ref).id });
export const explainStock = (seat, ref) => explain(`${playerName(seat)}: ${face(ref).name}`, "why-amount", { seat, ref });
const explainPoints = (seat, reason) => explain(`${playerName(seat)}: ${reason}`, "why-amount", { seat, words: `(${reason})` });

export function scoreTable() {
  const { players } = table.picture;
  const rows = new Map(players.flatMap(({ reasons }) => reasons.map((each) => [`${each.module}/${each.reason}`, each])));
  const points = ({ reason, module }, seat) => {
    const own = players[seat].reasons.find((each) => each.reason === reason && each.module === module);
    return h("td", {}, own ? h("button.link", { onclick: () => explainPoints(seat, reason) }, own.points) : "·");
  };
  return h("table.reasons", {},
    h("tr", {}, h("td"), players.map((_, seat) => h("th", { scope: "col" }, pawn(seat)))),
    h("tr.total", {}, h("th", { scope: "row" }, "Total"), players.map(({ score }) => h("td", {}, score))),
    [...rows.values()].map((row) => h("tr", {},
      h("th", { scope: "row" }, capital(row.reason), row.module && h("small", {}, ` ${row.module}`)), players.map((_, seat) => points(row, seat)))));
}

export const showScores = () => openDialog("Scores by reason", scoreTable(), h("p.aside", {}, "Click a number to see how it came about."));

export function openExplainer() {
  const { analysis, players, viewer, current } = table.picture;
  const answer = h("div");
  const expression = h("input", { name: "expression", required: true, placeholder: "my points", autocomplete: "off", spellcheck: "false" });
  const move = h("input", { name: "move", required: true, autocomplete: "off", spellcheck: "false" });
  const seat = h("select", {}, options(players.map((_, each) => [each, playerName(each)]), current ?? viewer));
  const submit = (name, body) => attempt(async () => {
    fill(answer);
    fill(answer, remarks((await askHere(name, body())).remarks));
  });
  openDialog("Explain",
    h("form", { onsubmit: submit("how-much", () => ({ text: expression.value, seat: Number(seat.value) })) },
      field("Any expression of the rules", expression), analysis && field("For", seat), h("button", {}, "Work it out")),
    h("form", { onsubmit: submit("why-not", () => ({ move: move.value })) },
      field("A move, or a thing", move), h("button", {}, "Why not?")),
    answer,
    h("p.aside", {}, "You can also click a line of the log, a stock, a score, or a thing that isn't offered."));
}
