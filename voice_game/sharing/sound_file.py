"""Stories as one MP3 or WAV."""

import io
from collections.abc import Mapping, Sequence
from pathlib import Path

import av
from av.container import OutputContainer
from PIL import Image

from voice_game.audio.sound_track import RATE, SoundTrack
from voice_game.errors import GameError
from voice_game.messages import Message
from voice_game.sharing.keepsake import Keepsake
from voice_game.sharing.media import new_media_file, tags_of
from voice_game.sharing.scenes import title_scene

# The codec, its options and those of the file.
_CODECS: dict[str, tuple[str, dict[str, str], dict[str, str]]] = {
    # Windows and most story boxes read ID3v2.3, and not FFmpeg's default of 2.4.
    "mp3": ("libmp3lame", {"b": "128k"}, {"id3v2_version": "3"}),
    "wav": ("pcm_s16le", {}, {"rf64": "auto"}),  # A plain WAV ends at 4 GB.
}


def export_sound(
    keepsakes: Sequence[Keepsake],
    out: Path,
    overwrite: bool = False,
    more_tags: Mapping[str, str] | None = None,
) -> None:
    if (format := out.suffix.lower().lstrip(".")) not in _CODECS:
        raise GameError(Message("sharing.sound_ending", out=out.name))
    codec, codec_options, options = _CODECS[format]
    with new_media_file(out, overwrite, format, options) as container:
        container.metadata.update({**tags_of(keepsakes), **(more_tags or {})})
        track = SoundTrack(container, codec, codec_options)
        if format == "mp3":
            _attach_cover(container, title_scene(keepsakes[0]))
        for keepsake in keepsakes:
            for piece in keepsake.sounds():
                track.add(piece.at(RATE))
        track.finish()


def _attach_cover(container: OutputContainer, cover: Image.Image) -> None:
    stream = container.add_stream(
        "mjpeg", width=cover.width, height=cover.height, pix_fmt="yuvj420p"
    )
    stream.metadata["comment"] = "Cover (front)"  # FFmpeg's way to name ID3's picture type.
    cover.save(data := io.BytesIO(), "jpeg", quality=88)
    packet = av.Packet(data.getvalue())
    packet.stream, packet.pts = stream, 0
    container.mux(packet)
