// Pieces are seen to move. What there is more of in one place flies there from where there is less of it.

const FLIGHT_MS = 420;
const MOST_FLIGHTS = 24;

export const isCalm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Every lot on the table, by what it is and where. */
export function census() {
  const lots = new Map();
  for (const element of isCalm() ? [] : document.querySelectorAll("[data-lot]")) {
    const [what, where, count] = JSON.parse(element.dataset.lot);
    const key = `${what}\n${where}`;
    lots.set(key, { what, element, count: count + (lots.get(key)?.count ?? 0), box: element.getBoundingClientRect() });
  }
  return lots;
}

export function showMovesSince(before) {
  const now = census();
  const changed = (one, other) => [...one].filter(([key, { count }]) => count > (other.get(key)?.count ?? 0)).map(([, each]) => each);
  const sources = changed(before, now);
  for (const target of changed(now, before).slice(0, MOST_FLIGHTS)) {
    const source = sources.find(({ what }) => what === target.what);
    if (source) fly(source.box, target);
    else target.element.animate({ opacity: [0, 1], filter: ["brightness(2)", "none"] }, FLIGHT_MS);
  }
}

/** A copy flies above the page, since the panes would cut the piece itself off. */
function fly(from, { element, box }) {
  const [x, y] = [from.left - box.left, from.top - box.top];
  const timing = { duration: FLIGHT_MS, easing: "ease-in-out" };
  if (element instanceof SVGElement) {
    const scale = element.getScreenCTM().a;
    return element.animate({ translate: [`${x / scale}px ${y / scale}px`, "0 0"] }, timing);
  }
  const ghost = (element.querySelector(":scope > .glyph") ?? element).cloneNode(true);
  for (const each of [ghost, ...ghost.querySelectorAll("*")]) for (const name of ["ref", "at", "lot"]) delete each.dataset[name];
  ghost.classList.remove("offered");
  ghost.classList.add("ghost");
  Object.assign(ghost.style, { left: `${box.left}px`, top: `${box.top}px`, maxWidth: `${box.width}px` });
  document.body.append(ghost);
  element.animate({ opacity: [0.25, 1] }, timing);
  return ghost.animate({ translate: [`${x}px ${y}px`, "0 0"] }, timing).finished.finally(() => ghost.remove());
}
