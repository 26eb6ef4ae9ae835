// New games, saving and opening.

import { attempt, closeDialog, field, openDialog, options } from "./dialog.js";
import { focusDecision } from "./decision.js";
import { $, fill, h } from "./dom.js";
import { playerName } from "./pieces.js";
import { ask, pause, send, table } from "./table.js";

const HUMAN = "human";

export function download({ name, text, warning }) {
  if (warning) fill($("refusal"), warning);
  const address = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  h("a", { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}

async function change(name, body) {
  await send(name, body, { holds: true });
  closeDialog();
  pause(false);
  focusDecision();
}

export function newGame() {
  const { offer, players } = table.picture;
  const choices = [[HUMAN, "A person"], ...offer.bots.map((bot) => [bot, `Bot: ${bot}`])];
  const seats = Array.from({ length: offer.players.at(-1) }, (_, seat) =>
    h("select", {}, options(choices, players[seat] ? players[seat].bot ?? HUMAN : offer.bots[0])));
  const count = h("select", { onchange: () => list() }, options(offer.players.map((number) => [number, number]), players.length));
  const seed = h("input", { inputmode: "numeric", placeholder: "at random", autocomplete: "off" });
  const taken = () => seats.slice(0, Number(count.value));
  const rows = h("div.rows");
  const list = () => fill(rows, taken().map((select, seat) => (offer.automata[seat] ? field(offer.automata[seat], "Played by the rules") : field(playerName(seat), select))));
  list();
  const begin = attempt(() => change("start", { seats: taken().map((select) => select.value), seed: seed.value }));
  openDialog("New game",
    h("form.rows", { onsubmit: begin }, field("Players", count), rows, field("Seed", seed), h("button.primary", {}, "Start")),
    h("p.aside", {}, "The game now on the table is kept among the saved games."));
}

export const openSaves = attempt(() => listSaves());

async function listSaves(done = "") {
  const { saves, folder } = await ask("saves");
  const name = h("input", { required: true, maxlength: 80, autocomplete: "off" });
  const save = attempt(async () => {
    let answer = await ask("save", { name: name.value });
    if (answer.exists) {
      if (!confirm(`Replace the saved game “${name.value}”?`)) return;
      answer = await ask("save", { name: name.value, replace: true });
    }
    await listSaves(`Saved as “${name.value.trim()}”. ${answer.warning}`);
  });
  const upload = attempt(async ({ target }) => {
    const [file] = target.files;
    if (file) await change("upload", { name: file.name, text: await file.text() });
  });
  openDialog("Save and open",
    h("form", { onsubmit: save }, field("Save this game as", name), h("button.primary", {}, "Save"),
      h("button", { type: "button", onclick: attempt(async () => download(await ask("download"))) }, "Download")),
    done && h("p", { role: "status" }, done),
    h("ul.saves", {}, saves.map((each) => h("li", {}, h("span", {}, each.name), h("small", {}, each.when),
      h("button", { onclick: attempt(() => change("open", { name: each.name })), "aria-label": `Open ${each.name}` }, "Open")))),
    field("Open a file", h("input", { type: "file", onchange: upload })),
    h("p.aside", {}, `The game on the table is saved after every move. Saved games are in ${folder}`));
}
