"""Stories as an MP4 that any phone plays and that is small enough for a message."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, partial
from pathlib import Path

import av
import numpy as np
from av.container import OutputContainer
from av.video.reformatter import Colorspace, VideoReformatter
from PIL import Image

from voice_game.audio.samples import Samples, decibels
from voice_game.audio.sound_track import RATE, SoundTrack
from voice_game.sharing import scenes
from voice_game.sharing.keepsake import Keepsake
from voice_game.sharing.media import new_media_file, plain_line, tags_of
from voice_game.sharing.typesetting import with_directions

_FRAMES_A_SECOND = 20
_SAMPLES_A_FRAME = RATE // _FRAMES_A_SECOND
# With the sound's bit rate, `maxrate` keeps any film under 5 MB a minute.
_X264 = {"preset": "veryfast", "profile": "main", "crf": "23", "maxrate": "450k", "bufsize": "900k"}
# FFmpeg's usual way of coding, which stands noise in for some bands, adds bursts of 3 dB to speech.
_AAC = {"b": "128k", "aac_coder": "fast", "aac_pns": "0", "aac_tns": "0"}
_BT709 = 1  # Stated in the file, since players guess differently when it is not.
_DISSOLVE_FRAMES = 10
_LONGEST_SUBTITLE = 110  # This is in letters.
_GAP_SECONDS, _CLOSING_SECONDS = 1.0, 6.0  # The music after a part, and the credits.
_TELLER_SIDE, _HOP_PIXELS, _HOP_EASING = 140, 12, 0.4
_STILL_DB, _HIGHEST_HOP_DB = -28.0, -12.0
# An MP4 with one empty subtitle, whose track is copied: the PyAV that Macs get cannot start one.
_SUBTITLE_TRACK = Path(__file__).parent / "templates" / "subtitle-track.mp4"


@dataclass(frozen=True)
class _Shot:
    scene: Image.Image
    sound: Samples
    subtitle: str
    share: float  # The shot takes this share of one position in the story.
    teller: Image.Image | None = None


def export_film(
    keepsakes: Sequence[Keepsake],
    out: Path,
    overwrite: bool = False,
    *,
    subtitled: bool = False,
    advance: Callable[[float], None] = lambda _: None,
) -> None:
    """`subtitled` writes the words on the picture. Otherwise they are a track to switch on.

    What `advance` is given adds up to one for each position in each story.
    """
    with new_media_file(out, overwrite, "mp4", {"movflags": "+faststart"}) as container:
        container.metadata.update(tags_of(keepsakes))
        film = _FilmEncoder(container, subtitled)
        for keepsake in keepsakes:
            for shot in _shots(keepsake, subtitled):
                film.add(shot, advance)
        film.finish()


def _shots(keepsake: Keepsake, subtitled: bool) -> Iterator[_Shot]:
    opening, *sounds, ending = (piece.at(RATE) for piece in keepsake.sounds())
    yield _Shot(scenes.title_scene(keepsake), opening, plain_line(keepsake.title), 1)
    for position, sentence in enumerate(keepsake.story.sentences):
        written, sound = keepsake.written[position], sounds[position]
        narrators = _subtitles(plain_line(f"{written.narration} {written.narrator}"))
        childs = [keepsake.marked(each, sentence) for each in _subtitles(plain_line(written.child))]
        teller = scenes.drawn(keepsake.picture(sentence.teller), _TELLER_SIDE)
        for subtitle, part in _timed(sound, narrators, childs, sentence.seconds):
            scene = scenes.sentence_scene(keepsake, position, subtitle if subtitled else None)
            yield _Shot(scene, part, subtitle, len(part) / len(sound), teller)
    last_lines = _subtitles(plain_line(keepsake.written[-1].narration))
    the_end = keepsake.words["the_end"]
    for subtitle, part in _timed(ending, last_lines, [the_end], _CLOSING_SECONDS):
        scene = scenes.ending_scene(keepsake, subtitle if subtitled or subtitle == the_end else "")
        yield _Shot(scene, part, subtitle, len(part) / len(ending))


def _timed(
    sound: Samples, first: list[str], last: list[str], last_seconds: float
) -> Iterator[tuple[str, Samples]]:
    """Nothing says when each word is spoken, so each subtitle has time for its length."""
    if not first or not (last or last_seconds):
        groups = [(first or last or [""], sound)]
    else:
        cut = max(len(sound) // 4, len(sound) - round((last_seconds + _GAP_SECONDS) * RATE))
        groups = [(first, sound[:cut]), (last or first[-1:], sound[cut:])]
    for subtitles, span in groups:
        letters = np.cumsum([1 + len(subtitle) for subtitle in subtitles])
        parts = np.split(span, len(span) * letters[:-1] // letters[-1])
        yield from zip(subtitles, parts, strict=True)


def _subtitles(text: str) -> list[str]:
    """They change between sentences where they can."""
    subtitles = [""]
    for sentence in re.split(r"(?<=[.!?…]) (?=\w)", text):
        for part in scenes.even_lines(sentence, _LONGEST_SUBTITLE):
            if len(joined := f"{subtitles[-1]} {part}".lstrip()) <= _LONGEST_SUBTITLE:
                subtitles[-1] = joined
            else:
                subtitles.append(part)
    return list(filter(None, subtitles))


class _FilmEncoder:
    def __init__(self, container: OutputContainer, subtitled: bool) -> None:
        self._container = container
        self._video = container.add_stream(
            "libx264", _FRAMES_A_SECOND, _X264, width=scenes.SIDE, height=scenes.SIDE
        )
        codec = self._video.codec_context
        codec.colorspace = codec.color_primaries = codec.color_trc = _BT709
        self._sound = SoundTrack(container, "aac", _AAC)
        self._subtitles = None
        if not subtitled:
            with av.open(_SUBTITLE_TRACK) as model:
                self._subtitles = container.add_stream_from_template(model.streams[0], opaque=True)
        self._teller_place = scenes.teller_place(subtitled=subtitled)
        self._reformatter = VideoReformatter()
        self._frames = 0
        self._shown: Image.Image | None = None

    def add(self, shot: _Shot, advance: Callable[[float], None]) -> None:
        began, before, hop = self._sound.seconds, self._shown, 0.0
        self._add_subtitle(shot.subtitle, began, began + len(shot.sound) / RATE)
        # A shot has only a few different frames, and converting one is slow.
        image_at = cache(partial(self._with_teller, shot))
        frame_at = cache(lambda height: self._converted(image_at(height)))
        for step, start in enumerate(range(0, len(shot.sound), _SAMPLES_A_FRAME), 1):
            sound = shot.sound[start : start + _SAMPLES_A_FRAME]
            self._sound.add(sound)
            height = np.interp(decibels(sound), (_STILL_DB, _HIGHEST_HOP_DB), (0, _HOP_PIXELS))
            hop += _HOP_EASING * (float(height) - hop)
            self._shown, frame = image_at(round(hop)), frame_at(round(hop))
            if before and step < _DISSOLVE_FRAMES:
                frame = self._converted(Image.blend(before, self._shown, step / _DISSOLVE_FRAMES))
            if self._frames < self._sound.seconds * _FRAMES_A_SECOND:
                frame.pts, self._frames = self._frames, self._frames + 1
                self._container.mux(self._video.encode(frame))
            advance(shot.share * len(sound) / len(shot.sound))

    def finish(self) -> None:
        self._container.mux(self._video.encode(None))
        self._sound.finish()

    def _with_teller(self, shot: _Shot, height: int) -> Image.Image:
        """The teller's animal bobs to the voice."""
        image, (x, y) = shot.scene.copy(), self._teller_place
        if shot.teller:
            scenes.place(image, shot.teller, x, y - height)
        return image

    def _converted(self, image: Image.Image) -> av.VideoFrame:
        frame = av.VideoFrame.from_ndarray(np.asarray(image), "rgb24")
        return self._reformatter.reformat(frame, format="yuv420p", dst_colorspace=Colorspace.ITU709)

    def _add_subtitle(self, text: str, start: float, end: float) -> None:
        """Written as the track stores it, so that no markup in a caption is obeyed."""
        first, last = round(1000 * start), round(1000 * end)
        if self._subtitles and last > first:
            data = with_directions(text).encode()
            packet = av.Packet(len(data).to_bytes(2, "big") + data)
            packet.stream, packet.time_base = self._subtitles, Fraction(1, 1000)
            packet.pts, packet.dts, packet.duration = first, first, last - first
            self._container.mux(packet)
