// The gate that keeps small children from the adults' desk, and confirmations.

import { element } from "../dom.js";
import { words } from "../words.js";

const GATE_LENGTH = 3;

/** Shows what `build(close)` returns. Resolves to what `close` was given, or false on Escape. */
export function dialog(attributes, build) {
  return new Promise((resolve) => {
    const close = (result = false) => {
      node.close();
      node.remove();
      resolve(result);
    };
    const node = element("dialog", { ...attributes, onclose: () => close() }, build(close));
    document.body.append(node);
    node.showModal();
  });
}

export function plainButton(text, onclick, kind = "") {
  return element("button", { type: "button", class: `plain ${kind}`, onclick }, text);
}

/** Cancel comes first, so it has the focus. */
export function confirmDeletion(question) {
  return dialog({ "aria-label": question }, (close) => [
    element("p", {}, question),
    element(
      "div",
      { class: "row" },
      plainButton(words.say("cancel"), () => close(false)),
      plainButton(words.say("delete"), () => close(true), "danger"),
    ),
  ]);
}

/** The numbers are spelt out, and change after each mistake, so it takes a reader. */
export function passGate() {
  const names = words.say("digits").split(" ");
  const request = element("p", { id: "gate", role: "status" });
  let wanted;
  function ask(lead = "") {
    const left = [...names];
    const draw = () => left.splice(Math.floor(Math.random() * left.length), 1)[0];
    wanted = Array.from({ length: GATE_LENGTH }, draw);
    request.textContent = lead + words.say("gate", { numbers: wanted.join(", ") });
  }
  ask();
  return dialog({ "aria-label": words.say("adults"), "aria-describedby": "gate" }, (close) => {
    function press(name) {
      if (name !== wanted.shift()) ask(`${words.say("gate_wrong")} `);
      else if (!wanted.length) close(true);
    }
    const keys = names.map((name, place) => plainButton(String(place + 1), () => press(name)));
    const cancel = plainButton(words.say("cancel"), () => close(false));
    cancel.autofocus = true; // A switch that came here by mistake leaves with one press.
    return [request, element("div", { class: "keypad" }, keys), cancel];
  });
}
