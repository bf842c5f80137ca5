"""Whole evenings of real audio, with the real host and recognisers, on a simulated clock."""

from argparse import Namespace
from contextlib import nullcontext
from dataclasses import asdict, replace

import numpy as np

from tests.harness import voices
from tests.harness.quick_engines import NOISE_DB, SparingRecogniser, plain_listening, quickened
from voice_game import events, folders
from voice_game.app.evening import Plan, run_evening
from voice_game.app.household import household_for
from voice_game.app.trace import traced
from voice_game.audio.device import Playback
from voice_game.audio.samples import HEARING_RATE, Clip
from voice_game.audio.simulated import SimulatedRoom
from voice_game.host.inputs import Inputs, Press
from voice_game.stories.shelf import Shelf


class Simulation:
    """`on` hooks see events first. A `listen` that no hook claims gets the obliging answer.

    `real` names what is not spared. "echo" and its cancelling. "narrator": that too, and lines
    and effects at their true length. "captions". "workers": everything, as the program runs it.
    Whatever a test itself says is always heard by a real recogniser.
    """

    def __init__(self, language="en", room=None, real=(), **settings):
        echo = room or {"echo", "narrator", "workers"} & set(real)
        self._listening = nullcontext if echo else plain_listening
        acoustics = {"echo": 0.3} if echo else {"rate": HEARING_RATE}
        self.room = room or SimulatedRoom(noise_db=NOISE_DB, **acoustics)
        self.inputs = Inputs()
        settings = {"sleep_sounds": "none", **settings}
        if "workers" not in real:
            settings = {"voice": "piper", **settings}  # The natural voice is slow to render.
        household = household_for(Namespace(language=language))
        self.household = replace(household, settings=replace(household.settings, **settings))
        self.recogniser = SparingRecogniser(captions="captions" in real)
        if "workers" not in real:
            brief = "narrator" not in real
            self.household = quickened(self.household, self.recogniser, brief=brief)
        self.seen, self.told = [], []
        self.answer = self.oblige
        self.longest = 1800
        self._hooks, self._timers = [], []
        self.room.on_block = self._run_timers

    def on(self, wanted, action, times=1):
        """`wanted` holds fields of an event, or is a test of one."""
        self._hooks += [(wanted, action)] * times

    def stop_at(self, wanted):
        self.on(wanted, lambda _: self.interrupt())

    def after(self, seconds, action):
        self._timers.append((self.room.now() + seconds, action))

    def interrupt(self):
        self.inputs.interrupt()

    def press(self, kind="key", value=""):
        self.inputs.put(Press(kind, value))

    def say(self, what, after=0.3):
        language = self.household.language.code
        self.recogniser.will_hear(None)
        self.room.say(voices.spoken(what, language) if isinstance(what, str) else what, after)

    def play_in_the_background(self, clips, gain):
        """Round and round, under whatever the children say."""
        sound = np.concatenate([clip.at(self.room.microphone_rate) for clip in clips]) * gain
        loop, read = Playback(), self.room.read

        def read_with_it():
            if not loop.busy:
                loop.add(sound)
            block = read()
            return replace(block, microphone=block.microphone + loop.take(len(block.microphone)))

        self.room.read = read_with_it

    def oblige(self, question):
        if clip := voices.obliging_answer(question, self.told, self.household.language.code):
            self.say(clip)
            self.recogniser.will_hear(question.get("default") or "")

    def run(self, game="tell", **plan):
        plan = Plan(game, **{"players": 2, "seed": 1, **plan})
        with self._listening():
            return run_evening(self.household, self.room, plan, self.inputs, [self._read])

    def events(self, name, /, **fields):
        return [e for e in self.seen if e["event"] == name and fields.items() <= e.items()]

    @property
    def said(self):
        return " ".join(event["text"] for event in self.events("say"))

    def played(self, since=0.0):
        whole = self.room.recording(with_voices=False)
        return Clip(whole.samples[round(since * whole.rate) :], whole.rate)

    def kept(self, index=0):
        shelf = Shelf(folders.home() / "stories")
        story = shelf.get("last")
        return story.sentence(index), shelf.voice(story.id, story.sentence(index))

    def _read(self, event):
        if not (data := as_fields(event)):
            return
        data = {"t": round(self.room.now(), 3), **data}
        self.seen.append(data)
        if data["event"] == "heard":
            self.recogniser.will_hear(None)
        if data["event"] in ("say", "listen", "heard", "command", "notice", "end"):
            print(data)
        for hook in self._hooks:
            wanted, action = hook
            if wanted(data) if callable(wanted) else wanted.items() <= data.items():
                self._hooks.remove(hook)
                action(data)
                return
        if data["event"] == "listen":
            self.answer(data)

    def _run_timers(self):
        assert self.room.now() < self.longest, "the evening never ended"
        for timer in [timer for timer in self._timers if timer[0] <= self.room.now()]:
            self._timers.remove(timer)
            timer[1]()


def as_fields(event):
    """As the trace has it, and also what only screens show."""
    match event:
        case events.LineSpoken():
            return {"event": "say", "text": event.text}
        case events.ViewShown():
            return {"event": "view", **event.view}
        case events.QuestionOpened():
            return {"event": "question", **asdict(event)}
    return traced(event)


def listening(topic, **fields):
    return {"event": "listen", "topic": topic, **fields}


def saying(words):
    return lambda event: event["event"] == "say" and words in event["text"]
