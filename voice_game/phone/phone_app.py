"""What a paired phone is served: its own page, with the table or the shelf inside it."""

from collections.abc import Callable

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from voice_game.page.app import build_app
from voice_game.page.services import PageServices
from voice_game.page.state import PageState
from voice_game.phone.device import PhoneDevice
from voice_game.phone.files import file_routes
from voice_game.phone.paired import PairedPhones
from voice_game.phone.sound_routes import SoundRoutes


def phone_app(
    services: PageServices,
    live: PageState,
    phones: PairedPhones,
    device: PhoneDevice | None,
    stop: Callable[[], None],
) -> Starlette:
    """With no `device` there is no game, and the page opens on the shelf."""
    sound = SoundRoutes(device, phones) if device else None

    def status(request: Request) -> Response:
        language = services.language()
        return JSONResponse(
            {
                "language": language.code,
                "words": language.section("phone_page"),
                "game": bool(device),
                "microphone": bool(device and device.has_microphone),
                "taken": bool(sound and sound.is_taken_from(request.scope["phone"])),
            }
        )

    def stopping(request: Request) -> Response:
        stop()
        return Response(status_code=204)

    app = build_app(services, live)
    app.router.routes[:0] = [
        Route("/phone/status", status),
        Route("/phone/stop", stopping, methods=["POST"]),
        *(sound.routes() if sound else ()),
        *file_routes("phone.html", "phone"),
    ]
    return app
