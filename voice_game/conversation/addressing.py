"""Which language each line is in, where a child has one of their own.

No game has to think about this. Within a turn, a line is for the child who was last asked, or
before any question for the one who is about to be. A line that is for nobody in particular, or that
a game has marked as `for_everyone`, is in the family's language.
"""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from voice_game.conversation.evening import Player
from voice_game.conversation.steps import (
    Ask,
    Checkpoint,
    Flow,
    Narrate,
    Quoting,
    Record,
    Request,
    Say,
    Step,
)

FAMILYS = ""  # This stands for the family's language, in place of a code.


def language_of(player: Player | None) -> str:
    return (player.profile.language or FAMILYS) if player else FAMILYS


def for_everyone(steps: Iterable[Step]) -> Flow[None]:
    """None of these may need a reply."""
    for step in steps:
        yield _in_language(step, FAMILYS)


def addressed(evening: Flow[None]) -> Flow[None]:
    """The same evening, with a language on each line."""
    held: list[Step] = []
    asked: str | None = None
    reply = None
    while True:
        step, reply = evening.send(reply), None
        if not isinstance(step, Request | Checkpoint):
            held.append(step)
            continue
        coming = language_of(_player_of(step))
        for each in held:
            yield _in_language(each, coming if asked is None else asked)
        held, asked = [], None if isinstance(step, Checkpoint) else coming
        reply = yield _in_language(step, coming)


def _player_of(step: Step) -> Player | None:
    if isinstance(step, Record):
        return step.slot.teller
    return step.player if isinstance(step, Ask) else None


def _in_language(part: Any, code: str) -> Any:
    match part:
        case Say(language=None):
            return replace(part, language=code)
        case tuple():
            return tuple(_in_language(each, code) for each in part)
        case Ask() | Record() | Narrate() | Quoting():
            return replace(part, **{name: _in_language(v, code) for name, v in vars(part).items()})
        case _:
            return part
