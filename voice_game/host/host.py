"""Performs a conversation, step by step, until the evening ends."""

from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import suppress

from voice_game.audio.loudness import evened
from voice_game.conversation import steps
from voice_game.conversation.driver import Conversation
from voice_game.family.progress import ProgressStore
from voice_game.hearing.ears import Ears
from voice_game.host.evening_stories import EveningStories
from voice_game.host.fault_reporter import FaultReporter
from voice_game.host.foresight import prepare_passage, prepare_replies
from voice_game.host.frame_clock import FrameClock, Halt, MicrophoneLost
from voice_game.host.prompt_player import PromptPlayer
from voice_game.host.questions import QuestionAsker
from voice_game.host.reading import StoryReader
from voice_game.host.recording import SentenceRecorder
from voice_game.stories.readback import Part

_LAST_SOUND_SECONDS = 0.3  # What is still in the device's buffers.
_LONGEST_CAPTION_WAIT = 30.0


class Host:
    def __init__(
        self,
        clock: FrameClock,
        prompts: PromptPlayer,
        stories: EveningStories,
        progress: ProgressStore | None,
        ears: Ears | None,
        *,
        talk_over: bool = True,
    ) -> None:
        self._clock = clock
        self._prompts = prompts
        self._stories = stories
        self._progress = progress
        self._ears = ears
        self._questions = QuestionAsker(clock, prompts, ears, talk_over)
        self._recorder = SentenceRecorder(clock, prompts, self._questions, stories)
        self._reader = StoryReader(clock, prompts, self._questions, stories)
        sources = (
            prompts.narrator.notices,
            stories.shelf.shelf.notices,
            progress.notices if progress else [],
        )
        self._faults = FaultReporter(clock, prompts, stories.shelf, sources)
        self._ears_loading: Future[None] | None = None

    def run(self, conversation: Conversation) -> str:
        """Return why the evening ended."""
        reason = "failed"
        try:
            reason = self._converse(conversation)
        except Halt as halt:
            reason = halt.reason
        finally:
            self._stories.shelf.flush()
            self._stories.announce_kept()
            self._faults.write_notices()
            self._clock.events.emit("end", reason=reason)
        return reason

    def _converse(self, conversation: Conversation) -> str:
        passage = conversation.advance()
        prepare_passage(self._prompts, passage)
        self._prompts.narrator.warm_up()
        self._ears_loading = self._ears.warm_up() if self._ears else None
        while True:
            for step in passage.steps:
                self._perform(step)
            if isinstance(passage.request, steps.End):
                with suppress(Halt):
                    self._wind_up()
                return passage.request.reason
            reply = self._reply(conversation, passage.request)
            self._prompts.narrator.forget_guesses()
            passage = conversation.advance(reply)
            prepare_passage(self._prompts, passage)

    def _perform(self, step: steps.Step) -> None:
        match step:
            case steps.Show(view):
                self._clock.events.emit("view", shown=view)
            case steps.WindDown(sleepy):
                self._prompts.sleepy = sleepy
            case steps.Checkpoint(evening):
                if self._progress:
                    self._progress.save(evening)
            case steps.Narrate(slot, lines):
                words = [self._prompts.wording.word(line) for line in lines]
                self._stories.keep(slot, " ".join(each.text for each in words), None)
                self._prompts.play(*words)
            case steps.FinishStory(story):
                self._stories.shelf.finish(story)
            case steps.Say() | steps.Effect() | steps.Pause() | steps.Cue():
                self._prompts.play(*self._parts((step,)))

    def _reply(self, conversation: Conversation, request: steps.Request) -> object:
        match request:
            case steps.BeginStory(title):
                return self._stories.begin(self._prompts.wording.word(title).text)
            case steps.Browse(story):
                return self._stories.covers(story)
            case steps.Play():
                return self._reader.play(request)
        assert isinstance(request, steps.Ask | steps.Record)
        if self._ears_loading:  # A damaged model is reported before a child speaks to it.
            self._clock.result(self._ears_loading)
        self._stories.collect_captions()
        self._faults.speak_up()
        prepare_replies(self._prompts, conversation, request, self._clock.device.now())
        while True:
            try:
                if isinstance(request, steps.Ask):
                    return self._questions.ask(request, self._parts(request.prompt))
                return self._recorder.record(request, self._parts(request.prompt))
            except MicrophoneLost:
                self._faults.await_microphone()

    def _parts(self, sounds: Sequence[steps.Sound]) -> list[Part]:
        parts: list[Part] = []
        for sound in sounds:
            if not isinstance(sound, steps.Cue):
                parts.append(sound)
            elif cue := self._stories.cue(sound.index):
                parts.append(evened(cue))
        return parts

    def _wind_up(self) -> None:
        self._stories.caption_the_rest()
        self._prompts.play(steps.Pause(_LAST_SOUND_SECONDS))
        deadline = self._clock.device.now() + _LONGEST_CAPTION_WAIT
        while self._stories.captioning and self._clock.device.now() < deadline:
            self._clock.result(next(iter(self._stories.captioning.values())))
            self._stories.collect_captions()
