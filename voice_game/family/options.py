"""Every setting that a parent can give: its key, its values and one line of help."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import get_args

from voice_game import folders
from voice_game.conversation.profile import ANIMALS, Answering, Patience, Telling
from voice_game.errors import GameError
from voice_game.family.ini import as_key, suggestion
from voice_game.family.values import YES_OR_NO, Choice, FreeText, Number, ValueKind
from voice_game.games.catalogue import GAME_OPTIONS
from voice_game.languages.loading import available
from voice_game.messages import Message
from voice_game.provision.registry import setting_values


@dataclass(frozen=True)
class Option:
    kind: ValueKind
    help: Message


class SettingError(GameError):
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
_DEVICE = FreeText(Message("settings.device"))

# A child has the family's value of these unless their own section gives one.
INHERITED = {
    "patience": Option(_one_of(*get_args(Patience)), Message("settings.patience")),
    "answering": Option(_one_of(*get_args(Answering)), Message("settings.answering")),
    "pace": Option(
        Number(0.5, 30, Message("settings.seconds"), _SECONDS), Message("settings.pace")
    ),
}

GAME = {
    "language": Option(_LANGUAGE, Message("settings.language")),
    "voice": Option(_one_of(*setting_values("voice")), Message("settings.voice")),
    "speed": Option(
        Number(0.5, 2, Message("settings.speed_range"), {"%": 0.01, "x": 1}),
        Message("settings.speed"),
    ),
    "volume": Option(
        Number(0, 1, Message("settings.volume_range"), {"%": 0.01}), Message("settings.volume")
    ),
    "microphone": Option(_DEVICE, Message("settings.microphone")),
    "speaker": Option(_DEVICE, Message("settings.speaker")),
    "quiet": Option(YES_OR_NO, Message("settings.quiet")),
    "music": Option(YES_OR_NO, Message("settings.music")),
    "sleep_sounds": Option(
        _or_auto(
            ("none", "world", "lullaby", "song", "stories"),
            None,
            dict.fromkeys(("no", "off", "non", "aucun"), "none")
            | {"monde": "world", "berceuse": "lullaby", "chanson": "song", "histoires": "stories"},
        ),
        Message("settings.sleep_sounds"),
    ),
    "sleep_time": Option(
        Number(0, 120, Message("settings.minutes"), _MINUTES), Message("settings.sleep_time")
    ),
    "time_limit": Option(
        Number(0, 240, Message("settings.minutes"), _MINUTES, _NO_LIMIT),
        Message("settings.time_limit"),
    ),
    "games": Option(
        Number(
            0,
            9,
            Message("settings.games_unit"),
            dict.fromkeys(("game", "games", "partie", "parties"), 1),
            _NO_LIMIT,
            whole=True,
        ),
        Message("settings.games"),
    ),
    "daytime": Option(YES_OR_NO, Message("settings.daytime")),
    "plain": Option(YES_OR_NO, Message("settings.plain")),
    "ears": Option(_one_of(*setting_values("ears")), Message("settings.ears")),
    **_of_games(per_child=False),
    "talk_over": Option(YES_OR_NO, Message("settings.talk_over")),
    **INHERITED,
}

CHILD = {
    "animal": Option(_ANIMAL, Message("settings.animal")),
    "language": Option(_LANGUAGE, Message("settings.childs_language")),
    "said_as": Option(FreeText(Message("settings.spelling")), Message("settings.said_as")),
    **INHERITED,
    "press_to_finish": Option(YES_OR_NO, Message("settings.press_to_finish")),
    "play_voice_back": Option(YES_OR_NO, Message("settings.play_voice_back")),
    "telling": Option(
        _or_auto(get_args(Telling), None, {}),
        Message("settings.telling"),
    ),
    **_of_games(per_child=True),
}


def option_for(key: str, *, of_child: bool) -> Option:
    options = CHILD if of_child else GAME
    if key in options:
        return options[key]
    if key in GAME:
        raise SettingError(Message("settings.for_the_family", key=key))
    if key in CHILD:
        raise SettingError(Message("settings.for_one_child", key=key))
    cure = suggestion(key, options)
    raise SettingError(Message("settings.unknown", key=key[:40], cure=cure))


def value_of(key: str, text: str, *, of_child: bool) -> object:
    kind = option_for(key, of_child=of_child).kind
    try:
        return kind.read(text)
    except ValueError:
        raise SettingError(
            Message("settings.bad_value", key=key, text=text[:40], allowed=kind.allowed)
        ) from None
