"""Tous au dodo and "just a story", as the menu runs them."""

from voice_game.conversation.chance import Chance
from voice_game.conversation.context import TurnContext
from voice_game.conversation.evening import Player
from voice_game.conversation.game import Game
from voice_game.conversation.joining import add_narrator, ask_level, let_child_join, let_child_leave
from voice_game.conversation.profile import ANIMALS
from voice_game.conversation.steps import Effect, Flow, say
from voice_game.games.dodo import bag, ending, rules
from voice_game.games.dodo.drawing import LEVEL_WORDS, fixed_level, level_of
from voice_game.games.dodo.options import OPTIONS, uses_fair_bag, uses_real_box
from voice_game.games.dodo.rules import Table
from voice_game.games.dodo.tiles import MOST_STORY_TILES, SHAPE_OF
from voice_game.games.dodo.turns import settle_spare, take_turn
from voice_game.games.dodo.view import show


def _lay_table(context: TurnContext) -> Flow[Table]:
    if len(context.evening.players) == 1:
        yield from add_narrator(context)
    evening = context.evening
    pictures, chance = bag.choose_pictures(
        context.setup.own_pictures, evening.memory.recent_pictures, evening.chance
    )
    seed, chance = chance.below(2**32)
    narrator = next((seat for seat, p in enumerate(evening.players) if p.is_narrator), None)
    table = rules.new_table(len(evening.players), pictures, Chance(seed), narrator)
    context.update(chance=chance, table=table, stage="play")
    _seat_players(context)
    laid: Table | None = context.evening.table
    assert laid is not None
    return laid


def _set_up(context: TurnContext) -> Flow[None]:
    yield from _lay_table(context)
    yield show(context, turn=None)
    yield say("goal" if context.is_new("goal", 2) else "goal_short")


def _set_up_story(context: TurnContext) -> Flow[None]:
    table = yield from _lay_table(context)
    yield Effect("rustle")
    yield from ending.begin(context, table, 0, bag.FEWEST_BEDTIME_TILES)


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
            context, table, table.winner, 0 if by_chance else bag.FEWEST_BEDTIME_TILES
        )
    elif table.spare:
        context.asides["need"] = lambda: _say_needs(context, table, player)
        yield from settle_spare(context, table)
    elif context.is_late or (uses_real_box(context) and len(table.path) >= MOST_STORY_TILES):
        present = [context.evening.players.index(child) for child in context.children]
        yield say("late")
        yield from ending.begin(context, table, max(present, key=lambda s: len(table.boards[s])))
    elif not (player.is_narrator or uses_real_box(context) or level_of(context, player)):
        yield from _ask_level(context, player)
    else:
        context.asides["need"] = lambda: _say_needs(context, table, player)
        context.offer_change("join", _join)
        context.offer_change("leave", _leave)
        if not (uses_real_box(context) or fixed_level(player)):
            context.offer_change("level", lambda _: _ask_level(context, player))
        yield from take_turn(context, table)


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


DODO = Game("dodo", rules.MOST_PLAYERS, Table, _set_up, _turn, OPTIONS)
JUST_A_STORY = Game("tell", len(ANIMALS), Table, _set_up_story, _turn)
