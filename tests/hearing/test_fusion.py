import pytest

from scripts.training.fit_fusion import as_toml
from voice_game.conversation.vocabulary import Verdict, Vocabulary
from voice_game.hearing.decision import Evidence, decide
from voice_game.hearing.features.pitch import Pitch
from voice_game.hearing.scorers.fusion import (
    COLUMNS,
    NO_PHONES,
    WEIGHTS,
    WEIGHTS_FILE,
    PassScores,
    features,
    fuse,
)
from voice_game.hearing.scorers.phones.alignment import Alignment, AlignmentScores
from voice_game.hearing.scorers.phones.network import NetworkScores
from voice_game.hearing.scorers.phones.scorer import PhoneScores
from voice_game.hearing.scorers.whisper.spotting import Spotted

ALIGNED = AlignmentScores(7, {"hibou": Alignment(5, 0, 3)})


def missed_by_whisper(phones):
    return PassScores(Spotted(("y", "go"), frozenset(), {}), phones, 0.9, Pitch(200, 0.8))


def test_the_file_is_as_the_fitting_script_writes_it():
    assert as_toml(WEIGHTS) == WEIGHTS_FILE.read_text(encoding="utf-8")


def test_each_feature_has_a_weight_in_each_column_and_no_weight_is_spare():
    assert WEIGHTS.keys() == {NO_PHONES, "english", "other languages"}
    for group, table in WEIGHTS.items():
        phones = PhoneScores(
            group == "english", {"hibou": 3}, None if group == NO_PHONES else ALIGNED
        )
        assert features([missed_by_whisper(phones)], "hibou").keys() == table.keys()
        assert {len(row) for row in table.values()} == {COLUMNS}


@pytest.mark.parametrize("alignment", [ALIGNED, None])
@pytest.mark.parametrize(("alone", "expected"), [(-0.2, "hibou"), (-9.0, None)])
def test_a_word_that_whisper_missed_counts_only_if_little_else_was_said(alignment, alone, expected):
    network = NetworkScores(3, {"hibou": -0.1}, {"hibou": alone})
    scores = missed_by_whisper(PhoneScores(False, {"hibou": 3}, alignment, network))
    evidence = Evidence(Vocabulary("fr", {"hibou": ("hibou",)}), fuse([scores, scores]))
    assert decide(evidence).verdict == (Verdict(expected, "sure") if expected else Verdict())
