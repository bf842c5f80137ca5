"""The computer's own page: the code to scan, the steps to follow, and the paired phones."""

import io
from collections.abc import Callable

import msgspec
import segno
from babel.dates import format_date
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from voice_game.languages.grammar import locale_named
from voice_game.languages.language import Language
from voice_game.messages import Message, worded
from voice_game.page.posting import post
from voice_game.phone.device import PhoneDevice
from voice_game.phone.files import file_routes
from voice_game.phone.paired import PairedPhone
from voice_game.phone.pairing import Pairing


class _Forgetting(msgspec.Struct):
    phone: str


_STATUS = {  # The terminal tells these too.
    "moved": Message("phone.moved"),
    "playing": Message("phone.playing"),
    "away": Message("phone.away"),
}


def described_phone(phone: PairedPhone, language: Language) -> str:
    words = language.section("phone")
    day = format_date(phone.paired, "long", locale_named(language.setting("locale")))
    return str(words["paired_on"].format(kind=phone.kind or words["some_phone"], date=day))


def pairing_app(
    pairing: Pairing, device: PhoneDevice | None, language: Callable[[], Language]
) -> Starlette:
    def state(request: Request) -> Response:
        words, link = language().section("phone"), device.newest_link if device else None
        return JSONResponse(
            {
                "language": language().code,
                "words": words
                | {key: worded(each, language().code) for key, each in _STATUS.items()},
                "url": pairing.url,
                "moved": pairing.has_moved,
                "playing": link and ("away" if link.is_over else "playing"),
                "phones": [
                    {"id": phone.digest, "name": described_phone(phone, language())}
                    for phone in pairing.phones.all()
                ],
            }
        )

    def code(request: Request) -> Response:
        if not (url := pairing.url):
            raise HTTPException(404)
        picture = io.BytesIO()
        segno.make_qr(url).save(picture, "svg", omitsize=True, light="#fff")
        return Response(picture.getvalue(), media_type="image/svg+xml")

    return Starlette(
        routes=[
            Route("/pairing", state),
            Route("/code", code),
            post("/new-code", object, lambda _: pairing.offer()),
            post("/forget", _Forgetting, lambda given: pairing.phones.forget(given.phone)),
            *file_routes("pairing.html", "phone", "static"),
        ]
    )
