// The screen is a lamp in the bedroom: "bright", "dim" or "dark". The icon's page uses this too.

const GLANCE_MS = 10_000;

const veil = Object.assign(document.createElement("div"), { id: "veil" });
let light = "bright";
let glancing = null;
let awake = false;
let lock = null;

export function setLight(next) {
  if (next === light) return;
  light = next;
  endGlance();
}

/** In the dark, a touch or a key shows the page dimly for a moment, and presses nothing on it. */
export function glance() {
  if (light !== "dark") return;
  clearTimeout(glancing);
  glancing = setTimeout(endGlance, GLANCE_MS);
  show();
}

function endGlance() {
  clearTimeout(glancing);
  glancing = null;
  show();
}

function show() {
  veil.dataset.light = glancing ? "dim" : light;
  // Whoever frames this page has its own bar to darken.
  if (parent !== window) parent.postMessage({ light, glancing: Boolean(glancing) }, "*");
}

/** Whether the screen is kept from sleeping and locking. */
export function keepAwake(wanted) {
  if (wanted === awake) return;
  awake = wanted;
  holdLock();
}

function holdLock() {
  lock?.then((held) => held?.release());
  // A browser may refuse, to save its battery, and takes the lock back from a hidden page.
  lock = awake && !document.hidden ? navigator.wakeLock?.request("screen").catch(() => null) : null;
}

document.body.append(veil);
addEventListener("click", glance);
addEventListener("keydown", glance);
document.addEventListener("visibilitychange", holdLock);
