// Every line and sound in writing. Lines are only ever added, so a screen reader says each once.

import { element } from "./dom.js";
import { shrinkToFit, unbroken } from "./fitting.js";
import { captionOf } from "./told.js";

const LONG_LINE = 90;

const log = document.getElementById("captions");
let newest = 0;

function textOf(line) {
  if (line.kind === "sentence") return captionOf(line);
  return line.kind === "effect" ? `♪ ${line.caption}` : line.text;
}

export function showCaptions(lines) {
  const fresh = lines.filter(({ number }) => number > newest);
  if (!fresh.length) return;
  newest = fresh.at(-1).number;
  // Lines that come together, as they do with no speaker, are shown together.
  for (const earlier of [...log.children].slice(0, -1)) earlier.classList.add("unseen");
  for (const line of fresh) {
    const text = unbroken(textOf(line));
    log.append(element("p", { class: line.kind, "data-long": text.length > LONG_LINE }, text));
  }
  while (log.children.length > lines.length) log.firstChild.remove();
  fit();
}

/** The newest line is whole, and an earlier one is either whole or not shown. */
function fit() {
  const last = log.lastChild;
  if (!last) return;
  for (const line of log.children) {
    line.classList.remove("crowded-out");
    line.removeAttribute("tabindex");
    line.style.fontSize = "";
  }
  // A child's long sentence scrolls, since it has no limit.
  if (!last.matches(".sentence[data-long]")) shrinkToFit(last, "box");
  else if (last.scrollHeight > last.clientHeight + 4) last.tabIndex = 0;
  const { top } = log.getBoundingClientRect();
  const cut = [...log.children].filter((line) => line !== last && line.getBoundingClientRect().top < top);
  for (const line of cut) line.classList.add("crowded-out");
}

new ResizeObserver(() => requestAnimationFrame(fit)).observe(log);
