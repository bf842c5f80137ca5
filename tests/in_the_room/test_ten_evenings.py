"""Ten evenings in one home, across both games and both languages, in real time."""

import json
import os

import pytest

from tests.harness import voices
from tests.harness.room import Room
from tests.harness.running import game_in, listed_stories, needs_room
from voice_game.family.settings import change_setting

pytestmark = [
    pytest.mark.realtime,
    pytest.mark.full,
    needs_room,
    pytest.mark.usefixtures("whisper_models"),
]

# The game, its language, and how it ends. A game that is stopped is carried on two evenings later.
EVENINGS = [
    ("dodo", "en", "finished"),
    ("malin", "fr", "finished"),
    ("dodo", "fr", "stopped"),
    ("malin", "en", "stopped"),
    ("dodo", "fr", "finished"),
    ("malin", "en", "finished"),
    ("dodo", "en", "finished"),
    ("malin", "fr", "finished"),
    ("dodo", "fr", "finished"),
    ("malin", "en", "finished"),
][: int(os.environ.get("EVENINGS", "10"))]
TURNS = ("draw", "tune", "longer", "move")


def children(game, ending):
    """They answer by voice, and type what was not understood, as a parent beside them would."""

    def answer(question):
        asked, heard = game.events("listen"), game.events("heard")
        if ending == "stopped" and sum(each["topic"] in TURNS for each in asked) > 2:
            game.press("stop\n")
        elif question["kind"] == "choice" and heard and heard[-1]["answer"] is None:
            game.press(f"{question['default']}\n")
        else:
            game.speak(question)

    return answer


def test_ten_evenings_in_one_home(home):
    for setting in {"story_length": "short", "voice": "piper"}.items():
        change_setting(home, *setting)
    stories, unfinished, ideas = [], set(), 0
    with Room(echo=0.3, noise_db=-60) as room:
        for number, (name, language, ending) in enumerate(EVENINGS, 1):
            # The first evening also loads the models and gathers the players.
            change_setting(home, "time_limit", "4" if number == 1 else "3")
            flags = ("--players", "2", "--language", language, "--seed", str(number))
            with game_in(room, "play", name, *flags, language=language) as game:
                assert game.finish(children(game, ending)) == ending, number
                if game.told:
                    played = game.played_since(game.events("kept")[-1]["seen_at"])
                    voices.assert_heard_in_order(game.told, played)
            asked = game.events("listen")
            topics = {question["topic"] for question in asked}
            assert [each["id"] for each in asked] == [each["id"] for each in game.events("heard")]
            assert ("animal" in topics) == (number == 1), "the family is remembered"
            assert ("resume" in topics) == (name in unfinished), number
            assert topics & set(TURNS)
            assert game.seen[-1]["t"] < 8 * 60, number
            unfinished = unfinished | {name} if ending == "stopped" else unfinished - {name}
            if name == "dodo" and ending == "finished":
                stories.insert(0, (language, True, len(game.told)))
            on_shelf = [(s["language"], s["complete"], s["sentences"]) for s in listed_stories()]
            assert on_shelf == stories
            taught = json.loads((home / "memory.json").read_bytes())["taught"]
            known = sum(count for key, count in taught.items() if key.startswith("malin_ideas"))
            assert known >= max(ideas, name == "malin"), "ideas are not forgotten"
            ideas = known
    assert not [*home.glob("saved-game*.json"), *home.glob("*.damaged")] or unfinished
