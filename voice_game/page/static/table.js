// The table during a game: shows each state that the game sends, and sends back answers.

import { showAnswers } from "./answers.js";
import { showCaptions } from "./captions.js";
import { element } from "./dom.js";
import { keepAwake, setLight } from "./light.js";
import { follow, post } from "./server.js";
import { showSign } from "./sign.js";
import { listenForSwitch, stopScan } from "./switch.js";
import { loadWords, switches, words } from "./words.js";

// A game's view.js and view.css are served as views/NAME.js and views/NAME.css.
const views = new Map(await Promise.all(["menu", ...words.views, "reading", "sleep"].map(loadView)));
const notice = document.getElementById("notice");
let state = null;
let shown = "";
let gameScans = false;

async function loadView(game) {
  document.head.append(element("link", { rel: "stylesheet", href: `static/views/${game}.css` }));
  return [game, (await import(`./views/${game}.js`)).render];
}

function press(kind, value = "") {
  // Between questions, the game keeps a command for the next one.
  if (state?.question || kind === "option") post("answer", { kind, value, question: state.question?.id ?? 0 }).catch(lost);
}

/** A switch belongs to the game, unless the game is waiting or is over. */
function mayScan() {
  return state?.ended || state?.question?.topic === "wait" || !(switches.used || gameScans);
}

/** A swap, a level or a retell may be asked of another child than the one whose turn it is. */
function facing(view, { player, tile }) {
  const seat = view.players?.findIndex(({ id }) => id === player) ?? -1;
  const lit = tile && view.path?.[view.lit] !== tile ? (view.path?.indexOf(tile) ?? -1) : -1;
  return { ...view, ...(seat >= 0 && { turn: seat }), ...(lit >= 0 && { lit }) };
}

function showScene({ view: given, asked, question }) {
  const view = facing(given, asked);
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
  // Changed settings and new tiles come in between games.
  if (state && next.view.game !== state.view.game) loadWords().then(() => ((shown = ""), showScene(state)), () => {});
  state = next;
  if (state.question) gameScans = state.question.kind === "scan";
  if (!mayScan()) stopScan(true);
  document.body.dataset.question = state.question?.id ?? "";
  setLight(state.light);
  keepAwake(!(state.ended || state.lost || state.light === "dark"));
  showSign(state);
  showCaptions(state.lines);
  showAnswers(state, press);
  showScene(state);
  if (state.notice && state.notice !== notice.firstElementChild.textContent) {
    notice.hidden = false;
    notice.firstElementChild.textContent = state.notice;
  }
}

/** A child touches the thing itself. If there is only one answer, any touch on the scene gives it. */
function touchScene({ target }) {
  const options = state?.question?.options.map(({ id }) => id) ?? [];
  if (target.closest("button")) return;
  const named = [target.closest("[data-name]")?.dataset.name, target.closest("[data-shape]")?.dataset.shape];
  const option = options.length === 1 ? options[0] : named.find((name) => options.includes(name));
  if (option) press("option", option);
}

function lost() {
  if (state) show({ ...state, question: null, listening: false, microphone: false, lost: true });
}

document.getElementById("mute").onclick = () => post("mute", { muted: !state.muted }).catch(lost);
document.getElementById("scene").onclick = touchScene;
notice.lastElementChild.onclick = () => (notice.hidden = true);
listenForSwitch(press, mayScan);
follow(show, lost);
