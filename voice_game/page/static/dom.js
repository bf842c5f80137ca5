// Builds elements. Children are nodes or text, never markup, so names and captions stay text.

import "./fitting.js";

export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) node.style.setProperty(name, value);
    else if (value === true) node.setAttribute(name, "");
    else if (value !== false && value != null) node.setAttribute(name, value);
  }
  fill(node, ...children);
  return node;
}

export function fill(node, ...children) {
  node.replaceChildren(...children.flat().filter(Boolean));
}

const drawnFrom = new WeakMap();

/** Refills `node` only when `data` has changed, which keeps focus and animations undisturbed. */
export function redraw(node, data, children) {
  const signature = JSON.stringify(data);
  if (drawnFrom.get(node) === signature) return;
  drawnFrom.set(node, signature);
  fill(node, children());
}

/** The picture for any tile, animal or answer. `alt` is empty where a word stands beside it. */
export function picture(name, alt = "") {
  const image = element("img", { src: `picture/${encodeURIComponent(name)}`, alt, draggable: "false" });
  // A family's own file may be damaged.
  image.addEventListener("error", () => (image.src = "picture/-"), { once: true });
  const size = /^(big|little)-(rabbit|bear|fox|mouse|hedgehog)/.exec(name)?.[1];
  return element("span", { class: "picture", "data-name": name, "data-size": size }, image);
}

export function pictureButton(name, word, onclick, attributes = {}) {
  const label = element("span", { class: "word", "data-fit": true }, word);
  return element("button", { class: "card", onclick, ...attributes }, picture(name), label);
}
