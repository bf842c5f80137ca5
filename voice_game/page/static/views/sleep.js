// While the sleep sounds play: tonight's world, in the dark.

import { picture, redraw } from "../dom.js";

export function render(container, view) {
  redraw(container, view, () => picture(view.world || "moon"));
}
