// A game that is listening would take the page's sounds for answers, or record them.

import { element, pictureButton } from "../dom.js";
import { post, request } from "../server.js";
import { words } from "../words.js";
import { dialog, plainButton } from "./dialogs.js";
import { attempt } from "./messages.js";

let overheard = false;
let stopSounding = () => {};

export function noteGame({ microphone, muted }) {
  const before = overheard;
  overheard = Boolean(microphone && !muted);
  if (overheard && !before) stopSounding();
}

/** One thing sounds at a time. `stop` is called by the next, or when the game listens again. */
export function sounding(stop) {
  stopSounding();
  stopSounding = stop;
}

/** Whether the game is not listening, after offering to mute it with the sentence `why`. */
export async function unheard(why = "game_would_hear") {
  if (!overheard) return true;
  const agreed = await dialog({ "aria-label": words.say("mute") }, (close) => [
    element("p", {}, words.say(why)),
    element(
      "div",
      { class: "row" },
      pictureButton("no", words.say("cancel"), () => close(false)),
      pictureButton("muted", words.say("mute"), () => close(true)),
    ),
  ]);
  if (!agreed) return false;
  await post("mute", { muted: true });
  await askGameToWait();
  return true;
}

/** Or it would talk on, take the silence for sleep, and close the page. */
export function askGameToWait() {
  return post("answer", { kind: "option", value: "wait", question: 0 });
}

/** Plays the address `source()`, and stops it at a second press or once it is gone. */
export function listenButton(source, idle = "listen", label = "") {
  const button = plainButton("");
  return playingOnPress(button, source, (playing) => {
    button.textContent = words.say(playing ? "stop" : idle);
    button.ariaLabel = (!playing && label) || null;
  });
}

/** As `listenButton`, for any button. `offer(playing)` shows what a press will do. */
export function playingOnPress(button, source, offer) {
  let stop = null;
  button.addEventListener("click", () => (stop ? stop() : attempt(play)));
  async function play() {
    if (!(await unheard())) return;
    const sound = new AudioContext();
    const watching = setInterval(() => button.checkVisibility() || end(), 300);
    function end() {
      clearInterval(watching);
      if (stop !== end) return;
      stop = null;
      offer(false);
      sound.close();
    }
    sounding(end);
    stop = end;
    offer(true);
    try {
      const buffer = await sound.decodeAudioData(await (await request(source())).arrayBuffer());
      if (stop !== end) return;
      const playing = new AudioBufferSourceNode(sound, { buffer });
      playing.onended = end;
      playing.connect(sound.destination);
      playing.start();
    } catch (error) {
      end();
      throw error;
    }
  }
  offer(false);
  return button;
}
