"""No child of the family is left out, or forgotten."""

from tests.harness.paper import play, scripted
from voice_game.conversation.profile import Profile

FAMILY = tuple(map(Profile, ("Maya", "Oscar", "Lena")))


def evening(after=None, game="tell", **answers):
    return play(scripted(**answers), game=game, children=FAMILY, memory=after and after.memory)


def names(played):
    return [p.profile.name for p in played.evenings[-1].players if not p.is_narrator]


def test_a_child_who_is_away_does_not_take_the_next_one_with_them():
    assert names(evening(anyone=["no", "yes"])) == ["Maya", "Lena"]


def test_a_child_who_missed_a_night_is_asked_for_on_the_next():
    missed = evening(anyone=["no", "no"])
    played = evening(missed)
    assert (names(missed), names(played)) == (["Maya"], ["Maya", "Oscar", "Lena"])
    assert len(played.asked("family")) == 1


def test_the_youngest_can_miss_a_night_and_has_the_first_seat_again_afterwards():
    missed = evening(evening(), family=["no"], anyone=["no"])
    assert (names(missed), names(evening(missed))) == (["Oscar", "Lena"], ["Maya", "Oscar", "Lena"])


def test_a_child_who_joins_late_is_known_by_name_and_remembered():
    late = evening(game="dodo", anyone=["yes", "no", "yes"], draw=["join"], join=["yes"])
    assert names(late) == ["Maya", "Oscar", "Lena"]
    played = evening(late)
    assert (names(played), played.asked("anyone")) == (["Maya", "Oscar", "Lena"], [])


def test_a_guest_who_joins_late_is_remembered_and_the_narrator_is_not():
    late = play(scripted(draw=["join"], join=["yes"]), game="dodo")
    assert [player.is_narrator for player in late.memory.players] == [False, False]
