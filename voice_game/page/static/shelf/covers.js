// Books on a shelf, a page at a time.

import { element, fill, picture } from "../dom.js";
import { unbroken } from "../fitting.js";
import { get } from "../server.js";
import { isScanning } from "../switch.js";
import { titleOf } from "../told.js";
import { words } from "../words.js";
import { passGate } from "./dialogs.js";
import { friendList } from "./friends.js";
import { attempt } from "./messages.js";
import { playStory } from "./player.js";
import { restoreButton } from "./restore.js";

const CLOTHS = ["#7d4a78", "#2f6470", "#8a4a44", "#44559a", "#466a48", "#7d5a2c"];
const SMALL_PICTURES = 3;
const LOOK_EVERY_MS = 2000;
const MORNING_HOUR = 5; // A story told after midnight belongs to the evening before.

/** Fills a node with `draw(listing)`, and again when a story is told or deleted elsewhere. */
export async function liveListing(wanted, draw) {
  const node = element("div", { class: "listing" });
  let edition;
  async function look() {
    const latest = await get(`covers/${wanted}/edition`);
    if (latest === edition) return;
    const listing = await get(`covers/${wanted}`);
    const buttons = () => [...node.querySelectorAll("button")];
    const focused = buttons().indexOf(document.activeElement);
    fill(node, draw(listing));
    buttons()[focused]?.focus({ preventScroll: true });
    edition = latest;
  }
  await look();
  const looking = setInterval(() => {
    if (!node.isConnected) return clearInterval(looking);
    const busy = document.hidden || isScanning() || document.querySelector("dialog");
    if (!busy) look().catch(() => {}); // The next press says if the game has gone.
  }, LOOK_EVERY_MS);
  return node;
}

export async function showCovers(room, wanted = 1, byKeyboard = false) {
  const turn = (to, keyed) => attempt(() => showCovers(room, to, keyed));
  function draw({ page, pages, covers }) {
    if (!covers.length && pages === 1) return emptyShelf(room);
    const newest = page === 1 && covers.find(({ demo }) => !demo);
    const books = covers.map((cover) => book(cover, cover.demo ? "demo" : cover === newest && howRecent(cover)));
    return [element("ul", { class: "covers" }, books), friendList(covers.map(({ friend }) => friend).filter(Boolean)), pager(page, pages, turn)];
  }
  fill(room, await liveListing(wanted, draw));
  if (byKeyboard) room.querySelector("button")?.focus({ preventScroll: true });
  scrollTo(0, 0);
}

function emptyShelf(room) {
  const restore = restoreButton(() => showCovers(room), passGate);
  return element("div", { class: "empty" }, picture("story"), element("p", {}, words.say("shelf_empty")), restore);
}

function howRecent({ created }) {
  const day = (time) => new Date(time - MORNING_HOUR * 3600_000).setHours(0, 0, 0, 0);
  const daysAgo = Math.round((day(Date.now()) - day(Date.parse(created))) / 86_400_000);
  return ["today", "last_night"][daysAgo] ?? "newest";
}

function book({ id, title, guessed, world, tiles }, mark) {
  // A story keeps its colour as newer ones push it along, since that is how a child finds it.
  const cloth = CLOTHS[[...id].reduce((sum, letter) => sum + letter.codePointAt(0), 0) % CLOTHS.length];
  return element(
    "li",
    {},
    element(
      "button",
      { class: "cover", "--cloth": cloth, "data-mark": mark, "aria-describedby": mark && `mark-${encodeURIComponent(id)}`, onclick: () => attempt(() => playStory(id)) },
      element("span", { class: "plate" }, picture(tiles[0] ?? "story"), world && element("span", { class: "world" }, picture(world))),
      element("span", {}, element("span", { class: "title", "data-fit": true }, unbroken(title)), guessed && element("small", {}, titleOf({ title: "", guessed }))),
      element("span", { class: "glimpse" }, tiles.slice(1, 1 + SMALL_PICTURES).map((tile) => picture(tile))),
    ),
    mark && element("span", { class: "mark", id: `mark-${encodeURIComponent(id)}` }, picture(mark === "demo" ? "narrator" : "moon"), words.say(`mark_${mark}`)),
  );
}

/** `turn(page, byKeyboard)` shows another page. */
export function pager(page, pages, turn, oldestFirst = false) {
  const arrow = (name, to, word) =>
    element(
      "button",
      {
        class: `round ${name}`,
        "aria-label": words.say(word),
        disabled: to < 1 || to > pages,
        onclick: (event) => turn(to, !event.detail),
      },
      picture("next"),
    );
  const place = words.say("page_of", { page, pages });
  const [before, after] = oldestFirst ? ["older", "newer"] : ["newer", "older"];
  return pages > 1 && element("div", { class: "pager" }, arrow("newer", page - 1, before), place, arrow("older", page + 1, after));
}
