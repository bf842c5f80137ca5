"""Reads and changes the small text files that a parent edits, however their editor saved them.

Neither configparser nor ConfigUpdater, which is built on it, keeps the forms that the manual
promises in docs/parents/settings.md. They refuse lines above the first heading, join an indented
line to the one before, cut a quoted value at #, and give no line numbers. ConfigUpdater also drops
the comment of a changed line.
"""

import difflib
import os
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from voice_game.durable import make_private_folder, write_durably
from voice_game.errors import GameError
from voice_game.messages import Message, reason_of
from voice_game.text import text_from

LARGEST_BYTES = 100_000

_PLAIN_ENDINGS = r"(\.ini|\.txt)+"  # Notepad and TextEdit add one without showing it.
_WORD_PROCESSOR_ENDINGS = r"(\.ini|\.txt)*\.(rtfd?|docx?|odt|pages)"
_WORD_PROCESSOR_MARKS = (b"{\\rtf", b"PK\3\4")
_QUOTES = {'"': '"”“', "“": '”“"', "”": '”"', "„": "“”", "'": "'’", "‘": "’'", "’": "’", "«": "»"}
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\x1a"))
_SECTION = re.compile(r"\[(.*?)\]\s*(?:[#;].*)?")
_ENTRY = re.compile(r"([^=:]+)[=:](.*)")


class LineError(GameError):
    def __init__(self, path: Path, line: int, cause: Message) -> None:
        super().__init__(Message("family.on_line", path=path, line=line, cause=cause))
        self.line = line


@dataclass(frozen=True)
class Entry:
    key: str
    value: str
    line: int
    comment: str


@dataclass
class Section:
    name: str  # Empty for the lines above the first heading.
    line: int
    entries: list[Entry] = field(default_factory=list)

    @property
    def lines(self) -> list[int]:
        return [self.line, *(entry.line for entry in self.entries)]


@dataclass(frozen=True)
class Mistake:
    sentence: Message  # This explains the mistake to the adult.
    lines: tuple[int, ...] = ()  # Those that are left out because of it.


@dataclass(frozen=True)
class IniFile:
    path: Path
    lines: list[str]
    newline: str
    sections: list[Section]
    # A lenient file leaves out what is wrong and notes it, where any other raises an error.
    lenient: bool = False
    mistakes: list[Mistake] = field(default_factory=list)

    def error(self, line: int, cause: Message) -> GameError:
        return LineError(self.path, line, cause)

    def leave_out(self, lines: Sequence[int], cause: Message) -> None:
        error = self.error(lines[0], cause)
        if not self.lenient:
            raise error
        self.mistakes.append(Mistake(error.message, tuple(lines)))

    def by_key(self, sections: Iterable[Section]) -> dict[str, Entry]:
        """The entries of sections that mean the same thing, which must not disagree."""
        found: dict[str, Entry] = {}
        for entry in (entry for section in sections for entry in section.entries):
            first = found.setdefault(entry.key, entry)
            if first.value != entry.value:
                cause = Message("family.set_twice", key=entry.key, line=first.line)
                self.leave_out([entry.line], cause)
        return found


def folded(text: str) -> str:
    """For comparing what people type: no case, accents, odd spaces or kinds of apostrophe."""
    letters = unicodedata.normalize("NFKD", text.casefold().replace("’", "'"))
    return " ".join("".join(c for c in letters if not "\u0300" <= c <= "\u036f").split())


def as_key(text: str) -> str:
    return re.sub(r"[\s_–-]+", "_", folded(unquoted(text.strip())))


def unquoted(text: str) -> str:
    if len(text) > 1 and text[-1] in _QUOTES.get(text[0], ""):
        return text[1:-1].strip()
    return text


def as_written(value: str) -> str:
    """`value`, in quotes if it would otherwise be read back as something else."""
    for text in (value, f'"{value}"', f"«{value}»", f"'{value}'"):
        if _split_comment(f"{text} # a comment", "#;")[0] == value:
            return text
    raise GameError(Message("family.too_many_quotes", value=value))


def suggestion(word: str, known: Iterable[str]) -> Message:
    known = list(known)
    close = difflib.get_close_matches(word, known, 1, 0.7)
    return (
        Message("family.did_you_mean", close=close[0])
        if close
        else Message("family.use_one_of", known=list(known))
    )


def find(folder: Path, name: str) -> Path | None:
    """The entry of `folder` called `name`, whatever its letter case and accents."""
    with suppress(FileNotFoundError, NotADirectoryError):
        names = os.listdir(folder)
        if name in names:
            return folder / name
        wanted = folded(name)
        return next((folder / each for each in sorted(names) if folded(each) == wanted), None)
    return None


def files_meant_as(folder: Path, name: str) -> list[Path]:
    """`name` itself first, then what an editor or iCloud may have made of it."""
    stem = re.escape(Path(name).stem)
    kinds = (
        re.escape(name),
        stem + _PLAIN_ENDINGS,
        stem + _WORD_PROCESSOR_ENDINGS,
        rf"\.{stem}{_PLAIN_ENDINGS}\.icloud",
    )
    with suppress(FileNotFoundError, NotADirectoryError):
        names = sorted(os.listdir(folder), key=lambda each: (each != name, each))
        found = (each for kind in kinds for each in names if re.fullmatch(kind, folded(each)))
        return [folder / each for each in dict.fromkeys(found)]
    return []


def read_ini(
    folder: Path, name: str, comment_marks: str = "#;", *, lenient: bool = False
) -> IniFile | None:
    """None if there is no such file. `comment_marks` start a comment after a value."""
    try:
        path, rivals = _file_to_read(folder, name)
        if not path:
            return None
        if rivals and not lenient:
            raise GameError(rivals[0].sentence)
        with open(path, "rb") as file:
            data = file.read(LARGEST_BYTES + 1)
    except OSError as error:
        raise GameError(
            Message("family.unreadable", path=folder / name, reason=reason_of(error))
        ) from error
    if len(data) > LARGEST_BYTES:
        raise GameError(Message("family.too_large", path=path, most=LARGEST_BYTES // 1000))
    if data.startswith(_WORD_PROCESSOR_MARKS) or (text := text_from(data)) is None:
        raise _not_plain_text(path, name)
    ini = parse(path, text, comment_marks, lenient=lenient)
    ini.mistakes.extend(rivals)
    return ini


@contextmanager
def editing(
    folder: Path, name: str, blank: str, comment_marks: str = "#;", *, lenient: bool = False
) -> Iterator[IniFile]:
    """Saves the lines as they are left. The lock keeps two changes from undoing each other."""
    from filelock import FileLock

    try:
        make_private_folder(folder)
        with FileLock(folder / f".{Path(name).stem}.lock", timeout=5, mode=0o600):
            ini = read_ini(folder, name, comment_marks, lenient=lenient)
            saved_lines = ini and list(ini.lines)
            ini = ini or parse(folder / name, blank, lenient=lenient)
            yield ini
            if ini.lines == saved_lines:
                return
            text = ini.newline.join([*ini.lines, ""])
            # Without a byte-order mark, older Windows editors would garble the accents.
            data = text.encode("utf-8-sig" if ini.newline == "\r\n" else "utf-8")
            if len(data) > LARGEST_BYTES:
                raise GameError(Message("family.would_be_too_long", path=ini.path))
            write_durably(ini.path.resolve(), data)
    except OSError as error:
        reason = reason_of(error) if error.strerror else Message("family.in_use")
        raise GameError(Message("family.unsaved", path=folder / name, reason=reason)) from error


def _file_to_read(folder: Path, name: str) -> tuple[Path | None, list[Mistake]]:
    if not (found := files_meant_as(folder, name)):
        return None, []
    path, *others = found
    if path.suffix == ".icloud":
        raise GameError(Message("family.only_in_icloud", path=folder / name))
    if path.suffix.lower() not in (".ini", ".txt"):
        raise _not_plain_text(path, name)
    return path, [
        Mistake(Message("family.newer_rival", other=other, path=path.name, name=name))
        for other in others
        if other.stat().st_mtime > path.stat().st_mtime  # Its changes would be ignored.
    ]


def _not_plain_text(path: Path, name: str) -> GameError:
    return GameError(Message("family.not_plain_text", path=path, name=name))


def parse(path: Path, text: str, comment_marks: str = "#;", *, lenient: bool = False) -> IniFile:
    lines = re.split(r"\r*\n|[\r\u2028\u2029]", text.rstrip("\r\n"))
    section, nameless = Section("", 0), []
    ini = IniFile(path, lines, "\r\n" if "\r\n" in text else "\n", [section], lenient)
    for number, raw in enumerate(lines, 1):
        line = unicodedata.normalize("NFC", re.sub(r"\s", " ", raw.translate(_INVISIBLE))).strip()
        if not line or line.startswith(("#", ";", "//")):
            continue
        if (heading := _SECTION.fullmatch(line)) and heading[1].strip():
            ini.sections.append(section := Section(unquoted(" ".join(heading[1].split())), number))
        elif not line.startswith("[") and (entry := _ENTRY.fullmatch(line)):
            value, comment = _split_comment(entry[2].strip(), comment_marks)
            section.entries.append(Entry(as_key(entry[1]), value, number, comment))
        elif line.startswith("[") or line.endswith("]"):
            # What follows it must not be taken for part of the section above.
            nameless.append(section := Section("", number))
        else:
            cause = Message("family.no_equals_sign", line=line[:40])
            ini.leave_out([number], cause)
    for section in nameless:
        ini.leave_out(section.lines, Message("family.heading_incomplete"))
    return ini


def _split_comment(text: str, marks: str) -> tuple[str, str]:
    closers = _QUOTES.get(text[:1], "")
    # An apostrophe may be inside single quotes, but “Hello” said “Rex” is not one quotation.
    inside = ".*?" if "’" in closers else f"[^{closers}]*"
    if closers and (quoted := re.fullmatch(rf".({inside})[{closers}] *([#;].*)?", text)):
        return quoted[1].strip(), quoted[2] or ""
    # A digit after the mark is part of the value, as in "USB Audio #2".
    if comment := re.search(rf"(?:^| )([{marks}](?!\d).*)", text):
        return text[: comment.start()].strip(), comment[1]
    return text, ""
