"""Plays one sentence of a story, listening for a command but not for a giggle."""

from collections.abc import Iterator

from voice_game.hearing.answer import AnswerListener
from voice_game.hearing.voice import frames_in
from voice_game.host.microphone import Frame
from voice_game.host.questions import Questions
from voice_game.host.speaker import Speaker
from voice_game.host.stage import Stage
from voice_game.host.story_desk import StoryDesk
from voice_game.host.typed import whole_phrase
from voice_game.stories.readback import parts_of
from voice_game.stories.story import Sentence, Story
from voice_game.talk.steps import Answer, Play
from voice_game.talk.vocabulary import Vocabulary

_OVERLAP_FRAMES = frames_in(1.0)
_LONGEST_HOLD_FRAMES = frames_in(1.0)


class Reader:
    def __init__(
        self, stage: Stage, speaker: Speaker, questions: Questions, desk: StoryDesk
    ) -> None:
        self._stage = stage
        self._speaker = speaker
        self._questions = questions
        self._desk = desk
        self._listener: AnswerListener | None = None  # It may outlast a sentence.

    def play(self, step: Play) -> Answer:
        story = self._desk.story(step.story)
        command = None
        if step.position == 0:
            self._listener = None
        if story and step.position < len(story.sentences):
            command = self._read(step, story, story.sentences[step.position])
        return Answer(command, at=self._stage.device.now())

    def _read(self, step: Play, story: Story, sentence: Sentence) -> str | None:
        desk = self._desk
        writing = desk.caption(story, sentence)
        if writing and (step.narrated or not sentence.play_voice or self._stage.device.simulated):
            self._stage.result(writing)
        sentence = desk.collect_captions().get(sentence.index, sentence)
        voice, cue = desk.shelf.voice(story.id, sentence), desk.shelf.cue(story.id, sentence)
        parts = parts_of(sentence, voice, cue, first=step.position == 0, narrated=step.narrated)
        vocabulary = self._speaker.wording.language.vocabulary((), step.commands)
        self._questions.open("reading", "reading", None, (), step.commands)
        self._show(sentence)
        try:
            for frame in self._with_time_to_finish(self._speaker.sounding(parts, traced=False)):
                if captioned := desk.collect_captions().get(sentence.index):
                    self._show(captioned)
                if command := self._pressed(vocabulary) or self._spoken(frame, vocabulary):
                    self._listener = None
                    self._speaker.hush()
                    self._stage.events.emit("command", command=command)
                    return command
        finally:
            self._questions.current = None
            self._stage.events.emit("question", shown={"id": None})
        return None

    def _with_time_to_finish(self, frames: Iterator[Frame]) -> Iterator[Frame]:
        """A command that was begun is not drowned by the next tile."""
        yield from frames
        for _ in range(_LONGEST_HOLD_FRAMES):
            if self._listener is None:
                return
            yield self._stage.tick()

    def _show(self, sentence: Sentence) -> None:
        if sentence.file:
            shown = {"teller": sentence.teller_name, "caption": sentence.caption}
            doubtful = sentence.caption_state == "doubtful"
            self._stage.events.emit("sentence", shown={**shown, "doubtful": doubtful})

    def _pressed(self, vocabulary: Vocabulary) -> str | None:
        # Lines that were typed ahead belong to the questions that follow.
        if not (press := self._questions.pressed(keys=not self._stage.inputs.type_ahead)):
            return None
        return whole_phrase(press.value, vocabulary.commands) or "wait"

    def _spoken(self, frame: Frame, vocabulary: Vocabulary) -> str | None:
        questions, frames = self._questions, [frame]
        if self._listener is None:
            someone = frame.interrupted if frame.echoing else frame.voice > 0.5
            if not (someone and questions.ears and (questions.talk_over or not frame.echoing)):
                return None
            blocking = self._stage.device.simulated
            self._listener = AnswerListener(
                questions.ears, vocabulary, any_voice=True, blocking=blocking
            )
            frames = questions.earlier_frames(_OVERLAP_FRAMES, with_voice=True)
        # Where the canceller cannot cope, what plays must not reach the recogniser.
        trusted = questions.talk_over and self._stage.microphone.guard.can_talk_over
        for each in frames:
            clear = trusted or not each.echoing
            if verdict := self._listener.feed(each.samples * clear, each.voice * clear):
                self._listener = None
                return verdict.answer
        if not self._listener.began and frame.voice < 0.5:
            self._listener = None
        return None
