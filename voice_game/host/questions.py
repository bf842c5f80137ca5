"""Puts a question and takes the first answer, by voice, key or touch."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from voice_game.conversation.evening import Player
from voice_game.conversation.steps import ANY_SOUND, Answer, Ask
from voice_game.conversation.vocabulary import Verdict, Vocabulary
from voice_game.hearing.answer import AnswerListener
from voice_game.hearing.ears import Ears
from voice_game.hearing.voice import FRAME_SECONDS, frames_in
from voice_game.host.background import BackgroundTalk
from voice_game.host.continuous_sound import ContinuousSoundDetector
from voice_game.host.frame_clock import FrameClock, Halt
from voice_game.host.inputs import Press
from voice_game.host.microphone import Frame
from voice_game.host.prompt_player import PromptPlayer
from voice_game.host.typed import answer_to
from voice_game.stories.readback import Part

_OVERLAP_FRAMES = frames_in(1.0)
_LEAD_IN_FRAMES = frames_in(0.4)
_LONGEST_ANSWER_SECONDS = 3.0  # Of voice.
_MOST_IGNORED = 3


class QuestionAsker:
    def __init__(
        self, clock: FrameClock, prompts: PromptPlayer, ears: Ears | None, talk_over: bool
    ) -> None:
        self.ears = ears
        self.talk_over = talk_over
        self.current: int | None = None
        self.background = BackgroundTalk()
        self._clock = clock
        self._prompts = prompts
        self._language = prompts.wording.language
        self._ids = itertools.count(1)

    def ask(self, ask: Ask, prompt: Sequence[Part]) -> Answer:
        offered = (*ask.options, *ask.also)
        vocabulary = self._language.vocabulary(offered, ask.commands)
        by_voice = self.ears is not None and "switch" not in ask.profile.answering
        self.open(ask.kind, ask.topic, ask.player, ask.options, ask.commands, ask.focus)
        press, overlapped = None, False
        for frame in self.prompting(prompt):
            overlapped = by_voice and self.talk_over and self.background.is_a_child(frame)
            if overlapped or (press := self.pressed()):
                self._prompts.hush()
                break
        self.announce_listening(ask.kind, ask.topic, ask.player, **self._choices(ask))
        answer = Answer()
        try:
            heard = press or self._listen(ask, vocabulary, by_voice, overlapped)
            if isinstance(heard, Press):
                answer = answer_to(ask, heard, vocabulary)
            else:
                answer = replace(heard, overlapped=overlapped)
        finally:
            self.close(self._traced(ask, answer))
        return replace(answer, at=self._clock.device.now())

    def open(
        self,
        kind: str,
        topic: str,
        player: Player | None,
        options: Sequence[str],
        commands: Sequence[str],
        focus: str = "",
    ) -> None:
        """From here a key or a touch answers, even while the prompt is still being spoken."""
        self._clock.inputs.drop_early_presses()
        self.current = next(self._ids)
        named = [{"id": option, "word": self._language.form(option)} for option in options]
        orders = [{"id": command, "word": self._language.form(command)} for command in commands]
        shown = {"id": self.current, "kind": kind, "topic": topic, "player": _name(player)}
        self._clock.events.emit(
            "question", shown={**shown, "options": named, "commands": orders, "focus": focus}
        )

    def prompting(self, prompt: Sequence[Part]) -> Iterator[Frame]:
        """The frames of a prompt, and of its echo."""
        yield from self._prompts.sounding(prompt)
        while (frame := self._clock.tick()).echoing:
            yield frame

    def pressed(self, *, keys: bool = True) -> Press | None:
        press = self._clock.inputs.take(self.current, keys=keys)
        if press and press.kind == "end":
            raise Halt("stopped")
        return press

    def announce_listening(self, kind: str, topic: str, player: Player | None, **more: Any) -> None:
        self._clock.events.emit(
            "listen", id=self.current, player=_name(player), kind=kind, topic=topic, **more
        )

    def close(self, answer: str | None) -> None:
        self._clock.events.emit("heard", id=self.current, answer=answer)
        self.current = None

    def earlier_frames(self, count: int, *, with_voice: bool) -> list[Frame]:
        """What was just heard. Unless a child is known to be in it, none of it counts as voice."""
        frames = list(self._clock.microphone.recent)[-count:]
        if with_voice:
            return frames
        return [
            replace(frame, voice=0.0, samples=frame.samples * (not frame.echoing))
            for frame in frames
        ]

    def _listen(
        self, ask: Ask, vocabulary: Vocabulary, by_voice: bool, overlapped: bool
    ) -> Answer | Press:
        clock, ears = self._clock, self.ears if by_voice else None
        # Typing has no time limit; a scan still has to move on.
        typing = not clock.device.has_microphone and ask.profile.answering == "voice"
        limit = None if typing and ask.kind != "scan" else ask.seconds
        backlog = self.earlier_frames(
            _OVERLAP_FRAMES if overlapped else _LEAD_IN_FRAMES, with_voice=overlapped
        )
        listener = self._listener(ears, ask, vocabulary) if ears else None
        unbroken, ignored = ContinuousSoundDetector(), 0
        self.background.begin_turn()
        try:
            for count in itertools.count():
                if press := self.pressed():
                    return press
                latest = self.background.during_answer(clock.listen(needs_microphone=by_voice))
                frames, backlog = [*backlog, latest], []
                verdict = None
                for frame in frames:
                    unbroken.add(frame)
                    verdict = verdict or (listener and listener.feed(frame.samples, frame.voice))
                if verdict and ears:
                    wordy = bool(listener and listener.voiced_seconds > _LONGEST_ANSWER_SECONDS)
                    if not ask.persistent or (verdict.certainty == "sure" and not wordy):
                        buried = wordy or ignored > _MOST_IGNORED
                        return replace(_answer(verdict, unbroken.so_far), buried=buried)
                    ignored += 1
                    listener = self._listener(ears, ask, vocabulary)
                # Endless talk never leaves a gap in which a long wait could end.
                waiting = not (listener and listener.began) or bool(verdict)
                if waiting and limit is not None and count * FRAME_SECONDS >= limit:
                    break
        finally:
            if listener:
                listener.cancel()
        # A voice that stopped the prompt and was then lost is asked for again, not nudged.
        missed = overlapped and ask.kind == "choice" and not ask.persistent
        return Answer(
            ANY_SOUND if missed else None, unbroken=unbroken.so_far and not ask.persistent
        )

    def _listener(self, ears: Ears, ask: Ask, vocabulary: Vocabulary) -> AnswerListener:
        return AnswerListener(
            ears,
            vocabulary,
            any_voice=ask.kind != "choice",
            any_sound=ask.profile.answering == "any-sound",
            patient=ask.profile.patience != "normal",
            blocking=self._clock.device.simulated,
        )

    def _choices(self, ask: Ask) -> dict[str, Any]:
        word = self._spoken
        choices = {
            "choices": [word(option) for option in ask.options],
            "default": word(ask.default),
        }
        return {**choices, "option": word(ask.focus)} if ask.focus else choices

    def _traced(self, ask: Ask, answer: Answer) -> str | None:
        if answer.value is None or answer.value in ask.commands:
            return answer.value
        if answer.value == ANY_SOUND:
            return None if ask.kind == "choice" else ANY_SOUND
        return ANY_SOUND if ask.kind == "any" else self._spoken(answer.value)

    def _spoken(self, option: str) -> str:
        return self._language.form(option).lower()


def _answer(verdict: Verdict, unbroken: bool) -> Answer:
    if verdict.certainty == "sure":
        return Answer(verdict.answer)
    return Answer(ANY_SOUND, likely=verdict.answer, unbroken=unbroken)


def _name(player: Player | None) -> str | None:
    return (player.id or None) if player else None
