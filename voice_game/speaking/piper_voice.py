"""The natural voice. It runs in a worker."""

import json
from pathlib import Path

import numpy as np

from voice_game.audio.loudness import evened
from voice_game.audio.samples import Clip

_STORYTELLING = 1.08  # Small children follow a little better below an adult's pace.


class PiperVoice:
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
        self._voice = piper.PiperVoice(
            session=onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"]),
            config=piper.PiperConfig.from_dict(config),
        )

    def render(self, text: str, speed: float) -> Clip:
        import piper

        # Piper reads double square brackets as phonemes.
        plain = text.replace("[", " ").replace("]", " ")
        config = piper.SynthesisConfig(length_scale=_STORYTELLING / speed)
        chunks = [chunk.audio_float_array for chunk in self._voice.synthesize(plain, config)]
        samples = np.concatenate([np.zeros(0), *chunks]).astype(np.float32)
        return evened(Clip(samples, self._voice.config.sample_rate))
