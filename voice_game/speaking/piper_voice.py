"""Piper: a natural voice that is quick on any computer."""

import json
import os
from pathlib import Path
from typing import Any, Self

import numpy as np

from voice_game.audio.samples import Clip
from voice_game.messages import Message
from voice_game.speaking.seeded_noise import SeededSession, needs_seeding, save_seeded_copy
from voice_game.speaking.voice import Voice, polished
from voice_game.worker.engine import EngineSetup

_STORYTELLING = 1.08  # Small children follow a little better below an adult's pace.


class PiperVoice(Voice):
    title = Message("speaking.piper")
    libraries = ("piper", "onnxruntime", "onnx")

    def __init__(self, folder: Path) -> None:
        import onnxruntime
        import piper

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        # One thread leaves a core for the ears, and without an arena memory is given back.
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.enable_cpu_mem_arena = options.enable_mem_pattern = False
        model = next(folder.glob("*.onnx"))
        config = json.loads(model.with_suffix(".onnx.json").read_bytes())
        session: Any = SeededSession(model, options)
        self._voice = piper.PiperVoice(
            session, piper.PiperConfig.from_dict(config), espeak_data_dir=enter_espeak_data()
        )

    @classmethod
    def load(cls, setup: EngineSetup) -> Self:
        return cls(setup.folders[0])

    @staticmethod
    def needs_building(model: Path) -> bool:
        return any(map(needs_seeding, model.glob("*.onnx")))

    @staticmethod
    def build(model: Path) -> None:
        for each in model.glob("*.onnx"):
            save_seeded_copy(each)

    def render(self, text: str, speed: float) -> Clip:
        import piper

        # Piper reads double square brackets as phonemes.
        plain = text.replace("[", " ").replace("]", " ")
        config = piper.SynthesisConfig(length_scale=_STORYTELLING / speed)
        chunks = [chunk.audio_float_array for chunk in self._voice.synthesize(plain, config)]
        samples = np.concatenate([np.zeros(0), *chunks]).astype(np.float32)
        return polished(Clip(samples, self._voice.config.sample_rate))


def enter_espeak_data() -> Path:
    """Move this worker to espeak-ng's data, and give the path to it from there.

    On Windows espeak-ng exits if that path has an accent, as the checkout's own may.
    """
    from piper.phonemize_espeak import ESPEAK_DATA_DIR

    os.chdir(ESPEAK_DATA_DIR.parent)
    return Path(ESPEAK_DATA_DIR.name)
