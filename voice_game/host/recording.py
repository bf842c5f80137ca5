"""Records a story sentence, and keeps it whatever happens next."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from voice_game.audio.samples import HEARING_RATE, Clip, silence
from voice_game.hearing.sentence import LONGEST_SECONDS, SentenceListener
from voice_game.hearing.voice import FRAME_SECONDS, frames_in
from voice_game.host.inputs import Press
from voice_game.host.microphone import Frame
from voice_game.host.questions import Questions
from voice_game.host.speaker import Speaker
from voice_game.host.stage import Halt, MicrophoneLost, Stage
from voice_game.host.story_desk import StoryDesk
from voice_game.host.typed import whole_phrase
from voice_game.stories.readback import Part
from voice_game.talk.steps import ANY_SOUND, Effect, Record, Told

_ONE_WORD_SECONDS = 0.8  # Of voice.
_LONGEST_COMMAND_SECONDS = 2.5
_INVITE_ENDING_SECONDS = 60.0
_BREATH_FRAMES = frames_in(0.6)
_JOIN_SECONDS = 0.3
_LONGEST_NOISE_SECONDS = 5.0  # For a cue, or a child's own sound.
_LEAST_BY_KEY_SECONDS = 1.0
_EARLY_FRAMES = frames_in(1.5)


@dataclass
class _Take:
    listener: SentenceListener
    frames: list[Clip] = field(default_factory=list)
    quiet_frames: int = 0
    wanted: bool = False  # Keep it though no voice was found: a clap, a hum, a whisper.

    def add(self, frame: Frame) -> bool:
        # Only the cleaned sound is free of the chime.
        rate = frame.raw.rate
        cleaned = Clip(frame.samples, HEARING_RATE)
        self.frames.append(Clip(cleaned.at(rate), rate) if frame.echoing else frame.raw)
        self.quiet_frames = self.quiet_frames + 1 if frame.voice < 0.3 else 0
        return self.listener.feed(frame.samples, frame.voice)

    def clip(self) -> Clip | None:
        if not self.frames or not (self.listener.began or self.wanted):
            return None
        start, end = (round(moment / FRAME_SECONDS) for moment in self.listener.span())
        frames = self.frames if self.wanted else self.frames[start:end]
        rate = frames[0].rate
        samples = np.concatenate([frame.at(rate) for frame in frames])
        return Clip(samples, rate) if samples.any() else None


class Recorder:
    def __init__(
        self, stage: Stage, speaker: Speaker, questions: Questions, desk: StoryDesk
    ) -> None:
        self._stage = stage
        self._speaker = speaker
        self._questions = questions
        self._desk = desk

    def record(self, step: Record, prompt: Sequence[Part]) -> Told:
        questions, teller = self._questions, step.slot.teller
        lead = [self._speaker.wording.word(line) for line in step.lead]
        text = " ".join(words.text for words in lead)
        self._speaker.play(*prompt, *lead)
        questions.open("story", step.topic, teller, (), step.commands)
        chime = [Effect("record-start")] if questions.ears else []
        early = any([frame.interrupted for frame in questions.prompting(chime)])  # noqa: C419
        questions.announce_listening("story", step.topic, teller, tile=step.slot.tile)
        told = Told("silence")
        try:
            told = self._take(step, text, early) if questions.ears else self._type(step, text)
        finally:
            spoke = told.outcome not in ("silence", "skipped")
            questions.close(told.command or (ANY_SOUND if spoke else None))
        if questions.ears:
            self._speaker.play(Effect("record-end"))
        return replace(told, at=self._stage.device.now())

    def _take(self, step: Record, text: str, early: bool) -> Told:
        take, press, command = self._new_take(step), None, None
        if early:
            for frame in self._questions.earlier_frames(_EARLY_FRAMES, with_voice=True):
                take.add(frame)
        try:
            take, press = self._capture(step, take)
            if press is None and take.listener.began:
                command = self._spoken_command(step, take)
        except (Halt, MicrophoneLost) as cut:
            # Whatever was said before Ctrl-C, a suspend or a pulled plug is kept.
            if self._keep(step, text, self._latest) and isinstance(cut, MicrophoneLost):
                return Told("brief")
            raise
        by = "key" if press else "voice"
        if press and press.kind in ("option", "line"):
            command = whole_phrase(press.value, self._commands(step))
            if command and take.listener.began:
                self._keep(step, text, take)
            elif not command and press.kind == "line" and press.value.strip():
                return self._keep_typed(step, text, press.value, take.clip())
        if command:
            return Told("command", command, by)
        if not self._keep(step, text, take):
            return Told("skipped" if press else "silence", by=by)
        if press or step.topic != "sentence":
            return Told("kept", by=by)
        if _INVITE_ENDING_SECONDS <= take.listener.seconds < LONGEST_SECONDS:
            return Told("long")
        return Told("brief" if take.listener.voiced_seconds < _ONE_WORD_SECONDS else "kept")

    def _new_take(self, step: Record) -> _Take:
        profile = step.slot.teller.profile
        listener = SentenceListener(
            patient=profile.patience != "normal",
            press_to_finish=profile.press_to_finish and step.topic != "cue",
        )
        self._latest = _Take(listener, wanted=step.topic == "sound")
        return self._latest

    def _capture(self, step: Record, take: _Take) -> tuple[_Take, Press | None]:
        by_key = step.slot.teller.profile.press_to_finish
        longest = LONGEST_SECONDS
        if step.topic == "more" and (earlier := self._desk.sentence(step.slot)):
            longest = max(_LONGEST_NOISE_SECONDS, longest - earlier.seconds)
        elif step.topic in ("sound", "cue"):
            longest = _LONGEST_NOISE_SECONDS + (step.topic == "cue") * _LONGEST_NOISE_SECONDS
        while True:
            listener = take.listener
            if press := self._questions.pressed():
                take.wanted |= by_key and listener.seconds >= _LEAST_BY_KEY_SECONDS
                return take, press
            finished = take.add(self._stage.listen()) or listener.seconds >= longest
            if not listener.began and not take.wanted and not by_key:
                if step.seconds is not None and listener.seconds >= step.seconds:
                    return take, None
                if step.seconds is None and listener.seconds >= _JOIN_SECONDS * 20:
                    take = self._carry_on_waiting(step)
                    continue
            if not finished and not by_key and step.topic == "sentence":
                long = listener.seconds >= _INVITE_ENDING_SECONDS
                finished = long and take.quiet_frames >= _BREATH_FRAMES
            if finished:
                return take, None

    def _carry_on_waiting(self, step: Record) -> _Take:
        """Time spent waiting without limit must not use up the sentence's own."""
        take = self._new_take(step)
        for frame in self._questions.earlier_frames(_EARLY_FRAMES, with_voice=True):
            take.add(frame)
        return take

    def _commands(self, step: Record) -> dict[str, tuple[str, ...]]:
        return dict(self._speaker.wording.language.vocabulary((), step.commands).commands)

    def _spoken_command(self, step: Record, take: _Take) -> str | None:
        ears, clip = self._questions.ears, take.clip()
        brief = take.listener.voiced_seconds <= _LONGEST_COMMAND_SECONDS
        if not (ears and clip and brief and step.commands):
            return None
        vocabulary = self._speaker.wording.language.vocabulary((), step.commands)
        verdict = self._stage.result(ears.judge(clip.at(HEARING_RATE), vocabulary))
        return verdict.answer if verdict.certainty == "sure" else None

    def _keep(self, step: Record, text: str, take: _Take) -> bool:
        clip, slot = take.clip(), step.slot
        if step.topic == "cue":
            self._desk.keep_cue(slot.index, clip)
        elif clip:
            short = take.listener.voiced_seconds < _ONE_WORD_SECONDS and step.topic == "sentence"
            earlier = self._desk.sentence(slot) if step.topic != "sentence" else None
            start = earlier and self._desk.shelf.voice(slot.story, earlier)
            if start and step.topic == "more":
                parts = (start.at(clip.rate), silence(_JOIN_SECONDS, clip.rate), clip.samples)
                clip = Clip(np.concatenate(parts), clip.rate)
            self._desk.keep(slot, earlier.text if earlier else text, clip, short=short)
        return clip is not None

    def _type(self, step: Record, text: str) -> Told:
        if step.topic != "sentence":
            return Told("silence")
        while not (press := self._questions.pressed()):
            self._stage.tick()
        if command := whole_phrase(press.value, self._commands(step)):
            return Told("command", command, "key")
        if press.kind == "line" and press.value.strip():
            return self._keep_typed(step, text, press.value, None)
        return Told("skipped", by="key")

    def _keep_typed(self, step: Record, lead: str, typed: str, voice: Clip | None) -> Told:
        if step.topic == "sentence":
            self._desk.keep(step.slot, f"{lead} {typed.strip()}".strip(), voice)
        else:
            self._keep(step, lead, self._latest)
        return Told("kept", by="key")
