"""What is foreseen, and that a slow voice then keeps nobody waiting."""

import threading
from dataclasses import replace
from itertools import islice

import pytest

from tests.harness import paper
from tests.harness.scripted_engines import ScriptedVoice
from tests.harness.simulating import Simulation
from voice_game import folders
from voice_game.app import engines, render_ahead
from voice_game.app.evening import later_evenings
from voice_game.app.household import household_for
from voice_game.conversation.chance import Chance
from voice_game.conversation.context import EveningSetup
from voice_game.conversation.driver import Conversation
from voice_game.conversation.evening import Evening
from voice_game.conversation.steps import Answer, Say, say
from voice_game.family.seeds import coming_seed, take_seed
from voice_game.games.catalogue import GAMES
from voice_game.host.languages import EveningLanguages
from voice_game.host.render_ahead.coming_lines import ComingLines, ImaginedPoint
from voice_game.host.render_ahead.renderer import AheadRenderer
from voice_game.languages.wording import Wording
from voice_game.provision import speed
from voice_game.speaking.cache import SpeechCache
from voice_game.speaking.narrator import Narrator, NarratorVoice, Utterance
from voice_game.worker.engine import in_this_process

ENGLISH = paper.LANGUAGES["en"]
SETUP = EveningSetup(GAMES, game="dodo", players=2, **paper.WORLDS)
READ_BACK = ("read_", "the_end")  # The story's own script has these.


class SlowVoice(ScriptedVoice):
    is_slow = True


def foreseen(seed, branching=0, later=lambda *_: None):
    conversation = Conversation(SETUP, Evening(Chance(seed)))
    coming = ComingLines(later, branching)
    coming.add(ImaginedPoint(conversation, conversation.advance(), Wording(ENGLISH)))
    return (words.text for words in coming if words)


def said(child=paper.willing, seed=1):
    played = paper.play(child, seed=seed, game="dodo", players=2)
    wording = Wording(ENGLISH)
    lines = [line for line in played.of(Say) if not line.key.startswith(READ_BACK)]
    return [wording.word(line).text for line in lines]


@pytest.mark.parametrize("seed", range(3))
def test_every_line_of_an_obliging_evening_is_foreseen_in_its_order(seed):
    coming = foreseen(seed)
    assert len(lines := said(seed=seed)) > 50
    assert [line for line in lines if line not in coming] == []  # `in` uses the iterator up.


def test_the_reply_to_another_answer_comes_before_the_far_future():
    usual, other = said(), said(paper.scripted(animal=["fox"]))
    reply = next(line for line in other if line not in usual)
    order = list(foreseen(1, branching=60))
    assert order.index(usual[0]) < order.index(reply) < order.index(usual[-1])
    assert reply not in foreseen(1)


def test_tomorrow_follows_tonight():
    tonight, both = list(foreseen(1)), list(foreseen(1, later=later_evenings(SETUP, 2, 1)))
    assert len(set(both) - set(tonight)) > 30


def test_a_copy_of_a_conversation_goes_its_own_way():
    conversation = Conversation(SETUP, Evening(Chance(1)))
    question = conversation.advance().request
    first, second = question.options[:2]
    other = conversation.copy().advance(Answer(second))
    assert (
        conversation.copy().advance(Answer(first)) == conversation.advance(Answer(first)) != other
    )


def test_tomorrows_seed_is_known_tonight(home):
    coming = coming_seed(home)
    assert [take_seed(home), take_seed(home)] == [coming, coming + 1]


@pytest.mark.full
def test_the_coming_turns_are_rendered_in_the_background(tmp_path):
    last, reached = said()[-1], threading.Event()

    class Watched(SlowVoice):
        def render(self, text, speed):
            if last.endswith(text):
                reached.set()
            return super().render("", speed)

    narrator = Narrator([NarratorVoice(in_this_process(Watched()), "1")], SpeechCache(tmp_path))
    conversation = Conversation(SETUP, Evening(Chance(1)))
    renderer = AheadRenderer(
        EveningLanguages(ENGLISH, narrator, None), 1.0, Wording(ENGLISH), lambda *_: None
    )
    renderer.look_from(conversation, conversation.advance())
    assert reached.wait(120)
    renderer.close()
    assert len(list(tmp_path.iterdir())) > 50


def slow_household(household, voice, monkeypatch, cache):
    def narrator(_, alone=False):
        return Narrator([NarratorVoice(in_this_process(voice), "1")], SpeechCache(cache))

    monkeypatch.setattr(engines.Engines, "narrator", narrator)
    return household


def test_set_up_renders_the_opening_once(monkeypatch, tmp_path):
    household = slow_household(household_for(), voice := SlowVoice(), monkeypatch, tmp_path)
    extent = replace(render_ahead.EXTENTS["opening"], sentences=30)
    render_ahead.render_ahead(household, extent)
    assert len(voice.rendered) == 30
    opening = " ".join(islice(foreseen(coming_seed(folders.home())), 2))
    assert opening.split(". ")[-1] in voice.rendered
    render_ahead.render_ahead(household, extent)
    assert len(voice.rendered) == 30


def test_a_wording_that_is_ready_is_said_in_place_of_one_that_is_not(monkeypatch, tmp_path):
    evening = Simulation()
    slow_household(evening.household, SlowVoice(), monkeypatch, tmp_path)
    *_, ready = Wording(ENGLISH).in_turn(say("hello"))
    for sentence in ready.sentences:
        evening.household.engines.narrator().render(Utterance(sentence))
    evening.stop_at({"event": "say"})
    evening.run()
    assert evening.said == ready.text


@pytest.fixture
def kokoro_installed(tmp_path, monkeypatch):
    monkeypatch.setenv("VOICE_GAME_MODELS", str(tmp_path))
    (tmp_path / "kokoro").mkdir()
    return tmp_path


def voice_name(voice="natural"):
    household = household_for()
    narrator = replace(
        household, settings=replace(household.settings, voice=voice)
    ).engines.narrator()
    narrator.close()
    return narrator.voice_name.split()[0]


def test_a_slow_computer_keeps_a_quick_voice_unless_its_owner_insists(kokoro_installed):
    speed.record_cost(kokoro_installed, "kokoro", 1.0)
    assert voice_name() == "kokoro"
    speed.record_cost(kokoro_installed, "kokoro", 6.0)
    assert [voice_name(), voice_name("british"), voice_name("kokoro")] == [
        "system",
        "system",
        "kokoro",
    ]
    assert "--ahead all" in " ".join(household_for().engines.degraded())
    speed.use_however_slow(kokoro_installed, "kokoro")
    assert voice_name() == "kokoro"


@pytest.mark.parametrize(("estimate", "fetched"), [(1.0, True), (9.0, False)])
def test_kokoro_is_not_downloaded_for_a_hopeless_computer(tmp_path, monkeypatch, estimate, fetched):
    monkeypatch.setenv("VOICE_GAME_MODELS", str(tmp_path))
    monkeypatch.setattr(speed, "estimated_cost", lambda: estimate)
    names = []
    monkeypatch.setattr(engines, "provide", lambda wanted, *_: names.extend(m.name for m in wanted))
    household_for().engines.fetch_missing_models()
    assert ("kokoro" in names, "piper-en" in names) == (fetched, True)
