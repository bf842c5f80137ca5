// The family's settings, and each child's.

import { element } from "../dom.js";
import { get, post, request } from "../server.js";
import { words } from "../words.js";
import { confirmDeletion, plainButton } from "./dialogs.js";
import { field, form, present } from "./forms.js";
import { attempt } from "./messages.js";

let saving = Promise.resolve();

export async function showSettings(sheet) {
  const settings = await get("settings");
  const owners = [...new Set(settings.map(({ child }) => child))];
  const name = element("input", { required: true, spellcheck: "false" });

  async function add() {
    // An empty "animal" would clear the choice of a child who is already there.
    const known = owners.some((child) => child?.localeCompare(name.value.trim(), "en", { sensitivity: "base" }) === 0);
    if (!known) await post("setting", { child: name.value, key: "animal", value: "" });
    await showSettings(sheet);
  }

  async function remove(child) {
    if (!(await confirmDeletion(words.say("confirm_child", { name: child })))) return;
    await attempt(() => post("remove-child", { child }).then(() => showSettings(sheet)), "deleted");
  }

  async function eraseOwnWords(child) {
    if (await confirmDeletion(words.say("confirm_own_words", { name: child }))) await attempt(() => post("erase-own-words", { child }), "deleted");
  }

  const group = (child, place) =>
    element(
      "fieldset",
      {},
      element("legend", {}, child ?? words.say("family")),
      settings.filter((setting) => setting.child === child).map(settingField),
      child && plainButton(words.say("hear_name", { name: child }), () => attempt(() => hearName(place - 1))),
      child && plainButton(words.say("erase_own_words"), () => eraseOwnWords(child), "danger"),
      child && plainButton(words.say("remove_child", { name: child }), () => remove(child), "danger"),
    );
  present(
    sheet,
    words.say("settings"),
    element("p", {}, words.say("settings_when")),
    owners.map(group),
    form(field(words.say("child_name"), name), "add_child", add, "saved"),
  );
}

async function hearName(place) {
  const sound = new AudioContext();
  await saving; // The click that asks for the name may be the one that leaves its field.
  const response = await request(`name-sound/${place}`);
  const buffer = await sound.decodeAudioData(await response.arrayBuffer());
  const source = new AudioBufferSourceNode(sound, { buffer });
  source.onended = () => sound.close();
  source.connect(sound.destination);
  source.start();
}

function settingField({ key, child, value, choices, range }) {
  let label = words.say(`setting_${key}`);
  let control = element("input", { value, spellcheck: "false" });
  if (choices.length) {
    control = element("select", {}, choices.map((choice) => option(choice, choice === value)));
  } else if (range) {
    const [least, most] = range.map((limit) => limit.toLocaleString(words.language));
    label = words.say("ranged", { label, least, most });
    control = element("input", { type: "number", step: "any", min: range[0], max: range[1], value });
  }
  control.name = key;
  control.onchange = () => {
    if (control.reportValidity()) saving = attempt(() => post("setting", { key, child, value: control.value }), "saved");
  };
  return field(label, control);
}

function option(value, selected) {
  const text = words.has(`value_${value}`) ? words.say(`value_${value}`) : words.name(value);
  return element("option", { value, selected }, text);
}
