"""A game, a move, and what a player can see: frozen values that survive a trip through JSON."""

from dataclasses import dataclass

from voice_game.conversation.chance import Chance
from voice_game.games.malin.board import Cell, Placed, as_grid
from voice_game.games.malin.score import Score, score_cells
from voice_game.games.malin.tiles import JOKER, TileName, without

IDLE_ROUNDS = 3


@dataclass(frozen=True)
class Move:
    """Steals and then tiles laid; or tiles exchanged; or, with nothing in it, a pass."""

    steals: tuple[Cell, ...] = ()
    laid: tuple[Placed, ...] = ()
    exchanged: tuple[TileName, ...] = ()


@dataclass(frozen=True)
class View:
    """All that the player to move may know. Hands are open; the pile is only a number."""

    board: tuple[Placed, ...]
    hands: tuple[tuple[TileName, ...], ...]
    scores: tuple[int, ...]
    player: int
    pile_size: int
    last_turns: int | None = None

    @property
    def hand(self) -> tuple[TileName, ...]:
        return self.hands[self.player]

    def after(self, move: Move) -> tuple[dict[Cell, TileName], tuple[TileName, ...]]:
        """The table and the hand once a legal move is made, before drawing."""
        grid = as_grid(self.board)
        hand = (*self.hand, *(grid[cell] for cell in move.steals))
        grid |= dict.fromkeys(move.steals, JOKER) | as_grid(move.laid)
        spent = [JOKER] * len(move.steals) + [each.tile for each in move.laid]
        return grid, without(hand, [*spent, *move.exchanged])

    def score(self, move: Move) -> Score:
        return score_cells(self.after(move)[0], [each.cell for each in move.laid])


@dataclass(frozen=True)
class Position:
    hands: tuple[tuple[TileName, ...], ...]  # The hands run from the youngest player to the oldest.
    scores: tuple[int, ...]
    pile: tuple[TileName, ...]
    boxed: tuple[TileName, ...]  # These tiles are left out of a short game.
    player: int
    chance: Chance
    board: tuple[Placed, ...] = ()
    idle_turns: int = 0
    last_turns: int | None = None  # Turns still to play, once somebody has run out.

    @property
    def view(self) -> View:
        return View(
            self.board, self.hands, self.scores, self.player, len(self.pile), self.last_turns
        )

    @property
    def stalemate(self) -> bool:
        return self.idle_turns >= IDLE_ROUNDS * len(self.hands)

    @property
    def over(self) -> bool:
        return self.last_turns == 0 or self.stalemate

    @property
    def leaders(self) -> tuple[int, ...]:
        """Once the game is over, its winners: a tie is shared."""
        return leaders_of(self.scores)


def leaders_of(scores: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(who for who, score in enumerate(scores) if score == max(scores))
