from dataclasses import replace

import pytest

from tests.harness import voices
from voice_game.audio.samples import decibels
from voice_game.audio.simulated import RATE, SimulatedRoom
from voice_game.hearing.endpointing.voicing import Voicing
from voice_game.host.microphone import Microphone


@pytest.mark.skipif(not voices.SHARED.is_dir(), reason="needs real recordings")
@pytest.mark.full
def test_short_words_are_still_noticed_late_in_an_evening():
    room, missed = SimulatedRoom(echo=0.3, noise_db=-60), 0
    microphone = Microphone(room)
    for word in voices.recordings("child-words")[1::3]:
        room.playback.add(voices.spoken("who are you today").at(RATE))
        while microphone.next_frame().echoing or room.playback.busy:
            pass
        room.say(word, after=0.5)
        voicing = Voicing()
        while room.voices.busy:
            voicing.add(microphone.next_frame().voice)
        missed += not voicing.began
    assert missed <= 1


def frames_from(room, change):
    read = room.read
    room.read = lambda: replace(block := read(), microphone=change(block.microphone))
    microphone = Microphone(room)
    return microphone, [microphone.next_frame() for _ in range(150)]


def test_a_constant_offset_is_no_sound():
    _, frames = frames_from(SimulatedRoom(noise_db=-65), lambda sound: sound + 0.2)
    assert max(max(decibels(f.samples), decibels(f.raw.samples)) for f in frames) < -60


@pytest.mark.parametrize(
    ("noise_db", "offset", "dead"), [(-130, 0, 150), (-130, 0.1, 150), (-85, 0, 0)]
)
def test_a_muted_microphone_need_not_give_zeros(noise_db, offset, dead):
    microphone, _ = frames_from(SimulatedRoom(noise_db=noise_db), lambda sound: sound + offset)
    assert microphone.dead_frames == dead
