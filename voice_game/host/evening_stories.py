"""Tonight's dealings with the shelf: keeping sentences, finding stories, captioning."""

import itertools
from concurrent.futures import Future
from contextlib import suppress

from voice_game.audio.samples import HEARING_RATE, Clip
from voice_game.conversation.steps import Cover, Slot
from voice_game.errors import GameError
from voice_game.events import Events
from voice_game.family.progress import ProgressStore
from voice_game.games.dodo.tiles import UNKNOWN
from voice_game.hearing.ears import Caption, Ears
from voice_game.hearing.sentence import LONGEST_SECONDS
from voice_game.languages.language import Language
from voice_game.stories.retrying_shelf import RetryingShelf
from voice_game.stories.story import Sentence, Story

_BROWSED = 400  # Over a year of evenings: more than a child will ask through.


class EveningStories:
    def __init__(
        self,
        shelf: RetryingShelf,
        progress: ProgressStore | None,
        language: Language,
        events: Events,
        ears: Ears | None,
    ) -> None:
        """With no `keeper` this is a demonstration, and its story is marked as one."""
        self.shelf = shelf
        self.captioning: dict[tuple[str, Sentence], Future[Caption]] = {}
        self._progress = progress
        self._language = language
        self._events = events
        self._ears = ears
        self._cues: dict[int, Clip] = {}
        self._told: set[str] = set()  # Tonight's stories.
        self._unsafe: set[tuple[str, int]] = set()

    def begin(self, title: str) -> str:
        return self.shelf.begin(title, self._language.code, demo=self._progress is None)

    def keep(self, slot: Slot, text: str, voice: Clip | None, *, short: bool = False) -> None:
        teller = slot.teller
        sentence = Sentence(
            slot.index,
            slot.tile,
            self._language.form(slot.tile, "the"),
            "narrator" if teller.is_narrator else teller.animal,
            teller.profile.name or self._language.form(teller.id),
            text,
            play_voice=teller.profile.play_voice_back,
            short=short,
        )
        cue = self.cue(slot.index) if slot.tile == UNKNOWN else None
        self.shelf.keep(slot.story, sentence, voice, cue)
        self._told.add(slot.story)
        self._unsafe.add((slot.story, slot.index))
        self.announce_kept()

    def announce_kept(self) -> None:
        """Announce what has reached the disk, now or at a later try."""
        for story, index in sorted(self._unsafe):
            if self.shelf.is_safe(story, index):
                self._unsafe.remove((story, index))
                self._events.emit("kept", story=story, index=index)

    def keep_cue(self, index: int, clip: Clip | None) -> None:
        self._cues.pop(index, None)
        if clip:
            self._cues[index] = clip
        if self._progress and clip:
            self._progress.keep_cue(index, clip)
        elif self._progress:  # An abandoned game may have left one at this place.
            self._progress.erase_cue(index)

    def cue(self, index: int) -> Clip | None:
        return self._cues.get(index) or (self._progress.cue(index) if self._progress else None)

    def story(self, story_id: str) -> Story | None:
        with suppress(GameError):  # An adult may have deleted it meanwhile.
            return self.shelf.get(story_id)
        return None

    def sentence(self, slot: Slot) -> Sentence | None:
        story = self.story(slot.story)
        return story.sentence(slot.index) if story else None

    def covers(self, story_id: str) -> tuple[Cover, ...]:
        stories: list[Story] = []
        if story_id:
            stories = [story for story in (self.story(story_id),) if story]
        else:
            with suppress(GameError):
                told = (story for story in self.shelf.shelf.newest_first() if not story.demo)
                stories = list(itertools.islice(told, _BROWSED))
        return tuple(
            Cover(story.id, story.title, tuple(each.tile for each in story.sentences))
            for story in stories
        )

    def caption(self, story: Story, sentence: Sentence) -> Future[Caption] | None:
        """Start on a caption that is still missing. `collect_captions` stores the result."""
        wanted = sentence.file and sentence.caption_state == "none"
        if not (wanted and self._ears and story.language == self._language.code):
            return None
        if (story.id, sentence) not in self.captioning:
            if not (voice := self.shelf.voice(story.id, sentence)):
                return None
            samples = voice.at(HEARING_RATE)[: round(LONGEST_SECONDS * HEARING_RATE)]
            code, hints = self._language.setting("whisper"), self._language.hints
            self.captioning[story.id, sentence] = self._ears.caption(samples, code, hints)
        return self.captioning[story.id, sentence]

    def caption_the_rest(self) -> None:
        """Tonight's sentences that no read-back has captioned."""
        for story in filter(None, map(self.story, self._told)):
            for sentence in story.sentences:
                self.caption(story, sentence)

    def collect_captions(self) -> dict[int, Sentence]:
        """Store the captions that are ready, and return their sentences by index."""
        ready = {}
        for (story, sentence), writing in list(self.captioning.items()):
            if writing.done():
                del self.captioning[story, sentence]
                caption = writing.result()
                self.shelf.set_guess(story, sentence, caption.text, caption.sure)
                ready[sentence.index] = sentence.guessed(sentence, caption.text, caption.sure)
        return ready
