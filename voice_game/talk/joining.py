"""Who is playing: animals, levels, and children who come or go."""

from dataclasses import replace

from voice_game.talk.asking import agrees, choose
from voice_game.talk.evening import Player
from voice_game.talk.profile import ANIMALS, Profile
from voice_game.talk.question import Question
from voice_game.talk.steps import Flow, Say, Text, say
from voice_game.talk.talk import Ended, Talk


def gather(talk: Talk) -> Flow[None]:
    """One turn of gathering the players; the last moves the evening on to the game's set-up."""
    house, players = talk.house, talk.evening.players
    most = house.games[talk.evening.game].most_players
    if not players and (usual := _usual_players(talk, most)):
        names = tuple(player.id for player in usual)
        again = yield from agrees(talk, "family", None, say("same_players", players=names), "yes")
        if again:
            talk.allow_oops()
            talk.update(players=usual)
            yield say("same_players_yes")
            yield from _close_the_circle(talk)
            return
    if not players or (yield from _one_more(talk, most)):
        yield from add_child(talk)
    else:
        yield from _close_the_circle(talk)


def add_child(talk: Talk) -> Flow[None]:
    players = talk.evening.players
    profile = _profile_for(talk, sum(not player.is_narrator for player in players))
    animals = ANIMALS[: talk.house.games[talk.evening.game].most_players]
    free = tuple(animal for animal in animals if all(p.animal != animal for p in players))
    shared = tuple(p.animal for p in players if not p.size and not p.is_narrator)
    animal = profile.animal
    if animal not in (*free, *shared):
        if profile.name:
            prompt = say("animal_named", name=Text(profile.name), options=free)
        else:
            prompt = say("animal_next" if players else "animal_first", options=free)
        question = Question(
            "animal", Player("", profile=profile), (prompt,), free, also=shared,
            help=(say("animal_help"),),
        )  # fmt: skip
        animal = yield from choose(talk, question)
        talk.allow_oops()
    if animal in shared:  # Children join youngest first.
        players = tuple(replace(p, size="little") if p.animal == animal else p for p in players)
        child = Player(animal, "big", profile)
        yield say("animal_shared", animal=animal, big=child.id, little=f"little-{animal}")
    else:
        child = Player(animal, profile=profile)
        yield say("animal_chosen", player=child.id)
    if profile.name:
        yield say("animal_is", name=Text(profile.name), player=child.id)
    talk.update(players=(*players, child))


def add_narrator(talk: Talk) -> Flow[None]:
    players = talk.evening.players
    animal = next(animal for animal in ANIMALS if all(p.animal != animal for p in players))
    talk.update(players=(*players, Player(animal, is_narrator=True)))
    yield say("narrator_joins", player=animal)


def known_level(talk: Talk, player: Player, set_by_parent: str | None) -> str | None:
    return set_by_parent or talk.evening.memory.levels.get(_level_key(talk, player))


def ask_level(talk: Talk, player: Player, prompt: Say, levels: tuple[str, ...]) -> Flow[str]:
    """Ask a child's level and remember it. Each level has a line `level_NAME` that explains it."""
    lines = {level: (say(f"level_{level}"),) for level in levels}
    explained = tuple(line for (line,) in lines.values())
    is_spoken = talk.profile(player).answering == "voice"
    opening = explained if is_spoken and talk.is_new(f"levels_{talk.evening.game}") else ()
    question = Question("level", player, (*opening, prompt), levels, help=explained, describe=lines)
    level = yield from choose(talk, question)
    talk.allow_oops()
    talk.remember(levels={**talk.evening.memory.levels, _level_key(talk, player): level})
    yield say("level_chosen", level=level)
    return level


def let_child_join(talk: Talk, *, has_room: bool = True) -> Flow[None]:
    """A child who left gets their seat back; anyone else gets a new one at the end."""
    for seat, player in enumerate(talk.evening.players):
        back = say("join_back", player=player.id)
        if player.away and (yield from agrees(talk, "join", player, back, "yes")):
            _set_away(talk, seat, away=False)
            yield say("animal_chosen", player=player.id)
            return
    most = talk.house.games[talk.evening.game].most_players
    if not has_room or len(talk.evening.players) >= most:
        yield say("join_full")
    elif (yield from agrees(talk, "join", None, say("join_new"), "no")):
        yield from add_child(talk)


def let_child_leave(talk: Talk) -> Flow[None]:
    options = (*(child.id for child in talk.children), "nobody")
    question = Question(
        "leave", None, (say("leave_who", options=options),), options, "nobody", silence_answers=True
    )
    leaving = yield from choose(talk, question)
    if leaving == "nobody":
        return
    if len(talk.children) == 1:
        raise Ended("stopped")
    talk.allow_oops()
    _set_away(talk, [player.id for player in talk.evening.players].index(leaving), away=True)
    yield say("leave_bye", player=leaving)


def with_current_profiles(talk: Talk, players: tuple[Player, ...]) -> tuple[Player, ...]:
    """Settings may have changed since these players were remembered or saved."""
    by_name = {child.name: child for child in talk.house.children}
    return tuple(
        replace(player, profile=by_name.get(player.profile.name, talk.house.usual))
        for player in players
    )


def _usual_players(talk: Talk, most: int) -> tuple[Player, ...]:
    usual = talk.evening.memory.players
    fits = len(usual) <= most and talk.house.players in (None, len(usual))
    unchanged = all(
        player.profile.name == (profile := _profile_for(talk, place)).name
        and profile.animal in ("", player.animal)
        and player.animal in ANIMALS[:most]
        for place, player in enumerate(usual)
    )
    return with_current_profiles(talk, usual) if fits and unchanged else ()


def _one_more(talk: Talk, most: int) -> Flow[bool]:
    count = len(talk.evening.players)
    if count >= most or talk.house.players:
        return count < min(most, talk.house.players or most)
    name = _profile_for(talk, count).name
    line = say("anyone_named", name=Text(name)) if name else say("anyone_else")
    return (yield from agrees(talk, "anyone", None, line, "yes" if name else "no"))


def _close_the_circle(talk: Talk) -> Flow[None]:
    talk.remember(players=talk.evening.players)
    talk.update(stage="set-up")
    yield from talk.teach(say("teach_oops"))


def _profile_for(talk: Talk, place: int) -> Profile:
    children = talk.house.children
    return children[place] if place < len(children) else talk.house.usual


def _level_key(talk: Talk, player: Player) -> str:
    return f"{talk.evening.game}:{player.profile.name or player.id}"


def _set_away(talk: Talk, seat: int, *, away: bool) -> None:
    players = list(talk.evening.players)
    players[seat] = replace(players[seat], away=away)
    talk.update(players=tuple(players))
