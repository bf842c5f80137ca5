// The phone's page: one button, and then the table or the shelf in a frame, which leaves the sound
// running when the children go from one to the other.

import { element, fill, picture } from "../static/dom.js";
import { post } from "./link.js";
import { Sound } from "./sound.js";

const ANSWER_MS = 5000;
const LIT_MS = 6000;
const LANGUAGE_MS = 3000;
const NO_PICTURES = "no-pictures";

const main = document.querySelector("main");
const flags = document.body.classList;
let status = await fetchStatus();
let sound = null;
let wakeLock = null;
let dimming;

async function fetchStatus() {
  const response = await fetch("phone/status", { signal: AbortSignal.timeout(ANSWER_MS) });
  if (!response.ok) throw new Error(response.status === 403 ? "forgotten" : "not_running");
  return response.json();
}

const say = (key) => status.words[key];

function showButton(why = "") {
  document.documentElement.lang = status.language;
  document.title = say("title");
  document.body.className = "";
  const label = say(why === "tap_again" ? "go_on" : status.game ? "start" : "shelf");
  fill(
    main,
    element("h1", { class: "unseen" }, say("title")),
    element("button", { id: "start", onclick: start }, picture("moon"), label),
    element("p", { role: "status" }, say(why || (status.game ? "advice" : "bookmark"))),
  );
}

/** The children may be asleep, so nothing lights up until a touch. */
function showEnd() {
  document.body.className = "ended";
  fill(main, element("button", { id: "ended", onclick: () => showButton() }, say("ended")));
}

async function start({ currentTarget }) {
  currentTarget.disabled = true;
  sound = status.game ? new Sound(showDoing) : null;
  stayAwake();
  let outcome;
  try {
    const hadGame = status.game;
    // A busy computer or a waking Wi-Fi can miss one request, so a tap gets a second try.
    status = await fetchStatus().catch(fetchStatus);
    if (status.game !== hadGame) outcome = "";
    else if (!status.game) return showFrame("shelf");
    else outcome = status.taken ? "taken" : await sound.play(status.microphone);
  } catch (error) {
    outcome = error.message === "forgotten" ? "forgotten" : "not_running";
  }
  finish(outcome);
}

function finish(outcome) {
  sound?.close();
  wakeLock?.then((lock) => lock?.release());
  sound = wakeLock = null;
  outcome === "ended" || (outcome === "tap_again" && flags.contains("asleep")) ? showEnd() : showButton(outcome);
}

function showDoing(doing) {
  const frame = main.querySelector("iframe");
  // The table may have been loading when the link dropped.
  const isBack = flags.contains("resting") && doing !== "resting";
  if (!frame || (isBack && !frame.contentDocument?.URL.endsWith("shelf"))) showFrame("table");
  for (const each of ["resting", "asleep"]) flags.toggle(each, doing === each);
  document.getElementById("resting").textContent = doing === "resting" ? say("resting") : "";
}

function showFrame(page) {
  const frame = element("iframe", { src: page, title: say("title"), allow: "autoplay; microphone; screen-wake-lock" });
  // The game's keys and switches go to its page.
  frame.onload = () => frame.focus();
  flags.add("framing");
  flags.toggle("black", status.game && localStorage.getItem(NO_PICTURES) === "true");
  fill(main, element("div", { id: "bar" }), frame, element("p", { id: "resting", role: "status" }), element("div", { id: "black", onclick: light }));
  showBar();
}

function showBar(confirming = false) {
  const button = (key, act) => element("button", { id: key, onclick: () => (act(), main.querySelector("iframe")?.focus()) }, say(key));
  const pictures = status.game && button(flags.contains("black") ? "pictures" : "no_pictures", switchPictures);
  // The answer is not where the question was, so that a child's two taps stop nothing.
  const stopping = [button("really_stop", stop), button("keep_playing", showBar)];
  const bar = document.getElementById("bar");
  if (bar) fill(bar, confirming ? stopping : [pictures, button("stop", askToStop)]);
}

function askToStop() {
  if (!status.game || flags.contains("asleep")) return stop();
  showBar(true);
  light();
}

function stop() {
  post("phone/stop").catch(() => {});
  finish("ended");
}

function switchPictures() {
  localStorage.setItem(NO_PICTURES, flags.toggle("black"));
  flags.remove("lit");
  showBar();
}

/** Brings the bar back over the black, for a moment. */
function light() {
  flags.add("lit");
  main.querySelector("iframe").focus(); // The touch took the keys and switches from the game.
  clearTimeout(dimming);
  dimming = setTimeout(() => (flags.remove("lit"), showBar()), LIT_MS);
}

/** Through the sleep sounds too, which an iPhone stops when it locks. */
function stayAwake() {
  wakeLock = navigator.wakeLock?.request("screen").catch(() => null);
}

/** The children can ask for another language. */
async function followLanguage() {
  if (!sound || !flags.contains("framing")) return;
  const latest = await fetchStatus().catch(() => status);
  if (!sound || latest.language === status.language) return;
  status = latest;
  document.documentElement.lang = status.language;
  showFrame("table");
}

// A browser gives the lock up whenever the page is hidden.
document.addEventListener("visibilitychange", () => wakeLock && !document.hidden && stayAwake());
// The table dims for the read-back, and so does the bar above it.
addEventListener("message", ({ origin, data }) => origin === location.origin && flags.toggle("dim", data.light !== "bright"));
addEventListener("pagehide", () => sound?.close());
setInterval(followLanguage, LANGUAGE_MS);
showButton();
