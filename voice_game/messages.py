"""Words for adults: a key and its values, worded where they are shown.

The wording of `AREA.NAME` is `NAME` in languages/CODE/messages/AREA.toml, or in the
messages/CODE.toml of the game called AREA. Set-up and the icon use this module before any library
is installed, so Babel is imported only for a plural, a list or a number's format.
"""

import string
import tomllib
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from voice_game import assets

if TYPE_CHECKING:
    from babel import Locale

ENGLISH = "en"
_SEPARATORS = {"": ", ", "sentences": " ", "lines": "\n"}


class Message(str):
    """As a string it is the English, which the log and the trace keep.

    Joining or slicing it gives plain English, so a message is made part of another as a value.
    """

    key: str
    values: dict[str, Any]

    def __new__(cls, key: str, /, **values: object) -> Self:
        values = {name: _kept(value) for name, value in values.items()}
        message = super().__new__(cls, _filled(key, values, ENGLISH))
        message.key, message.values = key, values
        return message

    def __reduce__(self) -> tuple[Callable[[], "Message"], tuple[()]]:
        return partial(Message, self.key, **self.values), ()


class _AdultsLanguage:
    ask: Callable[[], str] = staticmethod(lambda: ENGLISH)


def follow_language(ask: Callable[[], str]) -> None:
    """`ask` gives a language's code. It is called for each message, so a change shows at once."""
    _AdultsLanguage.ask = ask


def adults_language() -> str:
    return _AdultsLanguage.ask()


def worded(text: str, code: str = "") -> str:
    """Words a message in the adults' language, unless another is given.

    Plain text stays as it is.
    """
    if not isinstance(text, Message):
        return text
    return _filled(text.key, text.values, code or adults_language())


def sentences(*parts: Message) -> Message:
    return Message("general.sentences", parts=[part for part in parts if part])


def replaced(message: Message, old: str, new: str) -> Message:
    """With `new` for `old` in its values, such as the path that the adult knows for our copy's."""

    def changed(value: object) -> object:
        if isinstance(value, Message):
            return replaced(value, old, new)
        if isinstance(value, str):
            return new if value == old else value.replace(old, new)
        return value

    return Message(message.key, **{name: changed(each) for name, each in message.values.items()})


def borrowed(english: str) -> str:
    """A phrase of Python's or of the system's, as a message if we have it in our languages."""
    names = (name for name, text in wordings(ENGLISH, "borrowed").items() if text == english)
    return next((Message(f"borrowed.{name}") for name in names), english)


def reason_of(error: OSError) -> str:
    return borrowed(error.strerror or str(error))


def has_messages(code: str) -> bool:
    return code.isidentifier() and (assets.LANGUAGES / code / "messages").is_dir()


@cache
def wordings(code: str, area: str) -> dict[str, Any]:
    """Each is a text, or a table of texts by the plural category of `count`."""
    shared = assets.LANGUAGES / code / "messages" / f"{area}.toml"
    for path in (shared, assets.PACKAGE / "games" / area / "messages" / f"{code}.toml"):
        if path.is_file():
            return tomllib.loads(path.read_text("utf-8"))
    return {}


def _kept(value: object) -> object:
    """In a form that can be sent from a worker, and that will not change."""
    if isinstance(value, BaseException):
        said = value.args[0] if len(value.args) == 1 else None
        return said if isinstance(said, Message) else str(value)
    if isinstance(value, list | tuple):
        return tuple(map(_kept, value))
    return str(value) if isinstance(value, Path) else value


def _filled(key: str, values: dict[str, Any], code: str) -> str:
    area, name = key.split(".")
    if name not in wordings(code, area):
        code = ENGLISH
    template = wordings(code, area)[name]
    if isinstance(template, dict):
        category = _locale(code).plural_form(values["count"])
        template = template.get(category, template["other"])
    return _MessageFiller(code).vformat(template, (), values)


@cache
def _locale(code: str) -> "Locale":
    from babel import Locale

    common = tomllib.loads((assets.LANGUAGES / code / "common.toml").read_text("utf-8"))
    return Locale.parse(common["language"]["locale"])


class _MessageFiller(string.Formatter):
    """A list takes `:and` or `:or`, a message `:capital` or `:clause`, and a number `:0.0`."""

    def __init__(self, code: str) -> None:
        self._code = code

    def format_field(self, value: object, format_spec: str) -> str:
        if isinstance(value, tuple):
            items = [self.format_field(item, "") for item in value]
            if format_spec in _SEPARATORS:
                return _SEPARATORS[format_spec].join(items)
            from babel.lists import format_list

            return format_list(
                items, "or" if format_spec == "or" else "standard", _locale(self._code)
            )
        if isinstance(value, int | float) and format_spec:
            from babel.numbers import format_decimal

            return format_decimal(value, format_spec, _locale(self._code))
        text = worded(value, self._code) if isinstance(value, Message) else str(value)
        if format_spec == "clause":
            return text.rstrip(".")
        return text[:1].upper() + text[1:] if format_spec == "capital" else text
