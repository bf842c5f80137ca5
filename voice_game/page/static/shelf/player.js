// Plays a story in the browser, lighting each tile as it is told.

import { element, fill, picture, pictureButton } from "../dom.js";
import { unbroken } from "../fitting.js";
import { keepAwake } from "../light.js";
import { get, refusal, request } from "../server.js";
import { captionOf, titleOf } from "../told.js";
import { render } from "../views/reading.js";
import { words } from "../words.js";
import { dialog } from "./dialogs.js";
import { sounding, unheard } from "./listening.js";

const FADE_SECONDS = 0.4;
const LONG_CAPTION = 160;

let playing = false;

export function storyAddress(id) {
  return `story/${encodeURIComponent(id)}`;
}

/** With `index`, that sentence alone. */
export async function playStory(id, index = null) {
  if (playing) return; // A double tap.
  playing = true;
  keepAwake(true);
  try {
    const story = await get(storyAddress(id));
    const only = story.sentences.findIndex((sentence) => sentence.index === index) + 1;
    if (index !== null && !only) throw refusal("sentence_gone");
    if (await unheard("game_listening")) await play(story, only ? [only, only] : [0, story.sentences.length + 1]);
  } finally {
    playing = false;
    keepAwake(false);
  }
}

async function play(story, pages) {
  const sound = new AudioContext();
  const scene = element("div", { class: "reading" });
  const caption = element("p", { class: "caption", "aria-live": "polite", tabindex: 0 });
  let reading = null;
  let failure = null;
  let stopPlaying;
  let scrolling;

  function show(page, seconds = 0) {
    const sentence = story.sentences[page - 1];
    render(scene, { title: story.title, guessed: story.guessed, world: story.world, path: story.tiles, lit: sentence ? page - 1 : null }, null, words);
    const told = sentence?.recorded && captionOf({ ...sentence, teller: sentence.teller_name });
    const around = page ? `${story.ending} ${words.say("the_end")}`.trim() : titleOf(story);
    caption.textContent = unbroken(sentence ? [sentence.narration, sentence.text, told].filter(Boolean).join(" ") : around);
    caption.classList.toggle("long", caption.textContent.length > LONG_CAPTION);
    scrollWithTheVoice(seconds);
  }

  /** A caption that is too long even in small type keeps its middle line at what is being said. */
  function scrollWithTheVoice(seconds) {
    const began = sound.currentTime;
    clearInterval(scrolling);
    caption.scrollTop = 0;
    scrolling = setInterval(() => {
      const said = seconds && (sound.currentTime - began) / seconds;
      if (sound.state === "running") caption.scrollTop = said * caption.scrollHeight - caption.clientHeight / 2;
    }, 1000);
  }
  caption.onpointerdown = caption.onwheel = () => clearInterval(scrolling);

  function start() {
    reading?.abort();
    const { signal } = (reading = new AbortController());
    show(pages[0]);
    readAloud(story, pages, sound, signal, show)
      .catch((error) => (failure = signal.aborted ? failure : error))
      .then(() => signal.aborted || stopPlaying());
  }

  function setPaused(paused) {
    paused ? sound.suspend() : sound.resume();
    pause.dataset.paused = paused;
    fill(pause, picture(paused ? "play" : "wait"), element("span", { class: "word", "data-fit": true }, words.say(paused ? "go_on" : "pause")));
  }

  const pause = pictureButton("wait", words.say("pause"), () => setPaused(pause.dataset.paused !== "true"));
  const again = pictureButton("again", words.say("again"), () => {
    setPaused(false);
    start();
  });
  await dialog({ class: "player", "aria-label": titleOf(story) }, (close) => {
    sounding((stopPlaying = close));
    start();
    const stop = pictureButton("stop", words.say("stop"), () => close());
    pause.autofocus = true;
    return [element("div", { class: "stage" }, scene), caption, element("div", { class: "row" }, pause, again, stop)];
  });
  clearInterval(scrolling);
  reading.abort();
  sound.close();
  if (failure) throw failure;
}

/**
 * Page 0 is the title and the last is "the end". Each loads while the one before it plays, and is
 * timed to follow it exactly, so that the music has no gap.
 */
async function readAloud(story, [first, last], sound, signal, show) {
  let played = 0;
  let endsAt = 0;
  let earlier = Promise.resolve();
  for (let page = first; page <= last; page++) {
    const response = await request(`${storyAddress(story.id)}/sound/${page}/${played.toFixed(2)}`, { signal });
    const buffer = await sound.decodeAudioData(await response.arrayBuffer());
    signal.throwIfAborted();
    const source = new AudioBufferSourceNode(sound, { buffer });
    const ended = new Promise((resolve) => (source.onended = resolve));
    const startsAt = Math.max(endsAt, sound.currentTime);
    const level = new GainNode(sound);
    source.connect(level).connect(sound.destination);
    source.start(startsAt);
    signal.addEventListener("abort", () => source.stop());
    endsAt = startsAt + buffer.duration;
    if (page === last) level.gain.setValueAtTime(1, Math.max(0, endsAt - FADE_SECONDS)).linearRampToValueAtTime(0, endsAt);
    played += buffer.duration;
    await earlier;
    signal.throwIfAborted();
    show(page, buffer.duration);
    earlier = ended;
  }
  await earlier;
}
