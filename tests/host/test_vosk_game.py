import shutil
from pathlib import Path

import pytest

from tests.harness import voices
from tests.harness.simulating import Simulation, listening

ANIMALS = ["다섯", "사자"]


def choosing_animals(home, ears):
    shutil.copytree(Path(__file__).parent / "languages", home / "languages")
    evening = Simulation("ko", real=["workers"], ears=ears, voice="system")
    for word in ANIMALS:
        evening.on(listening("animal"), lambda _, word=word: evening.say(word))
    return evening


@pytest.mark.full
@pytest.mark.parametrize("ears", ["vosk", "both"])
def test_a_whole_game_on_the_real_vosk_library(home, korean_model, ears):
    evening = choosing_animals(home, ears)
    assert evening.run("dodo") == "finished"
    assert {draw["player"] for draw in evening.events("listen", topic="draw")} == {"mouse", "bear"}
    # The Korean model cannot hear the words that the test's language leaves in English.
    scanned = [scan["choices"] for scan in evening.events("listen", kind="scan")]
    assert [options for options in scanned if not "".join(options).isascii()] == []
    voices.assert_heard_in_order(evening.told, evening.played(evening.events("kept")[-1]["t"]))


@pytest.mark.full
@pytest.mark.parametrize("ears", ["vosk", "both"])
def test_each_answer_is_understood_at_the_first_try(home, korean_model, ears):
    evening = choosing_animals(home, ears)
    evening.stop_at({"event": "heard", "id": len(ANIMALS)})
    evening.run("dodo")
    assert [heard["answer"] for heard in evening.events("heard")] == ANIMALS
