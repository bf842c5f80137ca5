// The family's settings, and each child's.

import { element, fill, redraw } from "../dom.js";
import { get, post, refusal, save } from "../server.js";
import { loadWords, words } from "../words.js";
import { deviceChooser, DEVICES } from "./devices.js";
import { confirmDeletion, plainButton } from "./dialogs.js";
import { field, form, present, saveOnLeaving } from "./forms.js";
import { listenButton } from "./listening.js";
import { attempt } from "./messages.js";

export async function showSettings(sheet, place, go) {
  let settings = await get("settings");
  const owners = [...new Set(settings.map(({ child }) => child))].map((name) => ({ name }));
  const devices = get("devices").catch(() => ({}));
  const updates = [];
  const language = words.language;
  let updating = Promise.resolve();
  const showAgain = () => go(place, true);

  /** One change can show in other fields, as the family's way of answering does in each child's. */
  function update() {
    // In turn, or a slow answer could bring back what was there before a later change.
    return (updating = updating.catch(() => {}).then(reload));
  }

  async function reload() {
    [settings] = await Promise.all([get("settings"), loadWords()]);
    if (words.language !== language) return showAgain();
    for (const each of updates) each();
  }

  function settingField(owner, { key, choices, range, whole, value }) {
    if (DEVICES.includes(key)) return deviceChooser(key, value, devices);
    const find = (child) => settings.find((each) => each.key === key && each.child === child);
    const inherits = Boolean(owner.name && find(null));
    const [least, most] = range?.map(inFigures) ?? [];
    const control = choices.length ? element("select", { name: key }) : element("input", { name: key, spellcheck: "false" });
    const request = element("small", { class: "wanted", role: "status" });
    const shown = (value) => (choices.length ? nameOf(key, value) : range ? inFigures(value) : value);
    saveOnLeaving(control, async (value) => {
      await save("setting", () => ({ key, child: owner.name, value })).catch((error) => {
        throw range && error.key === "settings.nothing_changed" ? refusal(whole ? "count" : "value", { least, most }) : error;
      });
      await update();
    });
    function show() {
      const now = find(owner.name);
      if (!now || control.dataset.unsaved) return;
      request.textContent = now.wanted ? words.say(`wanted_${key}`, owner) : "";
      request.hidden = !now.wanted;
      const familys = inherits && words.say("as_family", { value: shown(find(null).value) });
      if (choices.length) {
        const option = (value, text) => element("option", { value }, text);
        redraw(control, familys, () => [familys && option("", familys), ...choices.map((each) => option(each, nameOf(key, each)))]);
      } else if (familys) control.placeholder = familys;
      control.value = now.inherited ? "" : choices.length ? now.value : shown(now.value);
    }
    updates.push(show);
    show();
    const label = words.say(`setting_${key}`);
    return field(range ? words.say("ranged", { label, least, most }) : label, control, request);
  }

  const fieldsOf = (owner) => settings.filter(({ child }) => child === owner.name).map((each) => settingField(owner, each));

  function childGroup(child, seat) {
    const legend = element("legend");
    const buttons = element("div", { class: "row" });
    const name = element("input", { name: "name", value: child.name, spellcheck: "false" });
    const erase = (question, path, then) => async () => {
      if (!(await confirmDeletion(words.say(question, child)))) return;
      await attempt(() => post(path, { child: child.name }).then(then), "deleted");
    };
    const hear = listenButton(() => `name-sound/${seat}`, "hear_name");
    const remove = plainButton("", erase("confirm_child", "remove-child", showAgain), "danger");
    fill(buttons, hear, plainButton(words.say("erase_own_words"), erase("confirm_own_words", "erase-own-words"), "danger"), remove);
    function showName() {
      legend.textContent = child.name;
      remove.textContent = words.say("remove_child", child);
    }
    saveOnLeaving(name, async (text) => {
      const renamed = async (response) => (child.name = await response.json());
      await save("rename-child", () => ({ child: child.name, name: text }), renamed);
      showName();
      await update();
    });
    showName();
    return element("fieldset", {}, legend, field(words.say("name"), name), fieldsOf(child), buttons);
  }

  /** Takes the adult to the box for saying the new name, if the narrator can only guess at it. */
  async function addChild() {
    await post("add-child", { child: newName.value });
    await showAgain();
    const added = [...document.querySelectorAll("fieldset")].at(-1);
    added.querySelector(".wanted:not([hidden]) ~ input")?.focus();
  }

  const [family, ...children] = owners;
  const newName = element("input", { required: true, spellcheck: "false" });
  present(
    sheet,
    words.say("settings"),
    element("p", {}, words.say("settings_when")),
    element("fieldset", {}, element("legend", {}, words.say("family")), fieldsOf(family)),
    children.map(childGroup),
    form(field(words.say("child_name"), newName), "add_child", addChild, "saved"),
  );
}

function inFigures(number) {
  return Number(number).toLocaleString(words.language, { maximumFractionDigits: 4, numberingSystem: "latn" });
}

/** A value that two settings share may have a wording for each, to agree with its label. */
function nameOf(key, value) {
  const word = [`value_${key}_${value}`, `value_${value}`].find(words.has);
  return word ? words.say(word) : words.name(value);
}
