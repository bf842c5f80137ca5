"""Sound files in and out. A file's content says what it is, never its name."""

import io
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

import numpy as np

from voice_game.audio.samples import Clip, Samples, decibels
from voice_game.durable import write_durably
from voice_game.errors import GameError

FORMATS = ("wav", "flac", "mp3", "ogg", "m4a")

_RATES = range(1_000, 384_001)
_BLOCK = 1 << 15
# libsndfile loads in a tenth of PyAV's time, so it gets the files that it reads well.
_SOUNDFILE_MARKS = (b"RIFF", b"RF64", b"fLaC", b"FORM", b"OggS")
# FFmpeg also reads playlists, which would make it open other files and addresses.
_CONTAINERS = "wav,w64,flac,mp3,ogg,mov,aac,aiff,caf,matroska,amr,asf"
_SOUNDFILE_SUBTYPES = {"wav": "PCM_16", "flac": "PCM_16", "ogg": "VORBIS"}
_AV_CODECS = {"mp3": ("mp3", "libmp3lame"), "m4a": ("ipod", "aac")}
_COMPRESSED_RATE = 44_100  # The one rate that every story box and phone plays.

_Blocks = Iterator[tuple[Samples, int]]  # Frames by channels, and their rate.


def read_sound(path: Path, *, longest: float = 600) -> Clip:
    """The file's sound in mono at its own rate; of a damaged file, what can still be read."""
    import soundfile

    clip = None
    try:
        with open(path, "rb", buffering=0) as file:
            if file.read(4) in _SOUNDFILE_MARKS:
                file.seek(0)
                with suppress(soundfile.SoundFileError):
                    clip = _joined(_soundfile_blocks(file), path, longest)
            if clip is None:
                file.seek(0)
                clip = _joined(_av_blocks(file), path, longest)
    except OSError as error:
        raise GameError(
            f"{path} cannot be read ({error.strerror}); check its name and permissions."
        ) from error
    if clip is None:
        raise GameError(f"{path} holds no sound; use a WAV, FLAC, MP3, Ogg or M4A recording.")
    return clip


def encode(
    clip: Clip, format: str, *, tags: Mapping[str, str] | None = None, bit_rate: int = 128_000
) -> bytes:
    """`format` is one of FORMATS. MP3 and M4A are 44.1 kHz at a constant `bit_rate`."""
    format = format.lower().lstrip(".")
    if format not in FORMATS:
        raise GameError(f"Sound cannot be saved as “{format}”; use one of {', '.join(FORMATS)}.")
    clip = Clip(np.clip(np.nan_to_num(clip.samples), -1, 1).astype(np.float32), clip.rate)
    if format in _AV_CODECS:
        return _av_encoded(clip, format, tags or {}, bit_rate)
    return _soundfile_encoded(clip, format, tags or {})


def write_sound(path: Path, clip: Clip) -> None:
    data = encode(clip, path.suffix)
    try:
        write_durably(path, data)
    except OSError as error:
        raise GameError(
            f"{path} cannot be written ({error.strerror}); free some space or choose another place."
        ) from error


def _joined(blocks: Iterable[tuple[Samples, int]], path: Path, longest: float) -> Clip | None:
    kept, seconds, rate = [], 0.0, 0
    for block, rate in blocks:
        if rate not in _RATES:
            raise GameError(f"{path} claims a rate of {rate} Hz; save it again at 44,100 Hz.")
        seconds += len(block) / rate
        if seconds > longest + 1e-6:
            raise GameError(f"{path} lasts more than {longest:g} seconds; use a shorter sound.")
        kept.append(_mono(np.nan_to_num(block, posinf=0, neginf=0)))
    return Clip(np.concatenate(kept), rate) if seconds else None


def _mono(block: Samples) -> Samples:
    mixed: Samples = block.mean(axis=1, dtype=np.float32)
    first = np.ascontiguousarray(block[:, 0])
    # Some microphones are wired with one channel upside down, and the two would cancel.
    return first if decibels(mixed) < decibels(first) - 20 else mixed


def _soundfile_blocks(file: BinaryIO) -> _Blocks:
    import soundfile

    with soundfile.SoundFile(_Nameless(file)) as sound:
        while len(block := sound.read(_BLOCK, dtype="float32", always_2d=True)):
            yield block, sound.samplerate


def _av_blocks(file: BinaryIO) -> _Blocks:
    import av

    options = {"format_whitelist": _CONTAINERS, "protocol_whitelist": "none"}
    with (
        suppress(av.FFmpegError, OSError),  # A damaged header can ask for an impossible seek.
        av.open(_Nameless(file), "r", options=options, metadata_errors="replace") as container,
    ):
        if not container.streams.audio:
            return
        to_float = None
        for packet in container.demux(container.streams.audio[0]):
            with suppress(av.FFmpegError, ValueError):  # Skip a damaged frame and keep the rest.
                for frame in packet.decode():
                    to_float = to_float or av.AudioResampler("fltp")
                    for planar in to_float.resample(frame):
                        yield np.asarray(planar.to_ndarray().T, np.float32), planar.sample_rate


class _Nameless:
    """A file without its name, from which both libraries would guess the format."""

    def __init__(self, file: BinaryIO) -> None:
        self.read, self.seek, self.tell = file.read, file.seek, file.tell


def _soundfile_encoded(clip: Clip, format: str, tags: Mapping[str, str]) -> bytes:
    import soundfile

    data = io.BytesIO()
    subtype = _SOUNDFILE_SUBTYPES[format]
    with soundfile.SoundFile(data, "w", clip.rate, 1, subtype, format=format) as sound:
        for name, text in tags.items():
            setattr(sound, name, text)
        # One long write overflows the Vorbis encoder's stack.
        for start in range(0, len(clip.samples), _BLOCK):
            sound.write(clip.samples[start : start + _BLOCK])
    return data.getvalue()


def _av_encoded(clip: Clip, format: str, tags: Mapping[str, str], bit_rate: int) -> bytes:
    import av

    muxer, codec = _AV_CODECS[format]
    data = io.BytesIO()
    # Windows and most story boxes read ID3v2.3, and not FFmpeg's default of 2.4.
    options = {"id3v2_version": "3"} if format == "mp3" else {}
    with av.open(data, "w", format=muxer, options=options) as container:
        container.metadata.update(tags)
        stream = container.add_stream(codec, rate=_COMPRESSED_RATE, layout="mono")
        assert isinstance(stream, av.AudioStream)
        stream.bit_rate = bit_rate
        samples = clip.at(_COMPRESSED_RATE)
        for start in range(0, len(samples), _BLOCK):
            block = samples[None, start : start + _BLOCK]
            frame = av.AudioFrame.from_ndarray(block, format="fltp", layout="mono")
            frame.sample_rate, frame.pts = _COMPRESSED_RATE, start
            container.mux(stream.encode(frame))
        container.mux(stream.encode(None))
    return data.getvalue()
