"""A whole game in one folder, to show that nothing else needs to change."""

from dataclasses import dataclass

from voice_game.conversation.asking import choose
from voice_game.conversation.game import Game, GameOption
from voice_game.conversation.question import Question
from voice_game.conversation.steps import Show, say
from voice_game.storytelling import story


@dataclass(frozen=True)
class Flock:
    sheep: int = 0


def set_up(context):
    context.update(table=Flock(), stage="play")
    yield Show({"game": "counting"})


def turn(context):
    evening = context.evening
    slots = story.slots_of(context, ["moon"], evening.players[:1])
    if evening.table.sheep < {"few": 1, "many": 3}[context.setup.options.get("flock", "few")]:
        yield from choose(context, Question("jump", None, (say("counting_jump"),), ("jump",)))
        context.update(table=Flock(evening.table.sheep + 1))
    elif not evening.story:
        yield from story.begin(context, ["moon"])
    elif not evening.told:
        yield from story.tell_next(context, slots)
    elif (yield from story.finish(context, slots)):
        context.update(stage="after")


COUNTING = Game(
    "counting", 2, Flock, set_up, turn, (GameOption("flock", ("few", "many"), "Sheep."),)
)
