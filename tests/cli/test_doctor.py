import pytest

from tests.harness import voices
from tests.harness.quick_engines import SparingRecogniser
from tests.harness.scripted_engines import scripted
from voice_game.app.household import household_for
from voice_game.app.sound_check import examine
from voice_game.audio.simulated import SimulatedRoom

pytestmark = pytest.mark.usefixtures("whisper_models")


def findings(household, room, word=None):
    found = {}
    for finding in examine(household, room, lambda _: None):
        found[finding.text.key.removeprefix("doctor.")] = finding
        if word and finding.text.key in ("doctor.talk_over", "doctor.take_turns"):
            room.say(voices.spoken(word), after=3.5)
    return found


@pytest.mark.full
def test_a_healthy_room_has_no_fault_and_its_echo_is_measured():
    found = findings(household_for(), SimulatedRoom(echo=0.3, echo_delay=0.25), "elephant")
    assert not [finding for finding in found.values() if finding.mark == "fault"]
    assert "250 ms late, with a gain of 0.3" in found["talk_over"].text
    assert found["understood"].mark == "ok"
    assert found["model_absent"].mark == "note"  # The tests' models lack Kokoro.


@pytest.mark.parametrize(
    ("noise_db", "word", "part", "cure"),
    [
        (-1000, None, "only_silence", "Unmute"),
        (-130, None, "only_silence", "Unmute"),
        (-25, None, "loud_room", "Turn off"),
        (-65, None, "no_voice", "Come closer"),
        (-65, "cucumber", "not_the_word", "quiet room"),
    ],
)
@pytest.mark.full
def test_each_fault_has_its_cure(noise_db, word, part, cure):
    household = scripted(household_for(), SparingRecogniser(captions=True))
    finding = findings(household, SimulatedRoom(noise_db=noise_db), word)[part]
    assert finding.mark == "fault"
    assert cure in finding.cure
