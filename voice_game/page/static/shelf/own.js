// A family's own tiles and good-night messages.

import { element, fill, picture } from "../dom.js";
import { get, post } from "../server.js";
import { loadWords, words } from "../words.js";
import { fileInput, photoChooser, soundChooser } from "./choosers.js";
import { confirmDeletion, plainButton } from "./dialogs.js";
import { draftOf, settled, uploadFile } from "./drafts.js";
import { field, form, present } from "./forms.js";
import { listenButton } from "./listening.js";
import { attempt, tell } from "./messages.js";

export async function showOwnThings(sheet) {
  await settled();
  const { things, drafts, languages, limits } = await get("own");
  const [tiles, messages] = [0, 1].map(() => element("ul", { class: "list" }));

  function list(all) {
    const rows = (wanted) => all.filter(({ kind }) => (kind === "message") === wanted).map((thing) => row(thing, limits, listAgain));
    fill(tiles, rows(false));
    fill(messages, rows(true));
  }

  async function listAgain() {
    await loadWords();
    list((await get("own")).things);
  }

  const nameBox = (name, more) => element("input", { name, maxlength: limits.name, spellcheck: "false", ...more });

  function newTile(draft, kept) {
    const boxes = languages.map((code) => nameBox(`name-${code}`));
    const photo = photoChooser(draft, kept.picture, limits.megabytes.picture);
    const sound = soundChooser(draft, kept.sound, "sound", limits.tileSeconds, limits.megabytes.sound);
    const names = languages.map((code, place) => field(words.say("tile_name", { language: languageName(code) }), boxes[place]));
    const content = [element("div", { class: "names" }, names), element("small", {}, words.say("tile_name_hint")), photo.node, sound.node];
    return { content, boxes, choosers: [photo, sound] };
  }

  function newMessage(draft, kept) {
    const sender = nameBox("sender", { required: true });
    const sound = soundChooser(draft, kept.sound, "voice_memo", limits.messageSeconds, limits.megabytes.sound);
    return { content: [field(words.say("sender"), sender, element("small", {}, words.say("sender_hint"))), sound.node], boxes: [sender], choosers: [sound] };
  }

  /** It starts from what the game has `kept`. Once added or discarded, it is replaced by a blank. */
  function adder(kind, build, kept = { texts: {} }) {
    const draft = draftOf(kind);
    const { content, boxes, choosers } = build(draft, kept);
    const texts = () => Object.fromEntries(boxes.map((box) => [box.name, box.value]));
    const finish = () => Promise.all(choosers.map((chooser) => chooser.finish()));
    for (const box of boxes) {
      box.value = kept.texts[box.name] ?? "";
      box.oninput = () => attempt(() => draft.keepTexts(texts()));
    }
    function blank() {
      const next = adder(kind, build);
      node.replaceWith(next);
      next.firstChild.focus();
    }
    async function add() {
      tell("adding");
      await finish();
      const when = await draft.add(texts());
      await listAgain();
      blank();
      tell(when);
    }
    async function discard() {
      if (await confirmDeletion(words.say("confirm_draft"))) await attempt(() => finish().then(draft.discard).then(blank), "deleted");
    }
    let sending = null;
    const addOnce = () => (sending ??= add().finally(() => (sending = null)));
    const heading = element("h4", { tabindex: -1 }, words.say(`new_${kind}`));
    const whole = form(content, `add_${kind}`, addOnce, "", plainButton(words.say("discard_draft"), discard));
    const node = element("div", { class: "adder", "data-kind": kind }, heading, whole);
    return node;
  }

  const part = (title, ...children) =>
    element("section", { class: "list" }, element("h3", {}, words.say(title)), element("p", {}, words.say(`${title}_about`, { most: limits.messages })), ...children);
  list(things);
  present(
    sheet,
    words.say("own_things"),
    part("own_tiles", tiles, adder("tile", newTile, drafts.tile)),
    part("messages", messages, adder("message", newMessage, drafts.message)),
  );
}

/** Offers another file, or none, in place of one that the game cannot use. */
function mender({ id, name, kind }, [key, sentence], limits, listAgain) {
  const input = fileInput(key, limits.megabytes[key], (file) => uploadFile(`own/${encodeURIComponent(id)}/${key}`, file).then(listAgain), "saved");
  const doWithout = () => attempt(() => post("remove-own-file", { id, key }).then(listAgain), "saved");
  const chooser = field(words.say(`unusable_${key}`, { name }), input, element("small", {}, sentence));
  return element("div", { class: "mender" }, chooser, kind !== "message" && plainButton(words.say("do_without"), doWithout));
}

function row(thing, limits, listAgain) {
  const { id, name, kind, sound, unusable } = thing;
  async function remove() {
    if (await confirmDeletion(words.say(`confirm_${kind}`, { name }))) await attempt(() => post("remove-own", { id }).then(listAgain), "deleted");
  }
  const removal = plainButton(words.say("remove"), remove, "danger");
  removal.ariaLabel = words.say("remove_thing", { name });
  const listen = sound && listenButton(() => `own/${encodeURIComponent(id)}/sound`, "listen", words.say("listen_to", { name }));
  const shown = picture(kind === "message" ? "moon" : id);
  shown.firstChild.src += `?${Date.now()}`; // Or the browser shows the photo that it had before.
  return element(
    "li",
    { class: "own" },
    element("div", { class: "tile" }, shown),
    element("span", {}, element("strong", {}, name), kind === "change" && element("small", {}, words.say("changes_built_in"))),
    element("div", { class: "row" }, listen, removal),
    Object.entries(unusable).map((fault) => mender(thing, fault, limits, listAgain)),
  );
}

function languageName(code) {
  return words.has(`language_${code}`) ? words.say(`language_${code}`) : code;
}
