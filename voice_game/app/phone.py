"""Puts together all that a phone needs, beside a game or with none."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from voice_game.app.household import Household
from voice_game.app.page import page_services
from voice_game.app.trace import Trace
from voice_game.errors import GameError
from voice_game.events import EventReader, Notice, broadcast
from voice_game.host.inputs import Inputs
from voice_game.host.suspend_watcher import SuspendWatcher
from voice_game.messages import Message
from voice_game.page.browser import opening_browser
from voice_game.page.state import PageState
from voice_game.phone.address import chosen_address
from voice_game.phone.device import PhoneDevice
from voice_game.phone.guard import PhoneGuard
from voice_game.phone.paired import PairedPhones
from voice_game.phone.pairing import Pairing
from voice_game.phone.pairing_app import pairing_app
from voice_game.phone.phone_app import phone_app
from voice_game.phone.server import PhoneServer

_LONGEST_WAIT_SECONDS = 2 * 3600
_LOOK_EVERY_SECONDS = 0.02


@dataclass(frozen=True)
class PhoneService:
    device: PhoneDevice
    pairing: Pairing
    pairing_page: str
    read: EventReader  # This takes the game's events, which the phone shows.
    emit: EventReader  # This takes events that belong to no evening.
    follow: Callable[[Household], None]  # This is called when the family's language changes.
    stopped: threading.Event

    def await_tap(self) -> bool:
        """False if it was stopped first."""
        deadline = time.monotonic() + _LONGEST_WAIT_SECONDS
        if not self.wait(lambda: self.device.begin() or time.monotonic() > deadline):
            return False
        if not self.device.newest_link:
            raise GameError(Message("phone.nobody_came"))
        return True

    def wait(self, is_over: Callable[[], bool] = lambda: False) -> bool:
        """Keeps the computer awake and a pairing code on offer.

        Returns False if a phone pressed Stop.
        """
        self.pairing.offer()
        with closing(SuspendWatcher()):
            while not is_over():
                if self.stopped.wait(_LOOK_EVERY_SECONDS):
                    return False
                if self.pairing.has_expired:
                    self.pairing.offer()
        return True


@contextmanager
def serving_phone(
    household: Household,
    address: str,
    inputs: Inputs | None,
    reader: EventReader,
    trace: Path | None = None,
) -> Iterator[PhoneService]:
    """With no `inputs` there is no game, and the phone shows the shelf."""
    phones = PairedPhones(household.home)
    live, stopped = PageState(inputs), threading.Event()
    device = PhoneDevice(
        lambda away: emit(Notice(Message("phone.away" if away else "phone.playing")))
    )

    def stop() -> None:
        stopped.set()
        if inputs:
            inputs.interrupt()

    def follow(changed: Household) -> None:
        nonlocal household
        household = changed

    def closing_down() -> None:
        pairing.withdraw()
        live.close()
        device.close()

    with ExitStack() as stack:
        tracing = [stack.enter_context(closing(Trace(trace, device.now)))] if trace else []
        emit = broadcast([*tracing, reader])
        server = PhoneServer(phones, *chosen_address(address))
        stack.callback(server.close)
        services = stack.enter_context(page_services(lambda: household))
        pairing, playing = Pairing(phones, server.host, emit), device if inputs else None
        for_phones = PhoneGuard(phone_app(services, live, phones, playing, stop), pairing)
        for_computer = pairing_app(pairing, playing, services.language)
        page = stack.enter_context(server.serving(for_phones, for_computer, closing_down))
        if pairing.has_moved:
            emit(Notice(Message("phone.moved")))
        (ready := threading.Event()).set()
        stack.enter_context(opening_browser(page, ready))
        yield PhoneService(device, pairing, page, live.read, emit, follow, stopped)
