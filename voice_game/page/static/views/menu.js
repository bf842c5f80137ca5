// Before and between games: the narrator's lamp, among the animals.

import { element, picture, redraw } from "../dom.js";

const CAST = ["rabbit", "bear", "narrator", "fox", "mouse"];

export function render(container) {
  redraw(container, CAST, () => CAST.map((name) => element("div", { class: name }, picture(name))));
}
