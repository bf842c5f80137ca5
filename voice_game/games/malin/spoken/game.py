"""Malin ma ligne, as the menu runs it."""

from functools import lru_cache

from voice_game.games.malin import opponents, rules
from voice_game.games.malin.spoken.asides import asides
from voice_game.games.malin.spoken.counting import finish_turn
from voice_game.games.malin.spoken.describing import laid_tiles, stolen_tiles
from voice_game.games.malin.spoken.easy import easy_turn
from voice_game.games.malin.spoken.ending import end_game
from voice_game.games.malin.spoken.full import full_step
from voice_game.games.malin.spoken.table import Table, change_table, player_of, table_of
from voice_game.games.malin.spoken.view import show
from voice_game.games.malin.state import Move, View
from voice_game.games.malin.tiles import JOKER
from voice_game.games.malin.turn import REMEMBERED
from voice_game.talk.asking import choose
from voice_game.talk.chance import Chance
from voice_game.talk.joining import (
    add_narrator,
    ask_level,
    known_level,
    let_child_join,
    let_child_leave,
)
from voice_game.talk.question import Question
from voice_game.talk.steps import Effect, Flow, say
from voice_game.talk.talk import Game, Talk

# What a child says for each level.
_LEVEL_WORDS = {"easy": "guided", "full": "expert"}
_OPPONENTS = {"gentle": opponents.gentle, "clever": opponents.clever}


def _set_up(talk: Talk) -> Flow[None]:
    if len(talk.evening.players) == 1:
        yield from add_narrator(talk)
    players, opponent = talk.evening.players, "gentle"
    if any(player.is_narrator for player in players):
        opponent = yield from _settle(talk, "opponent", tuple(_OPPONENTS))
    length = yield from _settle(talk, "length", ("short", "long"))
    tiles = rules.short_game(len(players)) if length == "short" else rules.FULL_GAME
    seed, chance = talk.evening.chance.below(2**32)
    game = rules.new_game(len(players), Chance(seed), tiles)
    talk.update(chance=chance, table=Table(game, game.player, opponent), stage="play")
    yield show(talk)
    yield Effect("rustle")
    yield say("malin_goal" if talk.is_new("malin_goal", 2) else "malin_goal_short")
    yield say("malin_opener", player=players[game.player].id)


def _settle(talk: Talk, topic: str, options: tuple[str, ...]) -> Flow[str]:
    prompt, advice = (say(f"malin_{topic}"),), (say(f"malin_{topic}_help"),)
    question = Question(topic, None, prompt, options, help=advice, silence_answers=True)
    choice = yield from choose(talk, question)
    talk.allow_oops()
    yield say(f"malin_{choice}")
    return choice


def _turn(talk: Talk) -> Flow[None]:
    table, player = table_of(talk), player_of(talk)
    beginning = table.turn == Move() and not table.chosen
    if table.game.over:
        yield from end_game(talk)
    elif beginning and talk.is_late and not table.late:
        change_table(talk, game=rules.end_with_the_round(table.game, table.opener), late=True)
        yield say("malin_late", count=table_of(talk).game.last_turns or 1)
    elif player.is_narrator or player.away:
        yield from _narrator_turn(talk)
    elif not (level := _level(talk)):
        yield show(talk)
        yield from _ask_level(talk)
    else:
        talk.asides = asides(talk)
        if beginning:
            yield from _begin_turn(talk, level)
        # A parent may have changed the level of a saved game in mid-turn.
        yield from (easy_turn if level == "guided" and beginning else full_step)(talk)


def _begin_turn(talk: Talk, level: str) -> Flow[None]:
    game, player = table_of(talk).game, player_of(talk)
    talk.offer_change("join", _join)
    talk.offer_change("leave", _leave)
    if not player.profile.malin_level:
        talk.offer_change("level", _ask_level)
    # One new thing a turn, and none before the child has played.
    if game.player not in table_of(talk).best:
        return
    if level == "expert" and JOKER in game.view.hand and talk.is_new("malin_joker"):
        yield say("malin_joker", player=player.id)
    elif player.profile.answering == "voice":
        yield from talk.teach(say("malin_help"))


def _level(talk: Talk) -> str | None:
    player = player_of(talk)
    return known_level(talk, player, _LEVEL_WORDS.get(player.profile.malin_level or ""))


def _ask_level(talk: Talk) -> Flow[None]:
    player, levels = player_of(talk), tuple(_LEVEL_WORDS.values())
    yield from ask_level(talk, player, say("malin_level", player=player.id, options=levels), levels)


def _join(talk: Talk) -> Flow[None]:
    game = table_of(talk).game
    yield from let_child_join(talk, has_room=rules.has_room(game))
    if len(talk.evening.players) > len(game.hands):
        change_table(talk, game=rules.deal_in(game))
        if min(game.scores):
            yield say("malin_dealt_in", count=min(game.scores))


def _leave(talk: Talk) -> Flow[None]:
    present = len(talk.children)
    yield from let_child_leave(talk)
    if len(talk.children) < present:
        yield say("malin_minding")


def _narrator_turn(talk: Talk) -> Flow[None]:
    """The narrator plays its own tiles, and those of a child who has left."""
    table, player = table_of(talk), player_of(talk)
    view = table.game.view
    yield show(talk)
    yield say("malin_my_turn") if player.is_narrator else say("malin_their_turn", player=player.id)
    move = _decide(table.opponent if player.is_narrator else "gentle", view)
    if move.steals:
        yield say("malin_i_steal", tiles=stolen_tiles(view, move), count=len(move.steals))
    if move.laid:
        yield say("malin_i_lay", tiles=laid_tiles(move))
    yield from finish_turn(talk, move)


@lru_cache(REMEMBERED)
def _decide(opponent: str, view: View) -> Move:
    return _OPPONENTS[opponent](view)


MALIN = Game("malin", rules.PLAYERS[-1], Table, _set_up, _turn)
