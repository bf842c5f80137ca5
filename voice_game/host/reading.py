"""Plays one piece of a story, listening for a command but not for a giggle."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from voice_game.conversation.steps import TITLE, Answer, Play
from voice_game.conversation.vocabulary import Vocabulary
from voice_game.events import CommandHeard, SentencePlayed
from voice_game.hearing.either_language import EitherLanguage
from voice_game.hearing.endpointing.frames import frames_in
from voice_game.hearing.listener import AnswerListener
from voice_game.host.audio_play import AudioPlay
from voice_game.host.evening_stories import LONGEST_CAPTION_WAIT, EveningStories
from voice_game.host.microphone import Frame
from voice_game.host.parts import HostParts
from voice_game.host.typed import whole_phrase
from voice_game.stories.retrying_shelf import RetryingShelf
from voice_game.stories.story import Sentence, Story

_OVERLAP_FRAMES = frames_in(1.0)
_LONGEST_HOLD_FRAMES = frames_in(1.0)
_RINGING_SECONDS = 0.15


class StoryReader:
    def __init__(
        self, parts: HostParts, stories: EveningStories, shelf: RetryingShelf, play: AudioPlay
    ) -> None:
        self._clock, self._microphone = parts.clock, parts.microphone
        self._question, self._emit = parts.question, parts.emit
        self._languages = parts.languages
        self._ears, self._talk_over = parts.ears, parts.talk_over
        self._stories, self._shelf, self._play = stories, shelf, play
        self._listener: EitherLanguage | None = None  # It may outlast a sentence.
        self._ended = False

    def wind_down(self, sleepy: bool) -> None:
        self._play.wind_down(sleepy)

    def hush(self) -> None:
        """Silences a story that was left before its ending."""
        self._play.hush()

    def play(self, step: Play) -> Answer:
        story, command = self._stories.story(step.story), None
        if step.position == TITLE:
            self._listener, self._ended = None, False
        ending = story and step.position >= len(story.sentences)
        # An adult may delete sentences, or the whole story, while it plays.
        if story and not (ending and self._ended):
            command = self._read(step, story)
            self._ended = bool(ending and not command)
        else:
            self._play.hush()
        return Answer(command, at=self._clock.now())

    def _captioned(self, step: Play, story: Story) -> Sentence | None:
        sentence = story.sentences[step.position] if step.position in _told(story) else None
        writing = sentence and self._stories.caption(story, sentence)
        # The next caption is begun now, so that it is ready to be shown with its voice.
        if step.position + 1 in _told(story):
            self._stories.caption(story, story.sentences[step.position + 1])
        if not sentence:
            return None
        if writing:
            needed = step.narrated or not sentence.play_voice
            self._clock.wait_for(writing, LONGEST_CAPTION_WAIT if needed else 0)
        return self._stories.collect_captions().get(sentence.index, sentence)

    def _read(self, step: Play, story: Story) -> str | None:
        sentence = self._captioned(step, story)
        story = self._stories.story(story.id) or story
        spoken = map(self._languages.language, self._languages.spoken)
        vocabularies = {each.code: each.vocabulary((), step.commands) for each in spoken}
        self._question.open("reading", "reading", None, (), step.commands)
        if sentence and (step.narrated or not sentence.play_voice):
            self._show(sentence)  # A voice that is played brings its own caption.
        frames = self._play.sounding(self._shelf, story, step.position, narrated=step.narrated)
        try:
            for frame in self._with_time_to_finish(frames):
                if sentence:
                    self._show(self._stories.collect_captions().get(sentence.index))
                if command := self._pressed(vocabularies) or self._spoken(frame, vocabularies):
                    self._listener = None
                    self._play.hush()
                    self._emit(CommandHeard(command))
                    return command
        finally:
            self._question.withdraw()
        return None

    def _with_time_to_finish(self, frames: Iterator[Frame]) -> Iterator[Frame]:
        """A command that was begun is not drowned by the next tile."""
        yield from frames
        for _ in range(_LONGEST_HOLD_FRAMES):
            if self._listener is None:
                return
            yield self._clock.tick()

    def _show(self, sentence: Sentence | None) -> None:
        if sentence and sentence.file:
            self._emit(SentencePlayed(sentence.teller_name, sentence.caption, sentence.is_guess))

    def _pressed(self, vocabularies: Mapping[str, Vocabulary]) -> str | None:
        if not (press := self._question.pressed(typed_ahead=False)):
            return None
        typed = (whole_phrase(press.value, each.commands) for each in vocabularies.values())
        return next(filter(None, typed), "wait")

    def _spoken(self, frame: Frame, vocabularies: Mapping[str, Vocabulary]) -> str | None:
        # Soft music is no reason not to listen, even where talking over a voice is not possible.
        echo_seconds = (self._microphone.guard.delay or 0) + _RINGING_SECONDS
        if self._play.seconds_of_music_alone > echo_seconds:
            frame = replace(frame, echoing=False)
        frames = [frame]
        if self._listener is None:
            someone = frame.interrupted if frame.echoing else frame.voice > 0.5
            if not (someone and self._ears and (self._talk_over or not frame.echoing)):
                return None
            listeners = [
                AnswerListener(ears, each, any_voice=True, await_worker=self._clock.await_worker)
                for code, each in vocabularies.items()
                if (ears := self._languages.ears(code))
            ]
            self._listener = EitherLanguage(listeners)
            *earlier, _ = self._microphone.earlier_frames(_OVERLAP_FRAMES, with_voice=True)
            alone = frames_in(max(0, self._play.seconds_of_music_alone - echo_seconds))
            frames = [
                replace(each, echoing=False) if len(earlier) - place <= alone else each
                for place, each in enumerate(earlier)
            ] + frames
        # Where the canceller cannot cope, what plays must not reach the recogniser.
        trusted = self._talk_over and self._microphone.can_talk_over
        for each in frames:
            clear = trusted or not each.echoing
            if verdict := self._listener.feed(each.samples * clear, each.voice * clear):
                self._listener = None
                return verdict.answer
        if not self._listener.began and frame.voice < 0.5:
            self._listener = None
        return None


def _told(story: Story) -> range:
    return range(len(story.sentences))
