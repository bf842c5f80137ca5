"""Plays one sentence of a story, listening for a command but not for a giggle."""

from collections.abc import Iterator

from voice_game.conversation.steps import Answer, Play
from voice_game.conversation.vocabulary import Vocabulary
from voice_game.hearing.answer import AnswerListener
from voice_game.hearing.voice import frames_in
from voice_game.host.evening_stories import EveningStories
from voice_game.host.frame_clock import FrameClock
from voice_game.host.microphone import Frame
from voice_game.host.prompt_player import PromptPlayer
from voice_game.host.questions import QuestionAsker
from voice_game.host.typed import whole_phrase
from voice_game.stories.readback import parts_of
from voice_game.stories.story import Sentence, Story

_OVERLAP_FRAMES = frames_in(1.0)
_LONGEST_HOLD_FRAMES = frames_in(1.0)


class StoryReader:
    def __init__(
        self,
        clock: FrameClock,
        prompts: PromptPlayer,
        questions: QuestionAsker,
        stories: EveningStories,
    ) -> None:
        self._clock = clock
        self._prompts = prompts
        self._questions = questions
        self._stories = stories
        self._listener: AnswerListener | None = None  # It may outlast a sentence.

    def play(self, step: Play) -> Answer:
        story = self._stories.story(step.story)
        command = None
        if step.position == 0:
            self._listener = None
        if story and step.position < len(story.sentences):
            command = self._read(step, story, story.sentences[step.position])
        return Answer(command, at=self._clock.device.now())

    def _read(self, step: Play, story: Story, sentence: Sentence) -> str | None:
        stories = self._stories
        writing = stories.caption(story, sentence)
        if writing and (step.narrated or not sentence.play_voice or self._clock.device.simulated):
            self._clock.result(writing)
        sentence = stories.collect_captions().get(sentence.index, sentence)
        voice, cue = stories.shelf.voice(story.id, sentence), stories.shelf.cue(story.id, sentence)
        parts = parts_of(sentence, voice, cue, first=step.position == 0, narrated=step.narrated)
        vocabulary = self._prompts.wording.language.vocabulary((), step.commands)
        self._questions.open("reading", "reading", None, (), step.commands)
        self._show(sentence)
        try:
            for frame in self._with_time_to_finish(self._prompts.sounding(parts, traced=False)):
                if captioned := stories.collect_captions().get(sentence.index):
                    self._show(captioned)
                if command := self._pressed(vocabulary) or self._spoken(frame, vocabulary):
                    self._listener = None
                    self._prompts.hush()
                    self._clock.events.emit("command", command=command)
                    return command
        finally:
            self._questions.current = None
            self._clock.events.emit("question", shown={"id": None})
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
            shown = {"teller": sentence.teller_name, "caption": sentence.caption}
            doubtful = sentence.caption_state == "doubtful"
            self._clock.events.emit("sentence", shown={**shown, "doubtful": doubtful})

    def _pressed(self, vocabulary: Vocabulary) -> str | None:
        # Lines that were typed ahead belong to the questions that follow.
        if not (press := self._questions.pressed(keys=not self._clock.inputs.type_ahead)):
            return None
        return whole_phrase(press.value, vocabulary.commands) or "wait"

    def _spoken(self, frame: Frame, vocabulary: Vocabulary) -> str | None:
        questions, frames = self._questions, [frame]
        if self._listener is None:
            someone = frame.interrupted if frame.echoing else frame.voice > 0.5
            if not (someone and questions.ears and (questions.talk_over or not frame.echoing)):
                return None
            blocking = self._clock.device.simulated
            self._listener = AnswerListener(
                questions.ears, vocabulary, any_voice=True, blocking=blocking
            )
            frames = questions.earlier_frames(_OVERLAP_FRAMES, with_voice=True)
        # Where the canceller cannot cope, what plays must not reach the recogniser.
        trusted = questions.talk_over and self._clock.microphone.guard.can_talk_over
        for each in frames:
            clear = trusted or not each.echoing
            if verdict := self._listener.feed(each.samples * clear, each.voice * clear):
                self._listener = None
                return verdict.answer
        if not self._listener.began and frame.voice < 0.5:
            self._listener = None
        return None
