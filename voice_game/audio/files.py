"""Sound files in and out. A file's content says what it is, never its name."""

import io
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from voice_game.audio.samples import Clip, Samples, decibels
from voice_game.durable import write_durably
from voice_game.errors import GameError
from voice_game.log import logged
from voice_game.messages import Message, reason_of

FORMATS = ("wav", "flac", "mp3", "ogg", "m4a")

_RATES = range(1_000, 384_001)
_BLOCK = 1 << 15
# FFmpeg also reads playlists, which would make it open other files and addresses.
_CONTAINERS = "wav,w64,flac,mp3,ogg,mov,aac,aiff,caf,matroska,amr,asf"
_SOUNDFILE_SUBTYPES = {"wav": "PCM_16", "flac": "PCM_16", "ogg": "VORBIS"}
_AV_CODECS = {"mp3": ("mp3", "libmp3lame"), "m4a": ("ipod", "aac")}

_Blocks = Iterator[tuple[Samples, int]]  # A block is frames by channels, with their rate.


def read_sound(path: Path, *, longest: float = 600) -> Clip:
    """Any file's sound, in mono at its own rate. A damaged frame is skipped."""
    return joined(_within(longest, stream_sound(path), path))


def salvage_sound(path: Path, *, longest: float) -> Clip | None:
    """Whatever can still be read of a recording that is known to be damaged."""
    clips: list[Clip] = []
    with logged("A recording could not be read to its end", GameError):
        clips.extend(_within(longest, stream_sound(path), path))
    return joined(clips) if clips else None


def stream_sound(path: Path) -> Iterator[Clip]:
    """Reads as `read_sound` does, but a little at a time and to any length."""
    import av

    empty, failure = True, None
    with _reading(path) as file:
        try:
            for clip in _clips(_av_blocks(file), path):
                empty = False
                yield clip
        except (av.FFmpegError, OSError) as error:  # A damaged header can ask for a bad seek.
            failure = error
    if empty:
        raise GameError(Message("audio.no_sound", path=path)) from failure
    if failure:
        raise GameError(Message("audio.cut_short", path=path)) from failure


def joined(clips: Iterable[Clip]) -> Clip:
    """There must be at least one. Recordings joined end to end may each have their own rate."""
    runs = [
        Clip(np.concatenate([clip.samples for clip in run]), rate)
        for rate, run in groupby(clips, lambda clip: clip.rate)
    ]
    rate = max(run.rate for run in runs)
    return Clip(np.concatenate([run.at(rate) for run in runs]), rate)


def read_flac(path: Path, *, longest: float = 600) -> Clip:
    """A FLAC that we wrote, whole or not at all. libsndfile loads in a tenth of PyAV's time."""
    with _reading(path) as file:
        return decode_flac(file, path, longest=longest)


def decode_flac(file: BinaryIO, path: Path, *, longest: float) -> Clip:
    """`path` only names it in an error."""
    import soundfile

    damaged = GameError(Message("audio.damaged", path=path))
    try:
        with soundfile.SoundFile(_Nameless(file)) as sound:
            clips = list(_within(longest, _clips(_soundfile_blocks(sound), path), path))
            if not clips or sum(len(clip.samples) for clip in clips) != sound.frames:
                raise damaged
    except soundfile.SoundFileError as error:
        raise damaged from error
    return joined(clips)


def encode(clip: Clip, format: str, *, bit_rate: int = 128_000) -> bytes:
    """`format` is one of FORMATS. MP3 and M4A are 44.1 kHz at a constant `bit_rate`."""
    format = format.lower().lstrip(".")
    if format not in FORMATS:
        raise GameError(Message("audio.unknown_format", format=format, formats=list(FORMATS)))
    clip = Clip(np.clip(np.nan_to_num(clip.samples), -1, 1).astype(np.float32), clip.rate)
    if format in _AV_CODECS:
        return _av_encoded(clip, format, bit_rate)
    return _soundfile_encoded(clip, format)


def write_sound(path: Path, clip: Clip) -> None:
    data = encode(clip, path.suffix)
    try:
        write_durably(path, data)
    except OSError as error:
        raise GameError(Message("audio.unwritable", path=path, reason=reason_of(error))) from error


@contextmanager
def _reading(path: Path) -> Iterator[BinaryIO]:
    try:
        with open(path, "rb", buffering=0) as file:
            yield file
    except OSError as error:
        raise GameError(
            Message("general.unreadable", path=path, reason=reason_of(error))
        ) from error


def _clips(blocks: _Blocks, path: Path) -> Iterator[Clip]:
    for block, rate in blocks:
        if rate not in _RATES:
            raise GameError(Message("audio.odd_rate", path=path, rate=rate))
        if len(block):
            yield Clip(_mono(np.nan_to_num(block, posinf=0, neginf=0)), rate)


def _within(longest: float, clips: Iterable[Clip], path: Path) -> Iterator[Clip]:
    seconds = 0.0
    for clip in clips:
        seconds += clip.seconds
        if seconds > longest + 1e-6:
            raise GameError(Message("audio.too_long", path=path, longest=longest))
        yield clip


def _mono(block: Samples) -> Samples:
    mixed: Samples = block.mean(axis=1, dtype=np.float32)
    first = np.ascontiguousarray(block[:, 0])
    # Some microphones are wired with one channel upside down, and the two would cancel.
    return first if decibels(mixed) < decibels(first) - 20 else mixed


def _soundfile_blocks(sound: Any) -> _Blocks:
    while len(block := sound.read(_BLOCK, dtype="float32", always_2d=True)):
        yield block, sound.samplerate


def _av_blocks(file: BinaryIO) -> _Blocks:
    import av

    options = {"format_whitelist": _CONTAINERS, "protocol_whitelist": "none"}
    with av.open(_Nameless(file), "r", options=options, metadata_errors="replace") as container:
        if not container.streams.audio:
            return
        to_float: dict[object, av.AudioResampler] = defaultdict(lambda: av.AudioResampler("fltp"))
        for packet in container.demux(container.streams.audio[0]):
            with logged("A damaged frame of sound was skipped", av.FFmpegError, ValueError):
                for frame in packet.decode():
                    shape = frame.format.name, frame.layout.name, frame.sample_rate
                    for planar in to_float[shape].resample(frame):
                        yield np.asarray(planar.to_ndarray().T, np.float32), planar.sample_rate


class _Nameless:
    """A file without its name, from which both libraries would guess the format."""

    def __init__(self, file: BinaryIO) -> None:
        self.read, self.seek, self.tell = file.read, file.seek, file.tell


def _soundfile_encoded(clip: Clip, format: str) -> bytes:
    import soundfile

    data = io.BytesIO()
    subtype = _SOUNDFILE_SUBTYPES[format]
    with soundfile.SoundFile(data, "w", clip.rate, 1, subtype, format=format) as sound:
        # One long write overflows the Vorbis encoder's stack.
        for start in range(0, len(clip.samples), _BLOCK):
            sound.write(clip.samples[start : start + _BLOCK])
    return data.getvalue()


def _av_encoded(clip: Clip, format: str, bit_rate: int) -> bytes:
    import av

    from voice_game.audio.sound_track import RATE, SoundTrack

    muxer, codec = _AV_CODECS[format]
    data = io.BytesIO()
    # Windows and most story boxes read ID3v2.3, and not FFmpeg's default of 2.4.
    options = {"id3v2_version": "3"} if format == "mp3" else {}
    with av.open(data, "w", format=muxer, options=options) as container:
        track = SoundTrack(container, codec, {"b": str(bit_rate)})
        track.add(clip.at(RATE))
        track.finish()
    return data.getvalue()
