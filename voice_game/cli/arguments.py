"""The command line's grammar. Each command names the function that runs it, to be imported late."""

from argparse import SUPPRESS, ArgumentParser, Namespace
from pathlib import Path
from typing import Any, NoReturn

from voice_game.errors import GameError
from voice_game.games.catalogue import GAME_OPTIONS, GAMES
from voice_game.provision.registry import setting_values

_FLAG = {"action": "store_true"}
_YES: dict[str, Any] = {"action": "store_const", "const": "yes"}
_SHARED: dict[str, dict[str, Any]] = {
    "--language": {"metavar": "CODE", "help": "en or fr (default: the system's)"},
    "--ears": {"choices": setting_values("ears"), "help": "which recognisers listen"},
    "--voice": {"choices": setting_values("voice"), "help": "the narrator's voice"},
    "--microphone": {"metavar": "NAME", "help": "part of the microphone's name"},
    "--speaker": {"metavar": "NAME", "help": "part of the speaker's name"},
    "--plain": {**_FLAG, "help": "no colours or symbols, for a screen reader"},
    "--trace": {"type": Path, "metavar": "FILE", "help": "append events as JSON lines"},
    "--table": {**_FLAG, "help": "show the game in a browser too"},
    "--phone": {
        "nargs": "?",
        "const": "",
        "metavar": "ADDRESS",
        "help": "use a paired phone, at this computer's address on the home network",
    },
    "--seed": {
        "type": int,
        "metavar": "N",
        "help": "the same seed and answers give the same tiles",
    },
    "--players": {"type": int, "metavar": "N", "help": "how many children play"},
    "--daytime": {**_FLAG, "help": "no winding down or falling asleep"},
    **{
        f"--{option.key.replace('_', '-')}": {"help": option.help}
        | (_YES if set(option.values) == {"yes", "no"} else {"choices": option.values})
        for option in GAME_OPTIONS.values()
        if not option.per_child
    },
    "--answering": {
        "choices": ("voice", "one-switch", "two-switch", "any-sound"),
        "help": "how children answer, unless set for each",
    },
}
_DEVICES = ("--microphone", "--speaker")
_MODELS = ("--language", "--ears", "--voice")


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise GameError(f"{message[0].upper()}{message[1:]}; see `{self.prog} --help`.")


def build_parser() -> ArgumentParser:
    parser = _Parser(
        prog="voice-game", description="A bedtime game that children play by speaking."
    )
    parser.set_defaults(run="playing.play", game=None, flags=tuple(_SHARED))
    for flag, options in _SHARED.items():
        parser.add_argument(flag, **options, default=None)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, run: str, about: str, *flags: str) -> ArgumentParser:
        sub = commands.add_parser(name, help=about, description=about)
        sub.set_defaults(run=run, flags=flags)
        for flag in flags:  # Suppressed, so that one given before the command is not overwritten.
            sub.add_argument(flag, **_SHARED[flag], default=SUPPRESS)
        return sub

    sub = command("play", "playing.play", "play one game, or open the spoken menu", *_SHARED)
    sub.add_argument("game", nargs="?", choices=tuple(GAMES))

    about = "hear synthetic children play, with no sound card"
    sub = command("demo", "demo.demo", about, *_MODELS, "--seed", "--trace", "--plain")
    sub.add_argument("game", nargs="?", choices=tuple(GAMES))
    sub.add_argument("--out", type=Path, metavar="FILE.wav", help="where the sound goes")

    flags = (*_MODELS, *_DEVICES, "--trace", "--plain", "--table", "--phone")
    sub = command("replay", "playing.replay", "hear a story again", *flags)
    sub.add_argument("story", nargs="?", default="last", metavar="ID|last")
    sub.add_argument("--narrator", action="store_true", help="the narrator reads the captions")

    sub = command("stories", "shelf.stories", "list the stories, or one story's sentences")
    sub.add_argument("story", nargs="?", metavar="ID|last")
    sub.add_argument("--json", action="store_true")

    about = "hear, put back or delete what a child said that was left out of a story"
    sub = command("set-aside", "set_aside.set_aside", about, "--speaker")
    sub.add_argument("action", choices=("hear", "put-back", "delete"))
    sub.add_argument("entry", metavar="ID|last", help="as `stories` lists it")
    sub.add_argument("--yes", action="store_true", help="do not ask")

    about = "open the story shelf in a browser"
    command("shelf", "page.shelf", about, "--language", "--trace", "--phone")

    sub = command("phones", "phone.phones", "list the paired phones, or forget one", "--language")
    sub.add_argument("--forget", metavar="N|all", help="counting from 1")

    about = "save stories as sound, a film, a book, a story box's folder or an archive"
    sub = command("export", "exporting.export", about)
    sub.add_argument("story", metavar="ID|last|week|all")
    sub.add_argument("--out", required=True, metavar="FILE.{mp3,wav,mp4,html,zip}|FOLDER/")
    sub.add_argument("--force", action="store_true", help="replace what was exported before")
    sub.add_argument("--subtitles", action="store_true", help="write the words on a film's picture")
    sub.add_argument("--narrator", action="store_true", help="the narrator reads the captions")

    sub = command("import", "shelf.import_stories", "restore a backup, or a story's zip")
    sub.add_argument("file", type=Path)

    sub = command("correct", "shelf.correct", "correct a title or a caption")
    sub.add_argument("story", metavar="ID|last")
    sub.add_argument("--title")
    sub.add_argument("--play-title", choices=("yes", "no"), help="whether its recording is played")
    sub.add_argument("--sentence", type=int, metavar="N", help="counting from 1")
    sub.add_argument("--caption")
    sub.add_argument("--friend", metavar="NAME", help="how to write the story's made-up friend")

    sub = command("delete", "shelf.delete", "delete a story, or one sentence, for good")
    sub.add_argument("story", metavar="ID|last")
    part = sub.add_mutually_exclusive_group()
    part.add_argument("--sentence", type=int, metavar="N", help="counting from 1")
    part.add_argument("--title", action="store_true", help="only the recorded title, and its guess")
    part.add_argument("--friend", action="store_true", help="only the friend who was named in it")
    sub.add_argument("--yes", action="store_true", help="do not ask")

    sub = command("settings", "settings.settings", "show the settings, or change one")
    sub.add_argument("key", nargs="?")
    sub.add_argument("value", nargs="?")
    sub.add_argument("--child", metavar="NAME", help="for this child, who is added if new")
    sub.add_argument("--remove", action="store_true", help="remove the child")

    about = "a child teaches the game how they say words"
    sub = command(
        "own-words", "own_words.own_words", about, *_MODELS, *_DEVICES, "--trace", "--plain"
    )
    sub.add_argument("--child", metavar="NAME")
    sub.add_argument("--yes", action="store_true", help="agree without being asked")
    sub.add_argument("--erase", action="store_true", help="erase this child's, or everyone's")

    sub = command(
        "hear", "hearing.hear", "print what is heard in recordings", "--language", "--ears"
    )
    wanted = sub.add_mutually_exclusive_group()
    wanted.add_argument("--choices", metavar="a,b,c", help="the offered words; without, a caption")
    wanted.add_argument("--meaning", action="store_true", help="as at story time; .txt is typed")
    sub.add_argument(
        "--examples", type=Path, metavar="FOLDER", help="FOLDER/WORD/ holds a child's way to say it"
    )
    sub.add_argument("files", nargs="+", metavar="FILE")

    sub = command(
        "say", "say.say", "speak a text as the narrator would", "--language", "--voice", "--speaker"
    )
    sub.add_argument("--out", type=Path, metavar="FILE.wav", help="write it here instead")
    sub.add_argument("text", nargs="+", metavar="TEXT")

    sub = command("setup", "setup.setup", "fetch, check and repair the models", *_MODELS)
    sub.add_argument("--from", dest="source", type=Path, metavar="FOLDER", help="take these files")
    sub.add_argument(
        "--ahead",
        choices=("none", "opening", "all"),
        default="opening",
        help="how much speech to render now; all takes hours",
    )
    sub.add_argument("--model", action="append", default=[], metavar="NAME", help="this one too")

    about = "add an icon that opens the game with no terminal"
    sub = command("launcher", "launching.launcher", about, "--language")
    sub.add_argument("--remove", action="store_true", help="take it away")

    command("doctor", "doctor.doctor", "check sound, models and voice", *_MODELS, *_DEVICES)
    return parser


def ignored_flags(arguments: Namespace) -> list[str]:
    """A sentence for each flag that was accepted, but means nothing to this command or game."""
    game, sentences = GAMES.get(arguments.game), []
    for flag in _SHARED:
        key = flag.removeprefix("--").replace("-", "_")
        if getattr(arguments, key) is None:
            continue
        if flag not in arguments.flags:
            sentences.append(f"{flag} does not apply to `{arguments.command}`, and is ignored.")
        elif game and key in GAME_OPTIONS and GAME_OPTIONS[key] not in game.options:
            sentences.append(f"{flag} does not apply to the game {game.name}, and is ignored.")
    return sentences
