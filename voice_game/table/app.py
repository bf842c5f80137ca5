"""The page's routes, gathered."""

import msgspec
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from voice_game.errors import GameError
from voice_game.stories.shelf import NoSuchStoryError
from voice_game.table.family import Family
from voice_game.table.file_routes import FileRoutes
from voice_game.table.game_routes import GameRoutes
from voice_game.table.live import Live
from voice_game.table.settings_routes import SettingsRoutes
from voice_game.table.shelf_routes import ShelfRoutes


def build_app(family: Family, live: Live) -> Starlette:
    routes = [
        *FileRoutes(family, has_game=live.inputs is not None).routes(),
        *GameRoutes(live).routes(),
        *ShelfRoutes(family, live).routes(),
        *SettingsRoutes(family.home).routes(),
    ]
    refused = (GameError, msgspec.DecodeError, UnicodeError)
    return Starlette(routes=routes, exception_handlers=dict.fromkeys(refused, _explain))


def _explain(request: Request, error: Exception) -> Response:
    status = 404 if isinstance(error, NoSuchStoryError) else 400
    return JSONResponse({"error": str(error)}, status)
