// Stands in for the terminal: shows how a command is getting on, and its own page once it has one.

import { showCheck } from "./check.js";
import { glance, setLight } from "./light.js";

const POLL_MS = 400;
const METER_POLL_MS = 120;
const COMMANDS = { repair: /`voice-game setup( --language \w+)?`/g, check: /`voice-game doctor`/g, shelf: /`voice-game (settings|shelf|stories|export|correct)[^`]*`/g };

const byId = (id) => document.getElementById(id);
const bar = document.querySelector("progress");
let words;
let frame = null;
let shown = { lines: [], page: "" };

async function loadWords() {
  words = await (await fetch("words")).json();
  document.documentElement.lang = words.language;
  document.title = words.name;
  for (const node of document.querySelectorAll("[data-word]")) node.textContent = words[node.dataset.word];
}

await loadWords();
for (const button of document.querySelectorAll("button")) {
  button.onclick = () => {
    byId("status").focus(); // Or a child's switch would press this button again.
    if (button.id !== "stop") setLight("bright");
    send(button.id);
  };
}

function send(path) {
  // Under "no-referrer" some browsers send "Origin: null". This sends the origin but no path.
  fetch(path, { method: "POST", referrerPolicy: "strict-origin" }).catch(showClosed);
}

addEventListener("message", ({ source, data }) => {
  if (source !== frame?.contentWindow) return;
  setLight(data.light);
  if (data.glancing) glance();
});

/** Each page has a frame of its own. Else Back would lead to a page whose server has gone. */
function showPage(page) {
  frame?.remove();
  frame = null;
  if (!page) return;
  frame = Object.assign(document.createElement("iframe"), { src: page, title: words.name, allow: "microphone; autoplay; screen-wake-lock" });
  // The game's keys and switches go to its page.
  frame.onload = ({ target }) => target.focus();
  byId("desk").before(frame);
}

function heading({ activity, ended, stopping, failed }) {
  if (stopping) return words.stopping;
  if (!ended) return words[`during_${activity}`];
  return failed ? words[activity === "check" ? "check_failed" : "failed"] : words[`after_${activity}`];
}

// Where a cure is a command that has a button here, the button is named.
function reworded(line) {
  const named = (text, [button, command]) => text.replace(command, (words.quoted ?? "“{button}”").replace("{button}", words[button]));
  return Object.entries(COMMANDS).reduce(named, line);
}

function showLines({ lines: all, failed, check, ended }) {
  // The sound check shows what is being said, and then its findings alone.
  const lines = check.findings ? [] : check.words && !ended ? all.slice(-1) : all;
  const rows = lines.map((line, place) => {
    const row = document.createElement("p");
    row.textContent = reworded(line);
    row.classList.toggle("fault", failed && place === lines.length - 1);
    return row;
  });
  // Rows that stay are left in place, so that a screen reader says only the new ones.
  const log = byId("lines");
  const changed = rows.findIndex((row, place) => !row.isEqualNode(log.children[place] ?? null));
  const same = changed < 0 ? rows.length : changed;
  while (log.children.length > same) log.lastChild.remove();
  log.append(...rows.slice(same));
  if (same === rows.length && ended === shown.ended) return;
  ((ended && log.querySelector(".fault")) || log.lastChild)?.scrollIntoView({ block: "nearest" });
}

async function show(state) {
  if (state.language && state.language !== words.language) await loadWords().catch(() => {}); // The next state tries again.
  const page = state.stopping ? "" : state.page;
  if (page !== shown.page) showPage(page);
  if (shown.ended && !state.ended) setLight("bright");
  document.body.dataset.activity = state.activity;
  byId("desk").hidden = Boolean(page);
  byId("stop").hidden = state.ended;
  byId("phone").hidden = !state.ended && state.activity !== "play";
  byId("choices").hidden = !state.ended;
  if (byId("status").textContent !== heading(state)) byId("status").textContent = heading(state);
  bar.hidden = state.ended || Boolean(state.check.words);
  if (state.percent === null) bar.removeAttribute("value");
  else bar.value = state.percent;
  showLines(state);
  showCheck(state.check, state.ended, reworded, send);
  shown = { ...state, page };
}

// The last lines stay, since they may name a fault.
function showClosed() {
  showPage((shown.page = ""));
  for (const node of [bar, byId("sound-check"), byId("stop"), byId("phone"), byId("choices")]) node.hidden = true;
  byId("desk").hidden = false;
  byId("status").textContent = words.closed;
}

for (;;) {
  await fetch(`state/${document.visibilityState}`)
    .then((response) => response.json())
    .then(show, showClosed);
  await new Promise((resolve) => setTimeout(resolve, shown.activity === "check" && !shown.ended ? METER_POLL_MS : POLL_MS));
}
