import shutil
from pathlib import Path

import pytest

from tests.harness import voices
from tests.harness.simulating import Simulation, listening


@pytest.mark.full
@pytest.mark.parametrize("ears", ["vosk", "both"])
def test_a_whole_game_on_the_real_vosk_library(home, korean_model, ears):
    shutil.copytree(Path(__file__).parent / "languages", home / "languages")
    evening = Simulation("ko", real=["workers"], ears=ears, voice="system")
    for word in ("다섯", "사자"):
        evening.on(listening("animal"), lambda _, word=word: evening.say(word))
    assert evening.run("dodo") == "finished"
    assert {draw["player"] for draw in evening.events("listen", topic="draw")} == {"mouse", "bear"}
    # Beside Whisper, which makes little of synthetic Korean, Vosk can only earn a "Did you say…?".
    assert ears == "both" or not evening.events("listen", kind="scan")
    voices.assert_heard_in_order(evening.told, evening.played(evening.events("kept")[-1]["t"]))
