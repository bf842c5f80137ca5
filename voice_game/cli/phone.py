"""`--phone` at the terminal, and `phones`."""

import io
import signal
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import segno

from voice_game.app.household import Household, household_for
from voice_game.app.phone import PhoneService, serving_phone
from voice_game.errors import GameError
from voice_game.events import EveningEnded, Event, Notice, PairingOffered, PhonePaired
from voice_game.host.inputs import Inputs
from voice_game.log import logged
from voice_game.messages import Message, worded
from voice_game.phone.paired import PairedPhones
from voice_game.phone.pairing_app import described_phone


def phones(arguments: Namespace) -> None:
    household = household_for(arguments, plays_voices=False)
    words, paired = household.language.section("phone"), PairedPhones(household.home)
    if wanted := arguments.forget:
        chosen = [p for n, p in enumerate(paired.all(), 1) if wanted in (str(n), "all")]
        if not chosen and wanted != "all":
            raise GameError(Message("phone.no_such_phone", number=wanted))
        paired.forget(*(phone.digest for phone in chosen))
    rows = [
        f"{n}  {described_phone(phone, household.language)}"
        for n, phone in enumerate(paired.all(), 1)
    ]
    print("\n".join(rows) or words["no_phones"])


def shelf_on_phone(household: Household, arguments: Namespace) -> None:
    with _announced(household, arguments, None) as phone:
        with suppress(KeyboardInterrupt):
            phone.wait()
        phone.emit(EveningEnded("interrupted"))


@contextmanager
def awaited_phone(
    household: Household, arguments: Namespace, inputs: Inputs
) -> Iterator[PhoneService | None]:
    """Gives the phone once its button has been pressed, or None if the wait was stopped."""
    with _announced(household, arguments, inputs) as phone:
        began = False
        with suppress(KeyboardInterrupt):
            began = phone.await_tap()
        if not began:
            phone.emit(EveningEnded("interrupted"))
        yield phone if began else None


@contextmanager
def _announced(
    household: Household, arguments: Namespace, inputs: Inputs | None
) -> Iterator[PhoneService]:
    words = household.language.section("phone")

    def announce(event: Event) -> None:
        with logged("A message could not be shown", OSError):
            if isinstance(event, PairingOffered):
                if sys.stdout.isatty() and not household.settings.plain:
                    print(_drawn(event.url))
                steps = (words[key] for key in ("scan", "iphone", "android", "then"))
                print(words["open"].format(url=event.url), *steps, sep="\n", flush=True)
            elif isinstance(event, PhonePaired):
                print(words["paired"], flush=True)
            elif isinstance(event, Notice):
                print(worded(event.text), flush=True)

    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.default_int_handler)
    with serving_phone(household, arguments.phone, inputs, announce, arguments.trace) as phone:
        yield phone


def _drawn(url: str) -> str:
    """White on black in any terminal, since a camera may not read a code in negative."""
    drawing = io.StringIO()
    segno.make_qr(url).terminal(drawing, compact=True)
    return "\n".join(f"\x1b[97;40m{line}\x1b[0m" for line in drawing.getvalue().splitlines())
