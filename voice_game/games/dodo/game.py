"""Tous au dodo and "just a story", as the menu runs them."""

from dataclasses import replace

from voice_game.conversation.chance import Chance
from voice_game.conversation.context import TurnContext
from voice_game.conversation.evening import Player
from voice_game.conversation.game import Game
from voice_game.conversation.joining import add_narrator, ask_level, let_child_join, let_child_leave
from voice_game.conversation.profile import ANIMALS
from voice_game.conversation.steps import Effect, Flow, say
from voice_game.games.dodo import bag, ending, own_pictures, rules
from voice_game.games.dodo.drawing import LEVEL_WORDS, fixed_level, level_of
from voice_game.games.dodo.options import (
    OPTIONS,
    STORY_LENGTH,
    story_tiles,
    uses_fair_bag,
)
from voice_game.games.dodo.rules import Table
from voice_game.games.dodo.tiles import MOST_STORY_TILES, SHAPE_OF
from voice_game.games.dodo.turns import settle_spare, take_turn
from voice_game.games.dodo.view import show
from voice_game.games.real_box import uses_real_box
from voice_game.storytelling.friends import let_them_ask
from voice_game.storytelling.worlds import choose_world, surprise

_TILES_BEFORE_SURPRISE = 3


def _lay_table(context: TurnContext) -> Flow[Table]:
    if len(context.evening.players) == 1:
        yield from add_narrator(context)
    if not (uses_real_box(context) and context.evening.game == DODO.name):
        yield from choose_world(context)
    evening, setup = context.evening, context.setup
    anywhere = [picture for pictures in setup.worlds.values() for picture in pictures]
    pictures, chance = bag.choose_pictures(
        setup.worlds.get(evening.world, anywhere),
        setup.own_pictures,
        evening.memory.recent_pictures,
        evening.chance,
    )
    pictures = tuple(dict.fromkeys((*own_pictures.due_tonight(context), *pictures)))
    seed, chance = chance.below(2**32)
    narrator = next((seat for seat, p in enumerate(evening.players) if p.is_narrator), None)
    table = rules.new_table(len(evening.players), pictures, Chance(seed), narrator)
    table = replace(table, story_tiles=story_tiles(context))
    if context.evening.game == DODO.name and not (uses_fair_bag(context) or uses_real_box(context)):
        treats = evening.treats or bag.treats_of_night(evening.memory.bags_filled)
        context.remember(bags_filled=evening.memory.bags_filled + (not evening.treats))
        context.update(treats=treats)
        table = bag.with_treats(table, treats)
    context.update(chance=chance, table=table, stage="play")
    _seat_players(context)
    laid: Table | None = context.evening.table
    assert laid is not None
    return laid


def _set_up(context: TurnContext) -> Flow[None]:
    yield from _lay_table(context)
    yield show(context, turn=None)
    yield from () if context.is_new("first_game") else (say("goal_short"),)


def _set_up_story(context: TurnContext) -> Flow[None]:
    table = yield from _lay_table(context)
    yield from surprise(context)
    yield Effect("rustle")
    yield from ending.begin(context, table, 0, _fewest_tiles(table))


def _fewest_tiles(table: Table) -> int:
    return max(4, table.story_tiles - 1)


def _turn(context: TurnContext) -> Flow[None]:
    table: Table | None = context.evening.table
    assert table is not None
    player = context.evening.players[table.turn]
    if context.evening.story:
        yield from ending.go_on(context, table)
    elif table.winner is not None:
        if not rules.missing(table, table.winner):
            yield Effect("ready")
            yield say("ready", player=context.evening.players[table.winner].id)
        by_chance = uses_fair_bag(context) or uses_real_box(context) or context.is_late
        yield from ending.begin(
            context, table, table.winner, 0 if by_chance else _fewest_tiles(table)
        )
    elif table.spare:
        context.asides["need"] = lambda: _say_needs(context, table, player)
        yield from settle_spare(context, table)
    elif context.is_late or (uses_real_box(context) and len(table.path) >= MOST_STORY_TILES):
        present = [context.evening.players.index(child) for child in context.children]
        yield say("late")
        yield from ending.begin(context, table, max(present, key=lambda s: len(table.boards[s])))
    elif len(table.path) >= _TILES_BEFORE_SURPRISE and _is_due_a_surprise(context):
        yield from surprise(context)
    elif _is_due_a_level(context, table, player):
        yield from _ask_level(context, player)
    else:
        context.asides["need"] = lambda: _say_needs(context, table, player)
        let_them_ask(context, player)
        context.offer_change("join", _join)
        context.offer_change("leave", _leave)
        if not (uses_real_box(context) or fixed_level(player)):
            context.offer_change("level", lambda _: _ask_level(context, player))
        yield from take_turn(context, table)


def _is_due_a_surprise(context: TurnContext) -> bool:
    return context.evening.world in context.setup.worlds and not context.evening.surprised


def _is_due_a_level(context: TurnContext, table: Table, player: Player) -> bool:
    """A child is asked how they will draw only once they know what drawing is."""
    has_drawn = bool(table.boards[table.turn] or table.dry[table.turn])
    asked = not (player.is_narrator or uses_real_box(context) or level_of(context, player))
    return has_drawn and asked


def _ask_level(context: TurnContext, player: Player) -> Flow[None]:
    levels = tuple(LEVEL_WORDS.values())
    yield from ask_level(
        context, player, say("level_ask", player=player.id, options=levels), levels
    )


def _join(context: TurnContext) -> Flow[None]:
    yield from let_child_join(context)
    _seat_players(context)


def _leave(context: TurnContext) -> Flow[None]:
    yield from let_child_leave(context)
    _seat_players(context)


def _seat_players(context: TurnContext) -> None:
    table: Table | None = context.evening.table
    assert table is not None
    players = context.evening.players
    # The narrator has no hand to put in a real bag.
    idle = (p.away or (p.is_narrator and uses_real_box(context)) for p in players)
    away = tuple(seat for seat, is_idle in enumerate(idle) if is_idle)
    context.update(table=rules.seat_players(table, len(players), away))


def _say_needs(context: TurnContext, table: Table, player: Player) -> Flow[None]:
    lacking = rules.missing(table, table.turn)
    yield say("need_list", player=player.id, things=lacking)
    if level_of(context, player) != "easy":
        for thing in lacking:
            if thing in SHAPE_OF:
                yield say("shape_of", thing=thing, shape=SHAPE_OF[thing])


DODO = Game(
    "dodo",
    rules.MOST_PLAYERS,
    Table,
    _set_up,
    _turn,
    OPTIONS,
    ending.tuck_in,
    ends_with_a_story=True,
)
JUST_A_STORY = Game(
    "tell", len(ANIMALS), Table, _set_up_story, _turn, (STORY_LENGTH,), ends_with_a_story=True
)
