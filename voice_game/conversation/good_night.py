"""The end of the evening. Nothing here asks anything."""

from voice_game.conversation.context import TurnContext
from voice_game.conversation.joining import called
from voice_game.conversation.steps import (
    Effect,
    End,
    EndReason,
    Flow,
    Light,
    Pause,
    Say,
    Sleep,
    Text,
    WindDown,
    say,
)

_MOST_THINGS = 3
_BETWEEN_THINGS = 0.7


def say_good_night(context: TurnContext, reason: EndReason) -> Flow[None]:
    evening, daytime = context.evening, context.setup.daytime
    ready_for_bed = reason in ("finished", "time")
    if reason not in ("read", "taught"):
        yield WindDown(not daytime)
        if reason == "asleep":
            yield say("asleep")
        if evening.stage == "play":
            yield say("saved")
        game = context.setup.games.get(evening.game)
        if ready_for_bed and game and game.tuck_in:
            yield from game.tuck_in(context)
        yield from _what_was_picked_up(context) if ready_for_bed else ()
        if daytime:
            yield say("goodbye")
        else:
            yield from _tuck_in(context) if ready_for_bed else (say("goodnight"),)
            yield Light("dark")
            yield Effect("goodnight")
            if ready_for_bed:
                yield Sleep(evening.world)
    yield End(reason)


def _what_was_picked_up(context: TurnContext) -> Flow[None]:
    latest = tuple(dict.fromkeys(context.evening.picked_up))[-_MOST_THINGS:]
    for code in dict.fromkeys(code for code, _ in latest):
        things = tuple(Text(thing, own=False) for language, thing in latest if language == code)
        yield Say("picked_up_tonight", {"things": things}, code)


def _tuck_in(context: TurnContext) -> Flow[None]:
    evening = context.evening
    pictures = {*context.setup.own_pictures, *context.setup.picture_answers}
    things = [tile for tile in dict.fromkeys(evening.last_tiles) if tile in pictures]
    in_a_world = {tile for tiles in context.setup.worlds.values() for tile in tiles}
    # The kiss and the clown are there on many nights, so tonight's own pictures come first.
    things.sort(key=lambda tile: tile not in (*in_a_world, *context.setup.own_pictures))
    for thing in things[: _MOST_THINGS - bool(evening.picked_up)]:
        yield say("goodnight_thing", thing=thing)
        yield Pause(_BETWEEN_THINGS)
    if evening.world in context.setup.worlds:
        yield say("goodnight_world", world=evening.world)
    for message, sender in context.setup.messages.items():
        yield say("message_from", name=Text(sender))
        yield Effect(message)
        yield Pause(_BETWEEN_THINGS)
    named = tuple(Text(child.name) for child in context.setup.children if child.name)
    children = tuple(map(called, context.children)) or named
    if children:
        yield say("close_your_eyes", names=children, count=len(children))
    else:
        yield say("goodnight")
