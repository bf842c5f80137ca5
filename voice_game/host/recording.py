"""Records a story sentence, and keeps it whatever happens next."""

from collections.abc import Sequence
from concurrent.futures import Future
from dataclasses import replace

from voice_game.audio.samples import HEARING_RATE
from voice_game.conversation.steps import ANY_SOUND, Effect, Record, Told
from voice_game.conversation.vocabulary import Vocabulary
from voice_game.hearing.endpointing.frames import frames_in
from voice_game.hearing.endpointing.parameters import ENDPOINTING
from voice_game.hearing.recogniser import Caption
from voice_game.hearing.sentences.naming import surely_named
from voice_game.host.evening_stories import Contribution, EveningStories, unless_taken_back
from voice_game.host.frame_clock import Halt, MicrophoneLost
from voice_game.host.inputs import Press
from voice_game.host.parts import HostParts
from voice_game.host.take import Take
from voice_game.host.typed import whole_phrase
from voice_game.stories.readback import Part

_LONGEST = {
    "sound": 5.0,
    "cue": 10.0,
    "title": 12.0,
    "friend": 8.0,
}  # Seconds, where it is not a sentence.
_NAMINGS = ("title", "friend")
_LONGEST_COMMAND_SECONDS = 2.5  # Of voice.
_INVITE_ENDING_SECONDS = 60.0
_LEAST_ENDING_SECONDS = 5.0
_LEAST_BY_KEY_SECONDS = 1.0
_IDLE_SECONDS = 6.0
_BREATH_FRAMES = frames_in(0.6)
_LONGEST_JUDGING_SECONDS = 4.0
_MAKE_OUT_AFTER_FRAMES = frames_in(0.9)
_LONGEST_MADE_OUT_SECONDS = 20.0
_EARLY_FRAMES = frames_in(1.5)


class SentenceRecorder:
    def __init__(self, parts: HostParts, stories: EveningStories) -> None:
        self._prompting, self._prompts, self._clock = parts.prompting, parts.prompts, parts.clock
        self._microphone, self._background = parts.microphone, parts.background
        self._question, self._language, self._ears = parts.question, parts.language, parts.ears
        self._stories = stories
        self._words: Future[Caption] | None = None  # Of the take so far.

    def record(self, step: Record, prompt: Sequence[Part]) -> Told:
        teller, lead = step.slot.teller, [self._prompts.word(line) for line in step.lead]
        scene = [self._prompts.word(line) for line in step.scene]
        opening = " ".join(words.text for words in (*scene, *lead))
        # No voice cuts this prompt short: a sibling's giggle would become the sentence.
        self._prompts.play(*prompt, *lead)
        self._question.open("story", step.topic, teller, (), step.commands)
        take = Take(
            patient=teller.profile.patience != "normal",
            press_to_finish=_by_key(step),
            wanted=step.topic == "sound",
        )
        chime = list(self._prompting([Effect("record-start")] if self._ears else []))
        if any(frame.interrupted for frame in chime):
            take.restart(self._microphone.earlier_frames(_EARLY_FRAMES, with_voice=True))
        self._question.record(step.slot.tile)
        told, self._words = Told("silence"), None
        try:
            told = self._listen(step, opening, take)
        finally:
            spoke = told.outcome not in ("silence", "skipped")
            self._question.close(told.command or (ANY_SOUND if spoke else None))
        crying = told.by == "voice" and self._microphone.hears_crying
        self._clock.forget_sound()
        if self._ears:
            self._prompts.play(Effect("record-end"))
        told = replace(told, crying=crying, voiced_seconds=take.voiced_seconds)
        if step.keep_name and self._words and told.outcome in ("kept", "brief"):
            in_time = self._clock.wait_for(self._words, _LONGEST_JUDGING_SECONDS)
            if in_time and (caption := self._words.result()).sure:
                told = replace(told, name_kept=self._stories.remember_picture(caption.text))
        return replace(told, named=self._make_out(step, told), at=self._clock.now())

    def _follow_words(self, step: Record, take: Take) -> None:
        """The pause that ends a sentence is time enough to make out its words."""
        if take.quiet_frames == 0 and self._words:
            self._words.cancel()
            self._words = None
        of_use = step.nouns or step.keep_name or step.topic in _NAMINGS
        wanted = of_use and take.seconds < _LONGEST_MADE_OUT_SECONDS
        due = wanted and take.began and take.quiet_frames == _MAKE_OUT_AFTER_FRAMES
        if due and self._ears and (clip := take.clip()):
            code, hints = self._language.setting("whisper"), self._language.hints
            self._words = self._ears.caption(clip.at(HEARING_RATE), code, hints)

    def _make_out(self, step: Record, told: Told) -> str:
        """Nobody waits for this: words that are not ready go unremarked."""
        words = self._words
        if not words or told.outcome in ("silence", "skipped", "command"):
            return ""
        if not self._clock.wait_for(words, 0):
            words.cancel()
            return ""
        is_played = step.slot.teller.profile.play_voice_back
        if step.topic in _NAMINGS and words.result().sure and is_played and told.by == "voice":
            self._name(step, words.result().text, guessed=True)
        return surely_named(words.result(), self._language.vocabulary(step.nouns, ())) or ""

    def _name(self, step: Record, words: str, *, guessed: bool) -> None:
        if step.topic == "title":
            self._stories.retitle(step.slot.story, words, guessed=guessed)
        else:
            self._stories.name_friend(step.slot, words, guessed=guessed)

    def _listen(self, step: Record, opening: str, take: Take) -> Told:
        try:
            press = self._capture(step, take) if self._ears else self._await_press()
        except (Halt, MicrophoneLost) as cut:
            # Whatever was said before Ctrl-C, a suspend or a pulled plug is kept.
            if self._keep(step, opening, take) and isinstance(cut, MicrophoneLost):
                return Told("brief")
            raise
        if press:
            return self._pressed(step, opening, take, press)
        if command := self._keep_unless_a_command(step, opening, take):
            return Told("command", command)
        if take.clip() is None:
            return Told("silence")
        if _INVITE_ENDING_SECONDS <= take.seconds < ENDPOINTING.longest_sentence_seconds:
            return Told("long")
        return Told("brief" if take.is_one_word else "kept")

    def _capture(self, step: Record, take: Take) -> Press | None:
        longest = _LONGEST.get(step.topic, ENDPOINTING.longest_sentence_seconds)
        if step.topic == "more" and (earlier := self._stories.sentence(step.slot)):
            longest = max(_LEAST_ENDING_SECONDS, longest - earlier.seconds)
        background = self._background
        background.begin_turn(someone_near=step.topic == "more")
        while not (press := self._question.pressed()):
            finished = take.add(background.during_sentence(self._clock.listen()))
            seconds, waiting = take.seconds, not (take.began or take.wanted)
            self._follow_words(step, take)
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

    def _pressed(self, step: Record, opening: str, take: Take, press: Press) -> Told:
        command = whole_phrase(press.value, self._commands(step).commands)
        typed = press.value.strip() if press.kind == "line" and not command else ""
        if typed and step.topic in _NAMINGS:
            self._name(step, typed, guessed=False)
            return Told("kept", by="key")
        if typed and step.keep_name:
            self._keep(step, opening, take)
            self._words = None
            return Told("kept", by="key", name_kept=self._stories.remember_picture(typed))
        if typed and step.topic == "sentence":
            text = f"{opening} {typed}".strip()
            self._stories.keep(step.slot, Contribution(text, take.clip(), answer=typed))
            return Told("kept", by="key", typed_words=len(typed.split()))
        # A command after some speech does not throw that speech away.
        kept = (take.began or not command) and self._keep(step, opening, take)
        if command:
            return Told("command", command, "key")
        return Told("kept" if kept else "skipped", by="key")

    def _commands(self, step: Record) -> Vocabulary:
        return self._language.vocabulary((), step.commands)

    def _keep_unless_a_command(self, step: Record, opening: str, take: Take) -> str | None:
        """It is saved before it is judged, so that a stuck recogniser can lose nothing."""
        ears, clip, slot = self._ears, take.clip(), step.slot
        if not (
            ears and clip and step.commands and take.voiced_seconds <= _LONGEST_COMMAND_SECONDS
        ):
            self._keep(step, opening, take)
            return None
        judging = ears.judge(clip.at(HEARING_RATE), self._commands(step))
        trial = (
            # A name is a garnish, so unlike a sentence it waits in memory until it is judged.
            unless_taken_back(lambda: self._keep(step, opening, take))
            if step.topic in _NAMINGS
            else self._stories.on_trial(slot, self._told(step, opening, take))
        )
        with trial as take_back:
            in_time = self._clock.wait_for(judging, _LONGEST_JUDGING_SECONDS)
            if in_time and (verdict := judging.result()).certainty == "sure":
                take_back()
                return verdict.answer
        judging.cancel()
        return None

    def _told(self, step: Record, opening: str, take: Take) -> Contribution:
        short = take.is_one_word and step.topic == "sentence"
        return Contribution(opening, take.clip(), short)

    def _keep(self, step: Record, opening: str, take: Take) -> bool:
        clip = take.clip()
        if step.topic == "cue":
            self._stories.keep_cue(step.slot.index, clip)
        elif clip and step.topic == "title":
            self._stories.keep_title(step.slot, clip)
        elif clip and step.topic == "friend":
            self._stories.keep_friend(step.slot, clip)
        elif clip:
            self._stories.keep(step.slot, self._told(step, opening, take))
        return clip is not None


def _by_key(step: Record) -> bool:
    return step.slot.teller.profile.press_to_finish and step.topic in ("sentence", "more")
