"""A story as one HTML file that holds its own pictures and sound."""

import base64
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import jinja2

from voice_game.audio.files import encode
from voice_game.audio.samples import Clip
from voice_game.family.pictures import PictureError, shareable_picture
from voice_game.stories.export import new_file
from voice_game.stories.manifest import UNKNOWN_TILE
from voice_game.stories.readback import positions
from voice_game.stories.shelf import Shelf
from voice_game.stories.story import Sentence, Story

_BIT_RATE = 64_000  # Plenty for a voice, and a book stays small enough to send by e-mail.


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
    world: str,
    picture: Callable[[str], Path | None],
    sound: Callable[[int], Clip],
    overwrite: bool = False,
) -> None:
    """`words` has play, play_all, told_by (which the teller's name follows) and the_end.

    It may have guess, which then stands beside the question mark on a doubtful caption.
    `world` is the name of the story's world, and `sound` gives its read-back at each position.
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
        opening, *sounds, ending = (_sound_uri(sound(each)) for each in positions(story))
        pages = [
            _Page(
                sentence,
                embedded(sentence.tile) or embedded(UNKNOWN_TILE),
                embedded(sentence.teller),
                uri,
            )
            for sentence, uri in zip(story.sentences, sounds, strict=True)
        ]
        tellers = {page.sentence.teller_name: page.portrait for page in pages}
        tellers.pop("", None)
        book = templates.get_template("storybook.html")
        frame = {
            "opening": opening,
            "ending": ending,
            "world": world,
            "scene": embedded(story.world),
        }
        file.write(
            book.render(frame, story=story, pages=pages, tellers=tellers, words=words).encode()
        )


def _sound_uri(clip: Clip) -> str:
    return _data_uri("audio/mpeg", encode(clip, "mp3", bit_rate=_BIT_RATE))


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
