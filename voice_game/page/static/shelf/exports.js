// Keeping and sharing: the buttons for one story and for several, and an export's progress.

import { element } from "../dom.js";
import { get, post } from "../server.js";
import { words } from "../words.js";
import { dialog, plainButton } from "./dialogs.js";
import { attempt, tell } from "./messages.js";
import { restoreButton } from "./restore.js";

const POLL_MS = 300;

function button(word, stories, kind, more = {}) {
  const order = { stories, kind, ...more };
  return plainButton(words.say(word), () => attempt(() => download(order)));
}

function section(heading, hint, buttons) {
  const row = element("div", { class: "row", role: "group", "aria-label": words.say(heading) }, buttons);
  return [element("h3", {}, words.say(heading)), hint && element("small", {}, words.say(hint)), row];
}

export function storyExports(id) {
  const files = ["html", "mp3", "wav", "zip"].map((kind) => button(`export_${kind}`, id, kind));
  return section("export", "export_guesses", [button("export_mp4", id, "mp4"), button("export_subtitled", id, "mp4", { subtitled: true }), ...files]);
}

export function shelfExports() {
  const both = (stories) => ["folder", "html"].map((kind) => button(`export_${kind}`, stories, kind));
  return [
    ...section("export_week", "export_box_hint", [...both("week"), button("export_mp4", "week", "mp4")]),
    ...section("export_shelf", "", both("all")),
  ];
}

export function childExports(child) {
  return section("export_child", "", ["mp3", "html", "mp4", "folder"].map((kind) => button(`export_${kind}`, "all", kind, { child })));
}

export function backups(showAgain) {
  return section("backups", "backups_hint", [button("export_all", "all", "zip"), restoreButton(showAgain)]);
}

async function download(order) {
  const job = `export/${Date.now()}`;
  await post(job, order);
  const bar = element("progress", { "aria-label": words.say("exporting") });
  let close;
  let open = true;
  dialog({ "aria-label": words.say("exporting") }, (closer) => {
    close = closer;
    return [element("p", {}, words.say("exporting")), bar, plainButton(words.say("cancel"), () => close())];
  }).then(() => (open = false));
  try {
    while (open) {
      const { done, ready, partly, notices } = await get(`${job}/progress`);
      if (ready && open) {
        element("a", { href: `${job}/file`, download: true }).click();
        return tell(partly ? "exported_partly" : "exported", notices.join(" "));
      }
      if (done) bar.value = done;
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
    await post(`${job}/cancel`, {});
  } finally {
    close();
  }
}
