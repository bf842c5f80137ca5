"""Malin ma ligne, as the menu runs it."""

from functools import lru_cache

from voice_game.conversation.asking import choose
from voice_game.conversation.chance import Chance
from voice_game.conversation.context import TurnContext
from voice_game.conversation.game import Game, GameOption
from voice_game.conversation.joining import (
    add_narrator,
    ask_level,
    known_level,
    let_child_join,
    let_child_leave,
)
from voice_game.conversation.question import Question
from voice_game.conversation.steps import Effect, Flow, say
from voice_game.games.malin import opponents, rules
from voice_game.games.malin.spoken.asides import asides
from voice_game.games.malin.spoken.counting import finish_turn
from voice_game.games.malin.spoken.describing import laid_tiles, stolen_tiles
from voice_game.games.malin.spoken.easy import easy_turn
from voice_game.games.malin.spoken.ending import end_game
from voice_game.games.malin.spoken.full import full_step
from voice_game.games.malin.spoken.match import Match, change_match, match_of, player_of
from voice_game.games.malin.spoken.view import show
from voice_game.games.malin.state import Move, View
from voice_game.games.malin.tiles import JOKER
from voice_game.games.malin.turn import REMEMBERED

# What a child says for each level.
_LEVEL_WORDS = {"easy": "guided", "full": "expert"}
_LEVEL = GameOption(
    "malin_level",
    ("auto", *_LEVEL_WORDS),
    "In Malin ma ligne, pick from two moves or from all; auto asks the child.",
    per_child=True,
)
_OPPONENTS = {"gentle": opponents.gentle, "clever": opponents.clever}


def _set_up(context: TurnContext) -> Flow[None]:
    if len(context.evening.players) == 1:
        yield from add_narrator(context)
    players, opponent = context.evening.players, "gentle"
    if any(player.is_narrator for player in players):
        opponent = yield from _settle(context, "opponent", tuple(_OPPONENTS))
    length = yield from _settle(context, "length", ("short", "long"))
    tiles = rules.short_game(len(players)) if length == "short" else rules.FULL_GAME
    seed, chance = context.evening.chance.below(2**32)
    game = rules.new_game(len(players), Chance(seed), tiles)
    context.update(chance=chance, table=Match(game, game.player, opponent), stage="play")
    yield show(context)
    yield Effect("rustle")
    yield say("malin_goal" if context.is_new("malin_goal", 2) else "malin_goal_short")
    yield say("malin_opener", player=players[game.player].id)


def _settle(context: TurnContext, topic: str, options: tuple[str, ...]) -> Flow[str]:
    prompt, advice = (say(f"malin_{topic}"),), (say(f"malin_{topic}_help"),)
    question = Question(topic, None, prompt, options, help=advice, silence_answers=True)
    choice = yield from choose(context, question)
    context.allow_oops()
    yield say(f"malin_{choice}")
    return choice


def _turn(context: TurnContext) -> Flow[None]:
    table, player = match_of(context), player_of(context)
    beginning = table.turn == Move() and not table.chosen
    if table.game.over:
        yield from end_game(context)
    elif beginning and context.is_late and not table.late:
        change_match(context, game=rules.end_with_the_round(table.game, table.opener), late=True)
        yield say("malin_late", count=match_of(context).game.last_turns or 1)
    elif player.is_narrator or player.away:
        yield from _narrator_turn(context)
    elif not (level := _level(context)):
        yield show(context)
        yield from _ask_level(context)
    else:
        context.asides = asides(context)
        if beginning:
            yield from _begin_turn(context, level)
        # A parent may have changed the level of a saved game in mid-turn.
        yield from (easy_turn if level == "guided" and beginning else full_step)(context)


def _begin_turn(context: TurnContext, level: str) -> Flow[None]:
    game, player = match_of(context).game, player_of(context)
    context.offer_change("join", _join)
    context.offer_change("leave", _leave)
    if not _fixed_level(context):
        context.offer_change("level", _ask_level)
    # One new thing a turn, and none before the child has played.
    if game.player not in match_of(context).best:
        return
    if level == "expert" and JOKER in game.view.hand and context.is_new("malin_joker"):
        yield say("malin_joker", player=player.id)
    elif player.profile.answering == "voice":
        yield from context.teach(say("malin_help"))


def _level(context: TurnContext) -> str | None:
    return known_level(context, player_of(context), _fixed_level(context))


def _fixed_level(context: TurnContext) -> str | None:
    return _LEVEL_WORDS.get(player_of(context).profile.options.get(_LEVEL.key, ""))


def _ask_level(context: TurnContext) -> Flow[None]:
    player, levels = player_of(context), tuple(_LEVEL_WORDS.values())
    yield from ask_level(
        context, player, say("malin_level", player=player.id, options=levels), levels
    )


def _join(context: TurnContext) -> Flow[None]:
    game = match_of(context).game
    yield from let_child_join(context, has_room=rules.has_room(game))
    if len(context.evening.players) > len(game.hands):
        change_match(context, game=rules.deal_in(game))
        if min(game.scores):
            yield say("malin_dealt_in", count=min(game.scores))


def _leave(context: TurnContext) -> Flow[None]:
    present = len(context.children)
    yield from let_child_leave(context)
    if len(context.children) < present:
        yield say("malin_minding")


def _narrator_turn(context: TurnContext) -> Flow[None]:
    """The narrator plays its own tiles, and those of a child who has left."""
    table, player = match_of(context), player_of(context)
    view = table.game.view
    yield show(context)
    yield say("malin_my_turn") if player.is_narrator else say("malin_their_turn", player=player.id)
    move = _decide(table.opponent if player.is_narrator else "gentle", view)
    if move.steals:
        yield say("malin_i_steal", tiles=stolen_tiles(view, move), count=len(move.steals))
    if move.laid:
        yield say("malin_i_lay", tiles=laid_tiles(move))
    yield from finish_turn(context, move)


@lru_cache(REMEMBERED)
def _decide(opponent: str, view: View) -> Move:
    return _OPPONENTS[opponent](view)


MALIN = Game("malin", rules.PLAYERS[-1], Match, _set_up, _turn, (_LEVEL,))
