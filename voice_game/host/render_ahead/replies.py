"""Having the likely replies rendered while the question is still being asked."""

from collections.abc import Iterable
from itertools import islice

from voice_game.conversation.driver import Conversation, Passage
from voice_game.conversation.steps import (
    ANY_SOUND,
    Answer,
    Ask,
    Checkpoint,
    Effect,
    Record,
    Show,
    Step,
    Told,
)
from voice_game.host.prompt_player import PromptPlayer
from voice_game.host.render_ahead.coming_lines import spoken_lines
from voice_game.speaking.narrator import Need

_MOST_OPTIONS = 6
_REPLY_LINES = 2


def prepare_passage(prompts: PromptPlayer, passage: Passage) -> None:
    for step in (*passage.steps, passage.request):
        prompts.prepare(spoken_lines(step), Need.SOON)


def prepare_replies(
    prompts: PromptPlayer, conversation: Conversation, request: Ask | Record, now: float
) -> None:
    for reply in _likely_replies(request, now):
        _prepare_opening(prompts, conversation.imagine(reply))


def prepare_reply_to(prompts: PromptPlayer, conversation: Conversation, told: Told) -> None:
    """What is said back to a child cannot be known any sooner than this."""
    lines = (line for step in conversation.imagine(told) for line in spoken_lines(step))
    prompts.prepare(islice(lines, _REPLY_LINES), Need.SOON)


def opening_effect(conversation: Conversation, request: Ask, now: float) -> Effect | None:
    """Where any voice will do, the effect with which the reply begins."""
    if request.kind != "any":
        return None
    reply = conversation.imagine(Answer(ANY_SOUND, at=now))
    first = next(step for step in reply if not isinstance(step, Show | Checkpoint))
    return first if isinstance(first, Effect) else None


def _likely_replies(request: Ask | Record, now: float) -> list[Answer] | list[Told]:
    if isinstance(request, Record):
        return [Told("kept", at=now), Told("brief", at=now)]
    options = () if request.kind == "any" else request.options[:_MOST_OPTIONS]
    # The replies to these commands are stock lines, so they soon come from the cache.
    stock = [command for command in ("wait", "oops", "stop") if command in request.commands]
    return [Answer(value, at=now) for value in (*options, ANY_SOUND, *stock)]


def _prepare_opening(prompts: PromptPlayer, steps: Iterable[Step]) -> None:
    for step in steps:
        if lines := spoken_lines(step):
            prompts.guess(lines[0])
            return
