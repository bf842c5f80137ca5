"""The one question that keys and touches can answer at a time, and the events that tell of it."""

from collections.abc import Sequence
from dataclasses import replace

from voice_game.conversation.addressing import language_of
from voice_game.conversation.evening import Player
from voice_game.events import (
    AnswerHeard,
    Button,
    EventReader,
    ListeningBegan,
    QuestionOpened,
    QuestionWithdrawn,
)
from voice_game.host.frame_clock import Halt
from voice_game.host.inputs import Inputs, Press
from voice_game.host.languages import EveningLanguages


class OpenQuestion:
    def __init__(self, inputs: Inputs, emit: EventReader, languages: EveningLanguages) -> None:
        self._inputs = inputs
        self._emit = emit
        self._languages, self._language = languages, languages.language("")
        self._asked = ListeningBegan(0, None, "", "")

    def open(
        self,
        kind: str,
        topic: str,
        player: Player | None,
        options: Sequence[str],
        commands: Sequence[str],
        focus: str = "",
    ) -> None:
        self._inputs.drop_early_presses()
        self._language = self._languages.language(language_of(player))
        number, name = self._inputs.new_question(), (player.id or None) if player else None
        self._asked = ListeningBegan(number, name, kind, topic)
        buttons = self._buttons(options), self._buttons(commands)
        self._emit(QuestionOpened(number, kind, topic, name, *buttons, focus))

    def listen_for(self, options: Sequence[str], default: str, focus: str) -> None:
        choices, option = tuple(map(self.spoken, options)), self.spoken(focus) if focus else None
        self._emit(
            replace(self._asked, choices=choices, default=self.spoken(default), option=option)
        )

    def record(self, tile: str) -> None:
        self._emit(replace(self._asked, tile=tile))

    def pressed(self, *, typed_ahead: bool = True) -> Press | None:
        """Without `typed_ahead`, such lines are left for the questions that follow."""
        keys = typed_ahead or not self._inputs.type_ahead
        press = self._inputs.take(self._asked.id, keys=keys)
        if press and press.kind == "end":
            raise Halt("stopped")
        return press

    def close(self, answer: str | None) -> None:
        self._emit(AnswerHeard(self._asked.id, answer))

    def withdraw(self) -> None:
        self._emit(QuestionWithdrawn())

    def spoken(self, option: str) -> str:
        return self._language.form(option).lower()

    def _buttons(self, nouns: Sequence[str]) -> tuple[Button, ...]:
        return tuple(Button(noun, self._language.form(noun)) for noun in nouns)
