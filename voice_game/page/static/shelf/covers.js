// Books on a shelf, a page at a time.

import { element, fill, picture } from "../dom.js";
import { get } from "../server.js";
import { words } from "../words.js";
import { attempt } from "./messages.js";
import { playStory } from "./player.js";

const CLOTHS = ["#7d4a78", "#2f6470", "#8a4a44", "#44559a", "#466a48", "#7d5a2c"];
const SMALL_PICTURES = 3;

export async function showCovers(room, wanted = 1, byKeyboard = false) {
  const { page, pages, covers } = await get(`covers/${wanted}`);
  const turn = (to, keyed) => attempt(() => showCovers(room, to, keyed));
  const empty = element("div", { class: "empty" }, picture("story"), element("p", {}, words.say("shelf_empty")));
  fill(room, covers.length ? element("ul", { class: "covers" }, covers.map(book)) : empty, pager(page, pages, turn));
  if (byKeyboard) room.querySelector("button")?.focus({ preventScroll: true });
  scrollTo(0, 0);
}

function book({ id, title, world, tiles }) {
  // A story keeps its colour as newer ones push it along, since that is how a child finds it.
  const cloth = CLOTHS[[...id].reduce((sum, letter) => sum + letter.codePointAt(0), 0) % CLOTHS.length];
  return element(
    "li",
    {},
    element(
      "button",
      { class: "cover", "--cloth": cloth, onclick: () => attempt(() => playStory(id)) },
      element("span", { class: "plate" }, picture(tiles[0] ?? "story"), world && element("span", { class: "world" }, picture(world))),
      element("span", { class: "title" }, title),
      element("span", { class: "glimpse" }, tiles.slice(1, 1 + SMALL_PICTURES).map((tile) => picture(tile))),
    ),
  );
}

/** `turn(page, byKeyboard)` shows another page. */
export function pager(page, pages, turn) {
  const arrow = (name, to) =>
    element(
      "button",
      {
        class: `round ${name}`,
        "aria-label": words.say(name),
        disabled: to < 1 || to > pages,
        onclick: (event) => turn(to, !event.detail),
      },
      picture("next"),
    );
  const place = words.say("page_of", { page, pages });
  return pages > 1 && element("div", { class: "pager" }, arrow("newer", page - 1), place, arrow("older", page + 1));
}
