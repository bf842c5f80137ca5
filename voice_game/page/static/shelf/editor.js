// One story, for an adult: its title and captions, exports, and deleting.

import { element, picture } from "../dom.js";
import { get, post, save } from "../server.js";
import { titleOf } from "../told.js";
import { words } from "../words.js";
import { confirmDeletion, plainButton } from "./dialogs.js";
import { storyExports } from "./exports.js";
import { field, form, present, saveOnLeaving } from "./forms.js";
import { listenButton } from "./listening.js";
import { attempt } from "./messages.js";
import { playStory, storyAddress } from "./player.js";

// A browser's spelling check may send what is typed to its maker.
const PRIVATE = { spellcheck: "false" };

export async function showEditor(sheet, id, leave) {
  const story = await get(storyAddress(id));
  const title = element("input", { value: story.title, required: true, ...PRIVATE });

  async function erase(question, index) {
    if (!(await confirmDeletion(question))) return;
    await attempt(async () => {
      const response = await post("delete", { story: id, index }).catch(async (error) => {
        if (error.reason === "sentence_gone") await showAgain(index);
        throw error;
      });
      await (index === null || (typeof index === "number" && story.sentences.length === 1) ? leave() : showAgain(index));
      return response;
    }, "deleted", "deleted_partly");
  }

  /** The adult stays where they were, with the focus on the sentence that took that place. */
  async function showAgain(index) {
    const [top, place] = [scrollY, story.sentences.findIndex((each) => each.index === index)];
    await showEditor(sheet, id, leave);
    const sentences = [...sheet.querySelectorAll(".sentence")];
    const next = place >= 0 && (sentences[place] ?? sentences.at(-1));
    if (next) Object.assign(next, { tabIndex: -1 }).focus({ preventScroll: true });
    scrollTo(0, top);
  }

  const guess = story.guessed ? element("small", {}, words.say("guess_title")) : null;
  const retitle = saveOnLeaving(title, async (text) => {
    await save("title", () => ({ story: id, title: text }));
    heading.textContent = story.title = text;
    guess?.classList.add("settled");
  });

  const listen = plainButton(words.say("listen"), () => attempt(() => playStory(id)));
  const eraseTitle = plainButton(words.say("delete_title"), () => erase(words.say("confirm_title"), "title"), "danger");
  const heading = present(
    sheet,
    titleOf(story),
    plainButton(words.say("back"), () => history.back(), "back"),
    form(field(words.say("title"), title, guess), "save", retitle, "saved", listen, ...(story.titled ? [recordingButton(id, "title"), eraseTitle] : [])),
    story.titled && titleChoice(story),
    story.friend && friendForm(story, erase),
    element("ol", { class: "list" }, story.sentences.map((each, place) => sentenceForm(story, each, place + 1, erase))),
    story.ending && element("p", { class: "narration" }, story.ending),
    storyExports(id),
    plainButton(words.say("delete_story"), () => erase(words.say("confirm_story", story), null), "danger"),
  );
}

function recordingButton(id, part) {
  return listenButton(() => `${storyAddress(id)}/recording/${part}`, "hear_recording");
}

function friendForm({ id, friend }, erase) {
  const name = element("input", { value: friend.name, required: true, ...PRIVATE });
  const guess = friend.guessed ? element("small", {}, words.say("guess_friend")) : null;
  const rename = saveOnLeaving(name, async (text) => {
    await save("friend", () => ({ story: id, name: text }));
    guess?.classList.add("settled");
  });
  const remove = plainButton(words.say("delete_friend"), () => erase(words.say("confirm_friend"), "friend"), "danger");
  return form(field(words.say("friend_of", { teller: friend.teller_name }), name, guess), "save", rename, "saved", recordingButton(id, "friend"), remove);
}

function titleChoice({ id, title_plays }) {
  const choice = element("select", {}, ["yes", "no"].map((value) => element("option", { value }, words.say(`value_${value}`))));
  choice.value = title_plays ? "yes" : "no";
  saveOnLeaving(choice, (value) => save("title-plays", () => ({ story: id, plays: value === "yes" })));
  return field(words.say("title_plays"), choice);
}

function sentenceForm(story, sentence, number, erase) {
  const { index, recorded } = sentence;
  const caption = element("textarea", { rows: 2, ...PRIVATE }, recorded ? sentence.caption : sentence.text);
  const label = words.say("sentence", { number, tile: sentence.tile_name, teller: sentence.teller_name });
  const lead = recorded && sentence.text && element("small", {}, sentence.text);
  const guess = sentence.doubtful && sentence.caption ? element("small", {}, words.say("guess")) : null;
  let lastWords = sentence.text || sentence.emptied_text;
  const putBack = plainButton(words.say("put_back"), () => {
    caption.value = lastWords;
    caption.focus();
    attempt(correct, "saved");
  });
  putBack.hidden = !sentence.emptied_text;
  const correct = saveOnLeaving(caption, async (text) => {
    await save("caption", () => ({ story: story.id, index, caption: text }));
    if (text.trim()) lastWords = text;
    putBack.hidden = recorded || !lastWords || Boolean(text.trim());
    guess?.classList.add("settled"); // Removing it would move the button that is being pressed.
  });
  const question = story.sentences.length === 1 ? "confirm_only_sentence" : "confirm_sentence";
  const remove = () => erase(words.say(question, { number, title: story.title }), index);
  const listen = plainButton(words.say("listen_sentence"), () => attempt(() => playStory(story.id, index)));
  return element(
    "li",
    { class: "sentence" },
    sentence.narration && element("p", { class: "narration" }, sentence.narration),
    element("div", { class: "tile" }, picture(sentence.tile)),
    form(field(label, caption, lead, guess), "save", correct, "saved", recorded && recordingButton(story.id, index), listen, plainButton(words.say("delete_sentence"), remove, "danger"), putBack),
  );
}
