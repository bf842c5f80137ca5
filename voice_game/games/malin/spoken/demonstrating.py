"""A demonstration of each idea, with tiles of its own, shown as they are named."""

from collections.abc import Sequence
from dataclasses import replace

from voice_game.conversation.asking import try_to_choose
from voice_game.conversation.context import TurnContext
from voice_game.conversation.question import Question
from voice_game.conversation.steps import Effect, Flow, Say, Show, say
from voice_game.games.malin.board import Grid
from voice_game.games.malin.spoken.describing import named_tune, sort_of, tune
from voice_game.games.malin.spoken.levels import listener, note_answer
from voice_game.games.malin.spoken.offering import either, shuffled
from voice_game.games.malin.spoken.view import show_demonstration, with_hint, with_misfit
from voice_game.games.malin.tiles import JOKER, TileName, kind_of

_RED = ("red-bird", "red-leaf", "red-flower", "red-butterfly")
_BIRDS = ("red-bird", "blue-bird", "green-bird")
_MIXED = ("red-bird", "blue-leaf", "green-flower", "yellow-butterfly")
# A line of three, and a tile that makes no line of any kind with its first two.
_KINDS = {
    "colour": (_RED[:3], "blue-butterfly"),
    "symbol": (_BIRDS, "yellow-leaf"),
    "different": (_MIXED[:3], "red-butterfly"),
}
_FOURS = {"line-of-four": (_RED, "bonus-line"), "whole-hand": (_MIXED, "bonus-hand")}
_TRIES = 2


def demonstrate(context: TurnContext, idea: str, *, asking: bool) -> Flow[None]:
    """With `asking`, the child finds the last tile of a new kind of line."""
    rule = say(f"malin_teach_{idea}")
    if idea in _KINDS:
        yield from _kind_of_line(context, idea, rule, asking)
    elif idea in _FOURS:
        tiles, bells = _FOURS[idea]
        in_hand = show_demonstration(context, {}, hand=tiles)
        yield in_hand if idea == "whole-hand" else _row(context, tiles[:-1])
        yield rule
        yield _row(context, tiles)
        yield from (*tune(tiles), Effect(bells))
    elif idea == JOKER:
        yield show_demonstration(context, _across(_RED[:2]), hand=(JOKER,))
        yield rule
        yield show_demonstration(context, _across((JOKER, _RED[1])), hand=_RED[:1])
        yield Effect("steal")
        yield say("malin_example_joker")
    else:
        yield _row(context, _RED[:2])
        yield from (rule, say("malin_example_across"))
        yield from tune(_RED[:2])
        yield show_demonstration(context, {**_across(_RED[:2]), (0, 1): _BIRDS[1]})
        yield say("malin_example_down")
        yield from tune(_BIRDS[:2])


def _across(tiles: Sequence[TileName]) -> Grid:
    return {(column, 0): tile for column, tile in enumerate(tiles)}


def _sort(tiles: Sequence[TileName]) -> str:
    return sort_of(kind_of(tiles) or "open", tiles)


def _row(context: TurnContext, tiles: Sequence[TileName]) -> Show:
    return show_demonstration(context, _across(tiles), _sort(tiles))


def _kind_of_line(context: TurnContext, idea: str, rule: Say, asking: bool) -> Flow[None]:
    tiles, wrong = _KINDS[idea]
    yield _row(context, tiles[:-1] if asking else tiles)
    yield rule
    found = asking and (yield from _ask_for_the_last(context, idea, tiles, wrong))
    yield _row(context, tiles)
    yield from tune(tiles) if asking else named_tune(tiles)
    yield say("malin_right" if found else "malin_all", sort=_sort(tiles))


def _ask_for_the_last(
    context: TurnContext, idea: str, tiles: Sequence[TileName], wrong: TileName
) -> Flow[bool]:
    *line, right = tiles
    options = shuffled(context, (right, wrong))
    shown = show_demonstration(
        context, _across(line), _sort(line), hand=options, gap=(len(line), 0)
    )
    yield shown
    prompt = (*named_tune(line), say("malin_next_tile"), *either(context, options))
    clue = say(f"malin_clue_{idea}")
    question = Question(
        "next-tile",
        listener(context),
        prompt,
        options,
        right,
        help=(clue,),
        describe={tile: (Effect(tile), say("malin_option", tile=tile)) for tile in options},
        reminder=prompt,
    )
    context.asides["hint"] = lambda: (step for step in (with_hint(shown, right), clue))
    for attempt in range(_TRIES):
        answer = yield from try_to_choose(context, question)
        if answer is None:
            break
        if not attempt:
            note_answer(context, good=answer == right)
        if answer == right:
            return True
        yield with_misfit(shown, wrong)
        yield from (say(f"malin_misfit_{idea}"), clue)
        question = replace(question, prompt=(say("malin_try_again"), *prompt))
    yield with_hint(shown, right)
    yield say("malin_it_is", tile=right)
    return False
