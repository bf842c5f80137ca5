// Choosing the microphone and the speaker from a list, and trying the microphone.

import { element, fill } from "../dom.js";
import { save } from "../server.js";
import { words } from "../words.js";
import { plainButton } from "./dialogs.js";
import { field, saveOnLeaving } from "./forms.js";

export const DEVICES = ["microphone", "speaker"];

/** `devices` is a promise, since finding them takes a second. One that is unplugged stays chosen. */
export function deviceChooser(key, chosen, devices) {
  const control = element("select", { name: key });
  function offer(names, chosen) {
    const listed = new Set([...names, chosen].filter(Boolean));
    fill(control, element("option", { value: "" }, words.say("usual_device")), [...listed].map((name) => element("option", { value: name }, name)));
    control.value = chosen;
  }
  offer([], chosen);
  devices.then((found) => offer(found[key] ?? [], control.value));
  saveOnLeaving(control, (value) => save("setting", () => ({ key, value })));
  const chooser = field(words.say(`setting_${key}`), control);
  if (key === "microphone") chooser.append(levelMeter(control));
  return chooser;
}

/** The microphone is open only from a press of the button, and for a few seconds. */
function levelMeter(chooser) {
  const meter = element("meter", { min: 0, max: 1, value: 0, "aria-label": words.say("level_meter") });
  const advice = element("small", { role: "status" });
  const button = plainButton(words.say("try_microphone"), () => (source ? stop() : start()));
  let source = null;

  function start() {
    source = new EventSource("microphone-level");
    button.textContent = words.say("stop");
    source.onerror = () => stop("meter_deaf");
    source.onmessage = ({ data }) => {
      if (data === "deaf") return stop("meter_deaf");
      if (data === "over" || !meter.isConnected) return stop();
      meter.value = data;
      if (advice.textContent !== words.say("meter_speak")) advice.textContent = words.say("meter_speak");
    };
  }

  function stop(why = "") {
    source?.close();
    source = null;
    meter.value = 0;
    button.textContent = words.say("try_microphone");
    advice.textContent = why && words.say(why);
  }

  chooser.addEventListener("change", () => stop());
  return element("div", { class: "level-meter" }, button, meter, advice);
}
