// Runs on the browser's audio thread. Plays what the game has sent ahead, and returns each block of
// the microphone with what was played meanwhile, so that the game can cancel its own echo.

const BLOCK = Math.floor(sampleRate * 0.02);
const FADE = Math.round(sampleRate * 0.01);
const GLIDE = 1 / FADE;
const FULL_SCALE = 32767;

class Track {
  pieces = [];
  place = 0;
  added = 0;
  taken = 0;

  add(piece) {
    this.pieces.push(piece);
    this.added += piece.length;
  }

  next() {
    const piece = this.pieces[0];
    if (!piece) return 0;
    const sample = piece[this.place++];
    this.taken++;
    if (this.place === piece.length) (this.pieces.shift(), (this.place = 0));
    return sample / FULL_SCALE;
  }

  /** Leaves only a short fade, so that it does not click. */
  hush() {
    const length = Math.min(FADE, this.added - this.taken);
    const fade = Int16Array.from({ length }, (_, at) => this.next() * FULL_SCALE * (1 - at / length));
    Object.assign(this, { pieces: length ? [fade] : [], place: 0, taken: this.added - length });
  }
}

class PhoneSound extends AudioWorkletProcessor {
  constructor() {
    super();
    this.begin(null);
    this.port.onmessage = ({ data }) => this[data.order](data.value);
  }

  /** Each link counts from nothing. With none, nothing is played or sent. */
  begin(link) {
    Object.assign(this, { link, voices: new Track(), music: new Track(), block: null });
    Object.assign(this, { wanted: [1, 0], level: 1, bedGain: 0 });
  }

  voice(bytes) { this.voices.add(new Int16Array(bytes)); }
  hush() { this.voices.hush(); }
  bed(bytes) { this.music.add(new Int16Array(bytes)); }
  dropBed() { this.music.hush(); }
  gains(bytes) { this.wanted = new Float32Array(bytes); }

  process([[microphone]], [[speaker]]) {
    for (let at = 0; this.link && at < speaker.length; at++) {
      this.level += (this.wanted[0] - this.level) * GLIDE;
      this.bedGain += (this.wanted[1] - this.bedGain) * GLIDE;
      speaker[at] = this.level * (this.voices.next() + this.bedGain * this.music.next());
      this.keep(microphone?.[at] ?? 0, speaker[at]);
    }
    return true;
  }

  keep(heard, played) {
    if (!this.block) {
      this.block = new ArrayBuffer(4 + 4 * BLOCK);
      this.samples = new Int16Array(this.block, 4);
      this.filled = 0;
    }
    this.samples[this.filled] = whole(heard);
    this.samples[BLOCK + this.filled] = whole(played);
    if (++this.filled < BLOCK) return;
    new DataView(this.block).setUint32(0, this.voices.taken, true);
    this.port.postMessage({ link: this.link, block: this.block }, [this.block]);
    this.block = null;
  }
}

function whole(sample) {
  return Math.round(Math.max(-1, Math.min(1, sample)) * FULL_SCALE);
}

registerProcessor("phone-sound", PhoneSound);
