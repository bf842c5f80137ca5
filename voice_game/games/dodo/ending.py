"""From the bag to the story, and from the story to bed."""

from dataclasses import replace

from voice_game.conversation.context import TurnContext
from voice_game.conversation.steps import Flow, say
from voice_game.games.dodo import bag, own_pictures, rules
from voice_game.games.dodo.rules import Table
from voice_game.games.dodo.tiles import SPECIALS
from voice_game.games.dodo.view import show
from voice_game.games.real_box import uses_real_box
from voice_game.storytelling import story

_REMEMBERED_PICTURES = 45  # This is enough for most of the pictures of all the worlds.


def begin(context: TurnContext, table: Table, first_teller: int, length: int = 0) -> Flow[None]:
    drawn = len(table.path)
    from_our_bag = not (uses_real_box(context) and drawn)
    promised = own_pictures.still_in_bag(context, table) if from_our_bag else []
    if context.evening.treats and drawn:
        promised += bag.treat_owed(table)
    table = rules.begin_story(table, first_teller, length, promised)
    names = tuple(tile.name for tile in table.path)
    context.update(table=table)
    yield show(context, turn=first_teller)
    if drawn and names[drawn:]:
        yield say("story_extra")
    yield from story.begin(context, names)
    pictures = tuple(name for name in names if name not in SPECIALS)
    earlier = tuple(name for name in context.evening.memory.recent_pictures if name not in pictures)
    seen, own = earlier + pictures, context.setup.own_pictures
    kept = (*[name for name in seen if name not in own][-_REMEMBERED_PICTURES:], *own)
    context.remember(recent_pictures=tuple(name for name in seen if name in kept))


def go_on(context: TurnContext, table: Table) -> Flow[None]:
    """One turn of story time."""
    players, index = context.evening.players, context.evening.told
    seats = rules.tellers(table, tuple(seat for seat, p in enumerate(players) if p.away))
    slots = story.slots_of(context, [t.name for t in table.path], [players[s] for s in seats])
    yield show(context, turn=seats[index] if index < len(slots) else None)
    if index >= len(slots):
        if (yield from story.finish(context, slots)):
            context.update(stage="after")
    elif (yield from story.tell_next(context, slots)):
        # If time ran out, the untold tiles go back in the bag.
        kept, untold = table.path[: index + 1], table.path[index + 1 :]
        context.update(table=replace(table, path=kept, bag=table.bag + untold))


def tuck_in(context: TurnContext) -> Flow[None]:
    table: Table | None = context.evening.table
    assert table is not None
    lacking = any(rules.missing(table, seat) for seat in range(len(table.boards)))
    context.update(table=rules.tuck_in(table))
    yield show(context, turn=None, asleep=not context.setup.daytime, before_tuck_in=table)
    if lacking:
        yield say("tuck_in")
