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

FORMATS = ("wav", "flac", "mp3", "ogg", "m4a")

_RATES = range(1_000, 384_001)
_BLOCK = 1 << 15
_ID3_HEADER_BYTES = 10
_OGG_FIRST_PAGE = b"OggS\0\2"
_OGG_LARGEST_PAGE = 65_307
# FFmpeg also reads playlists, which would make it open other files and addresses.
_CONTAINERS = "wav,w64,flac,mp3,ogg,mov,aac,aiff,caf,matroska,amr,asf"
_SOUNDFILE_SUBTYPES = {"wav": "PCM_16", "flac": "PCM_16", "ogg": "VORBIS"}
_AV_CODECS = {"mp3": ("mp3", "libmp3lame"), "m4a": ("ipod", "aac")}

_Blocks = Iterator[tuple[Samples, int]]  # Frames by channels, and their rate.


def read_sound(path: Path, *, longest: float = 600) -> Clip:
    """Any file's sound, in mono at its own rate; of a damaged file, what can still be read."""
    return joined(_within(longest, stream_sound(path), path))


def stream_sound(path: Path) -> Iterator[Clip]:
    """As `read_sound`, a little at a time and of any length."""
    empty = True
    with _reading(path) as file:
        for clip in _clips(_av_blocks(file), path):
            empty = False
            yield clip
    if empty:
        raise GameError(f"{path} holds no sound; use a WAV, FLAC, MP3, Ogg or M4A recording.")


def joined(clips: Iterable[Clip]) -> Clip:
    """At least one. Recordings that were joined end to end may each have their own rate."""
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

    damaged = GameError(f"{path} is damaged; restore it from a copy.")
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
        raise GameError(f"Sound cannot be saved as “{format}”; use one of {', '.join(FORMATS)}.")
    clip = Clip(np.clip(np.nan_to_num(clip.samples), -1, 1).astype(np.float32), clip.rate)
    if format in _AV_CODECS:
        return _av_encoded(clip, format, bit_rate)
    return _soundfile_encoded(clip, format)


def write_sound(path: Path, clip: Clip) -> None:
    data = encode(clip, path.suffix)
    try:
        write_durably(path, data)
    except OSError as error:
        raise GameError(
            f"{path} cannot be written ({error.strerror}); free some space or choose another place."
        ) from error


@contextmanager
def _reading(path: Path) -> Iterator[BinaryIO]:
    try:
        with open(path, "rb", buffering=0) as file:
            yield file
    except OSError as error:
        raise GameError(
            f"{path} cannot be read ({error.strerror}); check its name and permissions."
        ) from error


def _clips(blocks: _Blocks, path: Path) -> Iterator[Clip]:
    for block, rate in blocks:
        if rate not in _RATES:
            raise GameError(f"{path} claims a rate of {rate} Hz; save it again at 44,100 Hz.")
        if len(block):
            yield Clip(_mono(np.nan_to_num(block, posinf=0, neginf=0)), rate)


def _within(longest: float, clips: Iterable[Clip], path: Path) -> Iterator[Clip]:
    seconds = 0.0
    for clip in clips:
        seconds += clip.seconds
        if seconds > longest + 1e-6:
            raise GameError(f"{path} lasts more than {longest:g} seconds; use a shorter sound.")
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
    """FFmpeg gives up where a chained Ogg changes its rate, so it is started again there."""
    import av

    start: int | None = _after_id3(file)
    while start is not None:
        reached = start
        # A damaged header can ask for an impossible seek, which is an OSError.
        with logged("A sound file could not be read to its end", av.FFmpegError, OSError):
            for position, block, rate in _av_decoded(file, start):
                reached = max(reached, position)
                yield block, rate
            return
        start = _next_ogg_stream(file, reached) if reached > start else None


def _av_decoded(file: BinaryIO, start: int) -> Iterator[tuple[int, Samples, int]]:
    """Each block comes after its position in the file."""
    import av

    options = {
        "format_whitelist": _CONTAINERS,
        "protocol_whitelist": "none",
        "skip_initial_bytes": str(start),
    }
    file.seek(0)
    with av.open(_Nameless(file), "r", options=options, metadata_errors="replace") as container:
        if not container.streams.audio:
            return
        to_float: dict[object, av.AudioResampler] = defaultdict(lambda: av.AudioResampler("fltp"))
        for packet in container.demux(container.streams.audio[0]):
            with logged("A damaged frame of sound was skipped", av.FFmpegError, ValueError):
                for frame in packet.decode():
                    shape = frame.format.name, frame.layout.name, frame.sample_rate
                    for planar in to_float[shape].resample(frame):
                        block = np.asarray(planar.to_ndarray().T, np.float32)
                        yield packet.pos or 0, block, planar.sample_rate


def _after_id3(file: BinaryIO) -> int:
    """Taggers put ID3 in front of any file, and FFmpeg does not expect it before a WAV."""
    header = file.read(_ID3_HEADER_BYTES)
    if not header.startswith(b"ID3"):
        return 0
    return _ID3_HEADER_BYTES + sum(byte << 7 * n for n, byte in enumerate(reversed(header[6:])))


def _next_ogg_stream(file: BinaryIO, after: int) -> int | None:
    file.seek(after)
    found = file.read(2 * _OGG_LARGEST_PAGE).find(_OGG_FIRST_PAGE)
    return after + found if found >= 0 else None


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
