// The story path, with the tile that is being told or read lit up.

import { element, picture } from "../dom.js";

/** `places` pads a short path with empty stepping stones, and `world` is where it sets out from. */
export function storyPath(tiles, lit, words, places = 0, world = "") {
  const stones = tiles.map((tile, place) =>
    element("li", { class: "tile", "aria-current": place === lit && "step" }, picture(tile, words.name(tile))),
  );
  while (stones.length < places) stones.push(element("li", { class: "stone", "aria-hidden": "true" }));
  if (world) stones.unshift(element("li", { class: "start" }, picture(world, words.name(world))));
  const attributes = { "aria-label": words.say("path"), "--count": stones.length };
  return element("ol", { class: "path", "data-long": stones.length > 8, ...attributes }, stones);
}
