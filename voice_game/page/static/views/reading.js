// A story being read: an open book, above its path.

import { element, picture, redraw } from "../dom.js";
import { titleOf } from "../told.js";
import { storyPath } from "./path.js";

const LONGEST_ON_A_LEAF = 48; // Letters. A longer title goes above the book.

export function render(container, view, question, words) {
  const tile = view.path[view.lit] ?? (view.world || "story");
  const world = view.world && view.world !== tile && picture(view.world, words.name(view.world));
  const title = element("h2", { "data-fit": "box" }, titleOf(view));
  const long = title.textContent.length > LONGEST_ON_A_LEAF;
  redraw(container, view, () => [
    long && title,
    element(
      "div",
      { class: "book-stand" },
      element(
        "div",
        { class: "book" },
        element("div", { class: "leaf" }, world && element("div", { class: "world" }, world), !long && title),
        element("div", { class: "leaf" }, picture(tile, tile === view.world ? words.name(tile) : "")),
      ),
    ),
    storyPath(view.path, view.lit, words),
  ]);
}
