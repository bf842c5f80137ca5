"""`launcher`: the icon, the offer of it, and a command's part when the icon has started it."""

import os
import signal
import sys
import threading
from argparse import Namespace

from voice_game.errors import GameError
from voice_game.languages.language import Language
from voice_game.launched import LAUNCHER_VARIABLE
from voice_game.messages import Message
from voice_game.output import confirmed, show, tell_adult
from voice_game.page.browser import has_desktop


def launcher(arguments: Namespace) -> None:
    from voice_game.app.household import household_for
    from voice_game.launcher.installing import remove

    if arguments.remove:
        show(Message("launcher.is_removed") if remove() else Message("launcher.none"))
    else:
        _install(household_for(arguments, plays_voices=False).language)


def offer_launcher(language: Language) -> None:
    """Offers the icon at the end of a set-up, if someone is at a terminal to answer."""
    if not has_desktop() or LAUNCHER_VARIABLE in os.environ:
        return
    from voice_game.launcher.installing import installed_at

    if installed_at():
        return
    at_terminal = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))
    if at_terminal and confirmed(Message("launcher.offer")):
        try:
            _install(language)
        except GameError as error:  # The game can be played without its icon.
            tell_adult(error.message)
    else:
        tell_adult(Message("launcher.how_to_add"))


def stop_with_launcher() -> None:
    """It closes our input to stop us, since Windows has no signal that lets a game save."""
    if LAUNCHER_VARIABLE not in os.environ:
        return
    pipe = os.dup(0)
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job starts without it.

    def interrupt_at_end() -> None:
        os.read(pipe, 1)
        if sys.platform == "win32":
            signal.raise_signal(signal.SIGINT)
        else:
            signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)

    threading.Thread(target=interrupt_at_end, daemon=True).start()


def _install(language: Language) -> None:
    from voice_game.launcher.installing import install

    name, place = language.section("launcher")["name"], install(language)
    show(Message("launcher.added", name=name, place=place))
    show(Message("launcher.how_to_remove"))
