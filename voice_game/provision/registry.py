"""The recognisers and voices that the game can use, as models/catalogue.toml names them."""

import pkgutil
from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal

from voice_game.provision.catalogue import read_catalogue

if TYPE_CHECKING:  # Reading the command line must not wait for these.
    from voice_game.hearing.recogniser import Recogniser
    from voice_game.speaking.voice import Voice
    from voice_game.worker.engine import Engine

ALL_RECOGNISERS, BEST_VOICE = "both", "natural"


def setting_values(setting: Literal["ears", "voice"]) -> tuple[str, ...]:
    """What a family may choose, the default first. No engine is imported."""
    if setting == "ears":
        return ALL_RECOGNISERS, *read_catalogue()["recognisers"]
    return BEST_VOICE, *read_catalogue()["accents"], *read_catalogue()["voices"]


def in_accent(voice: str, language_tags: Sequence[str]) -> tuple[str, ...]:
    """A language's tags, led by the accent that the `voice` setting asks for, or the usual one."""
    accents = read_catalogue()["accents"]
    wanted = [tag for tag in (accents.get(voice), *accents.values()) if tag in language_tags]
    return tuple(dict.fromkeys((*wanted[:1], *language_tags)))


def recognisers(ears: str = ALL_RECOGNISERS) -> dict[str, "type[Recogniser]"]:
    """Those that the `ears` setting asks for, best first."""
    return {
        name: pkgutil.resolve_name(place)
        for name, place in read_catalogue()["recognisers"].items()
        if ears in (name, ALL_RECOGNISERS)
    }


def voices(voice: str = BEST_VOICE) -> dict[str, "type[Voice]"]:
    """The one that the `voice` setting asks for, then those to fall back on."""
    listed = read_catalogue()["voices"]
    names = list(listed)
    first = names.index(voice) if voice in names else 0
    return {name: pkgutil.resolve_name(listed[name]) for name in names[first:]}


def engines(ears: str = ALL_RECOGNISERS, voice: str = BEST_VOICE) -> dict[str, "type[Engine]"]:
    return {**recognisers(ears), **voices(voice)}
