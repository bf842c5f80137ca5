"""The page's routes, gathered."""

import msgspec
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from voice_game.errors import GameError
from voice_game.page.file_routes import FileRoutes
from voice_game.page.game_routes import GameRoutes
from voice_game.page.services import PageServices
from voice_game.page.settings_routes import SettingsRoutes
from voice_game.page.shelf_routes import ShelfRoutes
from voice_game.page.state import PageState
from voice_game.stories.shelf import NoSuchStoryError


def build_app(services: PageServices, live: PageState) -> Starlette:
    routes = [
        *FileRoutes(services, has_game=live.has_game).routes(),
        *GameRoutes(live).routes(),
        *ShelfRoutes(services, live).routes(),
        *SettingsRoutes(services.home, services.speak).routes(),
    ]
    refused = (GameError, msgspec.DecodeError, UnicodeError)
    return Starlette(routes=routes, exception_handlers=dict.fromkeys(refused, _explain))


def _explain(request: Request, error: Exception) -> Response:
    status = 404 if isinstance(error, NoSuchStoryError) else 400
    return JSONResponse({"error": str(error)}, status)
