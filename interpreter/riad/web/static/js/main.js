import { drawBoard } from "./board.js";
import { hideCard } from "./card.js";
import { drawDecision } from "./decision.js";
import { openDialog } from "./dialog.js";
import { $, h } from "./dom.js";
import { openExplainer } from "./explaining.js";
import { newGame, openSaves } from "./files.js";
import { drawLog, drawTimeline } from "./history.js";
import "./inputs.js";
import { census, showMovesSince } from "./motion.js";
import { drawNews } from "./news.js";
import { complain, isPast, order, pause, Refusal, start, table } from "./table.js";

const HELP = [
  ["Click", "a thing with a gold outline, or a move in the list"],
  ["Click", "a thing with a dashed outline, to choose an option and that thing at once"],
  ["1 to 9", "make that move, or give that number; 0 declines"],
  ["↑ ↓ Enter", "go through the moves, and make one"],
  ["Tab", "go through the things that can be chosen"],
  ["U", "undo"],
  ["H", "show what the bot would do"],
  ["Point", "at a thing for all its text, and its file and line"],
  ["Click", "a score, a stock, a line of the log or a thing that isn't offered, to see why"],
];

function draw() {
  const { picture } = table;
  drawNews();
  if (!picture) return;
  hideCard();
  document.title = `${picture.title} · Riad`;
  document.body.dataset.version = picture.version;
  $("title").textContent = picture.title;
  $("title").title = picture.modules.join(", ");
  $("analysis").setAttribute("aria-pressed", picture.analysis);
  $("undo").setAttribute("aria-disabled", picture.undo.to === null);
  $("undo").title = picture.undo.why_not;
  $("pause").hidden = !picture.players.some(({ bot, automaton }) => bot && !automaton);
  $("pause").setAttribute("aria-pressed", table.paused);
  const before = census();
  drawBoard(picture);
  drawDecision(picture);
  if (before.size || picture.timeline.at) showMovesSince(before);
  drawLog(picture);
  drawTimeline(picture);
}

function undo() {
  const { undo: { to, why_not: error }, players } = table.picture;
  if (isPast()) return complain(new Refusal(400, { error: "You are looking back. Play on from here, or return to the game to undo its last move." }));
  if (to === null) return complain(new Refusal(400, { error }));
  if (players.every(({ bot }) => bot)) pause(true);
  order("back", { to });
}

const buttons = {
  undo,
  new: newGame,
  saves: openSaves,
  explain: openExplainer,
  analysis: () => order("analyse", { on: !table.picture.analysis }),
  pause: () => pause(!table.paused),
  help: () => openDialog("At the table", h("dl.help", {}, HELP.map(([how, what]) => [h("dt", {}, how), h("dd", {}, what)]))),
};
for (const [id, action] of Object.entries(buttons)) $(id).addEventListener("click", () => table.picture && action());

start(draw);
