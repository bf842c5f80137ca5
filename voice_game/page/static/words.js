// The page's wording, from the language's page.toml, and the names of tiles and animals.

import { get } from "./server.js";

const given = await get("words");
const page = new Map(Object.entries(given.page));
const names = new Map(Object.entries(given.names));

export const words = {
  language: given.language,
  views: given.views,
  say: (key, values = {}) => (page.get(key) ?? key).replace(/\{(\w+)\}/g, (_, name) => values[name]),
  has: (key) => page.has(key),
  name: (noun) => names.get(noun) ?? noun,
};

export const switches = { pace: given.pace, two: given.twoSwitches };

document.documentElement.lang = words.language;
for (const node of document.querySelectorAll("[data-word]")) {
  node.textContent = words.say(node.dataset.word);
}
for (const node of document.querySelectorAll("[data-label]")) {
  node.ariaLabel = words.say(node.dataset.label);
  if (node.matches(".round")) node.title = node.ariaLabel;
}
document.title = document.querySelector("h1").textContent;
