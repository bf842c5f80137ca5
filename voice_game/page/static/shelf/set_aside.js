// What a child said at story time that was left out of the story.

import { element, picture } from "../dom.js";
import { get, post } from "../server.js";
import { words } from "../words.js";
import { confirmDeletion, plainButton } from "./dialogs.js";
import { listenButton } from "./listening.js";
import { attempt } from "./messages.js";

/** With nothing set aside there is no list. `redraw()` is called after a change. */
export async function setAsideList(redraw) {
  const entries = await get("set-aside");
  const rows = element("ul", { class: "list" }, entries.map((entry) => row(entry, redraw)));
  return entries.length > 0 && element("section", { class: "set-aside" }, element("h3", {}, words.say("set_aside")), element("p", {}, words.say("set_aside_about")), rows);
}

function row({ id, created, teller, tile, typed, caption, recorded }, redraw) {
  const change = (action, done) => attempt(() => post(`set-aside/${action}`, { entry: id }).then(redraw), done);
  const erase = async () => (await confirmDeletion(words.say("confirm_set_aside"))) && change("delete", "deleted");
  const said = [typed, caption && words.say("guessed", { words: caption })].filter(Boolean).join(" ");
  const day = new Date(created).toLocaleDateString(words.language, { dateStyle: "long" });
  const buttons = [
    recorded && listenButton(() => `set-aside/${encodeURIComponent(id)}/recording`, "hear_recording"),
    plainButton(words.say("set_aside_put_back"), () => change("put-back", "saved")),
    plainButton(words.say("set_aside_delete"), erase, "danger"),
  ];
  const text = element("p", {}, words.say("told", { teller, caption: said || words.say("speaking") }));
  return element("li", { class: "sentence" }, element("div", { class: "tile" }, picture(tile)), element("div", {}, text, element("small", {}, day), element("div", { class: "row" }, buttons)));
}
