"""A folder for a story box: a numbered MP3 and a tiny icon for each story.

The folder may hold earlier exports and anything else. New stories are numbered after what is
there, so that nothing is replaced and an interrupted export can carry on.
"""

import re
from collections.abc import Sequence
from pathlib import Path

import av

from voice_game.errors import GameError
from voice_game.log import logged
from voice_game.stories.export import new_file, safe_name
from voice_game.stories.keepsake import Keepsake
from voice_game.stories.scenes import icon
from voice_game.stories.sound_file import export_sound

_ID_TAG = "voice-game-story"
_DIGITS = 3  # Boxes play in the order of the names.
_NUMBERED = re.compile(r"([0-9]+)(\D.*)?\.(mp3|png)", re.IGNORECASE | re.DOTALL)


def fill_story_box(keepsakes: Sequence[Keepsake], folder: Path, overwrite: bool = False) -> int:
    """How many stories were written. Those already there are made again only if `overwrite`."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        numbers = {p: m[1] for p in folder.iterdir() if (m := _NUMBERED.fullmatch(p.name))}
    except OSError as error:
        cause = "it is a file" if isinstance(error, FileExistsError) else error.strerror
        raise GameError(
            f"{folder} cannot be used ({cause}); choose a folder that is writable and has room."
        ) from error
    ours = {story_id: path for path in numbers if (story_id := _story_in(path))}
    # Another file's longer number is a year or a date, and not a place in the order.
    places = (n for path, n in numbers.items() if len(n) <= _DIGITS or path in ours.values())
    last, written = max(map(int, places), default=0), 0
    digits = max(_DIGITS, len(str(last + sum(each.story.id not in ours for each in keepsakes))))
    for keepsake in keepsakes:
        story = keepsake.story
        sound = earlier = ours.get(story.id)
        if not sound or overwrite:
            last += not earlier
            number = numbers[earlier] if earlier else f"{last:0{digits}}"
            sound = folder / f"{safe_name(f'{number} {keepsake.title}')}.mp3"
            if earlier and earlier != sound:
                _rename(earlier, sound)
            tags = {"track": str(int(number)), _ID_TAG: story.id}
            export_sound([keepsake], sound, bool(earlier), tags)
            written += 1
        if overwrite or not sound.with_suffix(".png").exists():
            with new_file(sound.with_suffix(".png"), bool(earlier)) as file:
                icon(keepsake).save(file, "png")
    return written


def _story_in(path: Path) -> str:
    """The id of the story that we exported to `path`, if we did."""
    if path.suffix.lower() == ".mp3" and path.is_file():
        with (
            logged("A story box's file could not be read", av.FFmpegError, OSError),
            av.open(f"file:{path}", format="mp3", metadata_errors="replace") as container,
        ):
            return container.metadata.get(_ID_TAG, "")
    return ""


def _rename(earlier: Path, sound: Path) -> None:
    """A corrected title must not leave the story in the box twice."""
    try:
        for suffix in (".mp3", ".png"):
            old, new = earlier.with_suffix(suffix), sound.with_suffix(suffix)
            if old.exists():
                if new.exists() and not new.samefile(old):
                    raise GameError(f"{new} is in the way; move it, and export again.")
                old.rename(new)
    except OSError as error:
        raise GameError(
            f"{earlier} cannot be renamed ({error.strerror}); choose a folder that is writable."
        ) from error
