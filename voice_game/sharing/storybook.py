"""Stories as one HTML file that holds its own pictures and sound."""

import base64
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from pathlib import Path

import jinja2
from babel.dates import format_date

from voice_game.audio.files import encode
from voice_game.family.pictures import EncodedPicture
from voice_game.languages.grammar import locale_named
from voice_game.messages import Message
from voice_game.sharing.export import new_file
from voice_game.sharing.keepsake import Keepsake
from voice_game.stories.readback import positions

# These take about 130 MB, and a phone's browser cannot open much more.
MOST_STORIES_WITH_SOUND = 100
# A lower rate would raise the peaks, and at this one a week still fits in an e-mail.
_BIT_RATE = 96_000


def export_storybook(
    keepsakes: Sequence[Keepsake], out: Path, overwrite: bool = False, *, contents: bool = False
) -> None:
    """`contents` makes it a collection, with a page that lists the stories."""
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    has_sound = len(keepsakes) <= MOST_STORIES_WITH_SOUND
    templates.filters |= {"uri": _picture_uri, "sounds": _sound_uris if has_sound else _no_sounds}
    templates.filters["day"] = _day
    book = templates.get_template("storybook.html")
    with new_file(out, overwrite) as file:
        for text in book.generate(keepsakes=keepsakes, contents=contents):
            file.write(text.encode())
    if not has_sound:
        keepsakes[0].shelf.notices.append(
            Message("sharing.book_without_sound", most=MOST_STORIES_WITH_SOUND)
        )


def _day(keepsake: Keepsake) -> str:
    with suppress(ValueError):  # A rebuilt or imported story may have no proper date.
        day = date.fromisoformat(keepsake.story.created[:10])
        return format_date(day, "long", locale_named(keepsake.language.setting("locale")))
    return keepsake.story.created[:10]


def _sound_uris(keepsake: Keepsake) -> list[str]:
    sounds = (encode(piece, "mp3", bit_rate=_BIT_RATE) for piece in keepsake.sounds())
    return [_data_uri("audio/mpeg", data) for data in sounds]


def _no_sounds(keepsake: Keepsake) -> list[str]:
    return ["" for _ in positions(keepsake.story)]


def _picture_uri(picture: EncodedPicture | None) -> str:
    return _data_uri(picture.media_type, picture.data) if picture else ""


def _data_uri(kind: str, data: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(data).decode()}"
