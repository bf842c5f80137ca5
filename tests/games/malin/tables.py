"""Positions to test, drawn as text: "bB" is the blue bird, "**" a joker and ".." a gap."""

from voice_game.conversation.chance import Chance
from voice_game.games.malin.board import Placed
from voice_game.games.malin.state import Move, Position

COLOURS = {"b": "blue", "r": "red", "y": "yellow", "g": "green"}
SYMBOLS = {"B": "bird", "L": "leaf", "F": "flower", "U": "butterfly"}
# Nothing can join a full square.
SQUARE = "bB bL bF bU / rB rL rF rU / yB yL yF yU / gB gL gF gU"


def tiles(text):
    return tuple("joker" if t == "**" else f"{COLOURS[t[0]]}-{SYMBOLS[t[1]]}" for t in text.split())


def placed(picture):
    """Rows are separated by slashes."""
    return tuple(
        Placed((x, y), *tiles(word))
        for y, row in enumerate(picture.split("/"))
        for x, word in enumerate(row.split())
        if word != ".."
    )


def position(picture, hand, others=("gU",), pile="yF yF yF yL"):
    hands = (tiles(hand), *map(tiles, others))
    return Position(hands, (0,) * len(hands), tiles(pile), (), 0, Chance(0), placed(picture))


def lay(picture, *steals):
    return Move(steals, placed(picture))
