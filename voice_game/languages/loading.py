"""Reading a language from its TOML files: its own folder's, and each game's and world's."""

import string
import tomllib
import unicodedata
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from voice_game import assets
from voice_game.errors import GameError
from voice_game.languages.language import BY_TOUCH, Language, Sections
from voice_game.messages import Message
from voice_game.text import text_from

_COMPLETE = "en"  # What any other language leaves out is said in this one.
_FILLED_IN = ("lines", "terminal", "sounds", "page")
# What a family may write under [language] in place of a `locale`, and the look of each.
_OWN_GRAMMAR = {"and": "and", "or": "or", "singular": [1]}


def available(extra: Path | None = None) -> dict[str, Path]:
    """Each language's folder by its code: ours, then those that a family added in `extra`."""
    roots = (assets.LANGUAGES, *((extra,) if extra else ()))
    return {path.parent.name: path.parent for root in roots for path in root.glob("*/*.toml")}


def load_language(code: str, extra: Path | None = None) -> Language:
    """An added language gets what it leaves out from the built-in one that it `extends`."""
    folders = available(extra)
    if code not in folders:
        known = ", ".join(sorted(folders))
        raise GameError(Message("languages.unknown", code=repr(code), known=known))
    if folders[code].parent == assets.LANGUAGES:
        fallback = {} if code == _COMPLETE else shipped_sections(_COMPLETE)
        fallback.pop("respell", None)  # Its spellings would mislead another language's voice.
        return Language(code, _merged(fallback, shipped_sections(code)))
    own = _read(sorted(folders[code].glob("*.toml")), _as_a_family_saved_it)
    extends = own.get("language", {}).pop("extends", code if code in available() else _COMPLETE)
    base = load_language(str(extends))
    language = Language(code, _merged(base.sections, _completed(own, base)))
    _check(language, own, base, folders[code])
    return language


def shipped_sections(code: str) -> Sections:
    elsewhere = (*assets.files(f"words/{code}.toml"), *assets.files(f"words/{code}.*.toml"))
    return _read((*sorted((assets.LANGUAGES / code).glob("*.toml")), *elsewhere))


def _read(paths: Iterable[Path], decode: Callable[[bytes], str] = bytes.decode) -> Sections:
    sections: Sections = {}
    for path in paths:
        try:
            found = tomllib.loads(unicodedata.normalize("NFC", decode(path.read_bytes())))
            found["lines"] = _flattened(found.get("lines", {}))
            # One file may name a noun or a kind, and another give it more forms.
            for name in ("nouns", "kinds"):
                known = sections.get(name, {})
                found[name] = {n: known.get(n, {}) | e for n, e in found.get(name, {}).items()}
            sections = _merged(sections, found)
        except (OSError, ValueError, TypeError, AttributeError) as error:
            raise GameError(Message("languages.not_toml", path=path, error=error)) from error
    return sections


def _flattened(section: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    """`ask` under [lines.plot.race] is the line `plot_race_ask`."""
    flat: dict[str, Any] = {}
    for key, entry in section.items():
        flat |= (
            _flattened(entry, f"{prefix}{key}_")
            if isinstance(entry, dict)
            else {prefix + key: entry}
        )
    return flat


def _as_a_family_saved_it(data: bytes) -> str:
    if (text := text_from(data)) is None:
        raise ValueError(Message("languages.not_text"))
    return text


def _merged(base: Sections, over: Sections) -> Sections:
    return {name: {**base.get(name, {}), **over.get(name, {})} for name in {*base, *over}}


def _completed(own: Sections, base: Language) -> Sections:
    """A noun or a kind may give only some forms. A new name drops what was built on the old."""
    kinds, nouns = base.section("kinds"), {}
    for noun, entry in own["nouns"].items():
        old = base.section("nouns").get(noun, {"name": noun})
        if "name" in entry:
            stale = {"say", *kinds["all"], *(() if old.get("kind") == "proper" else ("kind",))}
            old = {form: text for form, text in old.items() if form not in stale}
        nouns[noun] = old | entry
    own_kinds = {kind: kinds.get(kind, {}) | forms for kind, forms in own["kinds"].items()}
    given = own.get("lines", {})  # A family's line is better than ours in another language.
    touch = {
        k + BY_TOUCH: line for k, line in given.items() if k + BY_TOUCH in base.section("lines")
    }
    return {**own, "nouns": nouns, "kinds": own_kinds, "lines": touch | given}


def _check(language: Language, own: Sections, base: Language, folder: Path) -> None:
    """Whatever would otherwise fail in the middle of a game."""
    # Babel is imported late, since most commands only list the languages.
    from babel import UnknownLocaleError

    from voice_game.languages.grammar import PLURAL_ENDINGS, locale_named

    forms = {
        form for name in ("kinds", "nouns") for e in language.section(name).values() for form in e
    }
    for name, section in own.items():
        for key, entry in section.items():
            plain = key.removesuffix(BY_TOUCH)
            any_count = plain.rpartition("_")[0] if plain.endswith(PLURAL_ENDINGS) else plain
            usual = base.section(name).get(plain, base.section(name).get(any_count))
            usual = _OWN_GRAMMAR.get(key, usual) if name == "language" else usual
            try:
                if name in _FILLED_IN and usual is not None:
                    for value, form in _placeholders(entry):
                        if value not in dict(_placeholders(usual)) or (form and form not in forms):
                            raise KeyError(f"{value}.{form}".rstrip("."))
                elif name == "nouns":
                    for form in language.section("kinds")["all"]:
                        language.form(key, form)
                elif usual is not None and type(entry) is not type(usual):
                    raise TypeError(Message("languages.wrong_type", usual=repr(usual)[:60]))
                elif (name, key) == ("language", "locale"):
                    locale_named(entry)
            except (KeyError, ValueError, TypeError, RecursionError, UnknownLocaleError) as error:
                cause = (
                    Message("languages.no_such_value", name=error.args[0])
                    if type(error) is KeyError
                    else error
                )
                raise GameError(
                    Message("languages.unusable", folder=folder, key=key, name=name, cause=cause)
                ) from error


def _placeholders(entry: Any) -> list[tuple[str, str]]:
    """Each value that a line's wordings use, and its form."""
    if not (wordings := entry if isinstance(entry, list) else [entry]):
        raise ValueError(Message("languages.no_wording"))
    fields = (field for text in wordings for _, field, _, _ in string.Formatter().parse(text))
    return [field.partition(".")[::2] for field in fields if field is not None]
