"""The `voice-game` command."""

import importlib
import io
import logging
import os
import sys
from collections.abc import Sequence
from functools import partial

from voice_game import folders
from voice_game.cli.arguments import build_parser, ignored_flags
from voice_game.cli.launching import stop_with_launcher
from voice_game.errors import GameError
from voice_game.family.adults_language import family_language
from voice_game.family.store_python import gather_earlier_homes
from voice_game.languages.system import language_flag
from voice_game.launched import is_launched
from voice_game.log import described, start_log
from voice_game.messages import Message, follow_language
from voice_game.output import tell_adult
from voice_game.scratch import erase_abandoned_scratch

_INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # An old console must not end the game.
            stream.reconfigure(errors="replace")
    follow_language(partial(family_language, language_flag(argv)))
    try:
        # This comes before the log is opened, since the log lies in the home.
        for sentence in gather_earlier_homes():
            tell_adult(sentence)
        start_log()
        erase_abandoned_scratch(folders.home())
        stop_with_launcher()
        arguments = build_parser().parse_args(argv)
        for sentence in ignored_flags(arguments):
            tell_adult(sentence)
        module, function = arguments.run.split(".")
        getattr(importlib.import_module(f"voice_game.cli.{module}"), function)(arguments)
    except GameError as error:
        tell_adult(error.message)
        return 1
    except KeyboardInterrupt:
        if not is_launched():  # There, it is how the Stop button works.
            tell_adult(Message("cli.interrupted"))
        return _INTERRUPTED
    except BrokenPipeError:  # Whoever was reading, such as `head`, has had enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    except Exception as error:
        logging.getLogger(__name__).error("Unexpected: %s", described(error))
        if os.environ.get("VOICE_GAME_DEBUG"):
            raise
        tell_adult(Message("cli.unexpected", kind=type(error).__name__, error=error))
        return 1
    return 0
