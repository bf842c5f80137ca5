"""Passes the page's presses to the game, keeping a command until a question can take it."""

import threading

from voice_game import events
from voice_game.conversation.question import COMMANDS
from voice_game.host.inputs import Inputs, Press


class PagePresses:
    """An answer is for one question only, but "wait" is as true of the next."""

    def __init__(self, inputs: Inputs) -> None:
        self.waiting: str | None = None
        self._inputs = inputs
        self._question: events.QuestionOpened | None = None
        self._commands = set(COMMANDS)
        self._turn = threading.Lock()  # Presses come from the server's threads.

    def press(self, press: Press) -> None:
        with self._turn:
            question = self._question
            is_command = press.kind == "option" and press.value in self._commands
            if question and question.id == press.question:
                self._inputs.put(press)
                if is_command and _offers(question, press.value):
                    self.waiting = press.value  # The question may close before it is taken.
            elif is_command:
                self.waiting = press.value
                self._pass_on()

    def read(self, event: events.Event) -> None:
        with self._turn:
            match event:
                case events.QuestionOpened():
                    self._question = event
                    self._commands |= {command.id for command in event.commands}
                    self._pass_on()
                case events.AnswerHeard() | events.QuestionWithdrawn():
                    self._question = None
                    if isinstance(event, events.AnswerHeard) and event.answer == self.waiting:
                        self.waiting = None
                case events.CommandHeard() if event.command == self.waiting:
                    self.waiting = None

    def _pass_on(self) -> None:
        if not (question := self._question) or not (command := self.waiting):
            return
        # The command is already being obeyed. A second "stop" must not confirm the first.
        if command == question.topic:
            self.waiting = None
        elif _offers(question, command):
            self._inputs.put(Press("option", command, question.id))
            self.waiting = None
        elif command not in ("wait", "stop"):
            self.waiting = None


def _offers(question: events.QuestionOpened, command: str) -> bool:
    return any(button.id == command for button in question.commands)
