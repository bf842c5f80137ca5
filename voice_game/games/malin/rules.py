"""Dealing a game, and playing one move of it."""

from collections.abc import Container
from dataclasses import replace

from voice_game.conversation.chance import Chance
from voice_game.errors import GameError
from voice_game.games.malin.board import Placed
from voice_game.games.malin.moves import is_legal
from voice_game.games.malin.score import Score
from voice_game.games.malin.state import Move, Position
from voice_game.games.malin.tiles import ALL_TILES, FULL_HAND, JOKER, colour, kind_of, longest_lines
from voice_game.messages import Message

PLAYERS = range(2, 6)
FULL_GAME = len(ALL_TILES)
SHORT_GAME = 24
_SIMPLEST_OPENING = 3


def new_game(
    players: int, chance: Chance, tiles: int = FULL_GAME, *, jokers: bool = True
) -> Position:
    """Players are numbered from youngest to oldest; `tiles` counts the hands and the pile.

    Without `jokers`, they are the last tiles to come out of the box.
    """
    if players not in PLAYERS:
        raise GameError(Message("malin.players", players=players))
    dealt = players * FULL_HAND
    if not dealt <= tiles <= FULL_GAME:
        raise GameError(
            Message("malin.tiles", players=players, tiles=tiles, dealt=dealt, full_game=FULL_GAME)
        )
    shuffled, chance = chance.shuffle(ALL_TILES)
    if not jokers:
        shuffled = tuple(sorted(shuffled, key=lambda tile: tile == JOKER))
    hands = tuple(shuffled[start : start + FULL_HAND] for start in range(0, dealt, FULL_HAND))
    opener = max(range(players), key=lambda who: (len(longest_lines(hands[who])[0]), who))
    return Position(hands, (0,) * players, shuffled[dealt:tiles], shuffled[tiles:], opener, chance)


def beginners_game(
    players: int, chance: Chance, tiles: int, *, jokers: bool, openers: Container[int]
) -> Position:
    """Dealt again until one of `openers` starts with the simplest line, three of one colour.

    The next player holds that colour too, so the second turn needs no new idea.
    """
    while True:
        game = new_game(players, chance, tiles, jokers=jokers)
        openings = longest_lines(game.view.hand) if game.player in openers else []
        simple = (o for o in openings if len(o) == _SIMPLEST_OPENING and kind_of(o) == "colour")
        following = set(map(colour, game.hands[(game.player + 1) % players]))
        if any(colour(line[0]) in following for line in simple):
            return game
        chance = game.chance


def short_game(players: int) -> int:
    """Each further player brings a hand, so the pile is always the same size."""
    return SHORT_GAME + (players - PLAYERS[0]) * FULL_HAND


def has_room(game: Position) -> bool:
    """Whether there is a hand, and a turn, for one more player."""
    return game.last_turns is None and len(game.boxed + game.pile) >= FULL_HAND


def deal_in(game: Position) -> Position:
    """A newcomer takes tiles from the box before the pile, and starts level with the last."""
    boxed, rest = game.boxed[:FULL_HAND], max(0, FULL_HAND - len(game.boxed))
    return replace(
        game,
        hands=(*game.hands, boxed + game.pile[:rest]),
        scores=(*game.scores, min(game.scores)),
        pile=game.pile[rest:],
        boxed=game.boxed[FULL_HAND:],
    )


def end_with_the_round(game: Position, opener: int) -> Position:
    """Leave only the turns that give everyone as many as the opener, who is next or has played."""
    turns = (opener - game.player) % len(game.hands) or len(game.hands)
    return replace(game, last_turns=min(turns, game.last_turns or turns))


def play(game: Position, move: Move) -> tuple[Position, Score]:
    """Make a move, draw, and pass the turn on."""
    view = game.view
    if game.over:
        raise GameError(Message("malin.over"))
    if not is_legal(view, move):
        raise GameError(Message("malin.illegal_move"))
    score = view.score(move)
    grid, hand = view.after(move)
    wanted = len(move.exchanged) or FULL_HAND - len(hand)
    hand, pile, chance = hand + game.pile[:wanted], game.pile[wanted:], game.chance
    if move.exchanged:
        pile, chance = chance.shuffle(pile + move.exchanged)
    last_turns = game.last_turns
    if last_turns is not None:
        last_turns -= 1
    elif not hand:
        last_turns = len(game.hands) - 1
    who = game.player
    after = replace(
        game,
        board=tuple(Placed(cell, tile) for cell, tile in grid.items()),
        hands=(*game.hands[:who], hand, *game.hands[who + 1 :]),
        scores=(*game.scores[:who], game.scores[who] + score.points, *game.scores[who + 1 :]),
        pile=pile,
        chance=chance,
        player=(who + 1) % len(game.hands),
        idle_turns=0 if move.laid else game.idle_turns + 1,
        last_turns=last_turns,
    )
    return after, score
