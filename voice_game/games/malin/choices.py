"""A beginner's choices, one tile at a time, each with an aim that can be heard.

A line of four is worth twice any other, so the tactics are all about lines of three: fill one,
make one that you can fill, and leave none for the next player.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from voice_game.games.malin.board import DIRECTIONS, Cell, Grid, growths, run
from voice_game.games.malin.ideas import BASICS, IDEAS, depth, own_line
from voice_game.games.malin.moves import layings, open_slots, steal_choices
from voice_game.games.malin.score import Line
from voice_game.games.malin.search import way_out
from voice_game.games.malin.state import Move, View
from voice_game.games.malin.tiles import FULL_LINE, JOKER, TileName, sound_unlike
from voice_game.games.malin.turn import REMEMBERED

KEEP = "keep"
_NEARLY_FULL = FULL_LINE - 1

Aim = Literal["block", "fill", "save", "prepare", "cross", "grow", "long", "short", "keep", "risk"]
# These are roughly points. Only what the child is told counts, so the hint knows no more than they
# do.
_WORTH: dict[Aim, int] = {
    "block": 9, "fill": 8, "save": 8, "prepare": 7, "cross": 4, "grow": 3, "long": 3, "short": 2,
    "keep": 1, "risk": 0,
}  # fmt: skip


@dataclass(frozen=True)
class TuneChoice:
    name: str  # The tile to lay, JOKER or KEEP.
    turn: Move  # What the turn would then be.
    line: Line
    aim: Aim
    depth: int
    follower: TileName | None  # In the player's own hand, and able to go next in this line.

    @property
    def worth(self) -> int:
        return _WORTH[self.aim]


@lru_cache(REMEMBERED)
def choices(view: View, turn: Move, reach: int) -> tuple[TuneChoice, ...]:
    """Every place for one more tile, best first. Those past the first `reach` ideas come last.

    Once a tile is laid, the others can only make its line longer, or be kept.
    """
    if turn.laid:
        found = [_choice(view, more, reach) for more in _longer(view, turn)]
        found += [_keeping(view, turn, reach)] if found else []
    else:
        found = [_choice(view, move, reach) for move in _first_tiles(view, reach)]
    return tuple(sorted(found, key=lambda c: (max(c.depth, reach), -c.worth, -c.depth)))


def offer(view: View, turn: Move, reach: int) -> tuple[TuneChoice, ...]:
    """The best choice, and the one most unlike it; fewer, if there are no more."""
    found = choices(view, turn, reach)
    if not found:
        return ()
    best, *rest = found
    if not view.board:  # Openings differ only in the order of their tiles.
        return (best,)
    if turn.laid:
        within = [each for each in found if each.depth <= reach and each.name != KEEP]
        return (within[0], next(each for each in found if each.name == KEEP)) if within else ()

    def contrast(other: TuneChoice) -> tuple[bool, bool, bool]:
        # A line left open only tempts a child who has no other long one.
        tempts = (other.aim == "risk") == (len(best.line.tiles) < _NEARLY_FULL)
        return other.worth != best.worth, tempts, sound_unlike(other.name, best.name)

    limit = max(reach, best.depth)
    others = [each for each in rest if each.name != best.name and each.depth <= limit]
    return (best, max(others, key=contrast)) if others else (best,)


@lru_cache(REMEMBERED)
def sparring_move(view: View, reach: int) -> Move:
    """The narrator's one tile, which fills a line that was left open if it can.

    Otherwise it makes a line for the child to use, unless it is behind and has to do its best.
    """
    found = choices(view, Move(), reach)
    if not found:
        return way_out(view)
    within = [each for each in found if each.depth <= max(reach, found[0].depth)]
    is_behind = view.scores[view.player] < max(view.scores) - _NEARLY_FULL

    def rank(choice: TuneChoice) -> tuple[bool, int, bool, bool, bool]:
        size = len(choice.line.tiles)
        leads_on = bool(growths(view.after(choice.turn)[0], choice.line.cells, _next_hand(view)))
        can_be_blocked = choice.aim == "prepare" and leads_on
        worth = choice.worth if is_behind else 0
        return size == FULL_LINE, worth, can_be_blocked, leads_on, size < _NEARLY_FULL

    return max(within, key=rank).turn


def _can_fill(grid: Grid, hand: Sequence[TileName]) -> set[tuple[Cell, ...]]:
    """The lines of three that one of these tiles would fill."""
    lines = {run(grid, cell, direction) for cell in grid for direction in DIRECTIONS}
    return {line for line in lines if len(line) == _NEARLY_FULL and growths(grid, line, hand)}


def _first_tiles(view: View, reach: int) -> Iterator[Move]:
    among = open_slots(view)
    if not view.board:  # The rules fix the length of the opening.
        yield from layings(view, among)
        return
    singles = [slot for slot in among if len(slot.cells) == 1]
    plain = list(layings(view, singles))
    yield from plain
    if plain and reach < len(IDEAS):
        return
    for steal in steal_choices(view, 1):
        taken = next(each.tile for each in view.board if each.cell in steal)
        using = (m for m in layings(view, singles, steal) if m.laid[0].tile == taken)
        if move := next(using, None):
            yield move


def _longer(view: View, turn: Move) -> list[Move]:
    grid, hand = view.after(turn)
    line = own_line(turn, view.score(turn))
    return [replace(turn, laid=(*turn.laid, more)) for more in growths(grid, line.cells, hand)]


def _choice(view: View, turn: Move, reach: int) -> TuneChoice:
    score, (grid, hand) = view.score(turn), view.after(turn)
    line, tactics = own_line(turn, score), reach >= BASICS
    size = len(line.tiles)
    followers = [
        each
        for each in growths(grid, line.cells, hand)
        if depth(more := replace(turn, laid=(*turn.laid, each)), view.score(more)) <= reach
    ]
    threats = _threats(view) if tactics else set()
    left = _can_fill(grid, _next_hand(view)) if tactics else set()
    aims: dict[Aim, object] = {
        "block": threats and not left,
        "fill": size == FULL_LINE,
        "prepare": followers and size == _NEARLY_FULL,
        "risk": line.cells in left,
        "cross": len(score.lines) > 1,
        "grow": followers,
        "long": size == _NEARLY_FULL,
        "short": True,
    }
    aim = next(aim for aim, applies in aims.items() if applies)
    name = JOKER if turn.steals and len(turn.laid) == 1 else turn.laid[-1].tile
    follower = followers[0].tile if followers else None
    return TuneChoice(name, turn, line, aim, depth(turn, score), follower)


def _keeping(view: View, turn: Move, reach: int) -> TuneChoice:
    choice = _choice(view, turn, reach)
    aim: Aim = "keep"
    if choice.follower and len(choice.line.tiles) == _NEARLY_FULL and view.last_turns is None:
        is_open = growths(view.after(turn)[0], choice.line.cells, _next_hand(view))
        aim = "risk" if is_open else "save"
    return replace(choice, name=KEEP, aim=aim)


@lru_cache(REMEMBERED)
def _threats(view: View) -> set[tuple[Cell, ...]]:
    return _can_fill(view.after(Move())[0], _next_hand(view))


def _next_hand(view: View) -> tuple[TileName, ...]:
    """On the last turn of all, nobody is next."""
    return () if view.last_turns == 1 else view.hands[(view.player + 1) % len(view.hands)]
