// The adults' desk: the list of stories, one story to correct, the family's own things, and the settings.

import { element, fill, picture } from "../dom.js";
import { get } from "../server.js";
import { titleOf } from "../told.js";
import { words } from "../words.js";
import { liveListing, pager } from "./covers.js";
import { plainButton } from "./dialogs.js";
import { showEditor } from "./editor.js";
import { backups, childExports, shelfExports } from "./exports.js";
import { field, form, present } from "./forms.js";
import { friendList } from "./friends.js";
import { attempt } from "./messages.js";
import { showNotices } from "./notices.js";
import { showOwnThings } from "./own.js";
import { setAsideList } from "./set_aside.js";
import { showSettings } from "./settings.js";

export const STORIES = { tab: "stories", page: 1 };
// Each tab's word, and what fills the sheet.
const TABS = { stories: showStories, own_things: showOwnThings, settings: showSettings };

/** `go(place, replacing)` leads to another screen. */
export async function showDesk(room, place, go) {
  const sheet = element("div", { class: "sheet" });
  const tabs = Object.keys(TABS).map((tab) => {
    const button = plainButton(words.say(tab), () => attempt(() => go({ tab, page: 1 })));
    if (tab === place.tab) button.ariaCurrent = "page";
    return button;
  });
  const manual = element("a", { class: "plain", href: "manual", target: "_blank" }, words.say("manual"));
  const notices = element("div", { class: "notices", hidden: true });
  fill(room, element("div", { class: "desk" }, element("div", { class: "row" }, tabs, manual), notices, sheet));
  await Promise.all([showNotices(notices, place, go), TABS[place.tab](sheet, place, go)]);
}

async function showStories(sheet, { story, ...list }, go) {
  const editFriend = (friend) => attempt(() => go({ ...list, story: friend.story }));
  if (!story && list.child) {
    const listing = await get(`told/${list.page}?child=${encodeURIComponent(list.child)}`);
    return present(sheet, words.say("stories"), await tellerChooser(list.child, go), storyList(listing, go, list.child));
  }
  if (!story) {
    const first = list.page === 1 ? [await setAsideList(() => go(list, true)), friendList(await get("friends"), editFriend), await tellerChooser("", go)] : [];
    return present(sheet, words.say("stories"), ...first, await liveListing(list.page, (listing) => storyList(listing, go)));
  }
  const leave = () => go(list, true);
  await showEditor(sheet, story, leave).catch((error) => leave().then(() => Promise.reject(error)));
}

async function tellerChooser(child, go) {
  const tellers = await get("tellers");
  const options = tellers.map((name) => element("option", { value: name }, words.say("told_by_child", { name })));
  const chooser = element("select", { onchange: () => attempt(() => go({ ...STORIES, child: chooser.value })) }, element("option", { value: "" }, words.say("every_child")), options);
  chooser.value = child;
  return tellers.length > 0 && field(words.say("whose_stories"), chooser);
}

function storyList({ page, pages, covers }, go, child = "") {
  const turn = (to) => go({ ...STORIES, child, page: to }, true);
  const edit = (story) => attempt(() => go({ ...STORIES, child, page, story }));
  const rows = covers.map((cover) => element("li", {}, row(cover, () => edit(cover.id))));
  const number = element("input", { type: "number", min: 1, max: pages, value: page, required: true });
  return [
    covers.length ? element("ul", { class: "list" }, rows) : element("p", {}, words.say("shelf_empty")),
    pager(page, pages, (to) => attempt(() => turn(to)), Boolean(child)),
    pages > 2 && form(field(words.say("go_to_page"), number), "go", () => turn(number.valueAsNumber)),
    ...(!covers.length ? [] : child ? childExports(child) : shelfExports()),
    ...(child ? [] : backups(() => turn(1))),
  ];
}

function row({ title, guessed, tiles, created, complete, demo }, onclick) {
  const date = new Date(created);
  const day = isNaN(date) ? "" : date.toLocaleDateString(words.language, { dateStyle: "long" });
  const notes = [day, !complete && words.say("unfinished"), demo && words.say("demo")];
  const text = element("span", {}, element("b", {}, titleOf({ title, guessed })), element("small", {}, notes.filter(Boolean).join(" · ")));
  return element("button", { class: "plain entry", onclick }, picture(tiles[0] ?? "story"), text);
}
