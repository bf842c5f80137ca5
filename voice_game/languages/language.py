"""One language's data, read from a folder of TOML files."""

import tomllib
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from voice_game import assets
from voice_game.conversation.vocabulary import Vocabulary
from voice_game.errors import GameError

Tables = dict[str, dict[str, Any]]


@dataclass(frozen=True)
class Language:
    code: str
    tables: Tables

    def table(self, name: str) -> dict[str, Any]:
        return self.tables.get(name, {})

    def setting(self, name: str) -> Any:
        return self.table("language")[name]

    def form(self, noun: str, form: str = "name") -> str:
        """A noun's own form, else its kind's, else the one that all nouns share."""
        # A saved story may hold a tile that the family has since removed.
        entry = self.table("nouns").get(noun) or {"name": noun, "kind": "proper"}
        kinds = self.table("kinds")
        forms = {**kinds["all"], **kinds.get(entry.get("kind", ""), {}), **entry}
        if form in entry:
            return str(entry[form])
        text: str = forms[form]
        needed = {other: self.form(noun, other) for other in forms if f"{{{other}}}" in text}
        return text.format_map(needed)

    def phrases(self, noun: str) -> tuple[str, ...]:
        """The ways of saying a noun, the one that the narrator offers first."""
        synonyms = self.table("nouns").get(noun, {}).get("say", ())
        return tuple(dict.fromkeys((self.form(noun), *synonyms)))

    def vocabulary(self, options: Sequence[str], commands: Sequence[str]) -> Vocabulary:
        return self.vocabulary_of({option: self.phrases(option) for option in options}, commands)

    def vocabulary_of(
        self, options: Mapping[str, tuple[str, ...]], commands: Sequence[str]
    ) -> Vocabulary:
        """A phrase that is offered as an answer is not a command as well."""
        offered = {phrase.casefold() for phrases in options.values() for phrase in phrases}
        free = {
            command: tuple(
                p for p in self.table("commands")[command] if p.casefold() not in offered
            )
            for command in commands
            if command not in options
        }
        usable = {command: phrases for command, phrases in free.items() if phrases}
        return Vocabulary(self.setting("whisper"), options, usable, self.hints)

    @property
    def hints(self) -> dict[str, tuple[str, ...]]:
        return {name: tuple(words) for name, words in self.table("hearing").items()}

    def sound_caption(self, effect: str) -> str:
        sounds = self.table("sounds")
        return str(sounds.get(effect) or sounds["other"].format(the=self.form(effect, "the")))

    def with_own_noun(self, noun: str, name: str, opening: str) -> "Language":
        """Apply a family's name or opening for a tile. A new name drops the forms of the old."""
        nouns = self.table("nouns")
        entry = {"name": name, "kind": "proper"} if name else dict(nouns.get(noun, {}))
        if opening:
            entry |= {"opening": opening, "first_opening": opening}
        return replace(self, tables={**self.tables, "nouns": {**nouns, noun: entry}})


def available(extra: Path | None = None) -> dict[str, Path]:
    """Each language's folder by its code: ours, then those that a family added in `extra`."""
    roots = (assets.LANGUAGES, *((extra,) if extra else ()))
    return {path.parent.name: path.parent for root in roots for path in root.glob("*/*.toml")}


def load_language(code: str, extra: Path | None = None) -> Language:
    """An added language gets what it leaves out from the built-in one that it `extends`."""
    folders = available(extra)
    if code not in folders:
        known = ", ".join(sorted(folders))
        raise GameError(f"There is no language called {code!r}; choose one of {known}.")
    tables = _read_folder(folders[code])
    if folders[code].parent != assets.LANGUAGES:
        base = tables.get("language", {}).get("extends", code if code in available() else "en")
        tables = _merged(load_language(base).tables, tables)
    return Language(code, tables)


def _read_folder(folder: Path) -> Tables:
    tables: Tables = {}
    for path in sorted(folder.glob("*.toml")):
        try:
            text = unicodedata.normalize("NFC", path.read_text(encoding="utf-8-sig"))
            tables = _merged(tables, tomllib.loads(text))
        except (OSError, ValueError, TypeError) as error:
            raise GameError(
                f"{path} cannot be read as UTF-8 TOML ({error}); correct it."
            ) from error
    return tables


def _merged(base: Tables, over: Tables) -> Tables:
    return {name: {**base.get(name, {}), **over.get(name, {})} for name in {*base, *over}}
