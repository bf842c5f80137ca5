"""The games, in the order that the menu offers them."""

from voice_game.games.dodo.game import DODO, JUST_A_STORY

GAMES = {game.name: game for game in (DODO, JUST_A_STORY)}
