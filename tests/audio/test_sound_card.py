"""Fussy devices, which the virtual room does not have, played by a stand-in for sounddevice."""

import sys
from functools import partial
from types import SimpleNamespace

import numpy as np
import pytest

from voice_game.audio import sound_card
from voice_game.audio.device import Playback
from voice_game.audio.sound_card import SoundCard
from voice_game.errors import GameError


class Refusal(Exception):
    pass


def library(rate, channels, listed=(("Built-in", 0), ("USB Speakerphone", 0))):
    devices = [
        {"index": index, "name": name, "hostapi": host_api, "default_samplerate": 32_000.0}
        | {"max_input_channels": 2, "max_output_channels": 2}
        | {"default_low_input_latency": 0.01, "default_low_output_latency": 0.09}
        for index, (name, host_api) in enumerate(listed)
    ]
    opened = []

    def stream(**options):
        if (options["samplerate"], options["channels"]) != (rate, channels):
            raise Refusal("Invalid sample rate")
        opened.append(SimpleNamespace(**options, start=list, close=list, running=True))
        opened[-1].abort = partial(setattr, opened[-1], "running", False)
        return opened[-1]

    return SimpleNamespace(
        PortAudioError=Refusal,
        InputStream=stream,
        OutputStream=stream,
        query_devices=lambda index=None, kind=None: devices[index or 0] if kind else devices,
        default=SimpleNamespace(hostapi=0),
        _terminate=list,
        _initialize=list,
        opened=opened,
    )


@pytest.mark.parametrize(("rate", "channels"), [(44_100, 1), (48_000, 2), (44_100, 2)])
def test_a_device_with_one_format_works_and_is_chosen_by_name(monkeypatch, rate, channels):
    monkeypatch.setitem(sys.modules, "sounddevice", stand_in := library(rate, channels))
    card = SoundCard(microphone="usb")
    speaker, microphone = stand_in.opened
    assert (speaker.device, microphone.device) == (None, 1)
    assert card.microphone_rate == card.speaker_rate == rate

    card.playback.add(np.full(rate, 0.5, np.float32))
    played = np.zeros((speaker.blocksize, channels), np.float32)
    speaker.callback(played, len(played))
    microphone.callback(played / 2)
    assert (played == 0.5).all()
    assert card.read().microphone.tolist() == [0.25] * len(played)


@pytest.mark.parametrize(("name", "index"), [("usb", 0), ("USB Conference Speakerphone", 1)])
def test_a_name_never_leads_to_the_kernel_streaming_driver(monkeypatch, name, index):
    whole = "Microphone (USB Conference Speakerphone)"
    listed = ((whole[:31], 0), (whole, 1), (whole, 2), ("USB Conference Speakerphone", 3))
    monkeypatch.setitem(sys.modules, "sounddevice", stand_in := library(48_000, 1, listed))
    SoundCard(microphone=name)
    assert stand_in.opened[1].device == index


def test_a_wrong_name_lists_the_right_ones(monkeypatch):
    monkeypatch.setitem(sys.modules, "sounddevice", library(48_000, 1))
    with pytest.raises(GameError, match=r"no speaker called “HDMI” .*Built-in, USB Speakerphone"):
        SoundCard(speaker="HDMI")


def test_without_portaudio_the_cure_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "sounddevice", None)
    card = SoundCard()
    assert (card.has_speaker, card.has_microphone) == (False, False)
    assert ("libportaudio2" in card.unavailable) == (sys.platform == "linux")


def test_cancelled_sound_fades_out_without_a_click():
    playback = Playback()
    playback.add(np.full(48_000, 0.5, np.float32))
    before = playback.take(960)
    playback.hush()
    sound = np.concatenate([before, playback.take(960), playback.take(960)])
    assert np.abs(np.diff(sound)).max() < 0.01
    assert not playback.busy


@pytest.fixture
def stereo(monkeypatch):
    monkeypatch.setitem(sys.modules, "sounddevice", stand_in := library(48_000, 2))
    return SoundCard(), stand_in.opened


def test_the_latency_is_never_under_what_the_device_calls_safe(stereo):
    assert [stream.latency for stream in stereo[1]] == [0.09, 0.04]


@pytest.mark.parametrize("sign", [1, -1])
def test_a_channel_that_is_upside_down_does_not_cancel_the_other(stereo, sign):
    card, (_, microphone) = stereo
    voice = np.sin(np.arange(960, dtype=np.float32))
    microphone.callback(np.outer(voice, [1, sign]).astype(np.float32))
    np.testing.assert_allclose(card.read().microphone, voice)


def test_a_lost_speaker_leaves_the_microphone_running_and_loses_no_sound_on_its_return(
    stereo, monkeypatch
):
    card, opened = stereo
    later = sound_card.time.monotonic() + 3
    monkeypatch.setattr(sound_card, "time", SimpleNamespace(monotonic=lambda: later))
    opened[1].callback(np.ones((960, 2), np.float32))
    assert card.read().microphone.all()
    assert (card.speaker_lost, [stream.running for stream in opened]) == (True, [False, True])

    card.reconnect()
    card.playback.add(np.ones(9_600, np.float32))
    played = np.zeros((75, 960, 2), np.float32)
    for block in played:
        opened[2].callback(block, len(block))
    assert not card.speaker_lost
    assert (played[:30].sum(), played[..., 0].sum()) == (0, 9_600)


def test_a_speaker_that_ran_dry_gets_a_deeper_buffer_once_it_has_finished(stereo, monkeypatch):
    card, opened = stereo
    now = [sound_card.time.monotonic()]
    monkeypatch.setattr(sound_card, "time", SimpleNamespace(monotonic=lambda: now[0]))
    block, dry = np.zeros((960, 2), np.float32), SimpleNamespace(output_underflow=True)

    def read_after(seconds):
        now[0] += seconds
        opened[1].callback(block)
        card.read()

    for _ in range(5):
        speaker = [stream for stream in opened if stream is not opened[1]][-1]
        card.playback.add(np.ones(960, np.float32))
        speaker.callback(block, 960, None, dry)
        read_after(0.1)
        assert speaker.running
        read_after(0.5)
    assert [stream.latency for stream in opened[2:]] == [0.12, 0.24]
    assert opened[-1].running
    assert not card.speaker_lost


def test_a_computer_short_of_cores_starts_with_a_deep_buffer_for_the_speaker_alone(monkeypatch):
    monkeypatch.setitem(sys.modules, "sounddevice", stand_in := library(48_000, 1))
    SoundCard(short_of_cores=True)
    assert [stream.latency for stream in stand_in.opened] == [0.18, 0.04]
