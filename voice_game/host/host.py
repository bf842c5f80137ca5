"""Performs a conversation, step by step, until the evening ends."""

from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import suppress

from voice_game.audio.loudness import evened
from voice_game.family.memory import Keeper
from voice_game.hearing.ears import Ears
from voice_game.host.foresight import prepare_passage, prepare_replies
from voice_game.host.questions import Questions
from voice_game.host.reading import Reader
from voice_game.host.recording import Recorder
from voice_game.host.speaker import Speaker
from voice_game.host.stage import Halt, MicrophoneLost, Stage
from voice_game.host.story_desk import StoryDesk
from voice_game.host.troubles import Troubles
from voice_game.stories.readback import Part
from voice_game.talk import steps
from voice_game.talk.conversation import Conversation

_LAST_SOUND_SECONDS = 0.3  # What is still in the device's buffers.
_LONGEST_CAPTION_WAIT = 30.0


class Host:
    def __init__(
        self,
        stage: Stage,
        speaker: Speaker,
        desk: StoryDesk,
        keeper: Keeper | None,
        ears: Ears | None,
        *,
        talk_over: bool = True,
    ) -> None:
        self._stage = stage
        self._speaker = speaker
        self._desk = desk
        self._keeper = keeper
        self._ears = ears
        self._questions = Questions(stage, speaker, ears, talk_over)
        self._recorder = Recorder(stage, speaker, self._questions, desk)
        self._reader = Reader(stage, speaker, self._questions, desk)
        sources = (
            speaker.narrator.notices,
            desk.shelf.shelf.notices,
            keeper.notices if keeper else [],
        )
        self._troubles = Troubles(stage, speaker, desk.shelf, sources)
        self._ears_loading: Future[None] | None = None

    def run(self, conversation: Conversation) -> str:
        """Return why the evening ended."""
        reason = "failed"
        try:
            reason = self._converse(conversation)
        except Halt as halt:
            reason = halt.reason
        finally:
            self._desk.shelf.flush()
            self._desk.announce_kept()
            self._troubles.write_notices()
            self._stage.events.emit("end", reason=reason)
        return reason

    def _converse(self, conversation: Conversation) -> str:
        passage = conversation.advance()
        prepare_passage(self._speaker, passage)
        self._speaker.narrator.warm_up()
        self._ears_loading = self._ears.warm_up() if self._ears else None
        while True:
            for step in passage.steps:
                self._perform(step)
            if isinstance(passage.request, steps.End):
                with suppress(Halt):
                    self._wind_up()
                return passage.request.reason
            reply = self._reply(conversation, passage.request)
            self._speaker.narrator.forget_guesses()
            passage = conversation.advance(reply)
            prepare_passage(self._speaker, passage)

    def _perform(self, step: steps.Step) -> None:
        match step:
            case steps.Show(view):
                self._stage.events.emit("view", shown=view)
            case steps.WindDown(sleepy):
                self._speaker.sleepy = sleepy
            case steps.Checkpoint(evening):
                if self._keeper:
                    self._keeper.save(evening)
            case steps.Narrate(slot, lines):
                words = [self._speaker.wording.word(line) for line in lines]
                self._desk.keep(slot, " ".join(each.text for each in words), None)
                self._speaker.play(*words)
            case steps.FinishStory(story):
                self._desk.shelf.finish(story)
            case steps.Say() | steps.Effect() | steps.Pause() | steps.Cue():
                self._speaker.play(*self._parts((step,)))

    def _reply(self, conversation: Conversation, request: steps.Request) -> object:
        match request:
            case steps.BeginStory(title):
                return self._desk.begin(self._speaker.wording.word(title).text)
            case steps.Browse(story):
                return self._desk.covers(story)
            case steps.Play():
                return self._reader.play(request)
        assert isinstance(request, steps.Ask | steps.Record)
        if self._ears_loading:  # A damaged model is reported before a child speaks to it.
            self._stage.result(self._ears_loading)
        self._desk.collect_captions()
        self._troubles.speak_up()
        prepare_replies(self._speaker, conversation, request, self._stage.device.now())
        while True:
            try:
                if isinstance(request, steps.Ask):
                    return self._questions.ask(request, self._parts(request.prompt))
                return self._recorder.record(request, self._parts(request.prompt))
            except MicrophoneLost:
                self._troubles.await_microphone()

    def _parts(self, sounds: Sequence[steps.Sound]) -> list[Part]:
        parts: list[Part] = []
        for sound in sounds:
            if not isinstance(sound, steps.Cue):
                parts.append(sound)
            elif cue := self._desk.cue(sound.index):
                parts.append(evened(cue))
        return parts

    def _wind_up(self) -> None:
        self._desk.caption_the_rest()
        self._speaker.play(steps.Pause(_LAST_SOUND_SECONDS))
        deadline = self._stage.device.now() + _LONGEST_CAPTION_WAIT
        while self._desk.captioning and self._stage.device.now() < deadline:
            self._stage.result(next(iter(self._desk.captioning.values())))
            self._desk.collect_captions()
