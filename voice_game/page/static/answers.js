// The open question's answers as picture buttons, and its commands behind the "?" button.

import { picture, pictureButton, redraw } from "./dom.js";
import { tabbing } from "./switch.js";
import { words } from "./words.js";

const DOUBLE_TAP_MS = 250;
const MOST_WITH_WORDS = 6;

const answers = document.getElementById("answers");
const commands = document.getElementById("commands");
const more = document.getElementById("more");
let open;
let usualCommands = null; // For the time between two questions.
let justTapped = false;

function offered({ kind, options, commands, focus }, microphone) {
  if (kind === "story" && !options.length) {
    const [id, word] = microphone ? ["done", "done"] : ["tell", "compose"];
    return [{ id, word: words.say(word), key: true }];
  }
  if (kind === "reading" || kind === "sleep") return commands;
  return [...options, ...commands.filter(({ id }) => id === focus)];
}

function button({ id, word, key }, press) {
  function tapped(event) {
    if (event.currentTarget.ariaDisabled === "true") return;
    key ? press("key") : press("option", id);
    commands.hidePopover();
    // The second half of a double tap must not answer the next question.
    justTapped = true;
    enable();
    setTimeout(() => {
      justTapped = false;
      enable();
    }, DOUBLE_TAP_MS);
  }
  return pictureButton(id, word, tapped, { "data-option": id });
}

function enable() {
  const areCommands = answers.dataset.kind === "reading";
  for (const each of answers.children) each.ariaDisabled = justTapped || !(open || areCommands);
  for (const each of commands.children) each.ariaDisabled = justTapped;
}

/** Closed questions leave their buttons in place, so that a scan does not flicker. */
export function showAnswers({ question, microphone, waiting }, press) {
  redraw(more, waiting, () => picture(waiting ?? "question-mark"));
  more.classList.toggle("waiting", Boolean(waiting));
  if (open !== undefined && question?.id === open?.id) return;
  open = question;
  if (question?.commands.some(({ id }) => id === "wait")) usualCommands = question.commands;
  const possible = question?.commands ?? usualCommands ?? ["wait", "stop"].map((id) => ({ id, word: words.name(id) }));
  const buttons = (list) => list.map((each) => button(each, press));
  redraw(commands, possible, () => buttons(possible));
  answers.classList.toggle("open", Boolean(question));
  if (question) {
    const options = offered(question, microphone);
    redraw(answers, options, () => buttons(options));
    answers.dataset.kind = question.kind;
    answers.dataset.count = options.length;
    answers.style.setProperty("--count", options.length);
    answers.classList.toggle("many", options.length > MOST_WITH_WORDS);
    for (const each of answers.children) each.ariaCurrent = each.dataset.option === question.focus;
    keepFocus();
  }
  enable();
}

/** Someone who moves with Tab is not sent back to the top of the page by each question. */
function keepFocus() {
  const focused = document.activeElement;
  if (tabbing && (focused === document.body || answers.contains(focused))) {
    (answers.querySelector("[aria-current=true]") ?? answers.firstChild)?.focus();
  }
}
