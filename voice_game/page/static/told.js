// A child's words in writing. Until an adult has corrected them, they are marked as a guess.

import { unbroken } from "./fitting.js";
import { words } from "./words.js";

export function captionOf({ teller, caption, doubtful }) {
  const said = caption || words.say("speaking");
  return words.say(doubtful && caption ? "told_guess" : "told", { teller, caption: unbroken(said) });
}

export function titleOf({ title, guessed }) {
  return guessed ? words.say("guessed", { words: unbroken(title) }) : unbroken(title);
}
