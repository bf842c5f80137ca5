// Tells the adult how something went.

import { element, fill } from "../dom.js";
import { words } from "../words.js";

const SHOWN_MS = 5000;

const message = document.getElementById("message");
let fading;
let told = 0;

export function tell(key, explanation = "", values = {}) {
  clearTimeout(fading);
  told++;
  fill(message, key && words.say(key, values), explanation && element("span", {}, ` ${explanation}`));
}

/**
 * Runs `job`, and shows the word `done` or why it failed. If `job` returns a response that carries
 * a warning, the word `partly` and that warning are shown instead, and do not fade.
 */
export async function attempt(job, done = "", partly = "") {
  const before = told;
  try {
    const warning = (await job())?.headers?.get("x-warning");
    if (warning) return tell(partly, decodeURIComponent(warning));
    if (!done && told !== before) return; // What came meanwhile must still be read.
    tell(done);
    fading = setTimeout(tell, SHOWN_MS);
  } catch (error) {
    if (error.reason) tell(`refused_${error.reason}`, "", error.values);
    else tell(error instanceof TypeError ? "unreachable" : "failed", error.explanation);
  }
}
