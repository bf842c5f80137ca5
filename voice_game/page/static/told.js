// A child's sentence in writing. A doubtful caption is marked as a guess.

import { words } from "./words.js";

export function captionOf({ teller, caption, doubtful }) {
  const said = caption || words.say("speaking");
  return words.say(doubtful && caption ? "told_guess" : "told", { teller, caption: said });
}
