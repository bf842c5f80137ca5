"""A story with a shape, told by children who say more or less."""

import itertools

import pytest

from tests.harness.paper import LANGUAGES, WORLDS, play, scripted, willing
from voice_game.conversation.profile import Profile
from voice_game.conversation.steps import (
    ANY_SOUND,
    Answer,
    Ask,
    BeginStory,
    Effect,
    Narrate,
    Quoting,
    Record,
    Say,
    SettleRetake,
    Sleep,
    Told,
    say,
)
from voice_game.languages.wording import Wording

LONG, WORD = Told("kept", voiced_seconds=4), Told("brief", voiced_seconds=0.5)


def tell(child=willing, **setup):
    return play(child, **{"game": "tell", "players": 2, **setup})


def sentences(played):
    return [step for step in played.of(Record) if step.topic == "sentence"]


def level_asked(step):
    key = step.lead[0].key
    return "why" if "why" in key else "question" if "ask" in key else "finish"


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_tile_and_a_familys_own_can_be_worded_in_every_part(code):
    language = LANGUAGES[code].with_own_noun("own-1", "Mamie", "")
    starts = ("meet_", "again_", "ask_", "opening_", "lead_", "why_", "trouble_", "pick", "tale")
    keys = [
        key for key in language.section("lines") if key.startswith(starts) and "call" not in key
    ]
    wording = Wording(language)
    for tile, key in itertools.product((*WORLDS["picture_answers"], "that-picture", "own-1"), keys):
        values = {"pick": "cake", "thing": "cake", "things": ("cake",), "options": ("cake",)}
        text = wording.word(say(key, tile=tile, **values)).text
        assert text[0].isupper(), text
        assert not set(text) & set("{}"), text


def test_a_familys_opening_is_the_one_to_finish_and_their_dog_still_barks():
    language = LANGUAGES["en"].with_own_noun("dog", "Rex", "Rex dug up")
    assert Wording(language).word(say("lead_2", tile="dog")).text == "Rex dug up…"
    assert language.form("dog", "cry") == "woof, woof"


def test_the_level_follows_each_child_from_one_evening_to_the_next():
    def child(request):
        if request.topic in ("sentence", "more"):
            talker = request.slot.teller.id == "bear"
            return LONG if talker else WORD if request.topic == "sentence" else Told("silence")
        return willing(request)

    first = tell(child)
    assert [level_asked(step) for step in sentences(first)] == ["question"] * 4 + ["finish", "why"]
    assert level_asked(sentences(tell(child, memory=first.memory))[1]) == "why"


@pytest.mark.parametrize("level", ["finish", "question", "why"])
def test_a_parent_can_fix_the_level(level):
    played = tell(scripted(sentence=[LONG] * 6), usual=Profile(telling=level))
    assert set(map(level_asked, sentences(played))) == {level}


def test_a_shy_child_gets_an_opening_then_a_choice_and_only_then_the_narrator():
    def child(request):
        if request.topic == "either":
            return Answer(request.options[1] if request.player.id == "rabbit" else None)
        shy = request.topic == "sentence" and request.slot.index < 2
        return Told("silence") if shy else willing(request)

    played = tell(child)
    assert list(map(level_asked, sentences(played)[:4])) == ["question", "finish"] * 2
    picked, narrated = played.of(Narrate)
    assert picked.answer.values["pick"] == played.asked("either")[0].options[1]
    assert narrated.answer is None
    assert picked.scene[0].key == narrated.scene[0].key == "meet_1"


@pytest.mark.parametrize(("length", "parts"), [("short", 1), ("normal", 1), ("long", 2)])
def test_an_only_child_tells_all_but_a_part_or_two(length, parts):
    played = tell(players=1, options={"story_length": length})
    assert len(played.of(Narrate)) == parts < len(sentences(played))


def test_a_child_with_a_switch_gets_the_same_story_with_pictures_for_answers():
    played = tell(usual=Profile(answering="one-switch"), has_microphone=False)
    assert [step.scene for step in played.of(Narrate)] == [step.scene for step in sentences(tell())]
    for ask, told in zip(played.asked("picture"), played.of(Narrate), strict=True):
        assert told.slot.tile not in ask.options
        assert told.answer.values["pick"] in ask.options
    assert len(played.of(Quoting)) == 2


@pytest.mark.parametrize("topic", ["own_sound", "picture", "listen"])
def test_a_tap_can_be_undone_at_whatever_is_asked_next(topic):
    oops = [Answer(ANY_SOUND, "key")] * (topic == "picture") + [Answer("oops", "key")]
    child = scripted(retell=[Answer("yes", "key")], **{topic: oops})
    played = tell(child, usual=Profile(answering="one-switch"))
    retaken = [step.slot.index for step in played.of(Narrate) if step.slot.retake]
    assert retaken == [5 if topic == "listen" else 0]


@pytest.mark.parametrize(
    "answers",
    [
        {"sentence": [LONG, Told("command", "oops")], "retell": ["yes"]},
        {"listen": ["change"], "part": [ANY_SOUND]},
    ],
)
def test_a_sentence_can_be_told_again_to_the_same_question(answers):
    played = tell(scripted(**answers))
    first, again = (step for step in sentences(played) if step.slot.index == 0)
    assert (first.slot.retake, again.slot.retake) == (False, True)
    assert (first.scene, first.lead) == (again.scene, again.lead)
    assert len(played.stories["story-0"][1]) == 6


@pytest.mark.parametrize(
    ("take", "choice", "replaced"),
    [
        (LONG, ["new-take"], True),
        (LONG, ["old-take"], False),
        (LONG, ["no"], False),
        (LONG, [None], False),
        (LONG, [ANY_SOUND] * 9, False),
        (LONG, [Answer(ANY_SOUND, likely="new-take"), None], False),
        (Told("silence"), ["new-take"], False),
        (Told("command", "keep-it"), ["new-take"], False),
        (Told("kept", crying=True), ["new-take"], False),
    ],
)
def test_only_a_clear_choice_replaces_a_sentence_and_nothing_is_praised(take, choice, replaced):
    answers = {"listen": ["change"], "part": [ANY_SOUND], "take": choice}
    played = tell(scripted(sentence=[LONG] * 6 + [take], **answers))
    assert any(step.chosen for step in played.of(SettleRetake)) == replaced
    assert (played.keys.count("thanks"), played.keys.count("warm")) == (6, 0)


def test_a_part_can_be_retold_with_pictures():
    child = scripted(
        sentence=[LONG] * 6 + [Told("skipped", by="key")], listen=["change"], part=[ANY_SOUND]
    )
    (retold,) = tell(child).of(Narrate)
    assert (retold.slot.index, retold.slot.retake) == (0, True)


def test_pictures_come_from_the_chosen_world_with_their_sounds():
    for world, pictures in WORLDS["worlds"].items():
        played = tell(scripted(world=[world]))
        tiles = [step.slot.tile for step in sentences(played)]
        assert len(played.asked("world")[0].options) == 2
        assert set(tiles) <= set(pictures)
        assert {world, *tiles} <= {effect.name for effect in played.of(Effect)}
        assert played.of(BeginStory)[0].world == played.of(Sleep)[0].world == world


def test_four_evenings_visit_four_worlds():
    memory, visited = None, set()
    for seed in range(4):
        played = tell(seed=seed, memory=memory)
        memory = played.memory
        visited.add(played.evenings[-1].world)
    assert len(visited) == 4


@pytest.mark.parametrize("topic", ["menu", "world"])
def test_last_nights_story_can_be_carried_on(topic):
    first = tell()
    played = play(scripted(**{topic: ["carry-on"]}), stories=first.stories, memory=first.memory)
    (begun,) = played.of(BeginStory)
    assert (begun.world, begun.follows) == (first.evenings[-1].world, "story-0")
    assert played.stories["story-1"][0].endswith("chapter 2")
    recaps = [step.quote for step in played.of(Quoting) if step.quote.what == "recap"]
    assert [quote.story for quote in recaps] == ["story-0"] * 2
    assert not any(key.endswith("_opening") and key.startswith("plot") for key in played.keys)
    assert not [step for step in played.of(Record) if step.topic == "title"]


@pytest.mark.parametrize("game", ["dodo", "tell"])
def test_there_is_one_surprise_a_night_however_many_games(game):
    played = play(scripted(game=[game] * 2, after=["more"]))
    assert [effect.name for effect in played.of(Effect)].count("surprise") == 1


def test_a_title_is_asked_for_wherever_it_can_be_said_or_typed():
    def titles(**setup):
        return [step.slot.teller.id for step in tell(**setup).of(Record) if step.topic == "title"]

    assert titles() == titles(has_microphone=False) == ["rabbit"]
    assert titles(has_microphone=False, by_touch=True) == []
    assert titles(usual=Profile(answering="one-switch")) == []


def test_more_is_asked_before_the_tuck_in_and_nothing_after_it():
    played = play(children=(Profile("Maya"), Profile("Oscar")))
    after = played.steps[played.steps.index(played.of(Ask)[-1]) :]
    keys = [step.key for step in after if isinstance(step, Say)]
    assert keys == [
        "after",
        "tuck_in",
        *["goodnight_thing"] * 3,
        "goodnight_world",
        "close_your_eyes",
    ]
    assert (played.said[0], played.said[-1]) == (
        "Hello, Maya and Oscar!", "Good night, Maya and Oscar. Close your eyes.",
    )  # fmt: skip
    assert isinstance(after[-2], Sleep)


def test_a_parents_limit_on_games_ends_the_asking():
    played = play(scripted(after=["more"] * 9), most_games=2)
    assert (len(played.stories), len(played.asked("after")), played.reason) == (2, 1, "finished")


def test_the_other_language_can_be_asked_for_at_the_menu():
    assert play(scripted(game=["speak-fr"]), other_languages=("fr",)).reason == "in fr"
