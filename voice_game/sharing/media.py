"""What the sound files and the film share: an FFmpeg file and its tags."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import av
from av.container import OutputContainer

from voice_game.sharing.export import new_file
from voice_game.sharing.keepsake import Keepsake


@contextmanager
def new_media_file(
    out: Path, overwrite: bool, format: str, options: dict[str, str]
) -> Iterator[OutputContainer]:
    # The file is opened by name, since FFmpeg opens an MP4 again to move its index to the front.
    with (
        new_file(out, overwrite) as file,
        av.open(f"file:{file.name}", "w", format=format, container_options=options) as container,
    ):
        yield container


def tags_of(keepsakes: Sequence[Keepsake]) -> dict[str, str]:
    last = keepsakes[-1]
    tags = {
        "title": last.title if len(keepsakes) == 1 else last.words["collection"],
        "artist": ", ".join(
            dict.fromkeys(name for each in keepsakes for name in each.story.tellers)
        ),
        "album": last.words["collection"],
        # Without this, a player would split the album by its tellers.
        "album_artist": "voice-game",
        "genre": "Audiobook",
        "date": last.story.created[:10],
    }
    return {name: line for name, text in tags.items() if (line := plain_line(text))}


def plain_line(text: str) -> str:
    """Without the characters that a tag, a subtitle or XML cannot hold."""
    return re.sub(r"[\x00-\x20\x7f-\x9f\u2028\u2029\ufffe\uffff]+", " ", text).strip()
