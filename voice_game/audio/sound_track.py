"""Compressed sound in an FFmpeg file."""

import av
from av.container import OutputContainer

from voice_game.audio.samples import Samples

RATE = 44_100  # The one rate that every story box and phone plays.
_BLOCK = 1 << 15


class SoundTrack:
    """Mono, at RATE, and encoded as it comes, so that a year of stories needs no more memory."""

    def __init__(self, container: OutputContainer, codec: str, options: dict[str, str]) -> None:
        stream = container.add_stream(codec, RATE, options, layout="mono")
        assert isinstance(stream, av.AudioStream)
        self._container, self._stream = container, stream
        self._count = 0

    @property
    def seconds(self) -> float:
        return self._count / RATE

    def add(self, samples: Samples) -> None:
        for start in range(0, len(samples), _BLOCK):
            frame = av.AudioFrame.from_ndarray(samples[None, start : start + _BLOCK], "flt", "mono")
            frame.sample_rate, frame.pts = RATE, self._count
            self._count += frame.samples
            self._container.mux(self._stream.encode(frame))

    def finish(self) -> None:
        self._container.mux(self._stream.encode(None))
