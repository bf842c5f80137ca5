"""The page's routes, gathered."""

import msgspec
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from voice_game.errors import GameError
from voice_game.family.adding import RefusalError
from voice_game.messages import worded
from voice_game.page.device_routes import device_routes
from voice_game.page.export_routes import ExportRoutes
from voice_game.page.file_routes import FileRoutes
from voice_game.page.game_routes import GameRoutes
from voice_game.page.manual_routes import manual_routes
from voice_game.page.notice_routes import notice_routes
from voice_game.page.own_routes import OwnRoutes
from voice_game.page.restore_route import restore_route
from voice_game.page.services import PageServices
from voice_game.page.set_aside_routes import SetAsideRoutes
from voice_game.page.settings_routes import SettingsRoutes
from voice_game.page.shelf_routes import ShelfRoutes
from voice_game.page.state import PageState
from voice_game.stories.shelf import NoSuchSentenceError, NoSuchStoryError


def build_app(services: PageServices, live: PageState) -> Starlette:
    routes = [
        *FileRoutes(services, has_game=live.has_game).routes(),
        *GameRoutes(live).routes(),
        *ShelfRoutes(services, live).routes(),
        *SetAsideRoutes(services, live).routes(),
        *ExportRoutes(services).routes(),
        *SettingsRoutes(services, live).routes(),
        *device_routes(services),
        *OwnRoutes(services, live).routes(),
        *notice_routes(services),
        *manual_routes(),
        restore_route(services.home),
    ]
    refused = (GameError, msgspec.DecodeError, UnicodeError)
    return Starlette(routes=routes, exception_handlers=dict.fromkeys(refused, _explain))


def _explain(request: Request, error: Exception) -> Response:
    """With a `reason`, the page has words of its own for it."""
    explanation = worded(error.message) if isinstance(error, GameError) else str(error)
    if isinstance(error, NoSuchStoryError):
        return JSONResponse({"error": explanation, "reason": "gone"}, 404)
    if isinstance(error, NoSuchSentenceError):
        return JSONResponse({"error": explanation, "reason": "sentence_gone"}, 404)
    if isinstance(error, RefusalError):
        return JSONResponse({"reason": error.reason, "values": error.values}, 400)
    key = getattr(error.args[0], "key", None) if isinstance(error, GameError) else None
    return JSONResponse({"error": explanation, "key": key}, 400)
