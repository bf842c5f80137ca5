// Plays a story in the browser, lighting each tile as it is told.

import { element, fill, picture, pictureButton } from "../dom.js";
import { get, post, request } from "../server.js";
import { captionOf } from "../told.js";
import { render } from "../views/reading.js";
import { words } from "../words.js";
import { dialog } from "./dialogs.js";

let overheard = false;
let playing = false;
let stopPlaying = () => {};

/** A game that is listening would take a story for answers, or record it. */
export function noteGame({ microphone, muted }) {
  const before = overheard;
  overheard = Boolean(microphone && !muted);
  if (overheard && !before) stopPlaying();
}

export function storyAddress(id) {
  return `story/${encodeURIComponent(id)}`;
}

export async function playStory(id) {
  if (playing) return; // A double tap.
  playing = true;
  try {
    if (!overheard || (await muteGame())) await play(await get(storyAddress(id)));
  } finally {
    playing = false;
  }
}

async function play(story) {
  const sound = new AudioContext();
  const scene = element("div", { class: "reading" });
  const caption = element("p", { class: "caption", "aria-live": "polite" });
  let reading = null;
  let failure = null;

  function show(page) {
    const sentence = story.sentences[page - 1];
    render(scene, { title: story.title, world: story.world, path: story.tiles, lit: sentence ? page - 1 : null }, null, words);
    const told = sentence?.recorded && captionOf({ ...sentence, teller: sentence.teller_name });
    const around = page ? words.say("the_end") : story.title;
    caption.textContent = sentence ? [sentence.text, told].filter(Boolean).join(" ") : around;
  }

  function start() {
    reading?.abort();
    const { signal } = (reading = new AbortController());
    show(0);
    readAloud(story, sound, signal, show)
      .catch((error) => (failure = signal.aborted ? failure : error))
      .then(() => signal.aborted || stopPlaying());
  }

  function setPaused(paused) {
    paused ? sound.suspend() : sound.resume();
    pause.dataset.paused = paused;
    fill(pause, picture(paused ? "play" : "wait"), element("span", { class: "word" }, words.say(paused ? "go_on" : "pause")));
  }

  const pause = pictureButton("wait", words.say("pause"), () => setPaused(pause.dataset.paused !== "true"));
  const again = pictureButton("again", words.say("again"), () => {
    setPaused(false);
    start();
  });
  await dialog({ class: "player", "aria-label": story.title }, (close) => {
    stopPlaying = close;
    start();
    const stop = pictureButton("stop", words.say("stop"), () => close());
    return [element("div", { class: "stage" }, scene), caption, element("div", { class: "row" }, pause, again, stop)];
  });
  stopPlaying = () => {};
  reading.abort();
  sound.close();
  if (failure) throw failure;
}

/**
 * Page 0 is the title and the last is "the end". Each loads while the one before it plays, and is
 * timed to follow it exactly, so that the music has no gap.
 */
async function readAloud(story, sound, signal, show) {
  let played = 0;
  let endsAt = 0;
  let earlier = Promise.resolve();
  for (let page = 0; page <= story.sentences.length + 1; page++) {
    const response = await request(`${storyAddress(story.id)}/sound/${page}/${played.toFixed(2)}`, { signal });
    const buffer = await sound.decodeAudioData(await response.arrayBuffer());
    signal.throwIfAborted();
    const source = new AudioBufferSourceNode(sound, { buffer });
    const ended = new Promise((resolve) => (source.onended = resolve));
    const startsAt = Math.max(endsAt, sound.currentTime);
    source.connect(sound.destination);
    source.start(startsAt);
    signal.addEventListener("abort", () => source.stop());
    endsAt = startsAt + buffer.duration;
    played += buffer.duration;
    await earlier;
    signal.throwIfAborted();
    show(page);
    earlier = ended;
  }
  await earlier;
}

async function muteGame() {
  const agreed = await dialog({ "aria-label": words.say("mute") }, (close) => [
    element("p", {}, words.say("game_listening")),
    element(
      "div",
      { class: "row" },
      pictureButton("no", words.say("cancel"), () => close(false)),
      pictureButton("muted", words.say("mute"), () => close(true)),
    ),
  ]);
  if (agreed) await post("mute", { muted: true });
  return agreed;
}
