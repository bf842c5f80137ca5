"""Records a story sentence, and keeps it whatever happens next."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from voice_game.audio.samples import HEARING_RATE, Clip, silence
from voice_game.conversation.steps import ANY_SOUND, Effect, Record, Told
from voice_game.conversation.vocabulary import Vocabulary
from voice_game.hearing.sentence import LONGEST_SECONDS
from voice_game.hearing.voice import frames_in
from voice_game.host.evening_stories import EveningStories
from voice_game.host.frame_clock import FrameClock, Halt, MicrophoneLost
from voice_game.host.inputs import Press
from voice_game.host.prompt_player import PromptPlayer
from voice_game.host.questions import QuestionAsker
from voice_game.host.take import Take
from voice_game.host.typed import whole_phrase
from voice_game.stories.readback import Part

_LONGEST = {"sound": 5.0, "cue": 10.0}  # Seconds, where it is not a sentence.
_LONGEST_COMMAND_SECONDS = 2.5  # Of voice.
_INVITE_ENDING_SECONDS = 60.0
_LEAST_ENDING_SECONDS = 5.0
_LEAST_BY_KEY_SECONDS = 1.0
_IDLE_SECONDS = 6.0
_JOIN_SECONDS = 0.3
_BREATH_FRAMES = frames_in(0.6)
_EARLY_FRAMES = frames_in(1.5)


class SentenceRecorder:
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

    def record(self, step: Record, prompt: Sequence[Part]) -> Told:
        questions, teller = self._questions, step.slot.teller
        lead = [self._prompts.wording.word(line) for line in step.lead]
        opening = " ".join(words.text for words in lead)
        # No voice cuts this prompt short: a sibling's giggle would become the sentence.
        self._prompts.play(*prompt, *lead)
        questions.open("story", step.topic, teller, (), step.commands)
        take = Take(
            patient=teller.profile.patience != "normal",
            press_to_finish=_by_key(step),
            wanted=step.topic == "sound",
        )
        chime = list(questions.prompting([Effect("record-start")] if questions.ears else []))
        if any(frame.interrupted for frame in chime):
            take.restart(questions.earlier_frames(_EARLY_FRAMES, with_voice=True))
        questions.announce_listening("story", step.topic, teller, tile=step.slot.tile)
        told = Told("silence")
        try:
            told = self._listen(step, opening, take)
        finally:
            spoke = told.outcome not in ("silence", "skipped")
            questions.close(told.command or (ANY_SOUND if spoke else None))
        if questions.ears:
            self._prompts.play(Effect("record-end"))
        return replace(told, at=self._clock.device.now())

    def _listen(self, step: Record, opening: str, take: Take) -> Told:
        try:
            press = self._capture(step, take) if self._questions.ears else self._await_press()
            command = None if press else self._spoken_command(step, take)
        except (Halt, MicrophoneLost) as cut:
            # Whatever was said before Ctrl-C, a suspend or a pulled plug is kept.
            if self._keep(step, opening, take) and isinstance(cut, MicrophoneLost):
                return Told("brief")
            raise
        if press:
            return self._pressed(step, opening, take, press)
        if command:
            return Told("command", command)
        if not self._keep(step, opening, take):
            return Told("silence")
        if _INVITE_ENDING_SECONDS <= take.listener.seconds < LONGEST_SECONDS:
            return Told("long")
        return Told("brief" if take.is_one_word else "kept")

    def _capture(self, step: Record, take: Take) -> Press | None:
        longest = _LONGEST.get(step.topic, LONGEST_SECONDS)
        if step.topic == "more" and (earlier := self._stories.sentence(step.slot)):
            longest = max(_LEAST_ENDING_SECONDS, longest - earlier.seconds)
        background = self._questions.background
        background.begin_turn(someone_near=step.topic == "more")
        while not (press := self._questions.pressed()):
            finished = take.add(background.during_sentence(self._clock.listen()))
            seconds, waiting = take.listener.seconds, not (take.listener.began or take.wanted)
            if finished or seconds >= longest:
                return None
            if _by_key(step):
                continue
            if not waiting:
                overlong = seconds >= _INVITE_ENDING_SECONDS and step.topic == "sentence"
                if overlong and take.quiet_frames >= _BREATH_FRAMES:
                    return None
            elif step.seconds is None and seconds >= _IDLE_SECONDS:
                # Waiting without limit must not use up the sentence's own time.
                take.restart(self._questions.earlier_frames(_EARLY_FRAMES, with_voice=True))
            elif step.seconds is not None and seconds >= step.seconds:
                return None
        take.wanted |= _by_key(step) and take.listener.seconds >= _LEAST_BY_KEY_SECONDS
        return press

    def _await_press(self) -> Press:
        while not (press := self._questions.pressed()):
            self._clock.tick()
        return press

    def _pressed(self, step: Record, opening: str, take: Take, press: Press) -> Told:
        command = whole_phrase(press.value, self._commands(step).commands)
        typed = press.value.strip() if press.kind == "line" and not command else ""
        if typed and step.topic == "sentence":
            self._stories.keep(step.slot, f"{opening} {typed}".strip(), take.clip())
            return Told("kept", by="key")
        # A command after some speech does not throw that speech away.
        kept = (take.listener.began or not command) and self._keep(step, opening, take)
        if command:
            return Told("command", command, "key")
        return Told("kept" if kept else "skipped", by="key")

    def _commands(self, step: Record) -> Vocabulary:
        return self._prompts.wording.language.vocabulary((), step.commands)

    def _spoken_command(self, step: Record, take: Take) -> str | None:
        ears, clip = self._questions.ears, take.clip()
        brief = take.listener.voiced_seconds <= _LONGEST_COMMAND_SECONDS
        if not (ears and clip and brief and step.commands):
            return None
        verdict = self._clock.result(ears.judge(clip.at(HEARING_RATE), self._commands(step)))
        return verdict.answer if verdict.certainty == "sure" else None

    def _keep(self, step: Record, opening: str, take: Take) -> bool:
        clip, slot = take.clip(), step.slot
        if step.topic == "cue":
            self._stories.keep_cue(slot.index, clip)
        elif clip and step.topic == "sentence":
            self._stories.keep(slot, opening, clip, short=take.is_one_word)
        elif clip:
            earlier = self._stories.sentence(slot)
            start = (
                earlier and step.topic == "more" and self._stories.shelf.voice(slot.story, earlier)
            )
            if start:
                parts = (start.at(clip.rate), silence(_JOIN_SECONDS, clip.rate), clip.samples)
                clip = Clip(np.concatenate(parts), clip.rate)
            self._stories.keep(slot, earlier.text if earlier else "", clip)
        return clip is not None


def _by_key(step: Record) -> bool:
    return step.slot.teller.profile.press_to_finish and step.topic in ("sentence", "more")
