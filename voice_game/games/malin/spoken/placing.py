"""Finding a place for a chosen tile, or a tile for a joker to take."""

from collections.abc import Mapping

from voice_game.conversation.context import TurnContext
from voice_game.conversation.steps import Effect, Flow, Say, say
from voice_game.games.malin.advice import best_ending, ranked_places, ranked_steals
from voice_game.games.malin.choices import KEEP
from voice_game.games.malin.spoken.counting import finish_turn
from voice_game.games.malin.spoken.describing import (
    beside,
    laid_tiles,
    line_values,
    side,
    what_it_makes,
)
from voice_game.games.malin.spoken.match import change_match, match_of
from voice_game.games.malin.spoken.offering import Offer, pick_by_name, pick_by_number
from voice_game.games.malin.spoken.view import Mark, show
from voice_game.games.malin.state import Move
from voice_game.games.malin.tiles import JOKER, TileName
from voice_game.games.malin.turn import Place, Steal, layable


def place_tile(context: TurnContext) -> Flow[None]:
    table = match_of(context)
    view, turn, tile = table.game.view, table.turn, table.chosen
    found = {f"place-{n}": place for n, place in enumerate(ranked_places(view, turn, tile), 1)}
    offers = _offers(found, tile, by_side=table.by_side)
    answer: str | None = next(iter(found))
    if sum(bool(offer.description) for offer in offers) > 1:
        others = [other for other in layable(view, turn) if other != tile]
        answer = yield from pick_by_number(context, "place", say("malin_where"), offers, others)
        context.allow_oops()
    if answer in found:
        yield from _step(context, found[answer].turn, "lay")
    else:
        yield from _think_again(context, answer)


def steal_tile(context: TurnContext) -> Flow[None]:
    table = match_of(context)
    ranked = ranked_steals(table.game.view, table.turn)
    found = {f"place-{n}": steal for n, steal in enumerate(ranked, 1)}
    marks = {name: Mark(steal.cell, name, JOKER) for name, steal in found.items()}
    tiles = tuple(dict.fromkeys(steal.tile for steal in ranked))
    answer = yield from pick_by_name(
        context, "steal", say("malin_take"), tiles, list(marks.values())
    )
    context.allow_oops()
    if answer in tiles or answer in found:
        yield say("malin_heard_tile", tile=found[answer].tile if answer in found else answer)
    if answer in tiles:
        offers = [Offer(marks[n], _whereabouts(s)) for n, s in found.items() if s.tile == answer]
        answer = offers[0].mark.answer
        if len(offers) > 1:
            answer = yield from pick_by_number(context, "copy", say("malin_which_copy"), offers)
    if answer in found:
        yield from _step(context, found[answer].turn, "steal")
    else:
        yield from _think_again(context, answer)


def play_for_child(context: TurnContext) -> Flow[None]:
    table = match_of(context)
    move = best_ending(table.game.view, table.turn)
    yield say("malin_for_you")
    if added := tuple(tile for tile in laid_tiles(move) if tile not in laid_tiles(table.turn)):
        yield say("malin_heard_tile", tile=added)
    yield from finish_turn(context, move)


def _offers(found: Mapping[str, Place], tile: TileName, *, by_side: bool) -> list[Offer]:
    """Of the places that make the same lines only the best is told, unless sides are wanted."""
    offers, told = [], []
    for name, place in found.items():
        made = what_it_makes(place.turn, place.score)
        description: tuple[Say, ...] = ()
        if by_side:
            description = (*side(place.landmark), *made)
        elif made not in told:
            description = (*beside(place), *made)
        told.append(made)
        offers.append(Offer(Mark(place.cell, name, tile, place.score.points), description))
    return offers


def _whereabouts(steal: Steal) -> tuple[Say, ...]:
    return (say("malin_copy", **line_values(steal.lines[0])), *side(steal.landmark))


def _step(context: TurnContext, turn: Move, effect: str) -> Flow[None]:
    change_match(context, turn=turn, chosen="")
    yield show(context)
    yield Effect(effect)


def _think_again(context: TurnContext, answer: str | None) -> Flow[None]:
    if answer is None:
        yield from play_for_child(context)
    elif answer == KEEP:
        yield say("malin_kept")
        change_match(context, chosen="")
    else:
        yield say("malin_heard_tile", tile=answer)
        change_match(context, chosen=answer)
