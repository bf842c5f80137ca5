"""What the narrator tells between the children's parts: the opening, the thread and the ending."""

from collections.abc import Iterator, Sequence

from voice_game.conversation.context import TurnContext
from voice_game.conversation.steps import Quoting, Say, Slot, say
from voice_game.conversation.tale import Quotable, Quote
from voice_game.storytelling.scenes import parts, plot_line, tale_of
from voice_game.storytelling.tiles import UNKNOWN

NarrationLine = Say | Quoting

_ONWARD_LINES, _FRIEND_LINES = 3, 4  # How many of each the language files have.
_MET_BEFORE_COMPANY = 3  # This many tiles are met before the company is named.
_MOST_RECALLED = 2
_MOST_IN_COMPANY = 3  # A longer list is dull, and only the ending names everyone.


def before(context: TurnContext, slots: Sequence[Slot], index: int) -> Iterator[NarrationLine]:
    """The lines that come before this tile, and before its fork if it has one."""
    tale, names = tale_of(context), parts(context, slots)
    if index == tale.first:
        yield from _opening(context)
        return
    if tale.friend and index == tale.first + 1:
        yield _about_a_friend(context, "arrives", tale.friend)
    if index - 1 == tale.new_friend_at:
        yield _about_a_friend(context, "named", Quote(slots[index].story, index - 1, "friend"))
    if index == len(slots) - 1:
        if echo := _echoes(context, slots)[0]:
            yield Quoting(plot_line(tale, "echo"), echo, plot_line(tale, "echo_after"))
    elif index == _company_place(context, slots):
        cast = _cast(context, slots[:index])[-_MOST_IN_COMPANY:]
        yield plot_line(tale, "company", cast=cast, count=len(cast))
    elif names[index] in ("own", "trouble") and not tale.fork_before(index):
        # These parts say nothing of the plot themselves.
        earlier = sum(name in ("own", "trouble") for name in names[:index])
        yield plot_line(tale, f"onward_{(tale.times_told + earlier) % _ONWARD_LINES + 1}")


def ending(context: TurnContext, slots: Sequence[Slot]) -> Iterator[NarrationLine]:
    tale = tale_of(context)
    if cast := _cast(context, slots):
        yield plot_line(tale, "cast", cast=cast, count=len(cast))
    yield plot_line(tale, "solved")
    yield from (plot_line(tale, f"{fork.chosen}_ending") for fork in tale.forks if fork.chosen)
    # A family's picture may be a person, a pet or a place, so it is not counted among the cast.
    if own := tuple(slot.tile for slot in slots if slot.tile in context.setup.own_pictures):
        yield say("own_farewell", tiles=tuple(dict.fromkeys(own)))
    if tale.friend:
        yield _about_a_friend(context, "stays", tale.friend)
    elif tale.new_friend_at is not None:
        yield _about_a_friend(context, "stays", Quote(slots[0].story, tale.new_friend_at, "friend"))
    if echo := _echoes(context, slots)[1]:
        yield Quoting(plot_line(tale, "echo_ending"), echo)
    yield plot_line(tale, "ending")


def _opening(context: TurnContext) -> Iterator[NarrationLine]:
    tale, last = tale_of(context), context.setup.last_story
    if not (tale.old_cast or tale.first):
        yield plot_line(tale, "opening")
        return
    if last and not tale.first:
        for number, (index, tile) in enumerate(sorted(last.quotable[:_MOST_RECALLED]), 1):
            line = say(f"recap_{number}" + "_unknown" * (tile == UNKNOWN), tile=tile)
            yield Quoting(line, Quote(last.story, index, "recap"))
    yield plot_line(tale, "chapter")
    if cast := _cast(context, ()):
        yield say("old_cast", cast=cast, count=len(cast))


def _cast(context: TurnContext, met: Sequence[Slot]) -> tuple[str, ...]:
    characters = context.setup.repertoire.characters
    old = [tile for tile in tale_of(context).old_cast if tile in characters][-_MOST_IN_COMPANY:]
    return tuple(dict.fromkeys((*old, *(slot.tile for slot in met if slot.tile in characters))))


def _company_place(context: TurnContext, slots: Sequence[Slot]) -> int | None:
    """The first quiet moment at which there is some company to speak of."""
    tale = tale_of(context)
    places = range(tale.first + _MET_BEFORE_COMPANY, len(slots) - 1)
    return next((n for n in places if _cast(context, slots[:n]) and not tale.fork_before(n)), None)


def _echoes(context: TurnContext, slots: Sequence[Slot]) -> tuple[Quote | None, Quote | None]:
    """The shortest answer comes back before the last tile, and another child's in the ending."""

    def shortest(answers: Sequence[Quotable]) -> Quote | None:
        best = min(answers, key=lambda answer: answer.seconds, default=None)
        return Quote(slots[0].story, best.index) if best else None

    answers = [answer for answer in tale_of(context).quotable if answer.index < len(slots)]
    first = shortest([answer for answer in answers if answer.index < len(slots) - 1])
    heard = slots[first.index].teller if first else None
    return first, shortest([answer for answer in answers if slots[answer.index].teller != heard])


def _about_a_friend(context: TurnContext, what: str, name: Quote) -> Quoting:
    turn = sum(tale_of(context).times_met) % _FRIEND_LINES + 1
    tail = None if what == "stays" else say(f"friend_{what}_{turn}_after")
    return Quoting(say(f"friend_{what}_{turn}"), name, tail)
