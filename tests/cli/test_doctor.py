import pytest

from tests.harness import voices
from tests.harness.quick_engines import SparingRecogniser
from tests.harness.scripted_engines import scripted
from voice_game.app.household import household_for
from voice_game.audio.simulated import SimulatedRoom
from voice_game.cli.doctor import examine

pytestmark = pytest.mark.usefixtures("whisper_models")


def findings(household, room, word=None):
    found = {}
    for finding in examine(household, room):
        found[finding.part] = finding
        if finding.part == "echo" and word:
            room.say(voices.spoken(word), after=3.5)
    return found


@pytest.mark.full
def test_a_healthy_room_has_no_fault_and_its_echo_is_measured():
    found = findings(household_for(), SimulatedRoom(echo=0.3, echo_delay=0.25), "elephant")
    assert not [finding for finding in found.values() if finding.fault]
    assert "250 ms late, gain 0.3" in found["echo"].text
    assert "understood" in found["hearing"].text


@pytest.mark.parametrize(
    ("noise_db", "word", "part", "cure"),
    [
        (-1000, None, "microphone", "unmute"),
        (-130, None, "microphone", "unmute"),
        (-25, None, "microphone", "turn off"),
        (-65, None, "hearing", "come closer"),
        (-65, "cucumber", "hearing", "not the word"),
    ],
)
@pytest.mark.full
def test_each_fault_has_its_cure(noise_db, word, part, cure):
    household = scripted(household_for(), SparingRecogniser(captions=True))
    finding = findings(household, SimulatedRoom(noise_db=noise_db), word)[part]
    assert finding.fault
    assert cure in finding.text
