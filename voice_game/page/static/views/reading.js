// A story being read: an open book, above its path.

import { element, picture, redraw } from "../dom.js";
import { storyPath } from "./path.js";

export function render(container, view, question, words) {
  const tile = view.path[view.lit] ?? "story";
  redraw(container, view, () => [
    element(
      "div",
      { class: "book-stand" },
      element(
        "div",
        { class: "book" },
        element("div", { class: "leaf" }, element("h2", {}, view.title)),
        element("div", { class: "leaf" }, picture(tile)),
      ),
    ),
    storyPath(view.path, view.lit, words),
  ]);
}
