"""The shelf as the game uses it: a failing disk never spoils tonight's story."""

import secrets
import threading
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from voice_game.audio.samples import Clip
from voice_game.errors import GameError
from voice_game.log import logged
from voice_game.messages import Message
from voice_game.stories.shelf import NoSuchStoryError, Shelf
from voice_game.stories.story import Narration, Sentence, Story

_HELD = "held-"  # Starts the file name of a take that is only in memory.


@dataclass
class _Waiting:
    sentence: Sentence
    voice: Clip | None
    cue: Clip | None


@dataclass(frozen=True)
class _WaitingTitle:
    voice: Clip
    teller_name: str


class RetryingShelf:
    """Holds in memory what the disk refuses, and offers it again at every later call."""

    def __init__(self, shelf: Shelf) -> None:
        self._shelf = shelf
        self.trouble: Message | None = None  # For the adult, while something is not on disk.
        self._waiting: dict[tuple[str, int], _Waiting] = {}
        self._titles: dict[str, _WaitingTitle] = {}
        self._narration: dict[tuple[str, int | None], tuple[Narration, ...]] = {}
        self._begun: set[str] = set()
        self._unfinished: set[str] = set()
        self._saved_as: dict[str, str] = {}  # Callers still have the names of held takes.
        self._lock = threading.RLock()  # Captions arrive on another thread.

    def begin(
        self,
        title: str,
        language: str,
        demo: bool = False,
        story_id: str = "",
        *,
        world: str = "",
        follows: str = "",
    ) -> str:
        with self._lock:
            self.flush()
            story_id = self._shelf.begin(
                title, language, demo, story_id, world=world, follows=follows
            )
            self._begun.add(story_id)
            return story_id

    def keep(
        self, story_id: str, sentence: Sentence, voice: Clip | None = None, cue: Clip | None = None
    ) -> Sentence:
        with self._lock:
            key, sentence = (story_id, sentence.index), self._current(sentence)
            if voice:
                if sentence.file:
                    sentence = replace(sentence, caption="", caption_state="none")
                sentence = replace(sentence, file=_held_name(), seconds=round(voice.seconds, 3))
            if cue:
                sentence = replace(sentence, cue_file=_held_name())
            self._waiting[key] = _Waiting(
                sentence,
                voice or self._held(sentence.file),
                cue or self._held(sentence.cue_file),
            )
            self.flush()
            return self._current(sentence)

    def keep_title(self, story_id: str, clip: Clip, teller_name: str = "") -> None:
        """A title that comes before any sentence is saved with the first one."""
        with self._lock:
            self._titles[story_id] = _WaitingTitle(clip, teller_name)
            self.flush()

    def narrate(self, story_id: str, before: int | None, lines: tuple[Narration, ...]) -> None:
        with self._lock:
            self._narration[story_id, before] = lines
            self.flush()

    def word_title(self, story_id: str, title: str, *, guessed: bool) -> None:
        with self._lock, logged("A title's words were not saved", GameError):
            self._shelf.retitle(story_id, title, guessed=guessed)

    def withdraw(self, story_id: str, index: int) -> None:
        """Removes a first take that proved to be no part of the story."""
        with self._lock, logged("A take was not withdrawn", GameError):
            if not self._waiting.pop((story_id, index), None):
                self._shelf.delete_sentence(story_id, index)
            self.flush()

    def newest_first(self) -> Iterator[Story]:
        return self._shelf.newest_first()

    def unsaved(self) -> list[Story]:
        """Each story, whole, of which some part is still only in memory."""
        with self._lock:
            self.flush()
            held = {key[0] for key in self._waiting} | self._titles.keys()
            held |= {story_id for story_id, _ in self._narration}
            return [story for story in map(self.get, sorted(held)) if story.sentences]

    def finish(self, story_id: str) -> None:
        with self._lock:
            self._unfinished.add(story_id)
            self.flush()

    def get(self, story_id: str) -> Story:
        """A story begun tonight is always there, even if it has no sentence."""
        with self._lock:
            self.flush()
            if story_id == "last" and self._waiting:
                story_id = max(held_id for held_id, _ in self._waiting)
            held = [each.sentence for key, each in self._waiting.items() if key[0] == story_id]
            try:
                story = self._shelf.get(story_id)
            except GameError:
                if not (held or story_id in self._begun or story_id in self._titles):
                    raise
                story = self._shelf.blank(story_id, held[0].tile_name if held else "")
            for sentence in held:
                story = story.with_sentence(sentence)
            for (held_id, before), lines in self._narration.items():
                story = story.narrated(before, lines) if held_id == story.id else story
            if title := self._titles.get(story.id):
                story = replace(
                    story.with_title_stated(),
                    title_file=_HELD + "title",
                    title_teller=title.teller_name,
                )
            return replace(story, complete=story.complete or story.id in self._unfinished)

    def as_played(self, story: Story) -> Story:
        return self._shelf.as_played(story)

    def voice(self, story_id: str, sentence: Sentence) -> Clip | None:
        with self._lock:
            self.flush()
            sentence = self._current(sentence)
            return self._held(sentence.file) or self._shelf.voice(story_id, sentence)

    def cue(self, story_id: str, sentence: Sentence) -> Clip | None:
        with self._lock:
            self.flush()
            sentence = self._current(sentence)
            return self._held(sentence.cue_file) or self._shelf.cue(story_id, sentence)

    def title_voice(self, story: Story) -> Clip | None:
        with self._lock:
            self.flush()
            if held := self._titles.get(story.id):
                return held.voice
            saved_since = story.title_file.startswith(_HELD)
            return self._shelf.title_voice(self.get(story.id) if saved_since else story)

    def set_guess(self, story_id: str, sentence: Sentence, text: str, sure: bool) -> None:
        with self._lock:
            self.flush()
            sentence = self._current(sentence)
            if held := self._waiting.get((story_id, sentence.index)):
                held.sentence = held.sentence.guessed(sentence, text, sure)
            else:
                # Unlike a recording, a caption can be made again.
                with logged("A caption was not saved", GameError):
                    self._shelf.set_guess(story_id, sentence, text, sure)

    def is_safe(self, story_id: str, index: int) -> bool:
        """Whether the latest take of this sentence is on disk."""
        with self._lock, suppress(GameError):
            waiting = (story_id, index) in self._waiting
            return not waiting and self._shelf.get(story_id).sentence(index) is not None
        return False

    def flush(self) -> None:
        with self._lock:
            problem = None
            for key in list(self._waiting):  # A short one may fit where a long one did not.
                try:
                    self._save(key)
                except GameError as error:
                    problem = error.message
            for place, lines in list(self._narration.items()):
                try:
                    self._shelf.narrate(*place, lines)
                    del self._narration[place]
                except GameError as error:
                    problem = error.message
            for story_id, title in list(self._titles.items()):
                try:
                    with suppress(NoSuchStoryError):  # It waits for a sentence.
                        self._shelf.keep_title(story_id, title.voice, title.teller_name)
                        del self._titles[story_id]
                except GameError as error:
                    problem = error.message
            for story_id in self._unfinished - {story_id for story_id, _ in self._waiting}:
                try:
                    self._shelf.finish(story_id)
                    self._unfinished.remove(story_id)
                except GameError as error:
                    problem = error.message
            self.trouble = problem

    def _save(self, key: tuple[str, int]) -> None:
        held = self._waiting[key]
        sentence = replace(held.sentence, file="") if held.voice else held.sentence
        saved = self._shelf.keep(key[0], sentence, held.voice, held.cue)
        if held.voice:
            self._saved_as[held.sentence.file] = saved.file
        if held.cue:
            self._saved_as[held.sentence.cue_file] = saved.cue_file
        del self._waiting[key]

    def _current(self, sentence: Sentence) -> Sentence:
        return replace(
            sentence,
            file=self._saved_as.get(sentence.file, sentence.file),
            cue_file=self._saved_as.get(sentence.cue_file, sentence.cue_file),
        )

    def _held(self, file: str) -> Clip | None:
        for held in self._waiting.values():
            if file == held.sentence.file:
                return held.voice
            if file == held.sentence.cue_file:
                return held.cue
        return None


def _held_name() -> str:
    return _HELD + secrets.token_hex(4)
