// What is wrong with the family's files, shown above the adults' desk.

import { element, fill } from "../dom.js";
import { get, post } from "../server.js";
import { loadWords, words } from "../words.js";
import { plainButton } from "./dialogs.js";
import { attempt } from "./messages.js";

/** Fills `node`. A tile's file is mended in its own row, so there its notice is left out. */
export async function showNotices(node, place, go) {
  const notices = (await get("notices")).filter(({ remedy }) => remedy !== "file" || place.tab !== "own_things");
  function row(notice) {
    const mend = () => (notice.remedy === "file" ? go({ tab: "own_things", page: 1 }) : post("mend", notice).then(loadWords).then(() => go(place, true)));
    const button = notice.remedy && plainButton(words.say(`mend_${notice.remedy}`), () => attempt(mend));
    return element("li", {}, element("span", {}, notice.sentence), button);
  }
  node.hidden = !notices.length;
  fill(node, element("p", {}, element("strong", {}, words.say("file_notices"))), element("ul", { class: "list" }, notices.map(row)));
}
