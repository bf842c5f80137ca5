import re
from contextlib import closing
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.harness.scripted_engines import ScriptedVoice
from tests.harness.voices import phonemes
from voice_game.conversation.profile import Profile
from voice_game.languages.loading import load_language
from voice_game.languages.sentences import sentences_of, with_capitals
from voice_game.speaking.cache import SpeechCache
from voice_game.speaking.names import is_readable
from voice_game.speaking.narrator import Narrator, NarratorVoice, Utterance
from voice_game.speaking.normalising import Normaliser
from voice_game.worker.engine import in_this_process

language = cache(load_language)
normaliser = cache(lambda code: Normaliser(language(code)))

ENGLISH = {
    "The bee said bzzzz and Mummy said shhhh.": "The bee said buzz and Mummy said shush.",
    "grrrrr, vrrrm, hmmm, zzzz, pssst": "gurr, vrum, hum, snore, psst",
    "nooooo, mooooo, biiig, yummmy, sssnake": "no, moo, big, yummy, snake",
    "Mr. Bear and Mrs. Fox saw Dr. Owl.": "Mister Bear and Missus Fox saw Doctor Owl.",
    "St. Mary on Baker St. today, etc.": "Saint Mary on Baker Street today, et cetera.",
    "It was *very* soft 😂❤️.": "It was very soft.",
    "# A <b>big</b> ~~red~~ __bus__ :) <3 🇫🇷": "A big red bus",
    "IT was a BIG dog, DON'T tell US": "It was a Big dog, Don't tell Us",
    "AJ saw the USA on TV": "AJ saw the USA on TV",
    "Henry VIII and King Olaf V": "Henry the eighth and King Olaf the fifth",
    "World War II, and then Mary I think": "World War two, and then Mary I think",
    "7:05, 9:00, 6 p.m. today": "seven oh 5, nine o'clock, 6pm today",
    "£1, $2.50, 5 kg": "1 pound, 2 dollars 50, 5 kilos",
    "1/2 in 1999 w/ Mum at 7h": "a half in nineteen ninety-nine with Mum at seven o'clock",
    "Whrrr… and then…": "whirr… and then…",
    "美美, Nguyễn, Саша and Zoe\u0301": "MeiMei, Nguyen, Sasha and Zoé",
}
FRENCH = {
    "Il a dit grrr à M. Lapin, à 20h30.": "Il a dit greur à monsieur Lapin, à 20 heures 30.",
    "chhhh, pfff, ouiii, chuuut, bêêêê": "chute, pfou, oui, chute, bê",
    "Mme Renard et le Dr. Hibou": "madame Renard et le docteur Hibou",
    "Louis XIV, François Ier, le XXe": "Louis quatorze, François premier, le vingtième",
    "21 h 05, 8:00, 2,50 €, n°5": "vingt-et-une heures 5, 8 heures, 2 euros 50, numéro 5",
    "IL A VU UN GROS TGV 🚄": "Il A Vu Un Gros TGV",
    "la 2nde, le 2nd": "la seconde, le second",
    "Le Ce De Vie": "Le Ce De Vie",
}


@pytest.mark.parametrize(("code", "cases"), [("en", ENGLISH), ("fr", FRENCH)])
def test_ordinary_writing_becomes_the_words_that_a_reader_would_say(code, cases):
    assert {written: normaliser(code)(written) for written in cases} == cases


@pytest.mark.parametrize("code", ["en", "fr"])
@settings(max_examples=150, derandomize=True, deadline=None)
@given(text=st.text() | st.text("IVXMerh0159:.,/ £'"))
def test_any_text_leaves_only_what_a_voice_can_read(code, text):
    assert all(map(is_readable, normaliser(code)(text)))


@pytest.mark.parametrize(
    "sentences",
    [
        ["Mr. Bear and Mrs. Fox saw Dr. Owl.", "So did I.", "No.", "3 left!"],
        ["M. Lapin a vu Mme. Souris, etc. et un T. rex.", "Des chats, etc.", "Fin."],
        ["Once upon a time… a cat… Who was it?", "It was 5 mm.", "C’est mon prof.", "And then…"],
    ],
)
def test_a_short_form_does_not_end_a_sentence(sentences):
    assert sentences_of(" ".join(sentences)) == sentences
    assert with_capitals("a T. rex came. it ran.") == "A T. rex came. It ran."


@pytest.mark.parametrize(
    ("child", "said"),
    [
        (Profile("美美", "fox"), "MeiMei"),
        (Profile("美美", said_as="May May"), "May May"),
        (Profile("محمد", "fox"), "Fox"),
        (Profile("🦄", "bear", said_as="🦄"), "Bear"),
        (Profile("Ng", "bear"), "Bear"),
        (Profile("נועה"), "my friend"),
        (Profile("TJ", "fox"), "TJ"),
    ],
)
def test_a_child_is_greeted_by_a_name_or_their_animal(child, said):
    assert Normaliser(language("en"), [child])(f"Hello, {child.name}!") == f"Hello, {said}!"


def test_french_names_are_said_in_french():
    names = {"Nathan": "natɑ̃", "Ethan": "etan", "NOAH": "noa", "Eden": "edɛn", "Agathe": "aɡat"}
    names |= {"Romy": "ʁomi", "Judith": "ʒydit", "Maëlys": "maelis", "Thomas": "toma"}
    names |= {"Matthew": "matju", "Oliver": "olivœʁ", "Chloe": "klɔe", "Ryan": "ʁajan"}
    names |= {"Maya": "maja", "Inaya": "inaja", "Ayoub": "ajub", "Ayant": "ɛjɑ̃"}
    said = {name: phonemes(normaliser("fr")(name), "fr") for name in names}
    assert {name: re.sub("[ˈˌ]", "", each) for name, each in said.items()} == names


def test_another_languages_own_script_is_left_to_its_voice(tmp_path):
    (tmp_path / "ko").mkdir()
    (tmp_path / "ko" / "words.toml").write_text('[language]\nwhisper = "ko"')
    assert Normaliser(load_language("ko", tmp_path))("고양이 *1/2* 😂") == "고양이 1/2"


def test_a_cached_misreading_is_not_replayed_and_an_unreadable_text_is_reported(tmp_path):
    def rendered(normalise, text):
        voice = ScriptedVoice()
        voices = [NarratorVoice(in_this_process(voice), "model")]
        with closing(Narrator(voices, SpeechCache(tmp_path), None, normalise)) as narrator:
            narrator.render(Utterance(text))
            return voice.rendered, narrator.notices

    assert rendered(str, "bzzzz") == (["bzzzz"], [])
    assert rendered(str, "bzzzz") == ([], [])
    assert rendered(normaliser("en"), "bzzzz") == (["buzz"], [])
    texts, (notice,) = rendered(normaliser("en"), "הדוב הלך")
    assert not texts
    assert "script" in notice
