"""story.json: reading it, writing it, and doing without it. See docs/story-format.md."""

import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import msgspec

from voice_game.durable import write_durably
from voice_game.errors import GameError
from voice_game.stories import names
from voice_game.stories.story import Sentence, Story

VERSION = 1
NAME = "story.json"
SPARE = "story.spare.json"
UNKNOWN_TILE = "story-tile"


class NewerStoryError(GameError):
    def __init__(self, story_id: str) -> None:
        super().__init__(
            f"The story {story_id} was saved by a newer voice-game and is left untouched; "
            "update voice-game to use it."
        )


class _Versioned(msgspec.Struct):
    version: int


def encode(story: Story) -> bytes:
    fields = {"version": VERSION, **msgspec.to_builtins(story)}
    return msgspec.json.format(msgspec.json.encode(fields), indent=1) + b"\n"


def decode(data: bytes, story_id: str) -> Story | None:
    """None if `data` is damaged."""
    data = data.removeprefix(b"\xef\xbb\xbf")  # Left by Notepad.
    try:
        if msgspec.json.decode(data, type=_Versioned).version > VERSION:
            raise NewerStoryError(story_id)
        story = msgspec.json.decode(data, type=Story)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        return None
    return story if story.sentences else None


def read(folder: str, story_id: str, name: str = NAME) -> Story | None:
    """Takes a str because building a Path costs as much as reading the story."""
    try:
        with open(os.path.join(folder, name), "rb", buffering=0) as file:
            story = decode(file.read(), story_id)
    except OSError:
        return None
    return replace(story, id=story_id) if story and story.id != story_id else story


def write(folder: Path, story: Story) -> None:
    data = encode(story)
    write_durably(folder / NAME, data)
    try:
        write_durably(folder / SPARE, data)
    except OSError:  # The story is safe, but a stale spare could bring back what was deleted.
        (folder / SPARE).unlink(missing_ok=True)


def recover(folder: Path) -> Story | None:
    """What the spare copy and the sound files tell of a story whose story.json is damaged."""
    try:
        files = os.listdir(folder)
    except OSError:
        return None
    return rebuilt(folder.name, read(str(folder), folder.name, SPARE), files)


def rebuilt(story_id: str, spare: Story | None, files: Iterable[str]) -> Story | None:
    time = names.time_of(story_id)
    story = spare or Story(story_id, story_id, "", time.isoformat() if time else "")
    for take, file in sorted((take, file) for file in files if (take := names.take_of(file))):
        sentence = story.sentence(take.sentence)
        sentence = sentence or Sentence(take.sentence, UNKNOWN_TILE, "", "", "")
        if take.is_cue:
            sentence = replace(sentence, cue_file=file)
        elif file != sentence.file:
            sentence = replace(sentence, file=file, seconds=0, caption="", caption_state="none")
        story = story.with_sentence(sentence)
    return story if story.sentences else None
