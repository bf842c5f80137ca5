// The table during a game: shows each state that the game sends, and sends back answers.

import { showAnswers } from "./answers.js";
import { showCaptions } from "./captions.js";
import { element } from "./dom.js";
import { follow, post } from "./server.js";
import { showSign } from "./sign.js";
import { listenForSwitch } from "./switch.js";
import { words } from "./words.js";

// A game's view.js and view.css are served as views/NAME.js and views/NAME.css.
const views = new Map(await Promise.all(["menu", ...words.views, "reading", "sleep"].map(loadView)));
const notice = document.getElementById("notice");
let state = null;
let shown = "";

async function loadView(game) {
  document.head.append(element("link", { rel: "stylesheet", href: `static/views/${game}.css` }));
  return [game, (await import(`./views/${game}.js`)).render];
}

function press(kind, value = "") {
  if (state?.question) post("answer", { kind, value, question: state.question.id }).catch(lost);
}

function showScene({ view, question }) {
  const signature = JSON.stringify([view, question]);
  if (signature === shown) return;
  shown = signature;
  const game = views.has(view.game) ? view.game : "menu";
  const scene = document.getElementById("scene");
  if (document.body.dataset.game !== game) scene.replaceChildren(element("div", { class: game }));
  document.body.dataset.game = game;
  views.get(game)(scene.firstChild, view, question, words, (option) => press("option", option));
}

function show(next) {
  state = next;
  document.body.dataset.question = state.question?.id ?? "";
  showSign(state);
  showCaptions(state.lines);
  showAnswers(state, press);
  showScene(state);
  if (state.notice && state.notice !== notice.firstElementChild.textContent) {
    notice.hidden = false;
    notice.firstElementChild.textContent = state.notice;
  }
}

function lost() {
  if (state) show({ ...state, question: null, listening: false, microphone: false, lost: true });
}

document.getElementById("mute").onclick = () => post("mute", { muted: !state.muted }).catch(lost);
notice.lastElementChild.onclick = () => (notice.hidden = true);
addEventListener("pointerdown", () => state?.sleeping && press("key"));
listenForSwitch(press);
follow(show, lost);
