"""Offering choices three at a time, by number or by name. A touch can pick any of them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from voice_game.conversation.asking import try_to_choose
from voice_game.conversation.context import TurnContext
from voice_game.conversation.question import Question
from voice_game.conversation.steps import Flow, Say, say
from voice_game.games.malin.spoken.match import player_of
from voice_game.games.malin.spoken.view import Mark, show
from voice_game.games.malin.tiles import TileName

NUMBERS = ("one", "two", "three")
KEEP = "keep"
_NEXT = "next"


@dataclass(frozen=True)
class Offer:
    mark: Mark
    description: tuple[Say, ...]


def numbered(context: TurnContext, topic: str, descriptions: Sequence[tuple[Say, ...]]) -> Question:
    """A question whose prompt is its choices, still to be `framed`."""
    describe = {
        number: (say("malin_number", number=number), *description)
        for number, description in zip(NUMBERS, descriptions, strict=False)
    }
    prompt = tuple(line for lines in describe.values() for line in lines)
    return Question(topic, player_of(context), prompt, tuple(describe), describe=describe)


def framed(context: TurnContext, question: Question, *opening: Say) -> Question:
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
    """Return the answer of an offer's mark, KEEP, one of the `others` in hand, or None."""
    touch = tuple(offer.mark.answer for offer in offers)
    page = _page(0, len(offers))
    while True:
        numbers = {index: number for number, index in enumerate(page, 1)}
        marks = (replace(offer.mark, number=numbers.get(at)) for at, offer in enumerate(offers))
        yield show(context, marks, others)
        question = numbered(context, topic, [offers[index].description for index in page])
        question = replace(question, also=tuple(others), touch=touch)
        answer = yield from _ask_page(context, question, opening, len(offers))
        if answer in NUMBERS:
            yield say("malin_heard_number", number=answer)
            return touch[page[NUMBERS.index(answer)]]
        if answer in touch:
            yield say("malin_heard_touch")
        if answer != _NEXT:
            return answer
        page, opening = _turn_over(page, len(offers))


def pick_by_name(
    context: TurnContext, topic: str, opening: Say, tiles: Sequence[TileName], marks: Sequence[Mark]
) -> Flow[str | None]:
    """Return any of the tiles, whether just named or not, a mark's answer, KEEP, or None."""
    yield show(context, marks)
    page, touch = _page(0, len(tiles)), tuple(mark.answer for mark in marks)
    while True:
        named = tuple(tiles[index] for index in page)
        rest = tuple(tile for tile in tiles if tile not in named)
        question = Question(topic, player_of(context), (), named, also=rest, touch=touch)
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
    question = framed(context, replace(question, options=spoken), opening)
    advice = (say("malin_help_keep"), say("malin_help"))
    return (
        yield from try_to_choose(context, replace(question, options=(*spoken, KEEP), help=advice))
    )
