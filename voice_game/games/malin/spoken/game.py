"""Malin ma ligne, as the menu runs it."""

from functools import lru_cache

from voice_game.conversation.asking import choose
from voice_game.conversation.chance import Chance
from voice_game.conversation.context import TurnContext
from voice_game.conversation.game import Game
from voice_game.conversation.joining import (
    add_narrator,
    let_child_join,
    let_child_leave,
)
from voice_game.conversation.question import Question
from voice_game.conversation.steps import Effect, Flow, say
from voice_game.games.malin import opponents, rules
from voice_game.games.malin.ideas import IDEAS, deepest
from voice_game.games.malin.spoken.asides import asides
from voice_game.games.malin.spoken.beginner import beginner_step, sparring_turn
from voice_game.games.malin.spoken.counting import finish_turn
from voice_game.games.malin.spoken.describing import laid_tiles, stolen_tiles
from voice_game.games.malin.spoken.easy import easy_turn
from voice_game.games.malin.spoken.ending import end_game
from voice_game.games.malin.spoken.full import full_step
from voice_game.games.malin.spoken.levels import (
    BEGINNER,
    EXPERT,
    GUIDED,
    LEVEL,
    change_level,
    fixed_level,
    level_of,
    listener,
    offer_next_levels,
    turn_level,
)
from voice_game.games.malin.spoken.match import Match, change_match, match_of, player_of
from voice_game.games.malin.spoken.scorekeeping import begin_scoring, score_turn
from voice_game.games.malin.spoken.teaching import ideas_known, teach_for, teach_up_to
from voice_game.games.malin.spoken.view import show
from voice_game.games.malin.state import Move, View
from voice_game.games.malin.turn import REMEMBERED
from voice_game.games.real_box import REAL_BOX, uses_real_box

_BOXES = ("own-tiles", "narrators-tiles")
_TURNS = {BEGINNER: beginner_step, GUIDED: easy_turn, EXPERT: full_step}
_OPPONENTS = {"gentle": opponents.gentle, "clever": opponents.clever}


def _set_up(context: TurnContext) -> Flow[None]:
    # The setting may have been made for another game's box.
    if uses_real_box(context) and (yield from _settle(context, "box", _BOXES)) == _BOXES[0]:
        yield from begin_scoring(context)
        return
    if len(context.evening.players) == 1:
        yield from add_narrator(context)
    yield from offer_next_levels(context)
    players, opponent = context.evening.players, "gentle"
    beginners = [level_of(context, child) == BEGINNER for child in context.children]
    if any(player.is_narrator for player in players) and not all(beginners):
        opponent = yield from _settle(context, "opponent", tuple(_OPPONENTS))
    length = yield from _settle(context, "length", ("short", "long"))
    tiles = rules.short_game(len(players)) if length == "short" else rules.FULL_GAME
    seed, chance = context.evening.chance.below(2**32)
    if any(beginners):
        jokers = length == "long" or not all(beginners)
        # The narrator does not open against a new child, who would hear two ideas before doing
        # anything.
        anyone = all(ideas_known(context, child) for child in context.children)
        openers = [seat for seat, each in enumerate(players) if anyone or not each.is_narrator]
        game = rules.beginners_game(
            len(players), Chance(seed), tiles, jokers=jokers, openers=openers
        )
    else:
        game = rules.new_game(len(players), Chance(seed), tiles)
    context.update(chance=chance, table=Match(game, game.player, opponent), stage="play")
    yield show(context)
    yield Effect("rustle")
    if all(beginners):
        yield say("malin_race" if context.is_new("malin_race") else "malin_race_short")
        return
    if context.is_new("malin_opening_rule"):
        yield say("malin_goal")
        yield say("malin_opening_rule")
    else:
        yield say("malin_goal_short")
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
    elif table.scored_moves is not None:
        yield from score_turn(context)
    elif player.away or player.is_narrator:
        yield from (sparring_turn if turn_level(context) == BEGINNER else _narrator_turn)(context)
    else:
        context.asides = asides(context)
        if beginning:
            _offer_changes(context)
            yield from _begin_turn(context)
            yield from _TURNS[turn_level(context)](context)
        elif table.chosen or turn_level(context) == EXPERT:
            yield from full_step(context)
        else:
            yield from beginner_step(context)


def _offer_changes(context: TurnContext) -> None:
    context.offer_change("join", _join)
    context.offer_change("leave", _leave)
    if not fixed_level(listener(context)):
        context.offer_change("level", change_level)


def _begin_turn(context: TurnContext) -> Flow[None]:
    table, child, level = match_of(context), listener(context), turn_level(context)
    if level == BEGINNER:
        return
    if level == EXPERT and ideas_known(context) < len(IDEAS):
        yield from teach_up_to(context, deepest(table.game.view))
    elif table.game.player in table.best and child.profile.answering == "voice":
        # One new thing a turn, and none before the child has played.
        for line in (say("teach_oops"), say("malin_help")):
            if context.is_new(line.key):
                yield line
                break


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
    move = _decide(table.opponent if player.is_narrator else "gentle", view)
    yield from teach_for(context, move)
    yield say("malin_my_turn") if player.is_narrator else say("malin_their_turn", player=player.id)
    if move.steals:
        yield say("malin_i_steal", tiles=stolen_tiles(view, move), count=len(move.steals))
    for place, tile in enumerate(laid_tiles(move)):
        yield say("malin_tile_with" if place else "malin_i_lay", tile=tile)
    yield from finish_turn(context, move)


@lru_cache(REMEMBERED)
def _decide(opponent: str, view: View) -> Move:
    return _OPPONENTS[opponent](view)


MALIN = Game("malin", rules.PLAYERS[-1], Match, _set_up, _turn, (LEVEL, REAL_BOX))
