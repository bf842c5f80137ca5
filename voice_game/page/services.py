"""What the page needs from the rest of the program."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from voice_game.audio.samples import Clip
from voice_game.family.settings import Settings
from voice_game.languages.language import Language
from voice_game.sharing.export import ExportOrder
from voice_game.stories.shelf import Shelf
from voice_game.stories.story import Story


@dataclass(frozen=True)
class PageServices:
    home: Path
    # All of these follow the family's files as they are now.
    settings: Callable[[], Settings]
    language: Callable[[], Language]
    picture: Callable[[str], Path | None]
    export: Callable[[Shelf, ExportOrder, Path, Callable[[float], None]], None]
    # A story's sound, page by page: the title is 0, then each sentence, then "the end".
    # The last argument is the seconds that the earlier pages took, so that the music carries on.
    read_page: Callable[[Shelf, Story, int, float], Clip]
    speak: Callable[[str], Clip]
    effect: Callable[[str], Clip]
