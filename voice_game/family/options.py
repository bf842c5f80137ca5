"""Every setting that a parent can give: its key, its values and one line of help."""

from dataclasses import dataclass
from typing import get_args

from voice_game import assets
from voice_game.conversation.profile import ANIMALS, Answering, DrawLevel, MalinLevel, Patience
from voice_game.family.ini import suggestion
from voice_game.family.values import YES_OR_NO, Choice, FreeText, Number, ValueKind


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


_LANGUAGE = _or_auto(
    tuple(sorted(path.parent.name for path in assets.LANGUAGES.glob("*/hearing.toml"))),
    None,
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
    "voice": Option(_one_of("natural", "system"), "The narrator's voice."),
    "speed": Option(
        Number(0.5, 2, "(50% to 200%)", {"%": 0.01, "x": 1}), "How fast the narrator speaks."
    ),
    "volume": Option(Number(0, 1, "(0% to 100%)", {"%": 0.01}), "How loud the game is."),
    "microphone": Option(_DEVICE, "The microphone to listen with."),
    "speaker": Option(_DEVICE, "The speaker to play through."),
    "quiet": Option(YES_OR_NO, "Leave out sudden sounds."),
    "time_limit": Option(
        Number(0, 240, "minutes", _MINUTES, ("none", "no", "off", "non", "aucune", "aucun")),
        "When to steer the game to its story and good night; 0 is no limit.",
    ),
    "daytime": Option(YES_OR_NO, "Never wind down or fall asleep."),
    "plain": Option(YES_OR_NO, "Print plain lines with no redrawing, for a screen reader."),
    "ears": Option(_one_of("both", "whisper", "vosk"), "Which speech recognisers listen."),
    "bag": Option(_one_of("bedtime", "fair"), "Which bag Tous au dodo is played with."),
    "real_box": Option(YES_OR_NO, "Play with your own box: children say what they drew."),
    "talk_over": Option(YES_OR_NO, "Let children answer while the narrator is speaking."),
    **INHERITED,
}

CHILD = {
    "animal": Option(_ANIMAL, "This child's animal; with auto they choose."),
    **INHERITED,
    "press_to_finish": Option(YES_OR_NO, "End a story sentence with a key, never with silence."),
    "play_voice_back": Option(YES_OR_NO, "Play this child's own voice in the story."),
    "draw_level": Option(
        _or_auto(get_args(DrawLevel), None, {}),
        "Draw with any sound, by naming the shape, or by ear; auto asks the child.",
    ),
    "malin_level": Option(
        _or_auto(get_args(MalinLevel), None, {}),
        "In Malin ma ligne, pick from two moves or from all; auto asks the child.",
    ),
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
