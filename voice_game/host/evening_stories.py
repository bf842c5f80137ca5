"""Tonight's dealings with the shelf: keeping sentences, finding stories, captioning."""

import itertools
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass, replace

from voice_game.audio.samples import HEARING_RATE, Clip, joined_by_a_breath
from voice_game.conversation.addressing import language_of
from voice_game.conversation.steps import Cover, Slot
from voice_game.conversation.tale import Quote
from voice_game.errors import GameError
from voice_game.events import EventReader, Notice, SentenceKept
from voice_game.family.box_pictures import remember_picture
from voice_game.family.progress import ProgressStore
from voice_game.hearing.endpointing.parameters import ENDPOINTING
from voice_game.hearing.recogniser import Caption
from voice_game.host.languages import EveningLanguages
from voice_game.log import logged
from voice_game.messages import Message
from voice_game.stories import quotes
from voice_game.stories.covers import cover_of
from voice_game.stories.readback import Part, quotation
from voice_game.stories.retrying_shelf import RetryingShelf
from voice_game.stories.set_aside import SetAside
from voice_game.stories.shelf import LONGEST_TITLE
from voice_game.stories.story import FriendName, Narration, Sentence, Story
from voice_game.storytelling.tiles import UNKNOWN

LONGEST_CAPTION_WAIT = 30.0
_BROWSED = 400  # This is over a year of evenings, and more than a child will ask through.


@dataclass(frozen=True)
class Contribution:
    """One take, or some of the narrator's words, or both."""

    text: str
    voice: Clip | None = None
    short: bool = False
    answer: str = ""  # The end of `text`, if the child typed or picked it.

    def after(self, earlier: "Contribution | None") -> "Contribution":
        if earlier is None:
            return self
        text = self.text
        if not text.startswith(earlier.text):
            text = earlier.text if text in earlier.text else f"{earlier.text} {text}"
        voice = joined_by_a_breath(earlier.voice, self.voice)
        return Contribution(text, voice, answer=self.answer or earlier.answer)


class EveningStories:
    def __init__(
        self,
        shelf: RetryingShelf,
        progress: ProgressStore | None,
        languages: EveningLanguages,
        emit: EventReader,
    ) -> None:
        """With no `progress` this is a demonstration, and its story is marked as one."""
        self._shelf = shelf
        self._progress = progress
        self._languages, self._language = languages, languages.language("")
        self._emit = emit
        self._captioning: dict[tuple[str, Sentence], Future[Caption]] = {}
        self._cues: dict[int, Clip] = {}
        self._retake: Contribution | None = None
        self._set_aside_for: list[str] = []  # The children, until the adult has been told.
        self._told: set[str] = set()  # These are the stories that were told tonight.
        self._unsafe: set[tuple[str, int]] = set()

    def begin(self, title: str, world: str, follows: str) -> str:
        code, demo = self._language.code, self._progress is None
        return self._shelf.begin(title, code, demo, world=world, follows=follows)

    def keep_title(self, slot: Slot, voice: Clip) -> None:
        self._shelf.keep_title(slot.story, voice, self._teller_name(slot))

    def keep_narration(self, story: str, before: int | None, lines: tuple[Narration, ...]) -> None:
        self._shelf.narrate(story, before, lines)

    def quotation(self, quote: Quote) -> list[Part]:
        quoted = quotes.find(self._shelf, quote)
        return quotation(self._shelf, quoted, narrated=False) if quoted else []

    def keep_friend(self, slot: Slot, name: Clip) -> None:
        if sentence := self.sentence(slot):
            self._shelf.keep(slot.story, replace(sentence, friend=FriendName()), cue=name)

    def name_friend(self, slot: Slot, words: str, *, guessed: bool = False) -> None:
        if (sentence := self.sentence(slot)) and (name := _as_a_name(words)):
            self._shelf.keep(slot.story, replace(sentence, friend=FriendName(name, guessed)))

    def retitle(self, story_id: str, words: str, *, guessed: bool) -> None:
        self._shelf.word_title(story_id, _as_a_name(words), guessed=guessed)

    def recorded_title(self, story_id: str) -> Clip | None:
        story = self.story(story_id)
        return self._shelf.title_voice(story) if story and story.title_plays else None

    def finish(self, story_id: str) -> None:
        self._shelf.finish(story_id)

    def keep(self, slot: Slot, told: Contribution) -> None:
        """A take is added to what its tile has. A retake waits in memory until it is settled."""
        if slot.retake:
            self._retake = told.after(self._retake)
        else:
            self._add(slot, told)
            self._announce(slot)

    @property
    def retake_voice(self) -> Clip | None:
        return self._retake.voice if self._retake else None

    def settle_retake(self, slot: Slot, chosen: bool) -> None:
        retake, self._retake = self._retake, None
        if retake and chosen:
            self._store(slot, retake)
            self._announce(slot)

    @contextmanager
    def on_trial(self, slot: Slot, told: Contribution) -> Iterator[Callable[[], None]]:
        """As `keep`, but on disk from the start, and with a way to take it back meanwhile."""
        if slot.retake:
            with unless_taken_back(lambda: self.keep(slot, told)) as take_back:
                yield take_back
            return
        before, earlier_voice = self._earlier(slot)
        self._add(slot, told)
        with unless_taken_back(lambda: self._announce(slot)) as stay_silent:

            def withdraw() -> None:
                stay_silent()
                if before:
                    self._shelf.keep(slot.story, replace(before, file=""), earlier_voice)
                else:
                    self._shelf.withdraw(slot.story, slot.index)

            yield withdraw

    def flush(self) -> None:
        """Announce what has reached the disk, now or at a later try."""
        self._shelf.flush()
        for story, index in sorted(self._unsafe):
            if self._shelf.is_safe(story, index):
                self._unsafe.remove((story, index))
                self._emit(SentenceKept(story, index))

    def _announce(self, slot: Slot) -> None:
        self._told.add(slot.story)
        self._unsafe.add((slot.story, slot.index))
        self.flush()

    def _earlier(self, slot: Slot) -> tuple[Sentence | None, Clip | None]:
        sentence = self.sentence(slot)
        return sentence, self._shelf.voice(slot.story, sentence) if sentence else None

    def _add(self, slot: Slot, told: Contribution) -> None:
        earlier, voice = self._earlier(slot)
        before = Contribution(earlier.text, voice, answer=earlier.typed_answer) if earlier else None
        self._store(slot, told.after(before))

    def set_aside(self, slot: Slot, said: Contribution, words: str = "") -> None:
        """`words` are the recogniser's guess. A demonstration sets nothing aside."""
        if self._progress and (story := self.story(slot.story)):
            try:
                aside = SetAside(self._progress.home)
                aside.keep(story, self._sentence(slot, said), said.voice, words)
            except GameError as error:
                self._emit(Notice(error.message))
            else:
                self._set_aside_for.append(self._teller_name(slot))

    def tell_of_set_aside(self) -> None:
        """After the game, in writing, and without saying what it was."""
        if names := tuple(dict.fromkeys(self._set_aside_for)):
            self._set_aside_for.clear()
            self._emit(Notice(Message("host.set_aside", names=names)))

    def _store(self, slot: Slot, told: Contribution) -> None:
        sentence = self._sentence(slot, told)
        if (earlier := self.sentence(slot)) and earlier.friend:  # A retake keeps their name.
            sentence = replace(sentence, friend=earlier.friend, cue_file=earlier.cue_file)
        cue = self.cue(slot.index) if slot.tile == UNKNOWN else None
        self._shelf.keep(slot.story, sentence, told.voice, cue)

    def _sentence(self, slot: Slot, told: Contribution) -> Sentence:
        teller, language = slot.teller, self._languages.language(language_of(slot.teller))
        return Sentence(
            slot.index,
            slot.tile,
            language.form(slot.tile, "the"),
            "narrator" if teller.is_narrator else teller.animal,
            self._teller_name(slot),
            told.text,
            play_voice=teller.profile.play_voice_back,
            short=told.short,
            language="" if language is self._language else language.code,
            answer_at=told.text.rindex(told.answer) if told.answer else None,
        )

    def _teller_name(self, slot: Slot) -> str:
        return slot.teller.profile.name or self._language.form(slot.teller.id)

    def keep_cue(self, index: int, clip: Clip | None) -> None:
        self._cues.pop(index, None)
        if clip:
            self._cues[index] = clip
        if self._progress:
            self._progress.keep_cue(index, clip)

    def remember_picture(self, said: str) -> bool:
        return bool(self._progress and remember_picture(self._progress.home, self._language, said))

    def cue(self, index: int) -> Clip | None:
        return self._cues.get(index) or (self._progress.cue(index) if self._progress else None)

    def story(self, story_id: str) -> Story | None:
        with logged("A story has gone", GameError):  # An adult may have deleted it.
            return self._shelf.as_played(self._shelf.get(story_id))
        return None

    def sentence(self, slot: Slot) -> Sentence | None:
        story = self.story(slot.story)
        return story.sentence(slot.index) if story else None

    def covers(self, story_id: str) -> tuple[Cover, ...]:
        stories: list[Story] = []
        if story_id:
            stories = [story for story in (self.story(story_id),) if story]
        else:
            with logged("The shelf cannot be listed", GameError):
                told = (story for story in self._shelf.newest_first() if not story.demo)
                stories = list(itertools.islice(told, _BROWSED))
        played = (self._shelf.as_played(each) if each.title_file else each for each in stories)
        return tuple(cover_of(story, self._language) for story in played)

    def caption(self, story: Story, sentence: Sentence) -> Future[Caption] | None:
        """Start on a caption that is still missing. `collect_captions` stores the result."""
        wanted = sentence.file and sentence.caption_state == "none"
        told_in = sentence.language or story.language
        ears = self._languages.ears(told_in) if told_in in self._languages.spoken else None
        if not (wanted and ears):
            return None
        if (story.id, sentence) not in self._captioning:
            if not (voice := self._shelf.voice(story.id, sentence)):
                return None
            longest = round(ENDPOINTING.longest_sentence_seconds * HEARING_RATE)
            samples = voice.at(HEARING_RATE)[:longest]
            language = self._languages.language(told_in)
            code, hints = language.setting("whisper"), language.hints
            self._captioning[story.id, sentence] = ears.caption(samples, code, hints)
        return self._captioning[story.id, sentence]

    def keep_caption(self, slot: Slot, caption: Caption) -> None:
        """For a sentence that is one take, whose words were made out for the reply."""
        if caption.text and (sentence := self.sentence(slot)):
            self._shelf.set_guess(slot.story, sentence, caption.text, caption.sure)

    def caption_the_rest(self) -> list[Future[Caption]]:
        """Tonight's sentences that no read-back has captioned."""
        for story in filter(None, map(self.story, self._told)):
            for sentence in story.sentences:
                self.caption(story, sentence)
        return list(self._captioning.values())

    def collect_captions(self) -> dict[int, Sentence]:
        """Store the captions that are ready, and return their sentences by index."""
        ready = {}
        for (story, sentence), writing in list(self._captioning.items()):
            if writing.done():
                del self._captioning[story, sentence]
                caption = writing.result()
                self._shelf.set_guess(story, sentence, caption.text, caption.sure)
                ready[sentence.index] = sentence.guessed(sentence, caption.text, caption.sure)
        return ready


def _as_a_name(words: str) -> str:
    name = " ".join(words.split()).strip(" .!?…")[:LONGEST_TITLE]
    return name[:1].upper() + name[1:]


@contextmanager
def unless_taken_back(action: Callable[[], object]) -> Iterator[Callable[[], None]]:
    """Acts at the end, even of an error, unless what it yields has been called."""
    wanted = [action]
    try:
        yield wanted.clear
    finally:
        for each in wanted:
            each()
