"""The baseline for speed.py: Vosk's own end-of-speech detection, then pyttsx3.

textbook_loop.py VOSK_MODEL WORD...
"""

import json
import queue
import sys

import numpy as np
import sounddevice
import vosk

from voice_game.audio.device import Playback
from voice_game.audio.samples import Samples
from voice_game.speaking.system_voice import SystemVoice

RATE, BLOCK = 48_000, 960


def main(model: str, *words: str) -> None:
    vosk.SetLogLevel(-1)
    grammar = json.dumps(words, ensure_ascii=False)
    recogniser = vosk.KaldiRecognizer(vosk.Model(model), RATE, grammar)
    voice, playback = SystemVoice(("en-gb",)), Playback()
    heard: queue.SimpleQueue[bytes] = queue.SimpleQueue()

    def play(data: Samples, count: int, *_: object) -> None:
        data[:, 0] = playback.take(count)

    # The game's own buffer sizes and an output that is already open, to be fair to the baseline.
    format = {"samplerate": RATE, "blocksize": BLOCK, "channels": 1, "latency": 0.04}
    with (
        sounddevice.OutputStream(**format, callback=play),
        sounddevice.InputStream(
            **format, dtype=np.int16, callback=lambda data, *_: heard.put(data.tobytes())
        ),
    ):
        print("ready", file=sys.stderr, flush=True)
        while True:
            if recogniser.AcceptWaveform(heard.get()) and json.loads(recogniser.Result())["text"]:
                playback.add(voice.render("Hello!", 1.0).at(RATE))


if __name__ == "__main__":
    main(*sys.argv[1:])
