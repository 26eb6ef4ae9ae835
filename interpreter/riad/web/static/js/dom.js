// Builds elements. Text only ever goes in as text nodes, so nothing from a ruleset can become markup.

export const $ = (id) => document.getElementById(id);

/** `h("button.move", {onclick}, "text", child)`. Children may be nested lists; false, null and "" are left out. */
export function h(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  return dress(document.createElement(tag), classes, attributes, children);
}

export function svg(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  return dress(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, attributes, children);
}

export function fill(element, ...children) {
  element.replaceChildren(...present(children));
}

/** Like `fill`, but children that are already in their places are left alone. */
export function patch(element, children) {
  const wanted = present(children);
  for (const child of [...element.children]) if (!wanted.includes(child)) child.remove();
  wanted.forEach((child, at) => element.children[at] === child || element.insertBefore(child, element.children[at] ?? null));
}

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

function dress(element, classes, attributes, children) {
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (value === false || value == null || value === "") continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (name.startsWith(".")) element.classList.add(name.slice(1));
    else element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...present(children));
  return element;
}
