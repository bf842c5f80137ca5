"""`shelf`: the page with no game beside it."""

import signal
import time
from argparse import Namespace
from contextlib import ExitStack, closing, suppress

from voice_game.app.household import household_for
from voice_game.app.page import open_page
from voice_game.app.trace import Trace
from voice_game.events import EveningEnded, PageServed, broadcast


def shelf(arguments: Namespace) -> None:
    household, started = household_for(arguments, plays_voices=False), time.monotonic()
    household.tell_notices()
    if arguments.phone is not None:
        from voice_game.cli.phone import shelf_on_phone

        shelf_on_phone(household, arguments)
        return
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.default_int_handler)
    with ExitStack() as stack:
        trace = (
            Trace(arguments.trace, lambda: time.monotonic() - started) if arguments.trace else None
        )
        emit = broadcast([stack.enter_context(closing(trace))] if trace else [])
        with suppress(KeyboardInterrupt), open_page(household, None) as page:
            emit(PageServed(page.url))
            print(household.language.section("page")["shelf_at"].format(url=page.url), flush=True)
            while True:
                time.sleep(3600)
        emit(EveningEnded("interrupted"))
