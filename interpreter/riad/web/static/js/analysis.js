// The tools of analysis mode.

import { attempt, closeDialog, field, openDialog, options } from "./dialog.js";
import { capital, fill, h } from "./dom.js";
import { download } from "./files.js";
import { playerName } from "./pieces.js";
import { ask, send, table } from "./table.js";

const TITLE = "Hand something to a player";

export const saveScenario = attempt(async () => {
  const scenario = await ask("scenario", { at: table.picture.timeline.at });
  download(scenario);
  openDialog("The scenario is downloaded", h("p", {}, scenario.advice));
});

/** A one-time effect may ask something. The answers go into the gift, so that it is one step of the game. */
async function give(seat, gift, answers = []) {
  const whole = answers.length ? `${gift}: ${answers.join("; ")}` : gift;
  const { prompt, moves } = await ask("gift-question", { seat, gift: whole });
  if (moves.length) {
    const answer = ([name, words]) => h("button", { onclick: attempt(() => give(seat, gift, [...answers, name])) }, capital(words));
    return openDialog(prompt, h("div.rows", {}, moves.map(answer)));
  }
  await send("give", { seat, gift: whole }, { holds: true });
  return closeDialog();
}

export const handOver = attempt(async () => {
  const { kinds } = await ask("gifts");
  if (!kinds.length) return openDialog(TITLE, h("p", {}, "Players hold no stocks or components in this game."));
  const { players, current } = table.picture;
  const seat = h("select", {}, options(players.map((_, each) => [each, playerName(each)]), current));
  const kind = h("select", { onchange: () => list() }, options(kinds.map((each, at) => [at, capital(each.title)])));
  const [thing, way, last] = [h("select"), h("select"), h("div.rows")];
  const amount = h("input", { type: "number", value: "1", required: true });
  const list = () => {
    const { things, ways } = kinds[kind.value];
    fill(thing, options(things.map((each) => [each.name, capital(each.title)])));
    fill(way, options(ways.map((each) => [each.name, each.title])));
    fill(last, ways.length ? field("How", way) : field("How many", amount));
  };
  const submit = attempt(() => give(Number(seat.value), way.value ? `${thing.value} ${way.value}` : `${amount.value} ${thing.value}`));
  list();
  return openDialog(TITLE,
    h("form.rows", { onsubmit: submit }, field("To", seat), field("Kind", kind), field("What", thing), last, h("button.primary", {}, "Hand it over")),
    h("p.aside", {}, "Only what is taken as if gained sets off triggers and one-time effects. Less than 0 takes away. Undo takes it back."));
});
