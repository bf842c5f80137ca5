"""The command line's grammar. Each command names the function that runs it, to be imported late."""

import argparse
from argparse import SUPPRESS, ArgumentParser, Namespace
from functools import partial
from pathlib import Path
from typing import Any, NoReturn

from voice_game.errors import GameError
from voice_game.games.catalogue import GAME_OPTIONS, GAMES
from voice_game.messages import Message, adults_language, borrowed, worded
from voice_game.provision.registry import setting_values

_FLAG = {"action": "store_true"}
_YES: dict[str, Any] = {"action": "store_const", "const": "yes"}
_SHARED: dict[str, dict[str, Any]] = {
    "--language": {"metavar": "CODE", "help": Message("help.language")},
    "--ears": {"choices": setting_values("ears"), "help": Message("help.ears")},
    "--voice": {"choices": setting_values("voice"), "help": Message("help.voice")},
    "--microphone": {"metavar": Message("help.a_name"), "help": Message("help.microphone")},
    "--speaker": {"metavar": Message("help.a_name"), "help": Message("help.speaker")},
    "--plain": {**_FLAG, "help": Message("help.plain")},
    "--trace": {"type": Path, "metavar": Message("help.a_file"), "help": Message("help.trace")},
    "--table": {**_FLAG, "help": Message("help.table")},
    "--phone": {
        "nargs": "?",
        "const": "",
        "metavar": Message("help.an_address"),
        "help": Message("help.phone"),
    },
    "--seed": {
        "type": int,
        "metavar": "N",
        "help": Message("help.seed"),
    },
    "--players": {"type": int, "metavar": "N", "help": Message("help.players")},
    "--daytime": {**_FLAG, "help": Message("help.daytime")},
    **{
        f"--{option.key.replace('_', '-')}": {"help": option.help}
        | (_YES if set(option.values) == {"yes", "no"} else {"choices": option.values})
        for option in GAME_OPTIONS.values()
        if not option.per_child
    },
    "--answering": {
        "choices": ("voice", "one-switch", "two-switch", "any-sound"),
        "help": Message("help.answering"),
    },
}
_DEVICES = ("--microphone", "--speaker")
_MODELS = ("--language", "--ears", "--voice")


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise GameError(Message("help.mistake", mistake=message, command=self.prog))


def build_parser() -> ArgumentParser:
    in_their_language = partial(worded, code=adults_language())
    # argparse looks for its own phrases by gettext, and Python brings no translation of them.
    vars(argparse)["_"] = lambda phrase: in_their_language(borrowed(phrase))
    parser = _Parser(prog="voice-game", description=in_their_language(Message("help.about")))
    parser.set_defaults(run="playing.play", game=None, flags=tuple(_SHARED))
    for flag, options in _SHARED.items():
        parser.add_argument(flag, **options, default=None)
    commands = parser.add_subparsers(dest="command", metavar=Message("help.a_command"))

    def command(name: str, run: str, about: Message, *flags: str) -> ArgumentParser:
        sub = commands.add_parser(
            name, help=in_their_language(about), description=in_their_language(about)
        )
        sub.set_defaults(run=run, flags=flags)
        for flag in flags:  # Suppressed, so that one given before the command is not overwritten.
            sub.add_argument(flag, **_SHARED[flag], default=SUPPRESS)
        return sub

    sub = command("play", "playing.play", Message("help.play"), *_SHARED)
    sub.add_argument("game", nargs="?", choices=tuple(GAMES))

    about = Message("help.demo")
    sub = command("demo", "demo.demo", about, *_MODELS, "--seed", "--trace", "--plain")
    sub.add_argument("game", nargs="?", choices=tuple(GAMES))
    sub.add_argument(
        "--out", type=Path, metavar=Message("help.a_wav"), help=Message("help.demo_out")
    )

    flags = (*_MODELS, *_DEVICES, "--trace", "--plain", "--table", "--phone")
    sub = command("replay", "playing.replay", Message("help.replay"), *flags)
    sub.add_argument("story", nargs="?", default="last", metavar="ID|last")
    sub.add_argument("--narrator", action="store_true", help=Message("help.narrator"))

    sub = command("stories", "shelf.stories", Message("help.stories"))
    sub.add_argument("story", nargs="?", metavar="ID|last")
    sub.add_argument("--json", action="store_true")
    sub.add_argument("--child", metavar=Message("help.a_name"), help=Message("help.told_by"))

    about = Message("help.set_aside")
    sub = command("set-aside", "set_aside.set_aside", about, "--speaker")
    sub.add_argument("action", choices=("hear", "put-back", "delete"))
    sub.add_argument("entry", metavar="ID|last", help=Message("help.set_aside_entry"))
    sub.add_argument("--yes", action="store_true", help=Message("help.yes"))

    about = Message("help.shelf")
    command("shelf", "page.shelf", about, "--language", "--trace", "--phone")

    sub = command("phones", "phone.phones", Message("help.phones"), "--language")
    sub.add_argument("--forget", metavar="N|all", help=Message("help.from_one"))

    about = Message("help.export")
    sub = command("export", "exporting.export", about)
    sub.add_argument("story", metavar="ID|last|week|all")
    sub.add_argument("--out", required=True, metavar=Message("help.an_export"))
    sub.add_argument("--force", action="store_true", help=Message("help.force"))
    sub.add_argument("--child", metavar=Message("help.a_name"), help=Message("help.told_by"))
    sub.add_argument("--subtitles", action="store_true", help=Message("help.subtitles"))
    sub.add_argument("--narrator", action="store_true", help=Message("help.narrator"))

    sub = command("import", "shelf.import_stories", Message("help.import"))
    sub.add_argument("file", type=Path)

    sub = command("correct", "shelf.correct", Message("help.correct"))
    sub.add_argument("story", metavar="ID|last")
    sub.add_argument("--title")
    sub.add_argument("--play-title", choices=("yes", "no"), help=Message("help.play_title"))
    sub.add_argument("--sentence", type=int, metavar="N", help=Message("help.from_one"))
    sub.add_argument("--caption")
    sub.add_argument("--friend", metavar=Message("help.a_name"), help=Message("help.friend"))

    sub = command("delete", "shelf.delete", Message("help.delete"))
    sub.add_argument("story", metavar="ID|last")
    part = sub.add_mutually_exclusive_group()
    part.add_argument("--sentence", type=int, metavar="N", help=Message("help.from_one"))
    part.add_argument("--title", action="store_true", help=Message("help.delete_title"))
    part.add_argument("--friend", action="store_true", help=Message("help.delete_friend"))
    sub.add_argument("--yes", action="store_true", help=Message("help.yes"))

    sub = command("settings", "settings.settings", Message("help.settings"))
    sub.add_argument("key", nargs="?")
    sub.add_argument("value", nargs="?")
    sub.add_argument("--child", metavar=Message("help.a_name"), help=Message("help.child"))
    sub.add_argument("--remove", action="store_true", help=Message("help.remove_child"))

    about = Message("help.own_words")
    sub = command(
        "own-words", "own_words.own_words", about, *_MODELS, *_DEVICES, "--trace", "--plain"
    )
    sub.add_argument("--child", metavar=Message("help.a_name"))
    sub.add_argument("--yes", action="store_true", help=Message("help.agree"))
    sub.add_argument("--erase", action="store_true", help=Message("help.erase"))

    sub = command("hear", "hearing.hear", Message("help.hear"), "--language", "--ears")
    wanted = sub.add_mutually_exclusive_group()
    wanted.add_argument("--choices", metavar="a,b,c", help=Message("help.choices"))
    wanted.add_argument("--meaning", action="store_true", help=Message("help.meaning"))
    sub.add_argument(
        "--examples", type=Path, metavar=Message("help.a_folder"), help=Message("help.examples")
    )
    sub.add_argument("files", nargs="+", metavar=Message("help.a_file"))

    sub = command("say", "say.say", Message("help.say"), "--language", "--voice", "--speaker")
    sub.add_argument(
        "--out", type=Path, metavar=Message("help.a_wav"), help=Message("help.say_out")
    )
    sub.add_argument("text", nargs="+", metavar=Message("help.a_text"))

    sub = command("setup", "setup.setup", Message("help.setup"), *_MODELS)
    sub.add_argument(
        "--from",
        dest="source",
        type=Path,
        metavar=Message("help.a_folder"),
        help=Message("help.setup_from"),
    )
    sub.add_argument(
        "--ahead",
        choices=("none", "opening", "all"),
        default="opening",
        help=Message("help.ahead"),
    )
    sub.add_argument(
        "--model",
        action="append",
        default=[],
        metavar=Message("help.a_name"),
        help=Message("help.model"),
    )
    sub.add_argument("--first-game", action="store_true", help=SUPPRESS)  # For the icon.

    about = Message("help.launcher")
    sub = command("launcher", "launching.launcher", about, "--language")
    sub.add_argument("--remove", action="store_true", help=Message("help.remove_launcher"))

    command("doctor", "doctor.doctor", Message("help.doctor"), *_MODELS, *_DEVICES)
    for action in (a for each in (parser, *commands.choices.values()) for a in each._actions):
        action.help = action.help and in_their_language(action.help)
        if isinstance(action.metavar, Message):
            action.metavar = in_their_language(action.metavar)
    return parser


def ignored_flags(arguments: Namespace) -> list[Message]:
    """A sentence for each flag that was accepted, but means nothing to this command or game."""
    game, sentences = GAMES.get(arguments.game), []
    for flag in _SHARED:
        key = flag.removeprefix("--").replace("-", "_")
        if getattr(arguments, key) is None:
            continue
        if flag not in arguments.flags:
            sentences.append(
                Message("help.flag_not_for_command", flag=flag, command=arguments.command)
            )
        elif game and key in GAME_OPTIONS and GAME_OPTIONS[key] not in game.options:
            sentences.append(Message("help.flag_not_for_game", flag=flag, game=game.name))
    return sentences
