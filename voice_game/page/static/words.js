// The page's wording, from the language's page.toml, and the names of tiles and animals.

import { unbroken } from "./fitting.js";
import { get } from "./server.js";

let page;
let names;

export const words = {
  say: (key, values = {}) => unbroken(page.get(key) ?? key).replace(/\{(\w+)\}/g, (_, name) => values[name]),
  has: (key) => page.has(key),
  // A story may hold a tile that the family has since removed.
  name: (noun) => names.get(noun) ?? (noun.startsWith("own-") ? names.get("story-tile") : noun),
};

export const switches = {};

/** Called again when the settings or the family's tiles may have changed. */
export async function loadWords() {
  const given = await get("words");
  page = new Map(Object.entries(given.page));
  names = new Map(Object.entries(given.names));
  Object.assign(words, { language: given.language, views: given.views });
  Object.assign(switches, { pace: given.pace, used: given.switches, two: given.twoSwitches });
  document.documentElement.lang = words.language;
  for (const node of document.querySelectorAll("[data-word]")) {
    node.textContent = words.say(node.dataset.word);
  }
  for (const node of document.querySelectorAll("[data-label]")) {
    node.ariaLabel = words.say(node.dataset.label);
    if (node.matches(".round")) node.title = node.ariaLabel;
  }
  document.title = document.querySelector("h1").textContent;
}

await loadWords();
