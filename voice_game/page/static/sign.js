// The sign that says whether the game is talking, listening or recording, with its meter.

import { element, picture, redraw } from "./dom.js";
import { words } from "./words.js";

const PICTURES = {
  talking: "narrator",
  touch: "touch",
  listening: "ear",
  recording: "microphone",
  muted: "muted",
  sleeping: "moon",
  ended: "moon",
  lost: "moon",
};

const sign = document.getElementById("sign");
const mute = document.getElementById("mute");
// All are loaded now: by the time the last is needed, the game has gone.
const pictures = Object.entries(PICTURES).map(([name, art]) =>
  element("span", { "data-for": name, hidden: true }, picture(art)),
);
document.getElementById("sign-picture").append(...pictures);

function doing({ ended, lost, sleeping, microphone, muted, listening, question }) {
  if (ended) return "ended";
  if (lost) return "lost";
  if (sleeping) return "sleeping";
  if (microphone && muted) return "muted";
  if (!listening) return "talking";
  if (!microphone) return "touch";
  return question.kind === "story" ? "recording" : "listening";
}

export function showSign(state) {
  const now = doing(state);
  sign.dataset.doing = now;
  for (const each of pictures) each.hidden = each.dataset.for !== now;
  redraw(document.getElementById("sign-words"), now, () => words.say(`sign_${now}`));
  const bars = [...document.getElementById("meter").children];
  bars.forEach((bar, place) => bar.classList.toggle("on", state.level * bars.length > place + 0.5));
  mute.hidden = !state.microphone;
  mute.ariaPressed = state.muted;
  redraw(mute, state.muted, () => picture(state.muted ? "muted" : "microphone"));
  for (const id of ["more", "to-shelf"]) {
    document.getElementById(id).hidden = Boolean(state.ended || state.lost || state.sleeping);
  }
}
