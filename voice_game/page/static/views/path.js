// The story path, with the tile that is being told or read lit up.

import { element, picture } from "../dom.js";

/** `places` pads a short path with empty stepping stones. */
export function storyPath(tiles, lit, words, places = 0) {
  const stones = tiles.map((tile, place) =>
    element("li", { class: "tile", "aria-current": place === lit && "step" }, picture(tile, words.name(tile))),
  );
  while (stones.length < places) stones.push(element("li", { class: "stone", "aria-hidden": "true" }));
  const attributes = { "aria-label": words.say("path"), "--count": stones.length };
  return element("ol", { class: "path", "data-long": stones.length > 8, ...attributes }, stones);
}
