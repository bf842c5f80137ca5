"""Plays one sentence of a story, listening for a command but not for a giggle."""

from collections.abc import Iterator

from voice_game.conversation.steps import Answer, Play
from voice_game.conversation.vocabulary import Vocabulary
from voice_game.events import CommandHeard, SentencePlayed
from voice_game.hearing.answer import AnswerListener
from voice_game.hearing.voice import frames_in
from voice_game.host.evening_stories import LONGEST_CAPTION_WAIT, EveningStories
from voice_game.host.microphone import Frame
from voice_game.host.parts import HostParts
from voice_game.host.typed import whole_phrase
from voice_game.stories.readback import parts_of
from voice_game.stories.story import Sentence, Story

_OVERLAP_FRAMES = frames_in(1.0)
_LONGEST_HOLD_FRAMES = frames_in(1.0)


class StoryReader:
    def __init__(self, parts: HostParts, stories: EveningStories) -> None:
        self._clock, self._prompts, self._microphone = parts.clock, parts.prompts, parts.microphone
        self._question, self._language, self._emit = parts.question, parts.language, parts.emit
        self._ears, self._talk_over = parts.ears, parts.talk_over
        self._stories = stories
        self._listener: AnswerListener | None = None  # It may outlast a sentence.

    def play(self, step: Play) -> Answer:
        story = self._stories.story(step.story)
        command = None
        if step.position == 0:
            self._listener = None
        if story and step.position < len(story.sentences):
            command = self._read(step, story, story.sentences[step.position])
        return Answer(command, at=self._clock.now())

    def _read(self, step: Play, story: Story, sentence: Sentence) -> str | None:
        stories = self._stories
        if writing := stories.caption(story, sentence):
            needed = step.narrated or not sentence.play_voice
            self._clock.wait_for(writing, LONGEST_CAPTION_WAIT if needed else 0)
        sentence = stories.collect_captions().get(sentence.index, sentence)
        voice, cue = stories.recordings(story, sentence)
        parts = parts_of(sentence, voice, cue, first=step.position == 0, narrated=step.narrated)
        vocabulary = self._language.vocabulary((), step.commands)
        self._question.open("reading", "reading", None, (), step.commands)
        self._show(sentence)
        try:
            for frame in self._with_time_to_finish(self._prompts.sounding(parts, by_a_child=True)):
                if captioned := stories.collect_captions().get(sentence.index):
                    self._show(captioned)
                if command := self._pressed(vocabulary) or self._spoken(frame, vocabulary):
                    self._listener = None
                    self._prompts.hush()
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

    def _show(self, sentence: Sentence) -> None:
        if sentence.file:
            doubtful = sentence.caption_state == "doubtful"
            self._emit(SentencePlayed(sentence.teller_name, sentence.caption, doubtful))

    def _pressed(self, vocabulary: Vocabulary) -> str | None:
        if not (press := self._question.pressed(typed_ahead=False)):
            return None
        return whole_phrase(press.value, vocabulary.commands) or "wait"

    def _spoken(self, frame: Frame, vocabulary: Vocabulary) -> str | None:
        frames = [frame]
        if self._listener is None:
            someone = frame.interrupted if frame.echoing else frame.voice > 0.5
            if not (someone and self._ears and (self._talk_over or not frame.echoing)):
                return None
            self._listener = AnswerListener(
                self._ears, vocabulary, any_voice=True, await_worker=self._clock.await_worker
            )
            frames = self._microphone.earlier_frames(_OVERLAP_FRAMES, with_voice=True)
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
