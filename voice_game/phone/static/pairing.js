// The computer's page: the code to scan, the steps on the phone, and the phones that are paired.

import { element, redraw } from "../static/dom.js";
import { get, post } from "../static/server.js";

const POLL_MS = 700;
const byId = (id) => document.getElementById(id);
let closed = "";

function doing({ playing, moved, phones }) {
  if (playing) return playing;
  if (moved) return "moved";
  return phones.length ? "use_bookmark" : "waiting";
}

function show(state) {
  const { words, url, phones, language } = state;
  const text = (tag, key) => element(tag, {}, words[key]);
  closed = words.closed;
  document.documentElement.lang = language;
  document.title = document.querySelector("h1").textContent = words.title;
  redraw(byId("status"), words[doing(state)], () => words[doing(state)]);
  redraw(byId("code"), [url, language], () =>
    url
      ? [element("img", { src: `code?${Date.now()}`, alt: words.code }), element("p", {}, url)]
      : element("button", { onclick: () => post("new-code", {}) }, words.new_code),
  );
  redraw(byId("steps"), language, () =>
    element("ol", {}, text("li", "scan"), element("li", {}, words.warning, text("p", "iphone"), text("p", "android")), text("li", "then")),
  );
  const forgetting = ({ id, name }) =>
    element("button", { "aria-label": `${words.forget}: ${name}`, onclick: () => post("forget", { phone: id }) }, words.forget);
  redraw(byId("phones"), [phones, language], () => [
    text("h2", "phones"),
    phones.length ? element("ul", {}, phones.map((phone) => element("li", {}, phone.name, forgetting(phone)))) : text("p", "no_phones"),
  ]);
  redraw(byId("help"), language, () => [text("h2", "help"), text("p", "firewall"), text("p", "guest_network")]);
}

function showClosed() {
  redraw(byId("status"), closed, () => closed);
  redraw(byId("code"), null, () => []);
}

for (;;) {
  await get("pairing").then(show, showClosed);
  await new Promise((resolve) => setTimeout(resolve, POLL_MS));
}
