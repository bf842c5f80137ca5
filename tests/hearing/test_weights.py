from scripts.training.fit_hearing import as_toml
from voice_game.hearing.decision import LOOK_PLANS
from voice_game.hearing.phones.likeness import Fit, Likeness
from voice_game.hearing.pitch import Pitch
from voice_game.hearing.spotting import Look
from voice_game.hearing.weighing import NO_PHONES, WEIGHTS, WEIGHTS_FILE, features


def test_the_file_is_as_the_fitting_script_writes_it():
    assert as_toml(WEIGHTS) == WEIGHTS_FILE.read_text(encoding="utf-8")


def test_each_feature_has_a_weight_for_each_look_and_no_weight_is_spare():
    assert WEIGHTS.keys() == {NO_PHONES, "dictionary", "rules"}
    for source, table in WEIGHTS.items():
        likeness = None if source == NO_PHONES else Likeness(source, 1, {"bear": Fit(1, 0)})
        assert (
            features([Look((), frozenset(), 1, Pitch(), {}, likeness)], "bear").keys()
            == table.keys()
        )
        assert {len(row) for row in table.values()} == {len(LOOK_PLANS) + 1}
