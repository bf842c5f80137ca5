"""story.json: reading it, writing it, and doing without it. See docs/command-line.md."""

import logging
import os
from collections.abc import Iterable
from dataclasses import fields, replace
from pathlib import Path

import msgspec

from voice_game.durable import write_durably
from voice_game.errors import GameError
from voice_game.log import described
from voice_game.messages import Message
from voice_game.stories import names
from voice_game.stories.story import Narration, Sentence, Story

VERSION = 1
NAME = "story.json"
SPARE = "story.spare.json"
UNKNOWN_TILE = "story-tile"
# Any other field is left out while it has its default, because an import knows a story that it
# has seen before by its bytes.
_ALWAYS_WRITTEN = frozenset((
    "id", "title", "language", "created", "complete", "demo", "sentences",
    "index", "tile", "tile_name", "teller", "teller_name", "text", "cue_file", "file", "seconds",
    "caption", "caption_state", "play_voice", "short",
))  # fmt: skip

_log = logging.getLogger(__name__)


class NewerStoryError(GameError):
    def __init__(self, story_id: str) -> None:
        super().__init__(Message("stories.newer", story=story_id))


class _Versioned(msgspec.Struct):
    version: int


def encode(story: Story) -> bytes:
    sentences = [_written(each) for each in story.sentences]
    whole = {"version": VERSION, **_written(story), "sentences": sentences}
    if story.narration:
        whole["narration"] = [_written(line) for line in story.narration]
    return msgspec.json.format(msgspec.json.encode(whole), indent=1) + b"\n"


def _written(part: Story | Sentence | Narration) -> dict[str, object]:
    always = _ALWAYS_WRITTEN if isinstance(part, Story) else _ALWAYS_WRITTEN - {"language"}
    values = ((each, getattr(part, each.name)) for each in fields(part))
    return {
        each.name: value for each, value in values if each.name in always or value != each.default
    }


def decode(data: bytes, story_id: str) -> Story | None:
    """None if `data` is damaged."""
    data = data.removeprefix(b"\xef\xbb\xbf")  # Notepad leaves this byte-order mark.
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
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        _log.warning("A story's text could not be read: %s", described(error))
        return None
    return replace(story, id=story_id) if story and story.id != story_id else story


def write(folder: Path, story: Story) -> None:
    write_durably(folder / NAME, encode(story))
    write_spare(folder, story)


def write_spare(folder: Path, story: Story) -> None:
    try:
        write_durably(folder / SPARE, encode(story))
    except OSError as error:
        _log.warning("A story's spare text could not be written: %s", described(error))
        (folder / SPARE).unlink(missing_ok=True)  # A stale one could bring back what was deleted.


def rebuilt(story_id: str, spare: Story | None, files: Iterable[str]) -> Story | None:
    """What the spare copy and the sound files tell of a story whose story.json is damaged."""
    time = names.time_of(story_id)
    story = spare or Story(story_id, story_id, "", time.isoformat() if time else "")
    sentences = {each.index: each for each in story.sentences}
    for take, file in sorted((take, file) for file in files if (take := names.take_of(file))):
        if take.sentence == names.TITLE:
            story = replace(story, title_file=file)
            continue
        sentence = sentences.get(take.sentence)
        sentence = sentence or Sentence(take.sentence, UNKNOWN_TILE, "", "", "")
        if take.is_cue:
            sentence = replace(sentence, cue_file=file)
        elif file != sentence.file:
            sentence = replace(sentence, file=file, seconds=0, caption="", caption_state="none")
        sentences[take.sentence] = sentence
    in_order = tuple(sentences[index] for index in sorted(sentences))
    return replace(story, sentences=in_order) if in_order else None
