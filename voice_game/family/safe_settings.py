"""Reading settings.ini in spite of its mistakes, so that a slip of the finger stops no bedtime.

A copy of the file is mended line by line until it reads. A setting in doubt takes its most
cautious value. Where a child's voice may have been turned off, and the file does not say whose,
there is no safe reading.
"""

import difflib
import re
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from voice_game.errors import GameError
from voice_game.family import options
from voice_game.family.ini import IniFile, LineError, as_key, editing, parse, read_ini, unquoted
from voice_game.family.settings import FILE, Settings, set_in, settings_in
from voice_game.family.values import YES_OR_NO
from voice_game.messages import Message

_VOICE_BACK = "play_voice_back"
_CAUTIOUS = {
    _VOICE_BACK: "no",
    "remember_pictures": "no",
    "music": "no",
    "quiet": "yes",
    "talk_over": "no",
    "sleep_sounds": "none",
    "sleep_time": "0",
    "volume": "0.3",
    "time_limit": "20",
    "games": "1",
}
_SOUNDS = ["music", "sleep_sounds"]
# Two lines have run together, and the second would be lost.
_RUN_ON = re.compile(rf"[]=:[].*(\[|({'|'.join(_CAUTIOUS)})\s*[=:])", re.IGNORECASE)
_MOST_MISTAKES = 20  # A file with more mistakes than this is not a settings file at all.
_LIKENESS = 0.7
_LONGEST_HEADING_WORDS = 3


@dataclass
class MendedSettings:
    settings: Settings = field(default_factory=Settings)
    notices: list[Message] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)


def usable_settings(home: Path) -> MendedSettings:
    """Raises an error only where there is no safe reading."""
    ini = read_ini(home, FILE, lenient=True)
    return _Mender(ini).mended() if ini else MendedSettings()


def keep_as_read(home: Path) -> None:
    """Saves the mended copy, in which each faulty line stays as a comment."""
    with editing(home, FILE, "", lenient=True) as ini:
        ini.lines[:] = _Mender(ini).mended().lines


class _Mender:
    def __init__(self, ini: IniFile) -> None:
        if rivals := [mistake for mistake in ini.mistakes if not mistake.lines]:
            raise GameError(rivals[0].sentence)  # The other file may turn something off.
        self._path, self._lines = ini.path, list(ini.lines)
        # Each is found by its child and its key.
        self._stand_ins: dict[tuple[str | None, str], str] = {}

    def mended(self) -> MendedSettings:
        notices: list[Message] = []
        while True:
            try:
                settings_in(ini := self._parsed())
                break
            except LineError as error:
                if len(notices) == _MOST_MISTAKES or not (reading := self._mend(error.line - 1)):
                    raise
                notices.append(Message("settings.meanwhile", error=error, reading=reading))
        for (child, key), value in self._stand_ins.items():
            set_in(ini, key, value, child)
            self._lines = ini.lines
            ini = self._parsed()
        return MendedSettings(settings_in(ini), notices, self._lines)

    def _parsed(self) -> IniFile:
        return parse(self._path, "\n".join(self._lines))

    def _mend(self, place: int) -> Message | None:
        """What the game does about that line, or nothing if no way is safe."""
        line = self._lines[place].strip()
        key, value = _setting_in(line)
        if _RUN_ON.search(line):
            return None
        if not key and place and self._lines[place - 1].rstrip().endswith(("=", ":")):
            # The value may have slipped down to the next line.
            key, value = _setting_in(f"{self._lines[place - 1]} {line}")
        is_bracketed = line.startswith("[") or line.endswith("]")
        if (is_bracketed and not (key and "=" in line)) or (not key and _child_in(line)):
            return self._mend_heading(place)
        is_short = len(line.split()) <= _LONGEST_HEADING_WORDS and "=" not in line
        if not key and is_short and self._hides_a_voice(self._below(place)):
            return None  # It may be meant as another child's heading.
        child = self._child_above(place)
        if key == _VOICE_BACK and not child and self._hides_a_voice([place]):
            return None
        self._leave_out([place])
        owner = child if key in options.CHILD else None
        if not key:
            # It may be meant to turn off whatever no other line speaks of.
            doubted = [_VOICE_BACK] if child else _SOUNDS if _ends_in_no(line) else []
            owner = child
            values = {each: _CAUTIOUS[each] for each in doubted if not self._is_set(child, each)}
        elif (owner or key in options.GAME) and (value := self._stand_in(owner, key, value)):
            values = {key: value}
        else:
            values = {}
        self._stand_ins |= {(owner, each): text for each, text in values.items()}
        settings = [f"{each} = {text}" for each, text in values.items()]
        return (
            Message("settings.plays_with", settings=settings)
            if values
            else Message("settings.leaves_line_out")
        )

    def _is_set(self, child: str | None, key: str) -> bool:
        places = (n for n, line in enumerate(self._lines) if _setting_in(line)[0] == key)
        return (child, key) in self._stand_ins or any(
            not child or self._child_above(place) == child for place in places
        )

    def _stand_in(self, child: str | None, key: str, typed: str) -> str:
        """What was typed, if only its key was at fault and no other line says otherwise."""
        if not self._is_set(child, key) and key not in (_VOICE_BACK, "remember_pictures"):
            with suppress(options.SettingError):
                options.value_of(key, typed, of_child=child is not None)
                return typed
        return _CAUTIOUS.get(key, "")

    def _mend_heading(self, place: int) -> Message | None:
        line, below = self._lines[place], self._below(place)
        keys = {_setting_in(self._lines[each])[0] for each in below}
        child, words = _child_in(line), _words_of_heading(line)
        is_a_name = len(words) == 1 and not re.search("child|enfant", words[0], re.IGNORECASE)
        if not child and keys & (options.GAME.keys() - options.CHILD.keys()):
            heading = "[game]"
        elif not child and is_a_name and keys & (options.CHILD.keys() - options.GAME.keys()):
            heading = f"[child {words[0]}]"
        else:
            heading = child and f"[child {child}]"
        if heading and heading != line:
            self._lines[place] = heading
            return Message("settings.reads_as", heading=heading)
        if self._hides_a_voice(below):
            return None
        self._leave_out([place, *below])
        for key in keys & _CAUTIOUS.keys() & options.GAME.keys():
            self._stand_ins[None, key] = _CAUTIOUS[key]
        return Message("settings.leaves_section_out")

    def _below(self, place: int) -> range:
        """The rest of its section."""
        later = range(place + 1, len(self._lines))
        headings = (n for n in later if self._lines[n].strip().startswith("["))
        return range(later.start, next(headings, later.stop))

    def _child_above(self, place: int) -> str | None:
        lines = (line for line in reversed(self._lines[:place]) if line.strip().startswith("["))
        return _child_in(next(lines, "")) or None

    def _hides_a_voice(self, places: range | list[int]) -> bool:
        settings = (_setting_in(self._lines[place]) for place in places)
        return any(key == _VOICE_BACK and value != "yes" for key, value in settings)

    def _leave_out(self, places: list[int]) -> None:
        for place in places:
            self._lines[place] = f"# {self._lines[place]}".rstrip()


def _setting_in(line: str) -> tuple[str, str]:
    """The key that the line seems to mean, if any, and its value."""
    line = re.sub(r"(^|\s)([#;](?!\d)|//).*", "", line).strip()
    forms = (re.fullmatch(form, line) for form in (r"(.*?)=([^=]*)", "(.*?):(.*)", r"(.*)\s(\S+)"))
    typed, value = next((form.groups() for form in forms if form), (line, ""))
    known = {*options.GAME, *options.CHILD}
    close = difflib.get_close_matches(as_key(typed), known, 1, _LIKENESS)
    return "".join(close), unquoted(value.strip())


def _ends_in_no(line: str) -> bool:
    word = as_key(re.split(r"[\s=:]+", line)[-1])
    return YES_OR_NO.synonyms.get(word, word) == "no"


def _words_of_heading(line: str) -> list[str]:
    return re.sub(r"[][(){}:=]", " ", re.split("[#;]", line)[0]).split()


def _child_in(heading: str) -> str:
    first, *name = _words_of_heading(heading) or [""]
    is_child = difflib.get_close_matches(as_key(first), ("child", "enfant"), 1, _LIKENESS)
    return unquoted(" ".join(name)) if is_child else ""
