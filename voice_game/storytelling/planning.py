"""Choosing tonight's plot, and where on the path its forks and friends come."""

from collections.abc import Sequence

from voice_game.conversation.context import TurnContext
from voice_game.conversation.steps import Slot
from voice_game.conversation.tale import Fork, Plot, Tale
from voice_game.storytelling import friends
from voice_game.storytelling.tiles import CLOWN, KISS, UNKNOWN

_TILES_FOR_TWO_FORKS = 5


def plan_tale(context: TurnContext, slots: Sequence[Slot]) -> Tale:
    """Plans the story for the tiles that are still to be told."""
    evening, last = context.evening, context.setup.last_story
    name = _least_lately(context)
    times_told = context.times_before(f"plot:{name}")
    untold = slots[evening.told :]
    old_cast = last.cast if last and last.story == evening.follows else ()
    forks = _forks(context.setup.repertoire.plots[name], times_told, untold, old_cast)
    present = tuple(player.id for player in evening.players if not player.away)
    free = [
        slot
        for slot in untold[1:-1]
        if slot.tile not in (KISS, CLOWN, UNKNOWN) and all(f.before != slot.index for f in forks)
    ]
    friend, new_friend_at = friends.due_tonight(context, free)
    return Tale(
        name,
        times_told,
        # Every line speaks of the heroes as "they".
        present if len(present) > 1 else tuple(player.id for player in evening.players),
        tuple(context.times_before(f"tile:{slot.tile}") for slot in slots),
        evening.told,
        forks,
        old_cast,
        friend,
        new_friend_at,
    )


def _least_lately(context: TurnContext) -> str:
    recent = context.evening.memory.recent_plots
    shuffled, _ = context.evening.chance.shuffle(sorted(context.setup.repertoire.plots))
    name = min(shuffled, key=lambda each: recent.index(each) if each in recent else -1)
    context.remember(recent_plots=(*(each for each in recent if each != name), name))
    return name


def _forks(
    plot: Plot, times_told: int, slots: Sequence[Slot], old_cast: Sequence[str]
) -> tuple[Fork, ...]:
    """They come about a third and two thirds of the way along."""
    count, on_the_path = len(slots), {*old_cast, *(slot.tile for slot in slots)}
    both = (("early", plot.early), ("late", plot.late))
    wanted = both if count >= _TILES_FOR_TWO_FORKS else (both[times_told % 2],)[: count - 1]
    free, places = list(range(1, count)), []
    for number in range(1, len(wanted) + 1):
        aim = count * number // (len(wanted) + 1)
        # The kiss, the clown and the last tile have parts of their own.
        taken = [slot.tile in (KISS, CLOWN) or slot == slots[-1] for slot in slots]
        places.append(min((taken[place], abs(place - aim), place) for place in free)[-1])
        free.remove(places[-1])
    forks = []
    for place, (name, pairs) in zip(sorted(places), wanted, strict=True):
        in_turn = [(times_told + step) % len(pairs) for step in range(len(pairs))]
        # A picture that is also on the path would be met twice.
        pair = next((n for n in in_turn if on_the_path.isdisjoint(pairs[n])), in_turn[0])
        forks.append(Fork(slots[place].index, f"{name}_{pair + 1}", pairs[pair]))
    return tuple(forks)
