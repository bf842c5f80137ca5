// The phone's microphone and speaker, from one tap until the evening ends or another tap is needed.

import { Link, pause, post } from "./link.js";

const LONGEST_REST_MS = 600_000;
const LOOK_EVERY_MS = 400;
const WAKING_TRIES = 10;
const FIRST_JOIN_TRIES = 2; // A busy computer or a waking Wi-Fi can miss one request.
const ANSWER_MS = 4000;
// The game cancels its own echo, and the browser's cleaning would damage a child's recording.
const UNTOUCHED = { echoCancellation: false, noiseSuppression: false, autoGainControl: false, channelCount: 1 };

export class Sound {
  // Made at once, since a browser lets sound start only during a tap.
  #context = new AudioContext({ latencyHint: 0.02 });
  #tap = crypto.randomUUID();
  #microphone = null;
  #source = null;
  #node = null;
  #link = null;
  #outcome = "";

  /** `show` is told "playing", "resting", and "asleep" when the microphone is released. */
  constructor(show) {
    this.show = show;
    this.#context.resume();
  }

  /** Gives the reason why it ended, as a key of the page's words. */
  async play(withMicrophone) {
    if (navigator.audioSession) navigator.audioSession.type = withMicrophone ? "play-and-record" : "playback";
    await this.#context.audioWorklet.addModule("phone/worklet.js");
    this.#node = new AudioWorkletNode(this.#context, "phone-sound", { channelCount: 1, channelCountMode: "explicit", outputChannelCount: [1] });
    this.#node.port.onmessage = ({ data }) => data.link === this.#link?.id && this.#link.add(data.block);
    this.#node.connect(this.#context.destination);
    if (withMicrophone && !(await this.#openMicrophone())) return "no_microphone";

    const check = () => this.#canPlay() || this.#link?.leave();
    const watching = setInterval(check, LOOK_EVERY_MS);
    document.addEventListener("visibilitychange", check);
    for (let again = false; !this.#outcome; again = true) {
      if ((this.#link = await this.#join(again))) await this.#carry(this.#link);
    }
    clearInterval(watching);
    document.removeEventListener("visibilitychange", check);
    return this.#outcome;
  }

  close() {
    this.#outcome ||= "ended";
    this.#link?.leave();
    this.#releaseMicrophone();
    if (this.#context.state !== "closed") this.#context.close();
  }

  /** A locked iPhone's context is "interrupted", and a call mutes the microphone. */
  #canPlay() {
    const tracks = this.#microphone?.getTracks() ?? [];
    const hears = tracks.every((track) => track.readyState === "live" && !track.muted);
    // Sleep sounds go on behind a locked screen, where the phone allows it.
    return this.#context.state === "running" && hears && !(document.hidden && tracks.length);
  }

  async #join(again) {
    const began = Date.now();
    let tries = 0;
    let unanswered = 0;
    while (!this.#outcome) {
      if (Date.now() - began > LONGEST_REST_MS || tries > WAKING_TRIES) this.#outcome = "tap_again";
      else if (!this.#canPlay()) document.hidden || (tries++, await this.#wake());
      else {
        const body = JSON.stringify({ tap: this.#tap, rate: this.#context.sampleRate, again });
        const response = await post("phone/join", body, { signal: AbortSignal.timeout(ANSWER_MS) }).catch(() => null);
        const answer = await response?.json().catch(() => null);
        if (response?.ok && answer) return new Link(answer, (order, value) => this.#obey(order, value));
        if (response?.status === 403) this.#outcome = "forgotten";
        else if (answer?.reason) this.#outcome = answer.reason;
        else if (!again && ++unanswered >= FIRST_JOIN_TRIES) this.#outcome = "not_running";
      }
      await pause(LOOK_EVERY_MS);
    }
    return null;
  }

  async #carry(link) {
    this.#node.port.postMessage({ order: "begin", value: link.id });
    this.show(this.#microphone ? "playing" : "asleep");
    await link.run();
    this.#node.port.postMessage({ order: "begin", value: null });
    if (!this.#outcome && this.#microphone) this.show("resting");
  }

  #obey(order, value) {
    if (order === "end") this.close();
    else if (order === "closeMicrophone") (this.#releaseMicrophone(), this.show("asleep"));
    else this.#node.port.postMessage({ order, value }, [value]);
  }

  /** After a lock or a call. Where the browser wants a tap for this, the button comes back. */
  async #wake() {
    this.#context.resume().catch(() => {});
    if (this.#microphone?.active === false) await this.#openMicrophone();
  }

  async #openMicrophone() {
    const microphone = await navigator.mediaDevices.getUserMedia({ audio: UNTOUCHED }).catch(() => null);
    if (!microphone) return false;
    this.#microphone = microphone;
    if (this.#outcome) this.#releaseMicrophone(); // The page was left while the browser was asking.
    else (this.#source = this.#context.createMediaStreamSource(microphone)).connect(this.#node);
    return true;
  }

  #releaseMicrophone() {
    this.#source?.disconnect();
    for (const track of this.#microphone?.getTracks() ?? []) track.stop();
    this.#microphone = null;
    // Or an iPhone's silent switch would mute the sleep sounds.
    if (navigator.audioSession) navigator.audioSession.type = "playback";
  }
}
