import ast
import re
import string
from pathlib import Path

import pytest

import voice_game
from tests.harness.paper import LANGUAGES
from tests.harness.worlds import PICTURES
from voice_game import assets
from voice_game.app.household import household_for
from voice_game.conversation.steps import Text, say
from voice_game.errors import GameError
from voice_game.family.settings import change_setting
from voice_game.languages.language import Language
from voice_game.languages.loading import available, load_language, shipped_sections
from voice_game.languages.system import system_language
from voice_game.languages.wording import Wording

ENGLISH, FRENCH = LANGUAGES["en"], LANGUAGES["fr"]
NEVER_OWN = r"malin|plot_.*_(character|kiss|clown)_"
OTHERS = [Language(code, shipped_sections(code)) for code in available() if code != "en"]


def placeholders(entry):
    """The set used by each wording of a line."""
    wordings = [entry] if isinstance(entry, str) else entry
    fields = (string.Formatter().parse(wording) for wording in wordings)
    return {frozenset(f.split(".")[0] for _, f, _, _ in each if f) for each in fields}


def words(language, key, **values):
    return Wording(language).word(say(key, **values)).text


@pytest.mark.parametrize("other", OTHERS, ids=lambda language: language.code)
def test_every_language_has_the_same_keys_and_placeholders(other):
    assert other.sections.keys() == ENGLISH.sections.keys()
    for name in ENGLISH.sections.keys() - {"kinds", "normalising", "respell"}:
        assert other.section(name).keys() == ENGLISH.section(name).keys(), name
    for name in ("lines", "terminal"):
        for key, entry in ENGLISH.section(name).items():
            if not key.startswith("plot_"):  # Each language tells a plot in its own way.
                assert placeholders(other.section(name)[key]) == placeholders(entry), key


def test_every_line_that_the_code_names_exists():
    sources = Path(voice_game.__file__).parent.rglob("*.py")
    nodes = (node for path in sources for node in ast.walk(ast.parse(path.read_bytes())))
    calls = (n for n in nodes if isinstance(n, ast.Call) and getattr(n.func, "id", "") == "say")
    named = {call.args[0].value for call in calls if isinstance(call.args[0], ast.Constant)}
    assert len(named) > 100
    assert named <= ENGLISH.section("lines").keys()


@pytest.mark.parametrize("language", LANGUAGES.values(), ids=LANGUAGES)
def test_every_sound_has_a_caption_and_every_picture_a_tale(language):
    for sound in assets.sounds():
        assert sound.partition(".")[0] in {*language.section("sounds"), *language.section("nouns")}
    assert len({language.form(picture, "tale") for picture in PICTURES}) == len(PICTURES)


def test_french_has_genders_elision_and_contractions():
    titles = [words(FRENCH, "title", tile=tile) for tile in ("castle", "frog", "star")]
    assert titles == [
        "L’histoire du château",
        "L’histoire de la grenouille",
        "L’histoire de l’étoile",
    ]
    assert words(FRENCH, "ready", player="mouse") == "Souris est prête pour le dodo !"
    assert words(FRENCH, "need_list", player="fox", things=("teddy", "toothbrush", "slippers")) == (
        "Renard, il te manque le doudou, la brosse à dents et les chaussons."
    )


@pytest.mark.parametrize(
    ("language", "name", "singular"),
    [
        (ENGLISH, "twins", r"('s|\b(is|does|why has|was)) the twins|the twins (is|was|has)\b"),
        (FRENCH, "les jumeaux", r"les jumeaux (a|est|va|apporte|les tire|leur trouve)\b"),
    ],
    ids=["en", "fr"],
)
def test_verbs_agree_with_a_plural_thing_or_tile(language, name, singular):
    own, said = language.with_own_noun("own-1", name, ""), []
    for key, entry in own.section("lines").items():
        names = set().union(*placeholders(entry))
        if names & {"thing", "picture", "tile"} and not re.match(NEVER_OWN, key):
            values = {n: "own-1" if n in ("thing", "picture", "tile") else Text("x") for n in names}
            said += [each.text for each in Wording(own).in_turn(say(key, **values))]
    assert len(said) > 100
    assert [text for text in said if re.search(singular, text, re.IGNORECASE)] == []


def test_wordings_take_turns_and_can_be_seen_coming():
    wording, line = Wording(ENGLISH, seed=3), say("draw", player="bear")
    pairs = [(wording.peek(line), wording.word(line)) for _ in range(5)]
    assert all(seen == said for seen, said in pairs)
    assert len(set(pairs)) == 5


def test_a_familys_words_stay_text():
    said = Wording(ENGLISH).word(say("anyone_named", name=Text("{Zoé.the}")))
    assert (said.text, said.private) == ("Is {Zoé.the} playing too?", True)
    own = ENGLISH.with_own_noun("own-1", "Granny's {house}", "")
    assert words(own, "ask_1", tile="own-1") == "What did they bring for Granny's {house}?"


def test_an_offered_word_is_not_also_a_command():
    assert "again" not in ENGLISH.vocabulary(("more",), ("again",)).commands["again"]


def test_an_added_language_takes_what_it_lacks_from_another(tmp_path):
    (tmp_path / "oc").mkdir()
    text = '[language]\nextends = "fr"\n[lines]\nhello = "Adieu !"\n'
    (tmp_path / "oc" / "oc.toml").write_text(text, encoding="utf-8-sig", newline="\r\n")
    added = load_language("oc", tmp_path)
    assert (words(added, "hello"), added.form("teddy")) == ("Adieu !", "doudou")
    (tmp_path / "oc" / "oc.toml").write_text("[lines]\nhello = Adieu")
    with pytest.raises(GameError, match=re.escape("oc.toml") + ".*line 2"):
        load_language("oc", tmp_path)


def added(tmp_path, text, code="en"):
    (tmp_path / code).mkdir()
    (tmp_path / code / "ours.toml").write_text(text, encoding="utf-16")
    return load_language(code, tmp_path)


def test_a_file_may_change_only_some_keys_of_a_noun_or_a_kind(tmp_path):
    text = """[kinds.all]
    the = "our {name}"
    [nouns]
    bear = { say = ["teddy"] }
    fox = { name = "Foxy" }
    cat = { name = "kitten" }
    """
    language = added(tmp_path, text)
    assert language.phrases("bear") == ("Bear", "teddy")
    assert words(language, "again_3", tile="fox").endswith("Foxy again.")
    assert words(language, "cry_says", animal="cat") == "Our kitten says meow, meow!"
    assert language.form("cat", "a") == "a kitten"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[lines]\nhello = "Hi {name}"', r"`hello`.*no \{name\}"),
        ('[lines]\nready = "{player.colour}"', r"`ready`.*no \{player.colour\}"),
        ('[lines]\nhello = "Hi {"', "`hello`"),
        ("[lines]\nhello = []", "`hello`"),
        ("[lines]\nhello = 7", "`hello`"),
        ('[language]\nvoices = "en"', "`voices`"),
        ('[language]\nlocale = "zz"', "`locale`"),
        ('[nouns]\nbear = "Teddy"', "ours.toml"),
        ('hello = "Hi"', "ours.toml"),
    ],
)
def test_a_mistake_in_a_familys_language_is_named_before_the_game(tmp_path, text, cause):
    with pytest.raises(GameError, match=cause):
        added(tmp_path, text)


def test_a_familys_own_language_can_be_set(home):
    (home / "languages").mkdir(parents=True)
    added(home / "languages", '[lines]\nhello = "Olá!"', "pt-BR")
    change_setting(home, "language", "pt_br")
    assert words(household_for().language, "hello") == "Olá!"


def test_the_language_follows_the_system(monkeypatch):
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES"):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setenv("LANG", "fr_CA.UTF-8")
    assert system_language() == "fr"


def test_a_locale_gives_a_language_its_own_plurals_and_lists(tmp_path):
    text = """[language]
    locale = "pl"
    [lines]
    no_seat = "{count} miejsc"
    no_seat_one = "{count} miejsce"
    no_seat_few = "{count} miejsca"
    """
    polish = added(tmp_path, text, "pl")
    said = [words(polish, "no_seat", count=count) for count in (1, 3, 5, 22)]
    assert said == ["1 miejsce", "3 miejsca", "5 miejsc", "22 miejsca"]
    options = Wording(polish).word(say("options", options=("bear", "fox", "mouse")))
    assert options.options_apart == [["Bear?", "Fox?", "lub Mouse?"]]


def test_a_familys_own_conjunctions_and_singular_still_hold(tmp_path):
    text = """[language]
    and = "und"
    or = "oder"
    singular = [0, 1]
    [lines]
    close_your_eyes_one = "Schlaf gut, {names}."
    """
    german = added(tmp_path, text, "de")
    assert words(german, "options", options=("bear", "fox", "mouse")) == "Bear, Fox oder Mouse?"
    said = words(german, "close_your_eyes", names=("bear", "fox"), count=0)
    assert said == "Schlaf gut, Bear und Fox."
