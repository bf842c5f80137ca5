import json

import numpy as np
import pytest

from tests.phone.calling import BLOCK, RATE, orders_in, packet
from voice_game.audio.bed import Bed
from voice_game.events import Notice
from voice_game.messages import Message
from voice_game.phone import device as phone_device
from voice_game.phone.link import PhoneOrder, pcm


class Line:
    """A phone that has tapped its button, and sends by plain requests."""

    def __init__(self, caller, root, rate=RATE, again=False):
        self.caller, self.root, self.size = caller, root, rate // 50
        self.id = caller.join(root, rate=rate, again=again)
        self.blocks = self.orders = 0

    def send(self, levels=(1,), voice_taken=0):
        made = packet(self.blocks, levels, self.orders, voice_taken, self.size)
        self.caller.ask(f"{self.root}upload/phone/blocks/{self.id}", made)
        self.blocks += len(levels)

    def take(self):
        found = orders_in(self.caller.ask(f"{self.root}phone/orders/{self.id}/{self.orders}").body)
        self.orders += len(found)
        return found

    def leave(self):
        self.caller.ask(f"{self.root}phone/leave/{self.id}", b"")


@pytest.fixture
def line(caller):
    assert not caller.device.begin()
    line = Line(caller, caller.pair())
    assert caller.device.begin()
    return line


def ramp(seconds):
    return np.linspace(0, 0.5, round(seconds * RATE), dtype=np.float32)


def only(order, orders):
    return [payload for kind, payload in orders if kind is order]


def test_a_broken_connection_loses_and_repeats_nothing(caller, line):
    device, path = caller.device, f"{line.root}phone/socket/{line.id}/0"
    device.playback.add(ramp(1))
    with caller.socket(path) as first:
        first.send(packet(0, [1, 2, 3]))
        heard = [device.read() for _ in range(3)]
    began = device.now()
    with caller.socket(path) as second:
        assert orders_in(second.recv(5)) == [(PhoneOrder.VOICE, pcm(ramp(1)))]
        second.send(packet(1, [2, 3, 4]))
        heard.append(device.read())
    line.blocks = 3
    line.send([4, 5])
    heard.append(device.read())
    assert [round(block.microphone[0] * 32_767) for block in heard] == [1, 2, 3, 4, 5]
    assert device.now() - began == pytest.approx(0.04)


def test_sound_is_sent_far_enough_ahead_to_outlast_a_stall(caller, line):
    device, sound = caller.device, ramp(8)
    device.playback.add(sound)
    pieces = only(PhoneOrder.VOICE, line.take())
    assert len(pieces[0]) / 2 == 3 * RATE
    assert sum(map(len, pieces)) / 2 == 5 * RATE
    line.send(voice_taken=4 * RATE)
    device.read()
    assert b"".join(pieces + only(PhoneOrder.VOICE, line.take())) == pcm(sound)
    for taken, busy in ((len(sound) - 1, True), (len(sound), False)):
        line.send(voice_taken=taken)
        device.read()
        assert device.playback.busy is busy


def test_a_hush_is_over_when_the_phone_says_so(caller, line):
    playback = caller.device.playback
    playback.add(ramp(8))
    playback.hush()
    assert (line.take()[-1][0], playback.busy) == (PhoneOrder.HUSH, True)
    line.send(voice_taken=5 * RATE)
    caller.device.read()
    assert not playback.busy


def test_music_is_sent_ahead_and_can_still_fade_at_once(caller, line):
    device = caller.device
    bed = device.playback.bed = Bed(1, None, RATE, start=1)
    line.send([1] * 20)
    for _ in range(20):
        device.read()
    music = b"".join(only(PhoneOrder.BED, line.take()))
    assert len(music) / 2 > 5 * RATE
    assert music == pcm(Bed(1, None, RATE, start=1).unshaped(BLOCK, len(music) // 2))
    bed.fade_out(0.04)
    line.send([1, 1])
    device.read(), device.read()
    orders = line.take()
    gains = [np.frombuffer(each, "<f4")[1] for each in only(PhoneOrder.GAINS, orders)]
    assert (gains, orders[-1][0], device.playback.bed) == ([0.5, 0], PhoneOrder.DROP_BED, None)


def test_the_game_rests_while_the_phone_is_away_and_says_its_line_again(caller, line):
    device = caller.device
    device.playback.add(ramp(1))
    line.send(voice_taken=RATE // 2)
    line.leave()
    device.read()
    assert not device.read().microphone.any()
    assert (device.microphone_lost, device.speaker_lost, device.playback.busy) == (True,) * 3
    back = Line(caller, line.root, rate=2 * RATE, again=True)
    while device.speaker_lost:
        device.read()
    assert (device.microphone_lost, device.speaker_rate) == (False, 2 * RATE)
    assert [len(piece) / 2 for piece in only(PhoneOrder.VOICE, back.take())] == [2 * RATE]
    assert caller.events[-2:] == [Notice(Message("phone.away")), Notice(Message("phone.playing"))]


def test_a_silent_phone_is_given_up_and_so_in_the_end_is_its_line(caller, line, monkeypatch):
    monkeypatch.setattr("voice_game.phone.link.LONGEST_STALL_SECONDS", 0.05)
    monkeypatch.setattr(phone_device, "LONGEST_REST_SECONDS", 0.09)
    device = caller.device
    device.playback.add(ramp(1))
    busy = [device.read() and device.playback.busy for _ in range(5)]
    assert (busy, device.speaker_lost) == ([True] * 4 + [False], True)


def test_a_closed_microphone_stays_closed(caller, line):
    device = caller.device
    device.close_microphone()
    assert line.take() == [(PhoneOrder.CLOSE_MICROPHONE, b"")]
    line.send([9_000])
    assert not device.read().microphone.any()
    assert not json.loads(caller.ask(f"{line.root}phone/status").body)["microphone"]


def test_one_phone_has_the_microphone_and_only_after_a_tap(caller):
    first, second = caller.pair(), caller.pair()
    assert caller.join(first, again=True) == {"reason": "tap_again"}
    line = Line(caller, first)
    assert caller.join(second) == {"reason": "taken"}
    assert caller.ask(f"{second}upload/phone/blocks/{line.id}", packet(0, [1])).status == 410
    line.leave()
    assert caller.join(second, again=True) == {"reason": "tap_again"}
    Line(caller, second).leave()
    assert caller.join(first, again=True) == {"reason": "tap_again"}
