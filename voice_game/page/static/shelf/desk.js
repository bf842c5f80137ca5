// The adults' desk: the list of stories, one story to correct, and the settings.

import { element, fill, picture } from "../dom.js";
import { get } from "../server.js";
import { words } from "../words.js";
import { pager } from "./covers.js";
import { plainButton } from "./dialogs.js";
import { download, showEditor } from "./editor.js";
import { field, form, present } from "./forms.js";
import { attempt } from "./messages.js";
import { showSettings } from "./settings.js";

export async function showDesk(room) {
  const sheet = element("div", { class: "sheet" });
  const tabs = element(
    "div",
    { class: "row" },
    plainButton(words.say("stories"), () => attempt(() => showList(sheet, 1))),
    plainButton(words.say("settings"), () => attempt(() => showSettings(sheet))),
  );
  fill(room, element("div", { class: "desk" }, tabs, sheet));
  await showList(sheet, 1);
}

async function showList(sheet, wanted) {
  const { page, pages, covers } = await get(`covers/${wanted}`);
  const edit = (id) => attempt(() => showEditor(sheet, id, () => showList(sheet, page)));
  const rows = covers.map((cover) => element("li", {}, row(cover, () => edit(cover.id))));
  const number = element("input", { type: "number", min: 1, max: pages, value: page, required: true });
  present(
    sheet,
    words.say("stories"),
    covers.length ? element("ul", { class: "list" }, rows) : element("p", {}, words.say("shelf_empty")),
    pager(page, pages, (to) => attempt(() => showList(sheet, to))),
    pages > 2 && form(field(words.say("go_to_page"), number), "go", () => showList(sheet, number.valueAsNumber)),
    covers.length && plainButton(words.say("export_all"), () => download("all", "zip")),
  );
}

function row({ title, tiles, created, complete, demo }, onclick) {
  const date = new Date(created);
  const day = isNaN(date) ? "" : date.toLocaleDateString(words.language, { dateStyle: "long" });
  const notes = [day, !complete && words.say("unfinished"), demo && words.say("demo")];
  const text = element("span", {}, element("b", {}, title), element("small", {}, notes.filter(Boolean).join(" · ")));
  return element("button", { class: "plain entry", onclick }, picture(tiles[0] ?? "story"), text);
}
