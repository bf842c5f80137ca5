"""Who is playing: animals, levels, and children who come or go."""

from dataclasses import replace

from voice_game.conversation.asking import agrees, choose
from voice_game.conversation.context import Ended, TurnContext
from voice_game.conversation.evening import Player
from voice_game.conversation.profile import ANIMALS, Profile
from voice_game.conversation.question import Question
from voice_game.conversation.steps import Flow, Say, Text, say


def gather(context: TurnContext) -> Flow[None]:
    """One turn of gathering the players; the last moves the evening on to the game's set-up."""
    most = context.setup.games[context.evening.game].most_players
    if not context.evening.players and (usual := _usual_players(context, most)):
        line = say("same_players", players=tuple(player.id for player in usual))
        if not (yield from agrees(context, "family", None, line, "yes")):
            yield from add_child(context, (yield from _first_to_play(context)))
            return
        context.allow_oops()
        context.update(players=usual)
        yield say("same_players_yes")
        if not _unseated(context):
            yield from _close_the_circle(context)
    elif profile := (yield from _one_more(context, most)):
        yield from add_child(context, profile)
    else:
        yield from _close_the_circle(context)


def add_child(context: TurnContext, profile: Profile) -> Flow[None]:
    players = context.evening.players
    animals = ANIMALS[: context.setup.games[context.evening.game].most_players]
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
        animal = yield from choose(context, question)
        if context.evening.attention.silent_questions and context.setup.has_microphone:
            yield from context.teach(say("check_the_microphone"))
        context.allow_oops()
    if animal in shared:  # Children join youngest first.
        players = tuple(replace(p, size="little") if p.animal == animal else p for p in players)
        child = Player(animal, "big", profile)
        yield say("animal_shared", animal=animal, big=child.id, little=f"little-{animal}")
    else:
        child = Player(animal, profile=profile)
        if not profile.name:
            yield say("animal_chosen", player=child.id)
    if profile.name:
        yield say("animal_is", name=Text(profile.name), player=child.id)
    context.update(players=(*players, child))


def add_narrator(context: TurnContext) -> Flow[None]:
    players = context.evening.players
    animal = next(animal for animal in ANIMALS if all(p.animal != animal for p in players))
    context.update(players=(*players, Player(animal, is_narrator=True)))
    yield say("narrator_joins", player=animal)


def known_level(context: TurnContext, player: Player, set_by_parent: str | None) -> str | None:
    return set_by_parent or context.evening.memory.levels.get(_level_key(context, player))


def set_level(context: TurnContext, player: Player, level: str) -> None:
    context.remember(levels={**context.evening.memory.levels, _level_key(context, player): level})


def ask_level(
    context: TurnContext, player: Player, prompt: Say, levels: tuple[str, ...]
) -> Flow[str]:
    """Ask a child's level and remember it. Each level has a line `level_NAME` that explains it."""
    lines = {level: (say(f"level_{level}"),) for level in levels}
    explained = tuple(line for (line,) in lines.values())
    is_spoken = context.profile(player).answering == "voice"
    opening = explained if is_spoken and context.is_new(f"levels_{context.evening.game}") else ()
    question = Question("level", player, (*opening, prompt), levels, help=explained, describe=lines)
    level = yield from choose(context, question)
    context.allow_oops()
    set_level(context, player, level)
    yield say("level_chosen", level=level)
    yield from context.teach(say("teach_oops"))
    return level


def let_child_join(context: TurnContext, *, has_room: bool = True) -> Flow[None]:
    """A child who left gets their seat back; anyone else gets a new one at the end."""
    for seat, player in enumerate(context.evening.players):
        back = say("join_back", player=player.id)
        if player.away and (yield from agrees(context, "join", player, back, "yes")):
            _set_away(context, seat, away=False)
            yield say("animal_chosen", player=player.id)
            return
    most = context.setup.games[context.evening.game].most_players
    if not has_room or len(context.evening.players) >= most:
        yield say("join_full")
    elif (yield from agrees(context, "join", None, say("join_new"), "no")):
        context.update(not_playing=())
        yield from add_child(context, (yield from _who_plays(context)) or context.setup.usual)
        _remember_players(context)


def let_child_leave(context: TurnContext) -> Flow[None]:
    options = (*(child.id for child in context.children), "nobody")
    question = Question(
        "leave", None, (say("leave_who", options=options),), options, "nobody", silence_answers=True
    )
    leaving = yield from choose(context, question)
    if leaving == "nobody":
        return
    if len(context.children) == 1:
        raise Ended("stopped")
    context.allow_oops()
    _set_away(context, [player.id for player in context.evening.players].index(leaving), away=True)
    yield say("leave_bye", player=leaving)


def with_current_profiles(context: TurnContext, players: tuple[Player, ...]) -> tuple[Player, ...]:
    """Settings may have changed since these players were remembered or saved."""
    by_name = {child.name: child for child in context.setup.children}
    return tuple(
        replace(player, profile=by_name.get(player.profile.name, context.setup.usual))
        for player in players
    )


def _usual_players(context: TurnContext, most: int) -> tuple[Player, ...]:
    """Nobody, if the family's list has changed so that these would be the wrong children."""
    usual, known = context.evening.memory.players, {c.name: c for c in context.setup.children}
    names = {player.profile.name for player in usual}
    # A player with no name may be a child whom a parent has named since.
    same_children = names - {""} == known.keys() if "" in names else names <= known.keys()
    same_animals = all(
        known.get(player.profile.name, context.setup.usual).animal in ("", player.animal)
        and player.animal in ANIMALS[:most]
        for player in usual
    )
    fits = len(usual) <= most and context.setup.players in (None, len(usual))
    return with_current_profiles(context, usual) if fits and same_children and same_animals else ()


def _first_to_play(context: TurnContext) -> Flow[Profile]:
    """The usual group was refused, so any of the family's children may be the one who is away."""
    setup = context.setup
    if len(setup.children) < 2 or setup.players:
        return (*setup.children, setup.usual)[0]
    return (yield from _who_plays(context)) or setup.usual


def _one_more(context: TurnContext, most: int) -> Flow[Profile | None]:
    setup, count = context.setup, len(context.evening.players)
    if count >= min(most, setup.players or most):
        return None
    if setup.players or not count:
        return (*_unseated(context), setup.usual)[0]
    if _unseated(context):
        return (yield from _who_plays(context))
    guest = yield from agrees(context, "anyone", None, say("anyone_else"), "no")
    return setup.usual if guest else None


def _who_plays(context: TurnContext) -> Flow[Profile | None]:
    """Asks for each of the family's children who has no seat, until one is there."""
    for child in _unseated(context):
        line = say("anyone_named" if context.children else "is_playing", name=Text(child.name))
        if (yield from agrees(context, "anyone", None, line, "yes")):
            return child
        context.update(not_playing=(*context.evening.not_playing, child.name))
    return None


def _unseated(context: TurnContext) -> list[Profile]:
    evening = context.evening
    settled = {*(player.profile.name for player in evening.players), *evening.not_playing}
    return [child for child in context.setup.children if child.name not in settled]


def _close_the_circle(context: TurnContext) -> Flow[None]:
    setup, count = context.setup, len(context.evening.players)
    if count == (most := setup.games[context.evening.game].most_players):
        for child in _unseated(context)[: setup.players and setup.players - count]:
            yield say("no_seat", name=Text(child.name), count=most)
        if (setup.players or 0) > max(most, len(setup.children)):
            yield say("join_full")
    context.update(players=_youngest_first(context), stage="set-up", not_playing=())
    _remember_players(context)


def _remember_players(context: TurnContext) -> None:
    children = (player for player in _youngest_first(context) if not player.is_narrator)
    context.remember(players=tuple(replace(child, away=False) for child in children))


def _youngest_first(context: TurnContext) -> tuple[Player, ...]:
    """The family's children in the order of the settings, then the guests."""
    places = {child.name: place for place, child in enumerate(context.setup.children)}
    players = context.evening.players
    return tuple(sorted(players, key=lambda each: places.get(each.profile.name, len(places))))


def _level_key(context: TurnContext, player: Player) -> str:
    return f"{context.evening.game}:{player.key}"


def _set_away(context: TurnContext, seat: int, *, away: bool) -> None:
    players = list(context.evening.players)
    players[seat] = replace(players[seat], away=away)
    context.update(players=tuple(players))


def called(player: Player) -> str | Text:
    """The child's own name if a parent has given it, else their animal's."""
    return Text(player.profile.name) if player.profile.name else player.id
