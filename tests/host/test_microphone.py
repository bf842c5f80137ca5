import pytest

from tests import voices
from voice_game.audio.simulated import RATE, SimulatedRoom
from voice_game.hearing.voicing import Voicing
from voice_game.host.microphone import Microphone


@pytest.mark.skipif(not voices.SHARED.is_dir(), reason="needs real recordings")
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
