"""Tous au dodo and "just a story", as the menu runs them."""

from voice_game.games.dodo import bag, rules, story
from voice_game.games.dodo.drawing import LEVEL_WORDS, level_of
from voice_game.games.dodo.rules import Table
from voice_game.games.dodo.tiles import MOST_STORY_TILES, SHAPE_OF
from voice_game.games.dodo.turns import settle_spare, take_turn
from voice_game.games.dodo.view import show
from voice_game.talk.chance import Chance
from voice_game.talk.evening import Player
from voice_game.talk.joining import add_narrator, ask_level, let_child_join, let_child_leave
from voice_game.talk.steps import Effect, Flow, say
from voice_game.talk.talk import Game, Talk


def _lay_table(talk: Talk) -> Flow[Table]:
    if len(talk.evening.players) == 1:
        yield from add_narrator(talk)
    evening = talk.evening
    pictures, chance = bag.choose_pictures(
        talk.house.own_pictures, evening.memory.recent_pictures, evening.chance
    )
    seed, chance = chance.below(2**32)
    narrator = next((seat for seat, p in enumerate(evening.players) if p.is_narrator), None)
    table = rules.new_table(len(evening.players), pictures, Chance(seed), narrator)
    talk.update(chance=chance, table=table, stage="play")
    _seat_players(talk)
    laid: Table | None = talk.evening.table
    assert laid is not None
    return laid


def _set_up(talk: Talk) -> Flow[None]:
    yield from _lay_table(talk)
    yield show(talk, turn=None)
    yield say("goal" if talk.is_new("goal", 2) else "goal_short")


def _set_up_story(talk: Talk) -> Flow[None]:
    table = yield from _lay_table(talk)
    yield Effect("rustle")
    yield from story.begin(talk, table, 0, bag.FEWEST_BEDTIME_TILES)


def _turn(talk: Talk) -> Flow[None]:
    table: Table | None = talk.evening.table
    assert table is not None
    player = talk.evening.players[table.turn]
    if talk.evening.story:
        yield from story.go_on(talk, table)
    elif table.winner is not None:
        if not rules.missing(table, table.winner):
            yield Effect("ready")
            yield say("ready", player=talk.evening.players[table.winner].id)
        by_chance = talk.house.fair_bag or talk.house.real_box or talk.is_late
        yield from story.begin(
            talk, table, table.winner, 0 if by_chance else bag.FEWEST_BEDTIME_TILES
        )
    elif table.spare:
        talk.asides["need"] = lambda: _say_needs(talk, table, player)
        yield from settle_spare(talk, table)
    elif talk.is_late or (talk.house.real_box and len(table.path) >= MOST_STORY_TILES):
        present = [talk.evening.players.index(child) for child in talk.children]
        yield say("late")
        yield from story.begin(talk, table, max(present, key=lambda s: len(table.boards[s])))
    elif not (player.is_narrator or talk.house.real_box or level_of(talk, player)):
        yield from _ask_level(talk, player)
    else:
        talk.asides["need"] = lambda: _say_needs(talk, table, player)
        talk.offer_change("join", _join)
        talk.offer_change("leave", _leave)
        if not (talk.house.real_box or player.profile.draw_level):
            talk.offer_change("level", lambda _: _ask_level(talk, player))
        yield from take_turn(talk, table)


def _ask_level(talk: Talk, player: Player) -> Flow[None]:
    levels = tuple(LEVEL_WORDS.values())
    yield from ask_level(talk, player, say("level_ask", player=player.id, options=levels), levels)


def _join(talk: Talk) -> Flow[None]:
    yield from let_child_join(talk)
    _seat_players(talk)


def _leave(talk: Talk) -> Flow[None]:
    yield from let_child_leave(talk)
    _seat_players(talk)


def _seat_players(talk: Talk) -> None:
    table: Table | None = talk.evening.table
    assert table is not None
    players = talk.evening.players
    # The narrator has no hand to put in a real bag.
    idle = (p.away or (p.is_narrator and talk.house.real_box) for p in players)
    away = tuple(seat for seat, is_idle in enumerate(idle) if is_idle)
    talk.update(table=rules.seat_players(table, len(players), away))


def _say_needs(talk: Talk, table: Table, player: Player) -> Flow[None]:
    lacking = rules.missing(table, table.turn)
    yield say("need_list", player=player.id, things=lacking)
    if level_of(talk, player) != "easy":
        for thing in lacking:
            if thing in SHAPE_OF:
                yield say("shape_of", thing=thing, shape=SHAPE_OF[thing])


DODO = Game("dodo", rules.MOST_PLAYERS, Table, _set_up, _turn)
JUST_A_STORY = Game("tell", rules.MOST_PLAYERS, Table, _set_up_story, _turn)
