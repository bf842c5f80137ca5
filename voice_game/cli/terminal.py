"""Shows every line and sound as text. It only ever appends, which suits a screen reader."""

from typing import assert_never

from rich.console import Console
from rich.style import Style

from voice_game import events
from voice_game.cli.screen_writer import ScreenWriter
from voice_game.conversation.steps import ANY_SOUND
from voice_game.languages.language import Language
from voice_game.messages import worded
from voice_game.output import printable, printable_line


class Terminal:
    """Plain mode drops the colours and the symbols."""

    def __init__(self, language: Language, *, plain: bool) -> None:
        self.switch_to(language, plain=plain)
        self._screen = ScreenWriter()
        self._options: tuple[events.Button, ...] = ()

    def __call__(self, event: events.Event) -> None:
        match event:
            case events.LineSpoken():
                self._write(event.text, "bold")
            case events.EffectPlayed():
                self._write(f"({event.caption})", "italic magenta", "♪")
            case events.QuestionOpened():
                self._options = event.options
            case events.ListeningBegan():
                if event.kind != "scan":
                    self._write(self._invitation(event.kind), "cyan", "…")
            case events.AnswerHeard():
                if event.answer not in (None, ANY_SOUND):
                    self._write(self._words["heard"].format(answer=event.answer), "green", "✓")
            case events.SentencePlayed():
                guess = f" {self._words['guess']}" if event.doubtful and event.caption else ""
                caption = event.caption or self._words["speaking"]
                self._write(f"{event.teller}: {caption}{guess}", "yellow", "❝")
            case events.PageServed():
                self._write(self._words["table"].format(url=event.url), "cyan")
            case events.SleepBegan():
                self._write(self._words["sleeping"], "cyan", "♪")
            case events.Notice():
                self._screen.write(f"{printable(worded(event.text))}\n", for_adult=True)
            case (
                events.ViewShown()
                | events.LightChanged()
                | events.QuestionWithdrawn()
                | events.LevelMeasured()
                | events.CommandHeard()
                | events.StoryBegan()
                | events.SentenceKept()
                | events.PairingOffered()
                | events.PhonePaired()
                | events.EveningEnded()
            ):
                pass
            case _:
                assert_never(event)

    def switch_to(self, language: Language, *, plain: bool) -> None:
        self._words = language.section("terminal")
        self._plain = plain
        console = Console()
        # An old Windows console takes its colours by calls of its own, and not in the text.
        self._coloured = console.color_system is not None and not (
            plain or console.no_color or console.legacy_windows
        )

    def close(self) -> None:
        self._screen.close()

    def _invitation(self, kind: str) -> str:
        if kind == "choice":
            numbered = (f"{n} {option.word}" for n, option in enumerate(self._options, 1))
            return f"{self._words['choice']} {', '.join(numbered)}"
        return str(self._words[kind])

    def _write(self, text: str, style: str, symbol: str = "") -> None:
        lead = f"  {symbol} " if symbol and not self._plain else ""
        line = lead + printable_line(text)
        self._screen.write(f"{Style.parse(style).render(line) if self._coloured else line}\n")
