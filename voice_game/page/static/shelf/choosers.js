// Getting a photo or a sound from an adult, into a draft.

import { element, fill } from "../dom.js";
import { refusal } from "../server.js";
import { words } from "../words.js";
import { plainButton } from "./dialogs.js";
import { field } from "./forms.js";
import { listenButton, sounding, unheard } from "./listening.js";
import { attempt, tell } from "./messages.js";

// Systems do not know all of a phone's endings.
const ACCEPTED = { picture: "image/*,.heic,.heif,.avif", sound: "audio/*,.m4a,.mp4,.opus,.ogg,.oga,.webm,.caf,.amr,.3gp,.aac" };
const TICK_MS = 200;
const MARGIN_SECONDS = 1.2; // A timer in a hidden tab may be a second late.

/** `kind` is "picture" or "sound". A file that `take` refuses does not stay in the box. */
export function fileInput(kind, megabytes, take, done = "") {
  const input = element("input", { type: "file", name: kind, accept: ACCEPTED[kind] });
  async function give(file) {
    try {
      if (file.size > megabytes * 1e6) throw refusal(`${kind}_size`, { most: megabytes });
      await take(file);
    } catch (error) {
      input.value = "";
      throw error;
    }
  }
  input.onchange = () => {
    if (!input.files[0]) return;
    tell("");
    input.taking = give(input.files[0]);
    attempt(() => input.taking.finally(() => (input.taking = null)), done);
  };
  return input;
}

/** Each chooser gives its `node`, and `finish()`, which waits until the draft has what was chosen. */
export function photoChooser(draft, isKept, megabytes) {
  const preview = element("img", { class: "preview tile", alt: "", hidden: true, onload: () => (preview.hidden = false) });
  const show = () => (preview.src = `${draft.address("picture")}?${Date.now()}`);
  const input = fileInput("picture", megabytes, (file) => draft.keepFile("picture", file).then(show));
  if (isKept) show();
  const limits = element("small", {}, words.say("photo_limits", { megabytes }));
  return { node: element("div", { class: "photo" }, field(words.say("photo"), input, limits), preview), finish: () => input.taking };
}

export function soundChooser(draft, isKept, label, seconds, megabytes) {
  let finish = null; // Ends the recording under way, and resolves once its last piece is on its way.
  let starting = false;
  const sign = element("span", { class: "take", role: "timer" });
  const listen = listenButton(() => draft.address("sound"));
  const record = plainButton("", () => (finish ? finish() : attempt(begin)), "record");
  const input = fileInput("sound", megabytes, async (file) => {
    await finish?.();
    await draft.keepFile("sound", file);
    show(words.say("sound_kept"));
  });

  function show(note) {
    sign.textContent = note;
    listen.hidden = !note || Boolean(finish);
    record.textContent = words.say(finish ? "stop_recording" : note ? "record_again" : "record");
    record.classList.toggle("recording", Boolean(finish));
  }

  async function begin() {
    if (starting) return;
    starting = true;
    try {
      if (!(await unheard())) return;
      const stream = await navigator.mediaDevices.getUserMedia({ audio: true }).catch(() => Promise.reject(refusal("microphone")));
      input.value = "";
      recordFrom(stream);
    } finally {
      starting = false;
    }
  }

  function recordFrom(stream) {
    const recorder = new MediaRecorder(stream);
    const began = performance.now();
    const passed = () => (performance.now() - began) / 1000;
    let bytes = 0;
    let lastPiece = null;
    let failure = null;
    recorder.ondataavailable = ({ data }) => {
      if (!data.size || failure) return;
      // Nobody is left talking to a game that has ended.
      lastPiece = draft.keepRecorded(data, bytes).catch((error) => void ((failure ??= error), stop()));
      bytes += data.size;
    };
    const stopped = new Promise((resolve) => (recorder.onstop = resolve)).then(async () => {
      const length = Math.ceil(passed());
      clearInterval(ticking);
      for (const track of stream.getTracks()) track.stop();
      await lastPiece;
      finish = null;
      show(words.say(failure ? "recording_cut" : "recorded_for", { seconds: length }));
      if (failure) attempt(() => Promise.reject(failure));
    });
    function stop() {
      if (recorder.state !== "inactive") recorder.stop();
      return stopped;
    }
    const progress = () => words.say("recording_for", { seconds: Math.floor(passed()), most: seconds });
    // The microphone is never left open behind another screen.
    const ticking = setInterval(() => (node.isConnected && passed() < seconds - MARGIN_SECONDS ? fill(sign, progress()) : stop()), TICK_MS);
    sounding((finish = stop));
    recorder.start(TICK_MS);
    show(progress());
  }

  const limits = element("small", {}, words.say("sound_limits", { seconds, megabytes }));
  const node = element("div", { class: "field" }, field(words.say(label), input, limits), element("div", { class: "row" }, words.say("or"), record, listen, sign));
  show(isKept ? words.say("sound_kept") : "");
  return { node, finish: async () => (await finish?.(), input.taking) };
}
