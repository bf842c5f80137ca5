"""A story as one HTML file that holds its own pictures and sound."""

import base64
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import jinja2
import numpy as np

from voice_game.audio.files import encode
from voice_game.audio.loudness import evened
from voice_game.audio.samples import Clip, silence
from voice_game.family.pictures import PictureError, shareable_picture
from voice_game.stories.export import new_file
from voice_game.stories.manifest import UNKNOWN_TILE
from voice_game.stories.shelf import Shelf
from voice_game.stories.story import Sentence, Story

_RATE = 44_100
_BIT_RATE = 64_000  # Plenty for a voice, and a book stays small enough to send by e-mail.
_PAUSE_SECONDS = 0.2


@dataclass(frozen=True)
class _Page:
    sentence: Sentence
    picture: str
    portrait: str
    sound: str


def export_storybook(
    shelf: Shelf,
    story: Story,
    out: Path,
    *,
    words: Mapping[str, str],
    picture: Callable[[str], Path | None],
    narrate: Callable[[str], Clip],
    overwrite: bool = False,
) -> None:
    """`words` has play, play_all, told_by (which the teller's name follows) and the_end.

    It may have guess, which then stands beside the question mark on a doubtful caption.
    """
    embedded = cache(lambda art_id: _picture_uri(shelf, picture(art_id)) if art_id else "")
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    with new_file(out, overwrite) as file:
        pages = [
            _Page(
                sentence,
                embedded(sentence.tile) or embedded(UNKNOWN_TILE),
                embedded(sentence.teller),
                _sound_uri(_parts(shelf, story, sentence, narrate)),
            )
            for sentence in story.sentences
        ]
        tellers = {page.sentence.teller_name: page.portrait for page in pages}
        tellers.pop("", None)
        book = templates.get_template("storybook.html")
        file.write(book.render(story=story, pages=pages, tellers=tellers, words=words).encode())


def _parts(
    shelf: Shelf, story: Story, sentence: Sentence, narrate: Callable[[str], Clip]
) -> list[Clip | None]:
    # A child who does not want to be heard is left out of the file, not merely muted.
    cue = shelf.cue(story.id, sentence) if sentence.play_voice else None
    voice = shelf.voice(story.id, sentence) if sentence.play_voice else None
    if not voice and sentence.caption and sentence.caption_state in ("sure", "corrected"):
        voice = narrate(sentence.caption)
    return [cue, narrate(sentence.text) if sentence.text else None, voice]


def _sound_uri(parts: list[Clip | None]) -> str:
    pause = silence(_PAUSE_SECONDS, _RATE)
    pieces = [piece for part in parts if part for piece in (evened(part).at(_RATE), pause)]
    if not pieces:
        return ""
    sound = encode(Clip(np.concatenate(pieces), _RATE), "mp3", bit_rate=_BIT_RATE)
    return _data_uri("audio/mpeg", sound)


def _picture_uri(shelf: Shelf, path: Path | None) -> str:
    if not path:
        return ""
    try:
        picture = shareable_picture(path)
    except PictureError as error:  # A book with a picture missing is still worth having.
        shelf.note_loss(str(error))
        return ""
    return _data_uri(picture.media_type, picture.data)


def _data_uri(kind: str, data: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(data).decode()}"
