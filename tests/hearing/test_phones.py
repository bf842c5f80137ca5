import importlib.util
import shutil
from argparse import Namespace
from difflib import SequenceMatcher
from pathlib import Path

import numpy as np
import pytest

from tests.harness.speech import offer, say, scene, wording
from voice_game.app.household import household_for
from voice_game.assets import PACKAGE
from voice_game.conversation.vocabulary import Verdict, Vocabulary
from voice_game.errors import GameError
from voice_game.hearing.clips import hear_clip
from voice_game.hearing.ears import Ears
from voice_game.hearing.features.pitch import pitch_of
from voice_game.hearing.recogniser import ChildUtterance
from voice_game.hearing.scorers.phones.acoustic_model import AcousticModel, UnknownLayout
from voice_game.hearing.scorers.phones.alignment import Aligner
from voice_game.hearing.scorers.phones.pronouncing import (
    DICTIONARY_FILE,
    Dictionary,
    Pronouncer,
    by_rules,
    installed_models,
    joined,
    read_rules,
)
from voice_game.hearing.scorers.phones.scorer import PhoneScorer
from voice_game.hearing.scorers.whisper.recogniser import WhisperRecogniser
from voice_game.languages.loading import load_language
from voice_game.worker.engine import in_this_process

WORDS = {"en": ("rabbit", "fox", "mouse", "teddy"), "fr": ("lapin", "souris", "chien", "poule")}


@pytest.fixture(scope="module")
def phones():
    found = PhoneScorer()
    return pytest.skip("pocketsphinx has no build here") if found.degraded() else found


def fits(phones, samples, vocabulary, heard=()):
    return phones.score(samples, vocabulary, heard).alignment.by_answer


@pytest.mark.parametrize("language", WORDS)
def test_phones_alone_tell_words_apart(phones, language):
    vocabulary = offer(*WORDS[language], language=language)
    for word in WORDS[language]:
        found = fits(phones, scene(0.3, say(word, language), 0.1), vocabulary)
        assert max(WORDS[language], key=lambda answer: found[answer].gain) == word


def test_an_answer_falls_short_of_a_transcript_that_fits_better(phones):
    sound = scene(0.3, say("foxglove"), 0.1)
    assert fits(phones, sound, offer("fox"), ("foxglove",))["fox"].shortfall > 1
    assert fits(phones, sound, offer("fox"), ("fox", "glove"))["fox"].shortfall == 0


@pytest.mark.parametrize("samples", [np.zeros(1), np.zeros(16_000), np.ones(600), scene(0.02)])
def test_any_sound_gets_a_finite_score(phones, samples):
    found = fits(phones, samples.astype(np.float32), offer("hedgehog"))
    assert np.isfinite([found["hedgehog"].gain, found["hedgehog"].shortfall]).all()


def test_a_word_with_no_known_phones_is_left_to_whisper(phones):
    sound = scene(0.3, say("fox"))
    options = {word: (word,) for word in ("fox", "zorblax", "(.*")}
    assert fits(phones, sound, Vocabulary("en", options)).keys() == {"fox"}
    assert fits(phones, sound, Vocabulary("de", {"fox": ("Fuchs",)})) == {}


def assert_the_rest_carries_on(recogniser, cause):
    ears, vocabulary = Ears([in_this_process(recogniser)]), offer(*WORDS["en"])
    for word, verdict in [("rabbit", Verdict("rabbit", "sure")), ("window", Verdict())]:
        assert hear_clip(ears, vocabulary, scene(0.3, say(word))) == verdict
    (quick,) = recogniser.passes(ChildUtterance(0, say("fox"), vocabulary), thorough=False)
    assert quick.phones.alignment is None
    (notice,) = ears.notices
    assert "phone matchers is off" in notice
    assert cause in notice


def test_whisper_answers_where_pocketsphinx_is_missing(whisper_models, monkeypatch):
    find = importlib.util.find_spec
    monkeypatch.setattr(
        importlib.util, "find_spec", lambda name: None if name == "pocketsphinx" else find(name)
    )
    assert_the_rest_carries_on(WhisperRecogniser(whisper_models[:1]), "not installed")


@pytest.mark.parametrize("step", [pytest.param("__init__", marks=pytest.mark.full), "align"])
def test_a_fault_in_phone_matching_only_turns_it_off(phones, whisper_models, monkeypatch, step):
    monkeypatch.setattr(Aligner, step, lambda *_: [][0])
    assert_the_rest_carries_on(WhisperRecogniser(whisper_models[:1]), "pocketsphinx's model")


@pytest.mark.parametrize(
    ("name", "change"),
    [
        *((name, lambda data: data[:-2]) for name in ("means", "variances", "mdef", "sendump")),
        ("mdef", lambda data: b""),
        ("mdef", lambda data: data.replace(b"BMDF\1", b"BMDF\2", 1)),
        ("means", lambda data: data.replace(b"version 1.0", b"version 2.0", 1)),
        ("means", lambda data: data.replace(b"\x44\x33\x22\x11", b"\x11\x22\x33\x44", 1)),
        ("sendump", lambda data: data.replace(b"cluster_count 0", b"cluster_count 9", 1)),
        ("feat.params", lambda data: data.replace(b"-nfilt 25", b"-nfilt 40")),
    ],
)
def test_a_file_of_another_version_or_shape_is_refused_by_name(phones, tmp_path, name, change):
    package = Path(importlib.util.find_spec("pocketsphinx").origin).parent
    folder = shutil.copytree(package / "model" / "en-us" / "en-us", tmp_path / "model")
    (folder / name).write_bytes(change((folder / name).read_bytes()))
    with pytest.raises(UnknownLayout, match=name):
        AcousticModel(folder)


def test_the_dictionary_gives_every_way_of_a_word_and_no_other_words(tmp_path):
    (tmp_path / "words").write_text("a AH\na(2) EY\nan AE N\nban B AE N\n")
    dictionary = Dictionary(tmp_path / "words")
    assert dictionary.ways("a") == [("AH",), ("EY",)]
    assert dictionary.ways("an") == [("AE", "N")]
    assert dictionary.ways("b") == dictionary.ways("a.") == []


@pytest.mark.parametrize(
    ("word", "said"),
    [
        ("oiseau", "W AA Z AO"),
        ("chat", "SH AA"),
        ("grenouille", "G RH EU N UW Y"),
        ("c'est", "S EH"),
        ("oui", "W IY"),
        ("ours", "UW RH S"),
        ("lapin", "L AA P IN"),
        ("non", "N ON"),
        ("dragon", "D RH AA G ON"),
        ("tortue", "T AO RH T UE"),
        ("triangle", "T RH IY AN G L"),
        ("clown", "K L UW N"),
    ],
)
def test_french_rules(word, said):
    rules = read_rules(tuple(wording("fr")["hearing"]["phones"]))
    assert by_rules(word, rules) == [tuple(said.split())]


def spoken_nouns(language):
    """A plot's numbered wants are said by the narrator, and never offered as answers."""
    plots = tuple(f"{plot.parent.name}-" for plot in PACKAGE.glob("plots/*/plot.toml"))
    return [n for n in language.section("nouns") if not (n.startswith(plots) and n[-1].isdigit())]


def test_the_english_rules_give_most_of_the_dictionarys_phones(phones):
    by_rule, exact = Pronouncer(None), Pronouncer(Dictionary(installed_models() / DICTIONARY_FILE))
    language, alike = load_language("en"), []
    for name in map(language.form, spoken_nouns(language)):
        if theirs := exact.of_text(name, offer()):
            (ours,) = by_rule.of_text(name, offer())
            alike.append(SequenceMatcher(None, joined(ours), joined(theirs[0])).ratio())
    assert np.mean(alike) > 0.85


@pytest.mark.parametrize("code", WORDS)
def test_every_noun_of_the_game_has_phones(phones, code):
    language = load_language(code)
    vocabulary = language.vocabulary(spoken_nouns(language), ())
    assert vocabulary.options.keys() - fits(phones, scene(0.1), vocabulary).keys() == set()


@pytest.mark.parametrize(("rule", "cause"), [("( AH", "missing )"), ("a XX", "XX is not one of")])
def test_a_familys_faulty_rule_is_named(home, rule, cause):
    (home / "languages" / "fr").mkdir(parents=True)
    (home / "languages" / "fr" / "own.toml").write_text(f'[hearing]\nphones = ["{rule}"]\n')
    with pytest.raises(GameError) as refusal:
        household_for(Namespace(language="fr")).engines.ears()
    assert rule in str(refusal.value)
    assert cause in str(refusal.value)


@pytest.mark.parametrize(("hertz", "expected"), [(90, 0), (160, 0), (206, 0.5), (280, 1), (480, 1)])
def test_pitch_tells_a_child_from_a_man(hertz, expected):
    time = np.arange(8000) / 16_000
    voice = sum(np.sin(2 * np.pi * hertz * n * time) / n for n in range(1, 12))
    assert pitch_of(scene(0.3, 0.1 * voice)).childlike == pytest.approx(expected, abs=0.05)


def test_a_whisper_is_taken_for_a_childs():
    assert pitch_of(scene(1)).childlike == pitch_of(np.zeros(0, np.float32)).childlike == 1
