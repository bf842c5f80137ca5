"""Offering choices, in an order that tells nothing. Many come three at a time."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from voice_game.conversation.asking import hear_any, try_to_choose
from voice_game.conversation.chance import Chance
from voice_game.conversation.context import TurnContext
from voice_game.conversation.question import Question, means
from voice_game.conversation.steps import Effect, Flow, Say, Sound, say
from voice_game.games.malin.choices import KEEP
from voice_game.games.malin.spoken.asides import ready_to_hint
from voice_game.games.malin.spoken.levels import listener
from voice_game.games.malin.spoken.match import match_of, player_of
from voice_game.games.malin.spoken.view import Mark, show
from voice_game.games.malin.tiles import TileName

T = TypeVar("T")

NUMBERS = ("one", "two", "three")
_NEXT = "next"
_MOST_STEPS = 8  # In a turn: two steals and four tiles, at most.


@dataclass(frozen=True)
class Offer:
    mark: Mark
    description: tuple[Say, ...]  # Empty for one that can only be touched.


def shuffled(context: TurnContext, options: Sequence[T]) -> tuple[T, ...]:
    """Shuffles afresh for each question.

    The pile's chance is not used up, so the tiles stay the same.
    """
    table = match_of(context)
    moment = sum(table.game.scores) * _MOST_STEPS + len(table.turn.laid) + len(table.turn.steals)
    return Chance(table.game.chance.seed + 1 + moment).shuffle(options)[0]


def either(
    context: TurnContext, tiles: Sequence[TileName], *, with_sounds: bool = True
) -> tuple[Sound, ...]:
    """A scan names each tile itself."""
    if listener(context).profile.answering != "voice":
        return ()
    first, second = tiles
    lines = say("malin_option", tile=first), say("malin_option_or", tile=second)
    return (Effect(first), lines[0], Effect(second), lines[1]) if with_sounds else lines


def ask_to_go(
    context: TurnContext, lines: tuple[Sound, ...], tiles: tuple[TileName, ...]
) -> Flow[bool]:
    """There is nothing to choose, but the move is still the child's to make, or its `tiles`
    theirs to touch.
    """
    child = listener(context)
    prompt = (*lines, say(f"malin_go_{means(context, child.profile)}"))
    question = Question("go", child, prompt, ("go",), help=prompt[-1:], touch=tiles)
    went = yield from hear_any(context, question)
    if not went:
        yield say("malin_for_you")
    return went is not None


def _numbered(
    context: TurnContext, topic: str, descriptions: Sequence[tuple[Say, ...]]
) -> Question:
    """A question whose prompt is its choices, still to be framed."""
    describe = {
        number: (say("malin_number", number=number), *description)
        for number, description in zip(NUMBERS, descriptions, strict=False)
    }
    prompt = tuple(line for lines in describe.values() for line in lines)
    return Question(topic, player_of(context), prompt, tuple(describe), describe=describe)


def _framed(context: TurnContext, question: Question, *opening: Say) -> Question:
    """A scan names each choice itself, so a child who scans hears only the opening."""
    if context.profile(question.player).answering != "voice":
        return replace(question, prompt=opening)
    prompt = (*opening, *question.prompt, say("options", options=question.options))
    return replace(question, prompt=prompt, reminder=prompt if question.describe else ())


def pick_by_number(
    context: TurnContext,
    topic: str,
    opening: Say,
    offers: Sequence[Offer],
    others: Sequence[TileName] = (),
) -> Flow[str | None]:
    """Return the answer of an offer's mark, KEEP, one of the `others` in hand, or None.

    Offers are given best first. A touch can pick any of them.
    """
    touch = tuple(offer.mark.answer for offer in offers)
    told = [offer for offer in offers if offer.description]
    page = _page(0, len(told))
    while True:
        order = [told[index] for index in shuffled(context, page)]
        numbers = {offer.mark.answer: number for number, offer in enumerate(order, 1)}
        marks = (replace(offer.mark, number=numbers.get(offer.mark.answer)) for offer in offers)
        yield ready_to_hint(context, show(context, marks, others))
        question = _numbered(context, topic, [offer.description for offer in order])
        best = NUMBERS[order.index(told[page[0]])]
        question = replace(question, default=best, also=tuple(others), touch=touch)
        answer = yield from _ask_page(context, question, opening, len(told))
        if answer in NUMBERS:
            yield say("malin_heard_number", number=answer)
            return order[NUMBERS.index(answer)].mark.answer
        if answer in touch:
            yield say("malin_heard_touch")
        if answer != _NEXT:
            return answer
        page, opening = _turn_over(page, len(told))


def pick_by_name(
    context: TurnContext, topic: str, opening: Say, tiles: Sequence[TileName], marks: Sequence[Mark]
) -> Flow[str | None]:
    """Return any of the tiles, whether just named or not, a mark's answer, KEEP, or None."""
    yield ready_to_hint(context, show(context, marks))
    page, touch = _page(0, len(tiles)), tuple(mark.answer for mark in marks)
    while True:
        named = tuple(tiles[index] for index in shuffled(context, page))
        rest = tuple(tile for tile in tiles if tile not in named)
        question = Question(
            topic, player_of(context), (), named, tiles[page[0]], also=rest, touch=touch
        )
        answer = yield from _ask_page(context, question, opening, len(tiles))
        if answer != _NEXT:
            return answer
        page, opening = _turn_over(page, len(tiles))


def _page(first: int, count: int) -> range:
    return range(first, min(first + len(NUMBERS), count))


def _turn_over(page: range, count: int) -> tuple[range, Say]:
    if page.stop < count:
        return _page(page.stop, count), say("malin_next")
    return _page(0, count), say("malin_next_lap")


def _ask_page(
    context: TurnContext, question: Question, opening: Say, count: int
) -> Flow[str | None]:
    """KEEP is always understood, but only a scan and the help spend time on saying it."""
    spoken = (*question.options, *((_NEXT,) if count > len(NUMBERS) else ()))
    question = _framed(context, replace(question, options=spoken), opening)
    advice = (say("malin_help_keep"), say("malin_help_sides"), say("malin_help"))
    return (
        yield from try_to_choose(context, replace(question, options=(*spoken, KEEP), help=advice))
    )
