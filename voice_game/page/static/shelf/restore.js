// Bringing a backup back.

import { element } from "../dom.js";
import { request } from "../server.js";
import { loadWords, words } from "../words.js";
import { dialog, plainButton } from "./dialogs.js";
import { attempt, tell } from "./messages.js";

// Outside the room, which is redrawn while the adult is choosing a file.
const chooser = element("input", { type: "file", accept: ".zip,application/zip", hidden: true });
document.body.append(chooser);

/** `allowed()` may put a gate first, and `showAgain()` redraws the screen afterwards. */
export function restoreButton(showAgain, allowed = () => true) {
  return plainButton(words.say("restore"), async () => {
    if (!(await allowed())) return;
    chooser.value = "";
    chooser.onchange = () => chooser.files[0] && attempt(() => restore(chooser.files[0], showAgain));
    chooser.click();
  });
}

async function restore(file, showAgain) {
  let close;
  dialog({ "aria-label": words.say("restoring") }, (closer) => {
    close = closer;
    return [element("p", {}, words.say("restoring")), element("progress", { "aria-label": words.say("restoring") })];
  });
  const response = await request("restore", { method: "POST", body: file, referrerPolicy: "strict-origin" }).finally(() => close());
  const { counts, partly, notices } = await response.json();
  await loadWords(); // The family's language may have come back.
  await showAgain();
  tell(partly ? "restored_partly" : "restored", notices.join(" "), counts);
}
