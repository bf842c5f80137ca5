"""Puts a question and takes the first answer, by voice, key or touch."""

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from voice_game.audio.samples import Samples
from voice_game.conversation.addressing import language_of
from voice_game.conversation.steps import ANY_SOUND, Answer, Ask, Effect, Learn
from voice_game.conversation.vocabulary import Verdict, Vocabulary
from voice_game.hearing.either_language import EitherLanguage
from voice_game.hearing.endpointing.frames import FRAME_SECONDS, frames_in
from voice_game.hearing.listener import AnswerListener
from voice_game.host.early_response import EarlyResponse
from voice_game.host.inputs import Press
from voice_game.host.parts import HostParts
from voice_game.host.typed import answer_to
from voice_game.host.voice_turn import VoiceTurn
from voice_game.languages.language import Language
from voice_game.stories.readback import Part

_OVERLAP_FRAMES = frames_in(1.0)
_LEAD_IN_FRAMES = frames_in(0.4)


class QuestionAsker:
    def __init__(self, parts: HostParts) -> None:
        self._prompting, self._prompts, self._clock = parts.prompting, parts.prompts, parts.clock
        self._microphone, self._background = parts.microphone, parts.background
        self._question, self._languages = parts.question, parts.languages
        self._ears, self._talk_over = parts.ears, parts.talk_over
        self._own_words = parts.own_words
        self._not_understood: Samples | None = None
        self._called_closer = False
        self._missed_in = ""  # The language of what was not understood.

    def learn(self, step: Learn) -> None:
        """What is understood already needs no example, and one could only mislead."""
        speech, self._not_understood = self._not_understood, None
        ears = self._languages.ears(self._missed_in)
        if ears and speech is not None and self._own_words.has(step.child):
            self._clock.wait_for(example := ears.example(speech))
            self._own_words.add(step.child, self._missed_in, step.word, example.result())

    def ask(self, ask: Ask, prompt: Sequence[Part], response: Effect | None = None) -> Answer:
        """`response` may start as soon as a voice has ended."""
        vocabularies = {each.code: _vocabulary(ask, each) for each in self._languages_of(ask)}
        by_voice = self._ears is not None and "switch" not in ask.profile.answering
        self._question.open(ask.kind, ask.topic, ask.player, ask.options, ask.commands, ask.focus)
        press, overlapped = None, False
        if ask.topic != "confirm":
            self._not_understood = None
        for frame in self._prompting(prompt):
            heeded = by_voice and self._talk_over and not self._clock.sound_is_unbroken
            overlapped = heeded and self._background.is_a_child(frame)
            if overlapped or (press := self._question.pressed()):
                self._prompts.hush()
                break
        self._question.listen_for(ask.options, ask.default, ask.focus)
        answer = Answer()
        try:
            hears_through = self._talk_over and self._microphone.can_talk_over
            early = EarlyResponse(self._prompts, response, hears_through=hears_through)
            heard = press or self._listen(ask, vocabularies, by_voice, overlapped, early)
            if isinstance(heard, Press):
                answers = [answer_to(ask, heard, each) for each in vocabularies.values()]
                answer = next((each for each in answers if each.value != ANY_SOUND), answers[0])
            else:
                answer = replace(heard, overlapped=overlapped)
        finally:
            self._question.close(self._traced(ask, answer))
        unbroken = self._clock.sound_is_unbroken and not ask.persistent
        crying = self._pauses_for_crying(ask)
        if crying or ask.topic == "wait":
            self._microphone.overlook_crying()
        return replace(answer, unbroken=unbroken, crying=crying, at=self._clock.now())

    def _languages_of(self, ask: Ask) -> list[Language]:
        """An answer to everyone is understood in any of the children's."""
        codes = (language_of(ask.player),) if ask.player else self._languages.spoken
        return list(map(self._languages.language, codes))

    def _pauses_for_crying(self, ask: Ask) -> bool:
        return self._microphone.hears_crying and ask.topic not in ("wait", "stop")

    def _listen(
        self,
        ask: Ask,
        vocabularies: Mapping[str, Vocabulary],
        by_voice: bool,
        overlapped: bool,
        early: EarlyResponse,
    ) -> Answer | Press:
        clock, ears = self._clock, self._ears if by_voice else None
        # Typing has no time limit; a scan still has to move on.
        typing = self._ears is None and ask.profile.answering == "voice"
        limit = None if typing and ask.kind != "scan" else ask.seconds
        backlog = self._microphone.earlier_frames(
            _OVERLAP_FRAMES if overlapped else _LEAD_IN_FRAMES, with_voice=overlapped
        )
        turn = ears and VoiceTurn(ask, partial(self._listener, ask, vocabularies), early)
        self._background.begin_turn()
        try:
            for count in itertools.count():
                if press := self._question.pressed():
                    return press
                if self._pauses_for_crying(ask):
                    return Answer()
                latest = self._background.during_answer(clock.listen(needs_microphone=by_voice))
                frames, backlog = [*backlog, latest], []
                if turn and (verdict := turn.hear(frames)):
                    if clock.sound_is_unbroken and not ask.persistent:
                        return Answer(ANY_SOUND)  # A recogniser can find any word in a cry.
                    if turn.takes(verdict):
                        return self._spoken_answer(ask, turn, verdict, overlapped)
                late = limit is not None and count * FRAME_SECONDS >= limit
                if not (turn and turn.listener.began) and (late or (turn and turn.has_died_down)):
                    break
        finally:
            if turn:
                turn.listener.cancel()
        # A voice that stopped the prompt and was then lost is asked for again, not nudged.
        missed = overlapped and ask.kind == "choice" and not ask.persistent
        return Answer(ANY_SOUND if missed else None)

    def _spoken_answer(
        self, ask: Ask, turn: VoiceTurn, verdict: Verdict, overlapped: bool
    ) -> Answer:
        far = False
        if not overlapped and _is_missed_choice(ask, verdict):
            self._not_understood = turn.listener.speech()
            self._missed_in = self._languages_of(ask)[0].code
            far = verdict.far and not self._called_closer
            self._called_closer |= far
        return replace(_answer(verdict), buried=turn.is_buried, far=far)

    def _listener(self, ask: Ask, vocabularies: Mapping[str, Vocabulary]) -> EitherLanguage:
        listeners = [
            AnswerListener(
                ears,
                vocabulary,
                examples=self._own_words.examples(ask.profile.name, code),
                any_voice=ask.kind != "choice",
                any_sound=ask.profile.answering == "any-sound",
                patient=ask.profile.patience != "normal",
                await_worker=self._clock.await_worker,
            )
            for code, vocabulary in vocabularies.items()
            if (ears := self._languages.ears(code))
        ]
        return EitherLanguage(listeners)

    def _traced(self, ask: Ask, answer: Answer) -> str | None:
        if answer.value is None or answer.value in ask.commands:
            return answer.value
        if answer.value == ANY_SOUND:
            return None if ask.kind == "choice" else ANY_SOUND
        return ANY_SOUND if ask.kind == "any" else self._question.spoken(answer.value)


def _vocabulary(ask: Ask, language: Language) -> Vocabulary:
    phrases = {noun: language.phrases(noun) for noun in (*ask.options, *ask.also)}
    phrases |= {name: (title,) for name, title in ask.titles.items()}
    return language.vocabulary_of(phrases, ask.commands, ask.also)


def _answer(verdict: Verdict) -> Answer:
    if verdict.certainty == "sure":
        return Answer(verdict.answer)
    return Answer(ANY_SOUND, likely=verdict.answer)


def _is_missed_choice(ask: Ask, verdict: Verdict) -> bool:
    spoken_choice = ask.kind == "choice" and ask.profile.answering == "voice"
    return spoken_choice and ask.topic != "confirm" and verdict.certainty != "sure"
