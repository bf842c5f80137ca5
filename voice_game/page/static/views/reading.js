// A story being read: an open book, above its path.

import { element, picture, redraw } from "../dom.js";
import { titleOf } from "../told.js";
import { storyPath } from "./path.js";

export function render(container, view, question, words) {
  const tile = view.path[view.lit] ?? (view.world || "story");
  const world = view.world && view.world !== tile && picture(view.world, words.name(view.world));
  redraw(container, view, () => [
    element(
      "div",
      { class: "book-stand" },
      element(
        "div",
        { class: "book" },
        element("div", { class: "leaf" }, world && element("div", { class: "world" }, world), element("h2", {}, titleOf(view))),
        element("div", { class: "leaf" }, picture(tile, tile === view.world ? words.name(tile) : "")),
      ),
    ),
    storyPath(view.path, view.lit, words),
  ]);
}
