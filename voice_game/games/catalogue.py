"""The one list of games, in the order that the menu offers them."""

from voice_game.games.dodo.game import DODO, JUST_A_STORY
from voice_game.games.malin.spoken.game import MALIN

GAMES = {game.name: game for game in (DODO, MALIN, JUST_A_STORY)}
GAME_OPTIONS = {option.key: option for game in GAMES.values() for option in game.options}
