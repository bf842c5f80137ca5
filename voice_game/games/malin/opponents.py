"""The narrator as a player. It is given a view, so it cannot look into the pile."""

from dataclasses import replace

from voice_game.games.malin.board import Placed
from voice_game.games.malin.moves import layings, open_slots, steal_choices
from voice_game.games.malin.search import WORK, improving_moves, way_out
from voice_game.games.malin.slots import fillings
from voice_game.games.malin.state import Move, View
from voice_game.games.malin.tiles import JOKER, longest_lines

GENTLE_LEAD = 1.06  # The gentle narrator aims to lead by this many of its best rival's usual turns.
CANDIDATES = 16
# In points: a joker saved for a better turn, and each further tile of a line kept in hand.
JOKER_WORTH = 6.0
KEPT_TILE_WORTH = 0.7


def gentle(view: View) -> Move:
    """Go just far enough ahead that the best of the others can catch up on their turn."""
    rival = max(score for who, score in enumerate(view.scores) if who != view.player)
    # This supposes that one tile is laid in each turn.
    usual_turn = rival * len(view.hands) / max(1, len(view.board))
    wanted = rival + GENTLE_LEAD * usual_turn - view.scores[view.player]
    nearest = sorted(open_slots(view), key=lambda s: (abs(s.points - wanted), -len(s.cells)))
    # It steals only when stuck, and then as mildly as it lays.
    for steals in ((), *steal_choices(view, 1)):
        if move := next(layings(view, nearest, steals), None):
            return move
    return way_out(view)


def clever(view: View) -> Move:
    """Weigh a move's points and what it keeps in hand against the next player's best reply."""
    among = open_slots(view)
    scored = [pair for pair in improving_moves(view, among, WORK / 2) if pair[1].steals]
    grid, hand = view.after(Move())
    for slot in among:
        # One order of the same tiles in the same cells is enough to look at.
        ways = {frozenset(p.tile for p in laid): laid for laid in fillings(grid, hand, slot)}
        scored += [(slot.points, Move(laid=laid)) for laid in ways.values()]
    if not scored:
        return way_out(view)
    valued = [(points + _kept(view, move), move) for points, move in scored]
    valued.sort(key=lambda pair: -pair[0])
    return max(valued[:CANDIDATES], key=lambda pair: pair[0] - _reply(view, pair[1]))[1]


def _kept(view: View, move: Move) -> float:
    if not view.pile_size:
        return 0
    hand = view.after(move)[1]
    return JOKER_WORTH * hand.count(JOKER) + KEPT_TILE_WORTH * len(longest_lines(hand)[0][1:])


def _reply(view: View, move: Move) -> float:
    if view.last_turns == 1:
        return 0
    board = tuple(Placed(cell, tile) for cell, tile in view.after(move)[0].items())
    theirs = replace(view, board=board, player=(view.player + 1) % len(view.hands))
    found = improving_moves(theirs, open_slots(theirs), WORK / 2 / CANDIDATES)
    # What hurts one rival of several helps the others as much as it helps us.
    return found[-1][0] / (len(view.hands) - 1) if found else 0
