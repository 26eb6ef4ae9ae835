// The card that tells all about whatever is pointed at or has the focus.

import { $, capital, fill, h } from "./dom.js";
import { place } from "./explaining.js";
import { glyph } from "./pieces.js";
import { ask, face, table } from "./table.js";

const DELAY_MS = 250;
let timer;

export function hideCard() {
  clearTimeout(timer);
  timer = null;
  $("card").hidden = true;
}

async function showCard(element) {
  const look = face(element.dataset.ref);
  if (!look?.place || !element.isConnected) return;
  const mine = timer;
  const asked = ask("facts", { ref: element.dataset.ref, at: table.picture.timeline.at });
  const { facts } = await asked.catch(() => ({ facts: look.rules }));
  if (mine !== timer) return;
  const card = $("card");
  fill(card,
    h("h3", {}, glyph(look), capital(look.name), h("small", {}, look.kind)),
    look.text && h("p", {}, capital(look.text)),
    h("dl", {}, facts.map(([label, text]) => [h("dt", {}, label), h("dd", {}, text)])),
    place(look.place));
  card.hidden = false;
  const { left, top, bottom } = element.getBoundingClientRect();
  const below = bottom + 6 + card.offsetHeight < innerHeight;
  card.style.left = `${Math.max(4, Math.min(left, innerWidth - card.offsetWidth - 4))}px`;
  card.style.top = `${below ? bottom + 6 : Math.max(4, top - card.offsetHeight - 6)}px`;
}

for (const type of ["mouseover", "focusin"]) {
  document.addEventListener(type, ({ target }) => {
    hideCard();
    const element = target.closest("[data-ref]");
    if (element) timer = setTimeout(showCard, DELAY_MS, element);
  });
}
document.addEventListener("scroll", hideCard, true);
document.addEventListener("keydown", ({ key }) => key === "Escape" && hideCard());
