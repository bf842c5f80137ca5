// Tells the adult how something went.

import { element, fill } from "../dom.js";
import { words } from "../words.js";

const SHOWN_MS = 5000;

const message = document.getElementById("message");
let fading;

export function tell(key, explanation = "") {
  clearTimeout(fading);
  // The program's own explanations are in English.
  fill(message, key && words.say(key), explanation && element("span", { lang: "en" }, ` ${explanation}`));
}

/**
 * Runs `job`, and shows the word `done` or why it failed. If `job` returns a response that carries
 * a warning, the word `partly` and that warning are shown instead, and do not fade.
 */
export async function attempt(job, done = "", partly = "") {
  try {
    const warning = (await job())?.headers?.get("x-warning");
    if (warning) return tell(partly, decodeURIComponent(warning));
    tell(done);
    fading = setTimeout(tell, SHOWN_MS);
  } catch (error) {
    tell(error instanceof TypeError ? "unreachable" : "failed", error.explanation);
  }
}
