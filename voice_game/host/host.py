"""Performs a conversation, step by step, until the evening ends."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, assert_never

from voice_game.audio.loudness import evened
from voice_game.conversation import steps
from voice_game.conversation.driver import Conversation
from voice_game.conversation.evening import Evening
from voice_game.events import EveningEnded, LightChanged, StoryBegan, ViewShown
from voice_game.family.progress import ProgressStore
from voice_game.host.evening_stories import LONGEST_CAPTION_WAIT, Contribution, EveningStories
from voice_game.host.fault_reporter import FaultReporter
from voice_game.host.frame_clock import Halt, MicrophoneLost
from voice_game.host.parts import HostParts
from voice_game.host.questions import QuestionAsker
from voice_game.host.reading import StoryReader
from voice_game.host.recording import SentenceRecorder
from voice_game.host.render_ahead.renderer import AheadRenderer
from voice_game.host.render_ahead.replies import (
    opening_effect,
    prepare_passage,
    prepare_replies,
    prepare_reply_to,
)
from voice_game.host.sleep import SleepSounds
from voice_game.stories.readback import Part
from voice_game.stories.story import Narration

_LAST_SOUND_SECONDS = 0.3  # What is still in the device's buffers.


@dataclass(frozen=True)
class SettingsChanged:
    """The evening must be built again from the family's files, and go on from here."""

    evening: Evening[Any]


# Only an EndReason ends the evening. After the other outcomes it is built again.
HostOutcome = steps.EndReason | steps.SwitchLanguage | SettingsChanged


class Host:
    def __init__(
        self,
        parts: HostParts,
        stories: EveningStories,
        progress: ProgressStore | None,
        faults: FaultReporter,
        reader: StoryReader,
        sleep: SleepSounds,
        ahead: AheadRenderer | None = None,
        settings_changed: Callable[[], bool] = lambda: False,
    ) -> None:
        self._clock, self._prompts = parts.clock, parts.prompts
        self._emit, self._languages = parts.emit, parts.languages
        self._stories = stories
        self._progress = progress
        self._faults = faults
        self._asker = QuestionAsker(parts)
        self._recorder = SentenceRecorder(parts, stories)
        self._reader = reader
        self._sleep = sleep
        self._ahead = ahead
        self._settings_changed = settings_changed
        self._stage = "greet"
        self._asleep_in: str | None = None  # The world of the last good night.
        self._ears_loading: list[Future[None]] = []

    def run(self, conversation: Conversation) -> HostOutcome:
        outcome: HostOutcome = "failed"
        try:
            outcome = self._converse(conversation)
        except Halt as halt:
            outcome = halt.reason
        finally:
            self._stories.flush()
            self._stories.tell_of_set_aside()
            self._faults.write_notices()
            if isinstance(outcome, str):
                self._emit(EveningEnded(outcome))
        return outcome

    def _converse(self, conversation: Conversation) -> HostOutcome:
        passage = conversation.advance()
        prepare_passage(self._prompts, passage)
        self._prompts.warm_up()
        every = dict.fromkeys(map(self._languages.ears, self._languages.spoken))
        self._ears_loading = [ears.warm_up() for ears in every if ears]
        while True:
            if self._ahead:
                self._ahead.look_from(conversation, passage)
            for step in passage.steps:
                self._perform(step)
                if isinstance(step, steps.Checkpoint) and self._takes_new_settings(step.evening):
                    self._reader.hush()
                    self._wind_up()
                    return SettingsChanged(step.evening)
            reply: steps.Reply
            match request := passage.request:
                case steps.End():
                    with suppress(Halt):
                        self._wind_up()
                        self._play_sleep_sounds()
                    return request.reason
                case steps.SwitchLanguage():
                    return request
                case steps.BeginStory():
                    title = self._prompts.word(request.title).text
                    reply = steps.StoryBegun(
                        self._stories.begin(title, request.world, request.follows)
                    )
                case steps.Browse():
                    reply = steps.Covers(self._stories.covers(request.story))
                case steps.Play():
                    reply = self._read(request)
                case steps.Ask() | steps.Record():
                    reply = self._put(conversation, request)
                case _:
                    assert_never(request)
            self._prompts.forget_guesses()
            passage = conversation.advance(reply)
            prepare_passage(self._prompts, passage)

    def _perform(self, step: steps.Statement) -> None:
        match step:
            case steps.Show():
                self._emit(ViewShown(step.view))
            case steps.Light():
                self._emit(LightChanged(step.level))
            case steps.WindDown():
                self._prompts.wind_down(step.sleepy)
                self._reader.wind_down(step.sleepy)
            case steps.Checkpoint():
                if self._progress:
                    self._progress.save(step.evening)
            case steps.Narrate():
                self._narrate(step)
            case steps.Quoting():
                if words := self._stories.quotation(step.quote):
                    tail = [step.tail] if step.tail else []
                    self._prompts.play(step.lead, *words, *tail, by_a_child=True)
            case steps.KeepNarration():
                lines = tuple(self._worded(step, line) for line in step.lines)
                self._stories.keep_narration(step.story, step.before, lines)
            case steps.NameFriend():
                self._stories.name_friend(step.slot, self._prompts.word(step.name).text)
            case steps.PlotChosen():
                self._emit(StoryBegan(step.plot))
            case steps.SettleRetake():
                self._stories.settle_retake(step.slot, step.chosen)
            case steps.FinishStory():
                self._stories.finish(step.story)
            case steps.Learn():
                self._asker.learn(step)
            case steps.Sleep():
                self._sleep.close_microphone()
                self._asleep_in = step.world
            case _:
                self._prompts.play(*self._parts((step,)))

    def _narrate(self, step: steps.Narrate) -> None:
        scene = [self._prompts.word(line) for line in step.scene]
        words = [self._prompts.word(line) for line in (*step.lines, step.answer) if line]
        text = " ".join(each.text for each in (*scene, *words))
        answer = words[-1].text if step.answer else ""
        self._stories.keep(step.slot, Contribution(text, answer=answer))
        self._prompts.play(*words)

    def _worded(self, step: steps.KeepNarration, line: steps.Say | steps.Quoting) -> Narration:
        if isinstance(line, steps.Say):
            return Narration(step.before, self._prompts.word(line).text)
        # A story does not name itself, so that it can be shelved under another id.
        quote = replace(line.quote, story="") if line.quote.story == step.story else line.quote
        tail = self._prompts.word(line.tail).text if line.tail else ""
        return Narration(step.before, self._prompts.word(line.lead).text, quote, tail)

    def _takes_new_settings(self, evening: Evening[Any]) -> bool:
        """A game that is under way keeps the settings that it began with."""
        before, self._stage = self._stage, evening.stage
        under_way = evening.stage == "play" and before != "resume"
        return evening.stage != "greet" and not under_way and self._settings_changed()

    def _read(self, step: steps.Play) -> steps.Answer:
        answer = self._reader.play(step)
        return (
            steps.Answer("again", at=self._clock.now()) if self._faults.await_speaker() else answer
        )

    def _put(self, conversation: Conversation, request: steps.Ask | steps.Record) -> steps.Reply:
        self._reader.hush()
        for loading in self._ears_loading:  # A damaged model is reported before a child speaks.
            self._clock.wait_for(loading)
            loading.result()
        self._stories.collect_captions()
        self._faults.speak_up()
        prepare_replies(self._prompts, conversation, request, self._clock.now())
        while True:
            try:
                if isinstance(request, steps.Ask):
                    effect = opening_effect(conversation, request, self._clock.now())
                    answer = self._asker.ask(request, self._parts(request.prompt), effect)
                    if answer.value is not None or not self._faults.await_speaker():
                        return answer
                else:
                    expect = partial(prepare_reply_to, self._prompts, conversation)
                    told = self._recorder.record(request, self._parts(request.prompt), expect)
                    if told.outcome != "silence" or not self._faults.await_speaker():
                        return told
            except MicrophoneLost:
                self._faults.await_microphone()

    def _parts(self, sounds: Sequence[steps.Sound]) -> list[Part]:
        parts: list[Part] = []
        for sound in sounds:
            if isinstance(sound, steps.Cue):
                clip = self._stories.cue(sound.index)
            elif isinstance(sound, steps.RecordedTitle):
                clip = self._stories.recorded_title(sound.story)
            elif isinstance(sound, steps.NewTake):
                clip = self._stories.retake_voice
            else:
                parts.append(sound)
                continue
            parts += [evened(clip)] if clip else []
        return parts

    def _play_sleep_sounds(self) -> None:
        if self._asleep_in is not None:
            self._stories.flush()
            self._stories.tell_of_set_aside()
            self._faults.write_notices()
            self._sleep.play(self._asleep_in)

    def _wind_up(self) -> None:
        captioning = self._stories.caption_the_rest()
        self._prompts.play(steps.Pause(_LAST_SOUND_SECONDS))
        deadline = self._clock.now() + LONGEST_CAPTION_WAIT
        for caption in captioning:
            self._clock.wait_for(caption, deadline - self._clock.now())
            self._stories.collect_captions()
