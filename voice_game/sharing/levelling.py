"""Raises a read-back from a bedroom's level to that of other stories on a story box or phone."""

from collections.abc import Sequence
from contextlib import suppress

import av
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from voice_game.audio.samples import Clip, Samples

LUFS = -17.0
_CEILING_DB = -4.0  # Peaks must stay under -1 dB, and encoding can raise a clap by 2 dB.
_MOST_GAIN_DB = 20.0  # Music alone is not raised to the level of a voice.
_BLOCK = 1 << 15
# Loudness as in ITU-R BS.1770. FFmpeg's `ebur128` cannot report through the PyAV that Macs get.
_K_WEIGHTING = ("highshelf=f=1500:g=4:t=q:w=0.707", "highpass=f=38:t=q:w=0.5")
_LUFS_OFFSET, _SILENT_LUFS, _PAUSE_LU = -0.691, -70.0, -10.0


def levelled(pieces: Sequence[Clip]) -> list[Clip]:
    """Together they are at LUFS. They share one rate, and each keeps its length."""
    rate, samples = pieces[0].rate, np.concatenate([piece.samples for piece in pieces])
    limiter = (
        # At four times the rate, the limiter sees the peaks between samples. Encoders drop the high
        # frequencies that are cut off.
        f"aresample={4 * rate}:cutoff=0.8",
        f"alimiter=limit={10 ** (_CEILING_DB / 20)}:level=0:latency=1",
        f"aresample={rate}",
    )
    gain, raised = 0.0, samples
    for _ in range(2):  # The second round makes up for what the limiter took.
        gain = min(_MOST_GAIN_DB, gain + LUFS - _loudness(raised, rate))
        raised = _filtered(samples, rate, f"volume={gain}dB", *limiter)
    ends = np.cumsum([len(piece.samples) for piece in pieces])
    return [Clip(part, rate) for part in np.split(raised, ends[:-1])]


def _loudness(samples: Samples, rate: int) -> float:
    step = rate // 10
    weighted = _filtered(samples, rate, *_K_WEIGHTING)
    padded = np.pad(weighted, (0, 3 * step + -len(weighted) % step))
    powers = sliding_window_view((padded.reshape(-1, step) ** 2).mean(axis=1), 4).mean(axis=1)
    powers = powers[powers > 10 ** (_SILENT_LUFS / 10)]
    if not len(powers):
        return LUFS
    sounding = powers[powers > powers.mean() * 10 ** (_PAUSE_LU / 10)]
    return _LUFS_OFFSET + 10 * float(np.log10(sounding.mean()))


def _filtered(samples: Samples, rate: int, *filters: str) -> Samples:
    graph = av.filter.Graph()
    graph.link_nodes(
        graph.add_abuffer(sample_rate=rate, format="flt", layout="mono"),
        *(graph.add(*each.split("=", 1)) for each in (*filters, "aformat=flt")),
        graph.add("abuffersink"),
    ).configure()
    for start in range(0, len(samples), _BLOCK):
        frame = av.AudioFrame.from_ndarray(samples[None, start : start + _BLOCK], "flt", "mono")
        frame.sample_rate, frame.pts = rate, start
        graph.push(frame)
    graph.push(None)
    blocks = []
    with suppress(av.EOFError):
        while True:
            blocks.append(graph.pull().to_ndarray()[0])
    return np.concatenate(blocks).astype(np.float32, copy=False)
