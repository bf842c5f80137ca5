// Keeps words whole. Text marked `data-fit` shrinks until it fits, whatever the font and the window.

const SMALLEST_PX = 8;
const STEP = 0.93;
const DESCENDERS_PX = 3;

/** French sets a space before "?" and inside « », where a line must not end. */
export function unbroken(text) {
  return text.replace(/ (?=[?!:;»])|(?<=«) /g, "\u00a0");
}

/** `data-fit="box"` also minds the height. Only a word too long for the smallest type is split. */
export function shrinkToFit(node, fit = node.dataset.fit) {
  const tooWide = () => node.scrollWidth > node.clientWidth;
  const tooHigh = () => fit === "box" && node.scrollHeight > node.clientHeight + DESCENDERS_PX;
  Object.assign(node.style, { fontSize: "", overflowWrap: "normal" });
  let size = parseFloat(getComputedStyle(node).fontSize);
  while ((tooWide() || tooHigh()) && size > SMALLEST_PX) node.style.fontSize = `${(size = Math.max(SMALLEST_PX, size * STEP))}px`;
  if (tooWide()) node.style.overflowWrap = "anywhere";
}

function refit() {
  for (const node of document.querySelectorAll("[data-fit]")) shrinkToFit(node);
}

new MutationObserver(refit).observe(document.body, { childList: true, subtree: true, attributeFilter: ["data-game", "data-count", "open"] });
addEventListener("resize", refit);
addEventListener("toggle", refit, true);
