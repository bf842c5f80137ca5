"""Every setting that a parent can give: its key, its values and one line of help."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import get_args

from voice_game import folders
from voice_game.conversation.profile import ANIMALS, Answering, Patience, Telling
from voice_game.family.ini import as_key, suggestion
from voice_game.family.values import YES_OR_NO, Choice, FreeText, Number, ValueKind
from voice_game.games.catalogue import GAME_OPTIONS
from voice_game.languages.loading import available
from voice_game.provision.registry import setting_values


@dataclass(frozen=True)
class Option:
    kind: ValueKind
    help: str


class SettingError(ValueError):
    """A cause and its cure, to be placed after the file and line if there are any."""


def _one_of(*words: str) -> Choice:
    return Choice({word: word for word in words})


def _or_auto(words: tuple[str, ...], unset: str | None, synonyms: dict[str, str]) -> Choice:
    return Choice({"auto": unset} | {word: word for word in words}, synonyms)


def _of_games(*, per_child: bool) -> dict[str, Option]:
    def kind(values: tuple[str, ...]) -> Choice:
        if set(values) == {"yes", "no"}:
            return Choice({"yes": "yes", "no": "no"}, YES_OR_NO.synonyms)
        return _one_of(*values)

    wanted = (option for option in GAME_OPTIONS.values() if option.per_child == per_child)
    return {option.key: Option(kind(option.values), option.help) for option in wanted}


class _LanguageCodes(Mapping[str, object]):
    """Looked up at each use, since a family can add a language of its own."""

    def _codes(self) -> dict[str, str | None]:
        codes = sorted(available(folders.own_languages()))
        return {"auto": None} | {as_key(code).replace("_", "-"): code for code in codes}

    def __getitem__(self, word: str) -> object:
        return self._codes()[word]

    def __iter__(self) -> Iterator[str]:
        return iter(self._codes())

    def __len__(self) -> int:
        return len(self._codes())


_LANGUAGE = Choice(
    _LanguageCodes(),
    dict.fromkeys(("english", "anglais", "en-gb", "en-us", "en-ca", "en-au"), "en")
    | dict.fromkeys(("french", "francais", "fr-fr", "fr-ca", "fr-be", "fr-ch"), "fr"),
)
_ANIMAL = _or_auto(
    ANIMALS,
    "",
    {"lapin": "rabbit", "ours": "bear", "renard": "fox", "souris": "mouse", "herisson": "hedgehog"},
)
_SECONDS = dict.fromkeys(("s", "sec", "second", "seconds", "seconde", "secondes"), 1)
_MINUTES = dict.fromkeys(("m", "mn", "min", "mins", "minute", "minutes"), 1) | dict.fromkeys(
    ("h", "hour", "hours", "heure", "heures"), 60
)
_NO_LIMIT = ("none", "no", "off", "non", "aucune", "aucun")
_DEVICE = FreeText("part of a device's name, or nothing for the system's own")

# A child has the family's value of these unless their own section gives one.
INHERITED = {
    "patience": Option(_one_of(*get_args(Patience)), "How long the game waits for a child."),
    "answering": Option(_one_of(*get_args(Answering)), "How questions are answered."),
    "pace": Option(
        Number(0.5, 30, "seconds", _SECONDS), "How long a scan rests on each possible answer."
    ),
}

GAME = {
    "language": Option(_LANGUAGE, "The game's language; auto follows the computer's."),
    "voice": Option(_one_of(*setting_values("voice")), "The narrator's voice."),
    "speed": Option(
        Number(0.5, 2, "(50% to 200%)", {"%": 0.01, "x": 1}), "How fast the narrator speaks."
    ),
    "volume": Option(Number(0, 1, "(0% to 100%)", {"%": 0.01}), "How loud the game is."),
    "microphone": Option(_DEVICE, "The microphone to listen with."),
    "speaker": Option(_DEVICE, "The speaker to play through."),
    "quiet": Option(YES_OR_NO, "Leave out sudden sounds, and the music under a story."),
    "music": Option(YES_OR_NO, "Play music and the sounds of its world under a story."),
    "sleep_sounds": Option(
        _or_auto(
            ("none", "world", "lullaby", "song", "stories"),
            None,
            dict.fromkeys(("no", "off", "non", "aucun"), "none")
            | {"monde": "world", "berceuse": "lullaby", "chanson": "song", "histoires": "stories"},
        ),
        "What plays after good night; auto is the world's, unless a game was named to play.",
    ),
    "sleep_time": Option(Number(0, 120, "minutes", _MINUTES), "How long the sleep sounds last."),
    "time_limit": Option(
        Number(0, 240, "minutes", _MINUTES, _NO_LIMIT),
        "When to steer the game to its story and good night; 0 is no limit.",
    ),
    "games": Option(
        Number(0, 9, "games", dict.fromkeys(("game", "games", "partie", "parties"), 1), _NO_LIMIT),
        "The most games in one evening; 0 is no limit.",
    ),
    "daytime": Option(YES_OR_NO, "Never wind down or fall asleep."),
    "plain": Option(YES_OR_NO, "Print lines with no colours or symbols, for a screen reader."),
    "ears": Option(_one_of(*setting_values("ears")), "Which speech recognisers listen."),
    **_of_games(per_child=False),
    "talk_over": Option(YES_OR_NO, "Let children answer while the narrator is speaking."),
    **INHERITED,
}

CHILD = {
    "animal": Option(_ANIMAL, "This child's animal; with auto they choose."),
    "language": Option(_LANGUAGE, "This child's language; auto is the family's."),
    "said_as": Option(
        FreeText("the name spelt as it sounds, or nothing"), "How the narrator says this name."
    ),
    **INHERITED,
    "press_to_finish": Option(YES_OR_NO, "End a story sentence with a key, never with silence."),
    "play_voice_back": Option(YES_OR_NO, "Play this child's own voice in the story."),
    "telling": Option(
        _or_auto(get_args(Telling), None, {}),
        "Finish a sentence, answer a question, or say why; auto follows how much the child says.",
    ),
    **_of_games(per_child=True),
}


def option_for(key: str, *, of_child: bool) -> Option:
    options = CHILD if of_child else GAME
    if key in options:
        return options[key]
    if key in GAME:
        raise SettingError(f"{key} is for the whole family; set it under [game], without --child")
    if key in CHILD:
        raise SettingError(f"{key} is for one child; set it under [child NAME], or with --child")
    raise SettingError(f"there is no setting called “{key[:40]}”; {suggestion(key, options)}")


def value_of(key: str, text: str, *, of_child: bool) -> object:
    kind = option_for(key, of_child=of_child).kind
    try:
        return kind.read(text)
    except ValueError:
        raise SettingError(f"{key} cannot be “{text[:40]}”; use {kind.allowed}") from None
