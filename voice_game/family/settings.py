"""A parent's settings, in settings.ini. See docs/parents/settings.md."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from voice_game.conversation.profile import Answering, Patience, Profile
from voice_game.errors import GameError
from voice_game.family import options
from voice_game.family.ini import (
    IniFile,
    Section,
    as_key,
    as_written,
    editing,
    files_meant_as,
    folded,
    read_ini,
    unquoted,
)
from voice_game.family.options import SettingError
from voice_game.family.own_language import message_language
from voice_game.family.values import Choice, Number
from voice_game.games.catalogue import GAME_OPTIONS
from voice_game.languages.loading import available
from voice_game.messages import Message, adults_language, worded
from voice_game.provision.registry import ALL_RECOGNISERS, BEST_VOICE

FILE = "settings.ini"
MOST_CHILDREN = 5
LONGEST_NAME = 40

_CHILD_HEADING = re.compile(r"(?:child|enfant)[\s:]+(.+)", re.IGNORECASE)
_FAMILY = ""  # Stands where a child's name would.


class NoSuchChildError(GameError):
    """settings.ini has no section for them."""


@dataclass(frozen=True)
class Settings:
    language: str | None = None
    voice: str = BEST_VOICE
    speed: float = 1.0
    volume: float = 1.0
    patience: Patience = "normal"
    microphone: str = ""
    speaker: str = ""
    quiet: bool = False
    music: bool = True
    # None plays the world's sounds, but only after the spoken menu.
    sleep_sounds: str | None = None
    sleep_time: float = 10  # This is in minutes.
    time_limit: float = 0  # Minutes; 0 is none.
    games: float = 0  # This limits the games in one evening, unless it is 0.
    daytime: bool = False
    plain: bool = False
    ears: str = ALL_RECOGNISERS
    talk_over: bool = True
    answering: Answering = "voice"
    pace: float = 2.5
    children: tuple[Profile, ...] = ()  # The youngest comes first.
    # These are the games' own settings, where a parent has set them.
    options: dict[str, str] = field(default_factory=dict)
    # Each child and key whose value is the family's.
    inherited: frozenset[tuple[str, str]] = field(default=frozenset(), compare=False)

    @property
    def has_music(self) -> bool:
        return self.music and not self.quiet


@dataclass(frozen=True)
class Field:
    key: str
    child: str | None
    value: str
    allowed: Message
    choices: tuple[str, ...]  # Empty for a number or free text.
    help: Message
    inherited: bool


def load_settings(home: Path) -> Settings:
    """A mistake is an error here. See `safe_settings` for playing in spite of one."""
    return settings_in(ini) if (ini := read_ini(home, FILE)) else Settings()


def settings_in(ini: IniFile) -> Settings:
    owners = _owners(ini)
    family = _values(ini, owners.pop(_FAMILY), of_child=False)
    inherited = {key: family[key] for key in options.INHERITED if key in family}
    own = {name: _values(ini, sections, of_child=True) for name, sections in owners.items()}
    children = [Profile(name, **inherited | values) for name, values in own.items()]
    if len(children) > MOST_CHILDREN:
        line = owners[children[MOST_CHILDREN].name][0].line
        raise ini.error(line, Message("settings.too_many_children", most=MOST_CHILDREN))
    unset = ((name, key) for name in own for key in options.INHERITED if key not in own[name])
    return Settings(**family, children=tuple(children), inherited=frozenset(unset))


def written_values(home: Path) -> dict[str | None, dict[str, str]]:
    """What the file sets for the family, under None, and for each child."""
    if not (ini := read_ini(home, FILE)):
        return {}
    return {
        owner or None: {key: each.value for key, each in ini.by_key(sections).items() if each.value}
        for owner, sections in _owners(ini).items()
    }


def describe(settings: Settings) -> list[Field]:
    owners: list[tuple[str | None, Settings | Profile, dict[str, options.Option]]] = [
        (None, settings, options.GAME),
        *((child.name, child, options.CHILD) for child in settings.children),
    ]
    return [
        Field(
            key,
            name,
            option.kind.show(_value_in(owner, key)),
            option.kind.allowed,
            tuple(option.kind.values) if isinstance(option.kind, Choice) else (),
            option.help,
            (name, key) in settings.inherited,
        )
        for name, owner, known in owners
        for key, option in known.items()
    ]


def change_setting(home: Path, key: str, value: str, child: str | None = None) -> None:
    """An empty value goes back to the default. A new `child` is added as the oldest."""
    key, value, of_child = as_key(key), unquoted(value.strip()), child is not None
    try:
        kind = options.option_for(key, of_child=of_child).kind
        text = kind.show(options.value_of(key, value, of_child=of_child)) if value else ""
    except SettingError as error:
        raise GameError(Message("settings.nothing_changed", error=error)) from None
    if isinstance(kind, Number) and kind.whole and not float(text or 0).is_integer():
        fraction = Message("settings.not_whole", key=key, value=value)
        raise GameError(Message("settings.nothing_changed", error=fraction))
    name = _FAMILY if child is None else _checked_name(child)
    line = f"{key} = {as_written(text)}".strip()
    with _editing(home) as ini:
        owners = _owners(ini)
        sections = owners.get(_known_as(name, owners))
        if sections is None and len(owners) > MOST_CHILDREN:
            raise GameError(Message("settings.no_room_for_child", most=MOST_CHILDREN))
        if sections is None:
            ini.lines.extend(["", f"[child {name}]", line])
        else:
            _set_line(ini, sections, key, line)
        if key == "language" and not of_child:
            _reword_comments(
                ini, message_language(None if text in ("", "auto") else str(kind.read(text)))
            )


@contextmanager
def removing_child(home: Path, name: str) -> Iterator[str]:
    """Removes the child from this file alone, once the block has ended. See `children`."""
    with _editing(home) as ini:
        name, sections = _child(ini, name)
        yield name
        for section in reversed(sections):
            start = section.line - 1
            if start and not ini.lines[start - 1].strip():
                start -= 1
            del ini.lines[start : _last_line(section)]


@contextmanager
def changing_name(home: Path, name: str, new_name: str) -> Iterator[tuple[str, str]]:
    """Renames in this file alone, once the block has ended. Gives both names as it spells them."""
    new_name = _checked_name(new_name)
    with _editing(home) as ini:
        name, sections = _child(ini, name)
        if (other := _known_as(new_name, owners := _owners(ini))) in owners and other != name:
            raise GameError(Message("settings.name_taken", other=other))
        yield name, new_name
        for section in sections:
            before, _, rest = ini.lines[section.line - 1].partition("[")
            ini.lines[section.line - 1] = f"{before}[child {new_name}]{rest.partition(']')[2]}"


def set_in(ini: IniFile, key: str, value: str, child: str | None) -> None:
    sections = _owners(ini)[_FAMILY] if child is None else _child(ini, child)[1]
    _set_line(ini, sections, key, f"{key} = {as_written(value)}")


def _child(ini: IniFile, name: str) -> tuple[str, list[Section]]:
    children = _owners(ini)
    del children[_FAMILY]
    if (known := _known_as(name, children)) not in children:
        cure = (
            Message("settings.choose_a_child", children=list(children))
            if children
            else Message("settings.no_children")
        )
        raise NoSuchChildError(
            Message("settings.no_such_child", name=name, path=ini.path, cure=cure)
        )
    return known, children[known]


def _value_in(owner: Settings | Profile, key: str) -> object:
    if key in GAME_OPTIONS:
        return owner.options.get(key, GAME_OPTIONS[key].values[0])
    return getattr(owner, key)


def _owners(ini: IniFile) -> dict[str, list[Section]]:
    """The family's sections, then each child's."""
    owners: dict[str, list[Section]] = {_FAMILY: []}
    for section in ini.sections:
        if heading := _CHILD_HEADING.fullmatch(section.name):
            owners.setdefault(_known_as(unquoted(heading[1]), owners), []).append(section)
        elif folded(section.name) in ("", "game", "jeu"):
            owners[_FAMILY].append(section)
        else:
            cause = Message("settings.unknown_heading", section=section.name[:40])
            raise ini.error(section.line, cause)
    return owners


def _known_as(name: str, owners: dict[str, list[Section]]) -> str:
    return next((known for known in owners if folded(known) == folded(name)), name)


def _values(ini: IniFile, sections: list[Section], *, of_child: bool) -> dict[str, Any]:
    values: dict[str, Any] = {"options": {}}
    for key, entry in ini.by_key(sections).items():
        try:
            options.option_for(key, of_child=of_child)
            if entry.value:
                value = options.value_of(key, entry.value, of_child=of_child)
                if key not in GAME_OPTIONS:
                    values[key] = value
                elif value != GAME_OPTIONS[key].values[0]:
                    values["options"][key] = value
        except SettingError as error:
            raise ini.error(entry.line, error.message) from None
    return values


def _checked_name(name: str) -> str:
    name = unquoted(unicodedata.normalize("NFC", " ".join(name.split())))
    if not 0 < len(name) <= LONGEST_NAME or not name.isprintable() or set(name) & set("[]:"):
        raise GameError(Message("settings.bad_name", most=LONGEST_NAME))
    return name


def _set_line(ini: IniFile, sections: list[Section], key: str, line: str) -> None:
    if entries := [e for section in sections for e in section.entries if e.key == key]:
        ini.lines[entries[0].line - 1] = f"{line}  {entries[0].comment}".strip()
        for repeated in reversed(entries[1:]):
            del ini.lines[repeated.line - 1]
        return
    section = sections[-1]
    end = min((s.line - 1 for s in ini.sections if s.line > section.line), default=len(ini.lines))
    # Under the template's commented default if it is there, so that the line sits beside its help.
    defaults = (n + 1 for n in range(section.line, end) if ini.lines[n].startswith(f"# {key} ="))
    ini.lines.insert(next(defaults, _last_line(section)), line)


def _last_line(section: Section) -> int:
    return section.entries[-1].line if section.entries else section.line


def _template(code: str) -> list[str]:
    lines = [Message("settings.file_heading"), "", "[game]"]
    for each in describe(Settings()):
        lines += [
            "",
            Message("settings.file_comment", help=each.help, allowed=each.allowed),
            f"# {each.key} = {each.value}",
        ]
    lines += ["", Message("settings.file_children")]
    for key, option in options.CHILD.items():
        lines.append(Message("settings.child_key", key=key, allowed=option.kind.allowed))
    return [worded(line, code).rstrip() for line in lines]


def _reword_comments(ini: IniFile, code: str) -> None:
    """Only the comments that we wrote are reworded."""
    wanted = _template(code)
    ours = {
        old: new for each in available() for old, new in zip(_template(each), wanted, strict=True)
    }
    ini.lines[:] = [ours.get(line, line) for line in ini.lines]


def _editing(home: Path) -> AbstractContextManager[IniFile]:
    blank = [] if files_meant_as(home, FILE) else _template(adults_language())
    return editing(home, FILE, "\n".join(blank))
