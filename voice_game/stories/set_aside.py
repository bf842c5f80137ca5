"""What a child said at story time that is no part of the story, such as a fear.

It waits on a shelf of its own, which no read-back or shared export ever reads. Each entry there is
a story of one sentence, whose `follows` is the id of the story that it was said in.
"""

from dataclasses import replace
from pathlib import Path

from voice_game.audio.samples import Clip, joined_by_a_breath
from voice_game.errors import GameError
from voice_game.messages import Message
from voice_game.stories.shelf import NoSuchStoryError, Shelf
from voice_game.stories.story import Sentence, Story

FOLDER = "set-aside"


class SetAside:
    def __init__(self, home: Path) -> None:
        self.shelf = Shelf(home / FOLDER)

    def keep(self, story: Story, sentence: Sentence, voice: Clip | None, words: str) -> None:
        """The entry is safely on disk when this returns.

        `words` are the recogniser's guess at `voice`.
        """
        entry = self.shelf.begin(story.title, story.language, world=story.world, follows=story.id)
        guessed = replace(sentence, caption=words, caption_state="doubtful") if voice else sentence
        self.shelf.keep(entry, guessed, voice)

    def entries(self, story_id: str = "") -> list[Story]:
        """Returns all the entries, or those of one story, newest first."""
        return [each for each in self.shelf.stories() if story_id in ("", each.follows)]

    def get(self, entry_id: str) -> Story:
        try:
            return self.shelf.get(entry_id)
        except NoSuchStoryError:
            raise GameError(Message("stories.not_set_aside", entry=entry_id)) from None

    def voice(self, entry: Story) -> Clip | None:
        return self.shelf.voice(entry.id, entry.sentences[0])

    def put_back(self, entry_id: str, shelf: Shelf) -> Story:
        """It joins whatever a child has told for that tile since. Returns the story."""
        entry = self.get(entry_id)
        sentence, voice = replace(entry.sentences[0], file=""), self.voice(entry)
        if entry.sentences[0].file and not voice:
            raise GameError(self.shelf.losses[0])
        # Nothing else may have been told that night.
        shelf.begin(entry.title, entry.language, story_id=entry.follows, world=entry.world)
        told = _sentence_in(shelf, entry.follows, sentence.index)
        if told and (told.file or told.typed_answer):
            both = joined_by_a_breath(shelf.voice(entry.follows, told), voice) if voice else None
            sentence, voice = _followed_by(told, sentence), both
        shelf.keep(entry.follows, sentence, voice)
        self.shelf.delete(entry.id)
        return shelf.get(entry.follows)


def _sentence_in(shelf: Shelf, story_id: str, index: int) -> Sentence | None:
    try:
        return shelf.get(story_id).sentence(index)
    except NoSuchStoryError:
        return None


def _followed_by(told: Sentence, more: Sentence) -> Sentence:
    if more.typed_answer:
        answer_at = len(told.text) + 1 if told.answer_at is None else told.answer_at
        told = replace(told, text=f"{told.text} {more.typed_answer}", answer_at=answer_at)
    if more.seconds:  # Its recording is made anew, and keeps the words of both.
        told = replace(told, file="", short=False)
    if more.caption:
        caption = f"{told.caption} {more.caption}".strip()
        told = replace(told, caption=caption, caption_state="doubtful")
    return told
