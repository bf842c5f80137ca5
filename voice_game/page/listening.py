"""Sound for the browser to play."""

from starlette.exceptions import HTTPException
from starlette.responses import Response

from voice_game.audio.files import encode
from voice_game.audio.samples import Clip
from voice_game.messages import Message, worded
from voice_game.page.services import PageServices
from voice_game.page.state import PageState


def refuse_if_overheard(live: PageState) -> None:
    state = live.state
    if state["microphone"] and not state["muted"]:
        raise HTTPException(409, worded(Message("page.would_be_heard")))


def at_the_familys_volume(services: PageServices, clip: Clip) -> Response:
    quieter = Clip(clip.samples * services.settings().volume, clip.rate)
    return Response(encode(quieter, "wav"), media_type="audio/wav")
