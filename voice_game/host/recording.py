"""Records a story sentence, and keeps it whatever happens next."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from typing import Literal

from voice_game.audio.samples import HEARING_RATE
from voice_game.conversation.addressing import language_of
from voice_game.conversation.meaning import Meaning
from voice_game.conversation.steps import ANY_SOUND, Effect, Record, Told
from voice_game.conversation.vocabulary import Vocabulary
from voice_game.hearing.endpointing.frames import frames_in
from voice_game.hearing.endpointing.parameters import ENDPOINTING
from voice_game.hearing.recogniser import Caption
from voice_game.hearing.sentences.meaning import typed
from voice_game.host.evening_stories import Contribution, EveningStories, unless_taken_back
from voice_game.host.frame_clock import Halt, MicrophoneLost
from voice_game.host.inputs import Press
from voice_game.host.parts import HostParts
from voice_game.host.take import Take
from voice_game.host.typed import whole_phrase
from voice_game.host.understanding import Understanding, is_heard_whole
from voice_game.stories.readback import Part

_LONGEST_SECONDS = {"sound": 5.0, "cue": 10.0, "title": 12.0, "friend": 8.0}
_NAMINGS = ("title", "friend")
_UNDERSTOOD = ("sentence", "more", *_NAMINGS)
_LONGEST_COMMAND_SECONDS = 2.5  # Only the time in which there is a voice counts.
_INVITE_ENDING_SECONDS = 60.0
_LEAST_ENDING_SECONDS = 5.0
_LEAST_BY_KEY_SECONDS = 1.0
_IDLE_SECONDS = 6.0
_BREATH_FRAMES = frames_in(0.6)
_LONGEST_JUDGING_SECONDS = 4.0
_EARLY_FRAMES = frames_in(1.5)


@dataclass(frozen=True)
class _Attempt:
    step: Record
    opening: str  # The narrator's words that are kept before the child's.
    take: Take
    expect: Callable[[Told], object]

    def told(self, answer: str = "") -> Contribution:
        short = self.take.is_one_word and self.step.topic == "sentence" and not answer
        return Contribution(f"{self.opening} {answer}".strip(), self.take.clip(), short, answer)

    def outcome(self, meaning: Meaning) -> Told:
        take = self.take
        if not meaning.is_told:
            return Told("other", meaning=meaning)
        if _INVITE_ENDING_SECONDS <= take.seconds < ENDPOINTING.longest_sentence_seconds:
            return Told("long", meaning=meaning)
        return Told("brief" if take.is_one_word else "kept", meaning=meaning)


class SentenceRecorder:
    def __init__(self, parts: HostParts, stories: EveningStories) -> None:
        self._prompting, self._prompts, self._clock = parts.prompting, parts.prompts, parts.clock
        self._microphone, self._background = parts.microphone, parts.background
        self._question, self._languages = parts.question, parts.languages
        # These follow the child who is telling.
        self._language, self._ears = parts.language, parts.ears
        self._stories = stories
        self._understanding = Understanding(parts)

    def record(
        self, step: Record, prompt: Sequence[Part], expect: Callable[[Told], object]
    ) -> Told:
        """`expect` hears of the likely outcome early, so that the reply to it can be rendered."""
        teller, lead = step.slot.teller, [self._prompts.word(line) for line in step.lead]
        scene = [self._prompts.word(line) for line in step.scene]
        code = language_of(teller)
        self._language, self._ears = self._languages.language(code), self._languages.ears(code)
        self._understanding.begin(self._language, self._ears)
        # No voice cuts this prompt short: a sibling's giggle would become the sentence.
        self._prompts.play(*prompt, *lead)
        self._question.open("story", step.topic, teller, step.pictures, step.commands)
        take = Take(
            patient=teller.profile.patience != "normal",
            press_to_finish=_by_key(step),
            wanted=step.topic == "sound",
        )
        chime = list(self._prompting([Effect("record-start")] if self._ears else []))
        if any(frame.interrupted for frame in chime):
            take.restart(self._microphone.earlier_frames(_EARLY_FRAMES, with_voice=True))
        self._question.record(step.slot.tile)
        opening, told = " ".join(words.text for words in (*scene, *lead)), Told("silence")
        try:
            told = self._listen(_Attempt(step, opening, take, expect))
        finally:
            self._understanding.forget()
            spoke = told.outcome not in ("silence", "skipped")
            picked = told.picked and self._question.spoken(told.picked)
            self._question.close(told.command or picked or (ANY_SOUND if spoke else None))
        crying = told.by == "voice" and self._microphone.hears_crying
        told = replace(told, crying=crying, voiced_seconds=take.voiced_seconds)
        self._clock.forget_sound()
        expect(told)
        if self._ears:
            self._prompts.play(Effect("record-end"))
        return replace(told, at=self._clock.now())

    def _listen(self, attempt: _Attempt) -> Told:
        step, take = attempt.step, attempt.take
        try:
            press = self._capture(attempt) if self._ears else self._await_press()
        except (Halt, MicrophoneLost) as cut:
            # Whatever was said before Ctrl-C, a suspend or a pulled plug is kept.
            if self._keep(attempt) and isinstance(cut, MicrophoneLost):
                return Told("brief")
            raise
        if not press:
            return self._spoken(attempt) if take.clip() else self._nothing(attempt, "silence")
        if press.kind == "option" and press.value in step.pictures:
            return Told("skipped", by="key", picked=press.value)
        if command := whole_phrase(press.value, self._commands(step).commands):
            if take.began:  # A command after some speech does not throw that speech away.
                self._spoken(attempt)
            return Told("command", command, "key")
        line = press.value.strip() if press.kind == "line" else ""
        if line and (step.topic in _UNDERSTOOD or step.keep_name):
            return self._typed(attempt, line)
        told = self._spoken(attempt) if take.clip() else self._nothing(attempt, "skipped")
        # A key says that the child has finished, so they are not asked for more.
        finished = told.outcome in ("brief", "long")
        return replace(told, outcome="kept" if finished else told.outcome, by="key")

    def _capture(self, attempt: _Attempt) -> Press | None:
        step, take, expected = attempt.step, attempt.take, None
        longest = _LONGEST_SECONDS.get(step.topic, ENDPOINTING.longest_sentence_seconds)
        if step.topic == "more" and (earlier := self._stories.sentence(step.slot)):
            longest = max(_LEAST_ENDING_SECONDS, longest - earlier.seconds)
        background = self._background
        background.begin_turn(someone_near=step.topic == "more")
        while not (press := self._question.pressed()):
            finished = take.add(background.during_sentence(self._clock.listen()))
            seconds, waiting = take.seconds, not (take.began or take.wanted)
            if step.topic in _UNDERSTOOD or step.keep_name:
                self._understanding.follow(take)
            if (caption := self._understanding.early_caption) and caption != expected:
                expected = caption
                attempt.expect(attempt.outcome(self._understanding.meaning(step, caption)))
            if finished or seconds >= longest:
                return None
            if self._microphone.hears_crying:
                return None
            if _by_key(step):
                continue
            if not waiting:
                overlong = seconds >= _INVITE_ENDING_SECONDS and step.topic == "sentence"
                if overlong and take.quiet_frames >= _BREATH_FRAMES:
                    return None
            elif step.seconds is None and seconds >= _IDLE_SECONDS:
                # Waiting without limit must not use up the sentence's own time.
                take.restart(self._microphone.earlier_frames(_EARLY_FRAMES, with_voice=True))
            elif step.seconds is not None and seconds >= step.seconds:
                return None
        if _by_key(step) and take.seconds >= _LEAST_BY_KEY_SECONDS:
            take.keep_it_all()
        return press

    def _await_press(self) -> Press:
        while not (press := self._question.pressed()):
            self._clock.tick()
        return press

    def _nothing(self, attempt: _Attempt, outcome: Literal["silence", "skipped"]) -> Told:
        self._keep(attempt)  # This clears a cue that an earlier game left at this place.
        return Told(outcome)

    def _typed(self, attempt: _Attempt, line: str) -> Told:
        step = attempt.step
        if step.keep_name:
            self._keep(attempt)
            return Told("kept", by="key", name_kept=self._stories.remember_picture(line))
        meaning = self._understanding.meaning(step, typed(line))
        if not meaning.is_told:
            if meaning.is_set_aside or attempt.take.began:
                self._stories.set_aside(step.slot, attempt.told(line))
            return Told("other", by="key", meaning=meaning)
        if step.topic in _NAMINGS:
            self._name(step, line, guessed=False)
        else:
            self._stories.keep(step.slot, attempt.told(line))
        return Told("kept", by="key", typed_words=len(line.split()), meaning=meaning)

    def _spoken(self, attempt: _Attempt) -> Told:
        """It is saved before it is judged, so that a stuck recogniser can lose nothing."""
        step, caption, meaning = attempt.step, Caption(), Meaning()
        deadline = self._clock.now() + _LONGEST_JUDGING_SECONDS
        earlier = self._stories.sentence(step.slot)
        is_only_take = not (step.slot.retake or (earlier and earlier.file))
        with self._on_trial(attempt) as take_back:
            if command := self._command_in(attempt):
                take_back()
                return Told("command", command)
            if step.topic in _UNDERSTOOD or step.keep_name:
                caption = self._understanding.caption(attempt.take, deadline - self._clock.now())
            if step.topic in _UNDERSTOOD:
                meaning = self._understanding.meaning(step, caption)
            if meaning.is_set_aside:
                self._stories.set_aside(step.slot, attempt.told(), caption.text)
            if not meaning.is_told:
                take_back()
                return attempt.outcome(meaning)
        if step.topic == "sentence" and is_only_take and is_heard_whole(attempt.take.clip()):
            self._stories.keep_caption(step.slot, caption)
        if step.topic in _NAMINGS and caption.sure and step.slot.teller.profile.play_voice_back:
            self._name(step, caption.text, guessed=True)
        is_named = step.keep_name and caption.sure and self._stories.remember_picture(caption.text)
        return replace(attempt.outcome(meaning), name_kept=is_named)

    def _on_trial(self, attempt: _Attempt) -> AbstractContextManager[Callable[[], None]]:
        if attempt.step.topic in ("cue", *_NAMINGS):
            # A name is a garnish, so unlike a sentence it waits in memory until it is judged.
            return unless_taken_back(lambda: self._keep(attempt))
        return self._stories.on_trial(attempt.step.slot, attempt.told())

    def _command_in(self, attempt: _Attempt) -> str | None:
        step, take, clip = attempt.step, attempt.take, attempt.take.clip()
        may_be_one = (
            step.commands and take.began and take.voiced_seconds <= _LONGEST_COMMAND_SECONDS
        )
        if not (self._ears and clip and may_be_one):
            return None
        judging = self._ears.judge(clip.at(HEARING_RATE), self._commands(step))
        if not self._clock.wait_for(judging, _LONGEST_JUDGING_SECONDS):
            judging.cancel()
            return None
        return judging.result().answer if judging.result().certainty == "sure" else None

    def _commands(self, step: Record) -> Vocabulary:
        return self._language.vocabulary((), step.commands)

    def _name(self, step: Record, words: str, *, guessed: bool) -> None:
        if step.topic == "title":
            self._stories.retitle(step.slot.story, words, guessed=guessed)
        else:
            self._stories.name_friend(step.slot, words, guessed=guessed)

    def _keep(self, attempt: _Attempt) -> bool:
        step, clip = attempt.step, attempt.take.clip()
        if step.topic == "cue":
            self._stories.keep_cue(step.slot.index, clip)
        elif clip and step.topic == "title":
            self._stories.keep_title(step.slot, clip)
        elif clip and step.topic == "friend":
            self._stories.keep_friend(step.slot, clip)
        elif clip:
            self._stories.keep(step.slot, attempt.told())
        return clip is not None


def _by_key(step: Record) -> bool:
    return step.slot.teller.profile.press_to_finish and step.topic in ("sentence", "more")
