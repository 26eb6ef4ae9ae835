// The tools of analysis mode.

import { attempt, closeDialog, field, openDialog, options } from "./dialog.js";
import { capital, fill, h } from "./dom.js";
import { download } from "./files.js";
import { playerName } from "./pieces.js";
import { ask, send, table } from "./table.js";

export const saveScenario = attempt(async () => download(await ask("scenario", { at: table.picture.timeline.at })));

export const handOver = attempt(async () => {
  const { kinds } = await ask("gifts");
  if (!kinds.length) return openDialog("Hand something to a player", h("p", {}, "Players hold no stocks or components in this game."));
  const { players, current } = table.picture;
  const seat = h("select", {}, options(players.map((_, each) => [each, playerName(each)]), current));
  const kind = h("select", { onchange: () => list() }, options(kinds.map((each, at) => [at, capital(each.title)])));
  const [thing, zone, last] = [h("select"), h("select"), h("div.rows")];
  const amount = h("input", { type: "number", value: "1", required: true });
  const list = () => {
    const { things, zones } = kinds[kind.value];
    fill(thing, options(things.map((each) => [each.name, capital(each.title)])));
    fill(zone, options(zones.map((each) => [each.name, capital(each.title)])));
    fill(last, zones.length ? field("Put it in", zone) : field("How many", amount));
  };
  const give = attempt(async () => {
    const gift = zone.value ? `${thing.value} to ${zone.value}` : `${amount.value} ${thing.value}`;
    await send("give", { seat: Number(seat.value), gift });
    closeDialog();
  });
  list();
  openDialog("Hand something to a player",
    h("form.rows", { onsubmit: give }, field("To", seat), field("Kind", kind), field("What", thing), last, h("button.primary", {}, "Hand it over")),
    h("p.aside", {}, "It sets off no trigger or one-time effect, but its lasting rules apply. Less than 0 takes away. Undo takes it back."));
});
