"""Makes out the words of a take, and their meaning, in the pause that ends it."""

from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace

from voice_game.audio.samples import HEARING_RATE, Clip
from voice_game.conversation.meaning import Meaning
from voice_game.conversation.steps import Record
from voice_game.hearing.ears import Ears
from voice_game.hearing.endpointing.frames import frames_in
from voice_game.hearing.recogniser import Caption
from voice_game.hearing.sentences.meaning import Interpreter, interpreter_for
from voice_game.host.parts import HostParts
from voice_game.host.take import Take
from voice_game.languages.language import Language
from voice_game.worker.chain import Steps, chain

_PAUSE_FRAMES = frames_in(0.9)  # Any shorter pause is a breath.
_HEARD_SECONDS = 14  # Only this much of a take's end is made out, or the reply would be late.


class Understanding:
    def __init__(self, parts: HostParts) -> None:
        self._clock, self._ears, self._language = parts.clock, parts.ears, parts.language
        self._interpreters: dict[str, Future[Interpreter | None]] = {}
        self._caption: Future[Caption] | None = None  # This is the caption of the take so far.

    @property
    def _interpreter(self) -> Future[Interpreter | None]:
        return self._interpreters[self._language.code]

    def begin(self, language: Language, ears: Ears | None) -> None:
        """Call as the question starts, which leaves time to load the interpreter."""
        self.forget()
        self._language, self._ears = language, ears
        if language.code not in self._interpreters:
            loader = ThreadPoolExecutor(1, "interpreter")
            loading = loader.submit(interpreter_for, language.setting("whisper"))
            self._interpreters[language.code] = loading
            loader.shutdown(wait=False)

    def forget(self) -> None:
        if self._caption:
            self._caption.cancel()
        self._caption = None

    def follow(self, take: Take) -> None:
        if take.quiet_frames == 0:
            self.forget()
        elif take.began and take.quiet_frames == _PAUSE_FRAMES:
            self._start(take)

    @property
    def early_caption(self) -> Caption | None:
        """Returns the caption only if it can be interpreted at once.

        A wait would lose frames of the take.
        """
        if self._caption and self._caption.done() and self._interpreter.done():
            return self._caption.result()
        return None

    def caption(self, take: Take, seconds: float) -> Caption:
        """It is empty if the recogniser takes longer than this."""
        if not self._caption and take.began:
            self._start(take)
        if self._caption and self._clock.wait_for(self._caption, seconds):
            return self._caption.result()
        return Caption()

    def meaning(self, step: Record, caption: Caption) -> Meaning:
        if not caption.text:
            return Meaning()
        self._clock.wait_for(self._interpreter)
        if not (interpreter := self._interpreter.result()):
            return Meaning()
        meaning = interpreter.meaning_of(caption, (self._language.form(step.slot.tile).lower(),))
        if step.topic in ("title", "friend") and meaning.kind == "question":
            return Meaning()  # "Where is the hat?" is a fine title.
        return meaning

    def _start(self, take: Take) -> None:
        if self._ears and (clip := take.clip()):
            self._caption = caption_for_meaning(self._ears, self._language, clip)


def is_heard_whole(clip: Clip | None) -> bool:
    return clip is not None and clip.seconds <= _HEARD_SECONDS


def caption_for_meaning(ears: Ears, language: Language, clip: Clip) -> Future[Caption]:
    def captioning() -> Steps[Caption]:
        end = clip.at(HEARING_RATE)[-_HEARD_SECONDS * HEARING_RATE :]
        caption: Caption = yield ears.caption(end, language.setting("whisper"), language.hints)
        # A take whose start went unheard is never sure, and so is never thrown away.
        return replace(caption, sure=caption.sure and is_heard_whole(clip))

    return chain(captioning())
