"""A language's plurals and lists: Babel's, unless a family's file spells out its own."""

from collections.abc import Sequence
from functools import cache
from typing import Literal

from babel import Locale
from babel.lists import format_list

from voice_game.languages.language import Language

# A line's key may end with one of these.
PLURAL_ENDINGS = ("_zero", "_one", "_two", "_few", "_many")


def plural_category(language: Language, count: int) -> str:
    if (singular := language.section("language").get("singular")) is not None:
        return "one" if count in singular else "other"
    return locale_named(language.setting("locale")).plural_form(count)


def listed(language: Language, items: Sequence[str], conjunction: str) -> str:
    """`conjunction` is "and" or "or"."""
    if len(items) > 1 and (own := language.section("language").get(conjunction)):
        return f"{', '.join(items[:-1])} {own} {items[-1]}"
    style: Literal["or", "standard"] = "or" if conjunction == "or" else "standard"
    return format_list(items, style, locale_named(language.setting("locale")))


def word_for_or(language: Language) -> str:
    return listed(language, ("", ""), "or").strip()


@cache
def locale_named(name: str) -> Locale:
    return Locale.parse(name.replace("-", "_"))
