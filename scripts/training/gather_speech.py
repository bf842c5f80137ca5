"""Make a folder of transcribed speech for train_phone_network, from Debian and two synthesisers.

python -m scripts.training.gather_speech MANIFEST.tsv UNPACKED FOLDER

UNPACKED is where `dpkg -x` put tuxpaint-stamps-default, asterisk-core-sounds-en and -fr, and their
-g722 packages. It needs flite and espeak-ng. No clip of the manifest is taken.
"""

import argparse
import gzip
import io
import random
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path

import av
import numpy as np
import soundfile

from scripts.training.made_up_speakers import phrase, sayings
from tests.harness.speech import load, read_table
from voice_game.audio.files import read_sound
from voice_game.audio.samples import HEARING_RATE, Samples
from voice_game.hearing.wording import words_of

_STAMP_LANGUAGES = ("fr", "bg", "ca", "el", "es", "ro", "ru")
_EFFECTS = ("animals", "household", "vehicles", "hobbies")
_ASTERISK = {"en": "en_US_f_Allison", "fr": "fr_CA_f_June"}
_FLITE = ("slt", "awb", "rms", "kal16")
_ESPEAK = ("", "+f2", "+f3", "+f4", "+m3", "+m7")
Said = tuple[str, str, Samples]  # The voice, ending in its language; the text; the sound.


def stamps(root: Path) -> Iterator[Said]:
    for about in sorted((root / "usr/share/tuxpaint/stamps").rglob("*.txt")):
        names = dict(re.findall(r"(?m)^(\w+)\.utf8=(.*)", about.read_text(encoding="utf-8")))
        for code in _STAMP_LANGUAGES:
            sound = about.with_name(f"{about.stem}_desc_{code}.ogg")
            if code in names and sound.exists() and "alphabets" not in about.parts:
                yield f"tuxpaint-{code}", names[code], read_sound(sound).at(HEARING_RATE)
        if (effect := about.with_suffix(".ogg")).exists() and set(_EFFECTS) & set(about.parts):
            yield "effects-en", "", read_sound(effect).at(HEARING_RATE)[: 2 * HEARING_RATE]


def prompts(root: Path) -> Iterator[Said]:
    for code, speaker in _ASTERISK.items():
        script = root / f"usr/share/doc/asterisk-core-sounds-{code}/core-sounds-{code}.txt.gz"
        lines = gzip.decompress(script.read_bytes()).decode()
        for name, text in re.findall(r"(?m)^([\w/-]+): *([^\[(<\n]+)$", lines):
            sound = root / "usr/share/asterisk/sounds" / speaker / f"{name}.g722"
            if sound.exists() and not name.startswith("letters"):
                with av.open(sound, format="g722") as file:
                    frames = [frame.to_ndarray()[0] for frame in file.decode(audio=0)]
                yield f"asterisk-{code}", text, np.asarray(np.hstack(frames) / 2**15, "f4")


def synthetic() -> Iterator[Said]:
    chance = random.Random(0)
    for code, counts in {"en": (1200, 200), "fr": (0, 300)}.items():
        words = sayings(code)
        for number in range(sum(counts)):
            text, voice = phrase(*words, chance), "flite" if number < counts[0] else "espeak"
            if voice == "flite":
                slow = f"duration_stretch={chance.uniform(1, 1.4)}"
                how = ["flite", "-voice", chance.choice(_FLITE), "--setf", slow]
                how += ["-o", "/dev/stdout", "-t"]
            else:
                how = ["espeak-ng", "-v", code + chance.choice(_ESPEAK), "--stdout"]
                how += ["-s", str(chance.randint(120, 175)), "-p", str(chance.randint(35, 95))]
            yield f"{voice}-{code}", text, load(io.BytesIO(subprocess.check_output([*how, text])))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("manifest", "unpacked", "folder"):
        parser.add_argument(name, type=Path)
    arguments = parser.parse_args()
    rows = [row for row in read_table(arguments.manifest) if row["source"].startswith("debian")]
    asked = {words_of(row["text"])[-1] for row in rows if row["language"] == "fr"}
    real = (
        (voice, text, samples)
        for source in (stamps, prompts)
        for voice, text, samples in source(arguments.unpacked)
        if not (voice.endswith("-fr") and asked & set(words_of(text)[-1:]))
    )
    for number, (voice, text, samples) in enumerate((*real, *synthetic())):
        (folder := arguments.folder / voice).mkdir(parents=True, exist_ok=True)
        soundfile.write(folder / f"{number}.wav", samples, HEARING_RATE)
        (folder / f"{number}.txt").write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
