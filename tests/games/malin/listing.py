"""Everything that the game's rules allow in a position, which the game itself never needs."""

from voice_game.games.malin.board import fitting, jokers_agree
from voice_game.games.malin.moves import is_stuck, layings, open_slots, steal_choices, ways_out
from voice_game.games.malin.tiles import FACES, JOKER


def stands_for(grid, joker):
    """Every tile that the joker in this cell could still be."""
    suitable = fitting(grid, joker)
    return tuple(face for face in FACES if face in suitable and jokers_agree({**grid, joker: face}))


def legal_moves(view):
    """Each legal move once, with its parts in sorted order; those without steals come first."""
    if is_stuck(view):
        yield from ways_out(view)
    among = open_slots(view)
    for count in range(view.hand.count(JOKER) + 1):
        for steals in steal_choices(view, count):
            yield from layings(view, among, steals)
