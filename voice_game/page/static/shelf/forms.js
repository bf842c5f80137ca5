// The parts of the adults' forms.

import { element, fill } from "../dom.js";
import { words } from "../words.js";
import { attempt } from "./messages.js";

let fields = 0;

/** Fills the sheet, and takes a keyboard or a screen reader to its top. */
export function present(sheet, title, ...children) {
  const heading = element("h2", { tabindex: -1 }, title);
  fill(sheet, heading, ...children);
  heading.focus();
}

export function field(label, control, ...notes) {
  control.id = `field-${++fields}`;
  return element("div", { class: "field" }, element("label", { for: control.id }, label), ...notes, control);
}

/** `action` is the word on its button, and `done` the one shown afterwards. */
export function form(content, action, submit, done = "", ...buttons) {
  function onsubmit(event) {
    event.preventDefault();
    attempt(submit, done);
  }
  const button = element("button", { class: "plain" }, words.say(action));
  return element("form", { onsubmit, autocomplete: "off" }, content, element("div", { class: "row" }, button, buttons));
}
