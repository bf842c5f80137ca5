"""Shows every line and sound as text. It only ever appends, which suits a screen reader."""

from contextlib import suppress
from typing import Any

from rich.console import Console

from voice_game.cli.output import printable, tell_adult
from voice_game.events import Event
from voice_game.languages.language import Language


class Terminal:
    """Plain mode drops the colours and the symbols."""

    def __init__(self, language: Language, *, plain: bool) -> None:
        self._words = language.table("terminal")
        self._plain = plain
        self._console = Console(
            markup=False, highlight=False, emoji=False, soft_wrap=True,
            color_system=None if plain else "auto",
        )  # fmt: skip
        self._options: list[str] = []

    def __call__(self, event: Event) -> None:
        data = event.on_screen
        match event.name:
            case "say":
                self._write(data["text"], "bold")
            case "effect":
                self._write(f"({data['caption']})", "italic magenta", "♪")
            case "question":
                self._options = [option["word"] for option in data.get("options", ())]
            case "listen" if data["kind"] != "scan":
                self._write(self._invitation(data), "cyan", "…")
            case "heard" if data["answer"] not in (None, "*"):
                self._write(self._words["heard"].format(answer=data["answer"]), "green", "✓")
            case "sentence":
                guess = f" {self._words['guess']}" if data["doubtful"] and data["caption"] else ""
                caption = data["caption"] or self._words["speaking"]
                self._write(f"{data['teller']}: {caption}{guess}", "yellow", "❝")
            case "table":
                self._write(self._words["table"].format(url=data["url"]), "cyan")
            case "notice":
                tell_adult(data["text"])

    def _invitation(self, data: dict[str, Any]) -> str:
        if data["kind"] == "choice":
            numbered = (f"{number} {word}" for number, word in enumerate(self._options, 1))
            return f"{self._words['choice']} {', '.join(numbered)}"
        return str(self._words[data["kind"]])

    def _write(self, text: str, style: str, symbol: str = "") -> None:
        lead = f"  {symbol} " if symbol and not self._plain else ""
        with suppress(
            OSError, SystemExit
        ):  # rich exits on a closed pipe; the game needs no screen.
            self._console.print(lead + printable(text), style=style)
