"""The stories on disk, one folder each.

Sound libraries are imported late, so that listing stays quick.
"""

from __future__ import annotations

import os
import shutil
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from voice_game.errors import GameError
from voice_game.log import logged
from voice_game.messages import Message, reason_of
from voice_game.stories import manifest, names
from voice_game.stories.story import FriendName, Narration, Sentence, Story, TitleState
from voice_game.stories.writer import Writer

if TYPE_CHECKING:
    from voice_game.audio.samples import Clip
    from voice_game.stories.voices import PlayedVoices

NEARLY_FULL_BYTES = 200_000_000
LONGEST_TITLE = 200
LONGEST_CAPTION = 4_000
LONGEST_RECORDING = 3_600


class NoSuchSentenceError(GameError):
    """As when it has been deleted in another tab."""


class NoSuchStoryError(GameError):
    """The story was never kept, or has been deleted."""


class Shelf:
    """`folder` is in the family's home, whose settings say which children are played back."""

    def __init__(self, folder: Path, now: Callable[[], datetime] = datetime.now) -> None:
        self.folder = folder
        self.notices: list[Message] = []  # These are for the adult, and none is repeated.
        self.losses: list[Message] = []  # Those of the notices that name something unreadable.
        self._noticed: set[str] = set()
        self._now = now
        self._begun: dict[str, Story] = {}
        self._writer = Writer(folder, self._notice)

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
        """Nothing is written until the first sentence. `story_id` carries on an earlier story."""
        now = self._now().astimezone()
        if not story_id:
            taken = list(self._begun)
            with logged("The shelf could not be listed", GameError):
                taken += self._names()
            story_id = names.new_id(now, taken)
        created = now.isoformat(timespec="seconds")
        story = Story(story_id, title, language, created, demo=demo, world=world, follows=follows)
        with suppress(GameError):  # It follows nothing, or that chapter has been deleted.
            story = story.continuing(self.get(follows))
        self._begun[story_id] = story
        return story_id

    def narrate(self, story_id: str, before: int | None, lines: tuple[Narration, ...]) -> None:
        """Keeps these lines in place of any earlier ones there.

        An opening is written with the first sentence.
        """
        if begun := self._begun.get(story_id):
            self._begun[story_id] = begun.narrated(before, lines)
        with suppress(NoSuchStoryError):
            if (story := self.get(story_id)).narrated(before, lines) != story:
                self._change(story_id, lambda story: story.narrated(before, lines))

    def blank(self, story_id: str, title: str = "") -> Story:
        """The story as `begin` made it, or else with `title`."""
        if story_id not in self._begun:
            self.begin(title, "", story_id=story_id)
        return self._begun[story_id]

    def keep(
        self, story_id: str, sentence: Sentence, voice: Clip | None = None, cue: Clip | None = None
    ) -> Sentence:
        """The sentence is on disk on return. With no new clip, a take that it already names stays.

        If the story was deleted meanwhile, it starts again with this sentence alone.
        """
        folder = self._folder_of(story_id)
        voice_data, cue_data = _flac(voice), _flac(cue)
        with self._writer.turn():
            present = os.listdir(folder) if folder.is_dir() else []
            story = self._read(story_id) or self.blank(story_id, sentence.tile_name)
            sounds = {}
            if sentence.file and (voice_data or sentence.file not in present):
                sentence = replace(sentence, file="", seconds=0, caption="", caption_state="none")
            if voice and voice_data:
                file = names.new_sound(sentence.index, present)
                sentence = replace(sentence, file=file, seconds=round(voice.seconds, 3))
                sounds[file] = voice_data
            if cue_data:
                file = names.new_sound(sentence.index, present, cue=True)
                sentence = replace(sentence, cue_file=file)
                sounds[file] = cue_data
            elif sentence.cue_file not in present:
                sentence = replace(sentence, cue_file="")
            retake = _replaces(sentence, story.sentence(sentence.index))
            story = story.with_sentence(sentence)
            if folder.is_dir():
                self._writer.extend(story, sounds, sentence.index, retake)
            else:
                self._writer.create(story, sounds)
        return sentence

    def keep_title(self, story_id: str, clip: Clip, teller_name: str = "") -> None:
        """Durable on return, in place of any earlier one. The story must have a sentence."""
        story_id = self.get(story_id).id
        if not (data := _flac(clip)):
            return
        with self._writer.turn():
            story = self.get(story_id)
            file = names.new_sound(names.TITLE, os.listdir(self.folder / story_id))
            titled = replace(story.with_title_stated(), title_file=file, title_teller=teller_name)
            self._writer.extend(titled, {file: data}, names.TITLE, retake=bool(story.title_file))

    def finish(self, story_id: str) -> None:
        with suppress(NoSuchStoryError):  # No sentence was told, or it has been deleted.
            self._change(story_id, lambda story: replace(story, complete=True))

    def add(self, story: Story, sounds: Mapping[str, bytes]) -> bool:
        """Shelve a whole story from elsewhere. False, and nothing done, if its id is taken."""
        if not names.is_id(story.id) or not all(map(names.take_of, sounds)):
            raise GameError(Message("stories.misnamed_files", story=story.id))
        with self._writer.turn():
            if self._folder_of(story.id).exists():
                return False
            self._writer.create(story, sounds)
        return True

    def stories(self) -> list[Story]:
        return list(self.newest_first())

    def newest_first(self, since: datetime | None = None) -> Iterator[Story]:
        """A story whose id is from before `since` is not even read."""
        self._writer.tidy()
        for name in names.newest_first(self._names()):
            if since and (names.time_of(name) or since) < since:
                continue
            try:
                if story := self._read(name):
                    yield story
            except manifest.NewerStoryError as error:
                self.note_loss(error.message)

    def get(self, story_id: str) -> Story:
        self._writer.tidy()
        if story_id == "last":
            if story := next(self.newest_first(), None):
                return story
            raise NoSuchStoryError(Message("stories.none_yet"))
        if story := self._read(self._folder_of(story_id).name):
            return story
        raise _no_such_story(story_id)

    def as_played(self, story: Story) -> Story:
        """Gives `play_voice` and `title_plays` today's values.

        Call this before playing any voice.
        """
        return self._voices.applied_to(story)

    @cached_property
    def _voices(self) -> PlayedVoices:
        from voice_game.stories.voices import PlayedVoices

        return PlayedVoices(self.folder.parent)

    def voice(self, story_id: str, sentence: Sentence) -> Clip | None:
        return self._sound(story_id, sentence.file)

    def cue(self, story_id: str, sentence: Sentence) -> Clip | None:
        return self._sound(story_id, sentence.cue_file)

    def title_voice(self, story: Story) -> Clip | None:
        """Whether or not `title_plays`."""
        return self._sound(story.id, story.title_file)

    def sound_files(self, story: Story) -> dict[str, bytes]:
        """The story's sound files as they are on disk, by name, less the missing and empty."""
        found = {}
        for file in filter(names.take_of, story.files):
            with logged("A recording could not be read", OSError):
                if data := (self.folder / story.id / file).read_bytes():
                    found[file] = data
        return found

    def check_recordings(self, story: Story) -> None:
        """Each that does not decode whole joins `losses`."""
        for file in story.files:
            self._whole_sound(self.folder / story.id, file)

    def note_loss(self, sentence: Message) -> None:
        if sentence not in self._noticed:
            self.losses.append(sentence)
        self._notice(sentence)

    def set_guess(self, story_id: str, sentence: Sentence, text: str, sure: bool) -> None:
        def captioned(story: Story) -> Story:
            current = story.sentence(sentence.index)
            return story.with_sentence(current.guessed(sentence, text, sure)) if current else story

        with suppress(NoSuchStoryError):
            self._change(story_id, captioned)

    def correct(self, story_id: str, index: int, caption: str) -> None:
        caption = _one_line(caption, Message("stories.caption"), LONGEST_CAPTION)

        def corrected(story: Story) -> Story:
            sentence = _sentence_of(story, index)
            if not sentence.file:  # The narrator's words are all that this tile has.
                return story.with_sentence(sentence.rewritten(caption))
            return story.with_sentence(
                replace(sentence, caption=caption, caption_state="corrected")
            )

        self._change(story_id, corrected)

    def retitle(self, story_id: str, title: str, *, guessed: bool = False) -> None:
        """Changes only the written title. `set_title_plays` decides whether its recording plays."""
        if not (title := _one_line(title, Message("stories.title"), LONGEST_TITLE)):
            raise GameError(Message("stories.empty_title"))
        before = self.get(story_id)
        self._change(before.id, lambda story: story.titled(title, guessed=guessed))
        self._retitle_chapters(before, before.titled(title, guessed=guessed))

    def name_friend(self, story_id: str, name: str) -> None:
        """Changes only the written name. A recorded name is still what plays."""
        if not (name := _one_line(name, Message("stories.name"), LONGEST_TITLE)):
            raise GameError(Message("stories.empty_friend"))

        def named(story: Story) -> Story:
            return story.with_sentence(replace(_with_a_friend(story), friend=FriendName(name)))

        self._change(story_id, named)

    def delete_friend(self, story_id: str) -> None:
        """Their name goes, and so does every line that says it. The sentence stays."""
        story = self.get(story_id)
        self.keep(story.id, replace(_with_a_friend(story), friend=None, cue_file=""))

    def set_title_plays(self, story_id: str, plays: bool) -> None:
        def chosen(story: Story) -> Story:
            return replace(_with_recorded_title(story).with_title_stated(), title_plays=plays)

        self._change(story_id, chosen)

    def delete(self, story_id: str) -> None:
        story = self.get(story_id)
        self._retitle_chapters(story, story.without_title_voice())
        with self._writer.turn():
            self._writer.remove(self.get(story.id))

    def delete_sentence(self, story_id: str, index: int) -> None:
        """The other sentences keep their indexes. A story goes with its last sentence."""
        story_id = (story := self.get(story_id)).id
        if not story.without(index).sentences:
            self._retitle_chapters(story, story.without_title_voice())
        with self._writer.turn():
            story = self.get(story_id)
            _sentence_of(story, index)
            if story.without(index).sentences:
                self._writer.remove_part(story, index)
            else:
                self._writer.remove(story)

    def delete_title_voice(self, story_id: str) -> None:
        story = _with_recorded_title(self.get(story_id))
        self._retitle_chapters(story, story.without_title_voice())
        with self._writer.turn():
            self._writer.remove_part(_with_recorded_title(self.get(story.id)), names.TITLE)

    def nearly_full(self) -> bool:
        for place in (self.folder, *self.folder.parents):
            with suppress(OSError):
                return shutil.disk_usage(place).free < NEARLY_FULL_BYTES
        return False

    def _retitle_chapters(self, before: Story, after: Story) -> None:
        """Later chapters repeat a book's title, so they follow its correction or its erasure."""
        if (before.title, before.title_is_guess) == (after.title, after.title_is_guess):
            return

        def retitled(chapter: Story) -> Story:
            title = after.title + chapter.title.removeprefix(before.title)
            state: TitleState = "guessed" if after.title_is_guess else "unstated"
            return replace(chapter, title=title, title_state=state)

        for later in self.newest_first(names.time_of(before.id)):
            if later.title_from == before.id and later.title.startswith(before.title):
                self._change(later.id, retitled)

    def _names(self) -> list[str]:
        try:
            found = {names.evicted(name) or name for name in os.listdir(self.folder)}
            return [name for name in found if not name.startswith(".")]
        except FileNotFoundError:
            return []
        except OSError as error:
            raise GameError(
                Message("stories.shelf_unreadable", folder=self.folder, reason=reason_of(error))
            ) from error

    def _folder_of(self, story_id: str) -> Path:
        if not story_id or story_id.startswith(".") or set(story_id) & set("/\\:\0"):
            raise _no_such_story(story_id)
        return self.folder / story_id

    def _read(self, story_id: str) -> Story | None:
        folder = os.path.join(self.folder, story_id)
        if story := manifest.read(folder, story_id):
            return story
        return self._recovered(Path(folder))

    def _recovered(self, folder: Path) -> Story | None:
        story_id = folder.name
        try:
            files = os.listdir(folder)
        except OSError as error:
            if names.is_id(story_id) and _is_evicted(folder):
                self.note_loss(_only_in_icloud(Message("stories.story_in", folder=folder)))
            elif isinstance(error, PermissionError) or os.path.isdir(folder):
                self.note_loss(
                    Message("stories.unreadable", folder=folder, reason=reason_of(error))
                )
            return None
        spare = manifest.read(str(folder), story_id, manifest.SPARE)
        recovered = manifest.rebuilt(story_id, spare, files)
        # The story was not damaged, but still being written.
        if story := manifest.read(str(folder), story_id):
            return story
        if not spare and any(map(names.evicted, files)):
            self.note_loss(_only_in_icloud(Message("stories.story_in", folder=folder)))
        elif recovered:
            (self._notice if spare else self.note_loss)(
                Message("stories.recovered", story=story_id, name=manifest.NAME)
            )
        elif any(name.startswith("story") or names.sound_copied_as(name) for name in files):
            self.note_loss(Message("stories.nothing_readable", folder=folder))
        return recovered

    def _sound(self, story_id: str, file: str) -> Clip | None:
        from voice_game.audio.files import salvage_sound

        if not file:
            return None
        folder = self._folder_of(story_id)
        if (whole := self._whole_sound(folder, file)) or not names.take_of(file):
            return whole
        return salvage_sound(folder / file, longest=LONGEST_RECORDING)

    def _whole_sound(self, folder: Path, file: str) -> Clip | None:
        from voice_game.audio.files import read_flac

        path = folder / file
        if names.take_of(file):  # Any other name could lead out of the story's folder.
            with logged("A recording is missing or damaged", GameError):
                return read_flac(path, longest=LONGEST_RECORDING)
        if names.take_of(file) and _is_evicted(path):
            self.note_loss(_only_in_icloud(Message("stories.recording", path=path)))
        else:
            self.note_loss(Message("stories.recording_damaged", path=path))
        return None

    def _notice(self, sentence: Message) -> None:
        if sentence not in self._noticed:
            self._noticed.add(sentence)
            self.notices.append(sentence)

    def _change(self, story_id: str, change: Callable[[Story], Story]) -> None:
        story_id = self.get(story_id).id
        with self._writer.turn():
            manifest.write(self.folder / story_id, change(self.get(story_id)))


def _replaces(new: Sentence, old: Sentence | None) -> bool:
    """Whether keeping `new` does away with a recording, or with words that had none."""
    if old is None:
        return False
    lost_words = (not old.file and old != new) or (old.friend is not None and not new.friend)
    return lost_words or not set(old.files) <= set(new.files)


def _with_a_friend(story: Story) -> Sentence:
    if not (sentence := story.with_a_friend):
        raise GameError(Message("stories.no_friend", story=story.id))
    return sentence


def _with_recorded_title(story: Story) -> Story:
    if not story.title_file:
        raise GameError(Message("stories.no_recorded_title", story=story.id))
    return story


def _is_evicted(path: Path) -> bool:
    return os.path.exists(path.with_name(f".{path.name}.icloud"))


def _only_in_icloud(what: Message) -> Message:
    return Message("stories.only_in_icloud", what=what)


def _flac(clip: Clip | None) -> bytes | None:
    from voice_game.audio.files import encode

    return encode(clip, "flac") if clip and len(clip.samples) else None


def _no_such_story(story_id: str) -> NoSuchStoryError:
    return NoSuchStoryError(Message("stories.no_such_story", story=story_id))


def _sentence_of(story: Story, index: int) -> Sentence:
    if sentence := story.sentence(index):
        return sentence
    # An adult counts the sentences from 1.
    known = ", ".join(str(each.index + 1) for each in story.sentences)
    raise NoSuchSentenceError(
        Message("stories.no_such_sentence", story=story.id, number=index + 1, known=known)
    )


def _one_line(text: str, what: Message, longest: int) -> str:
    if len(text) > longest:
        raise GameError(Message("stories.too_long", what=what, most=longest))
    # A terminal in another encoding hands us lone surrogates, which JSON cannot hold.
    return " ".join(text.encode(errors="replace").decode().split())
