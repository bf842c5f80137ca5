"""The narrator's reply to what a child said at story time, by its meaning."""

from voice_game.conversation.addressing import language_of
from voice_game.conversation.asking import choose
from voice_game.conversation.attention import pause_for_upset
from voice_game.conversation.commands import confirm_stop, wait
from voice_game.conversation.context import TurnContext
from voice_game.conversation.evening import Player
from voice_game.conversation.joining import called
from voice_game.conversation.meaning import Meaning
from voice_game.conversation.question import Question
from voice_game.conversation.steps import Flow, Text, say

# These are said back, but would be odd in a good night.
_NOT_FOR_GOOD_NIGHT = ("spooky", "silly", "body")


def acknowledge(context: TurnContext, child: Player, meaning: Meaning) -> Flow[None]:
    """Only what was understood gets more than thanks."""
    if not (thing := meaning.thing):
        yield say("thanks")
        return
    if not (meaning.sombre or thing.is_feeling or thing.family in _NOT_FOR_GOOD_NIGHT):
        context.update(picked_up=(*context.evening.picked_up, (language_of(child), thing.phrase)))
    yield say("picked_up", thing=Text(thing.phrase, own=False))
    yield say("sombre" if meaning.sombre and not thing.is_feeling else f"said_{thing.family}")


def comfort(context: TurnContext, child: Player, meaning: Meaning, *, again: bool) -> Flow[None]:
    """A child who is upset `again` at one tile needs more than the narrator can give."""
    yield say("upset_fear" if meaning.concern == "fear" else "upset_heard", teller=called(child))
    if again or meaning.concern == "grown-up":
        yield from pause_for_upset(context, child)
        return
    question = Question("comfort", child, (say("upset_choose"),), ("another-way", "rest"))
    if (yield from choose(context, question)) == "rest":
        yield from pause_for_upset(context, child)


def meet_need(context: TurnContext, child: Player, meaning: Meaning) -> Flow[None]:
    if meaning.concern == "bedtime":
        yield say("need_bedtime")
        yield from confirm_stop(context, child)
    else:
        yield from wait(context, child, say("need_wait"))


def answer_question(meaning: Meaning) -> Flow[None]:
    yield say(f"what_is_{meaning.thing.family}" if meaning.thing else "what_do_you_think")
