"""Noticing that the children are asleep, upset, or only a television."""

from voice_game.conversation.commands import wait
from voice_game.conversation.context import Ended, TurnContext
from voice_game.conversation.evening import Attention, Player
from voice_game.conversation.question import Question, note_someone_is_there, put
from voice_game.conversation.steps import Flow, say

_SILENT_QUESTIONS = 3
_UNPROVEN_QUESTIONS = 10
_UNPROVEN_SECONDS = 240.0
# Lucky words do not undo these: a television can say "one" or "two" often enough to play on.
_MISSES = 12
_UNBROKEN_SOUNDS = 2
_UPSET_WAIT_SECONDS = 180.0
_TRIES = 3
_WORD = "elephant"  # Long, known to every child, and much the same in any accent.


def note_question_over(context: TurnContext, *, silent: bool) -> None:
    attention = context.evening.attention
    if silent:
        context.notice(silent_questions=attention.silent_questions + 1)
    elif attention.proven_at < attention.seconds:  # Not answered by a key or a known word.
        context.notice(unproven_questions=attention.unproven_questions + 1)


def note_wandered_off(context: TurnContext, player: Player | None) -> None:
    """They are still asked on their turn, but the others no longer wait while they are coaxed."""
    if player and len(context.children) > 1 and not has_wandered_off(context, player):
        context.notice(wandered=(*context.evening.attention.wandered, player.id))


def has_wandered_off(context: TurnContext, player: Player | None) -> bool:
    return player is not None and player.id in context.evening.attention.wandered


def check_attention(context: TurnContext, player: Player | None) -> Flow[None]:
    """Call before each question. Ends the evening when nobody is playing any more."""
    attention = context.evening.attention
    if attention.silent_questions >= max(_SILENT_QUESTIONS, len(context.children) + 1):
        yield from _nobody_is_playing(context, player)
    elif attention.unbroken_sounds >= _UNBROKEN_SOUNDS:
        yield from pause_for_upset(context, player)
    elif _may_be_a_television(attention):
        by_sound = context.profile(player).answering == "any-sound"
        if (yield from (_follows_a_hush if by_sound else _says_the_word)(context, player)):
            note_someone_is_there(context)
            yield say("awake_yes")
        elif context.evening.attention.unbroken_sounds >= _UNBROKEN_SOUNDS:
            yield from pause_for_upset(context, player)
        else:
            yield from _nobody_is_playing(context, player)


def pause_for_upset(context: TurnContext, player: Player | None) -> Flow[None]:
    yield from wait(context, player, say("upset"), _UPSET_WAIT_SECONDS)


def _nobody_is_playing(context: TurnContext, player: Player | None) -> Flow[None]:
    if not context.setup.daytime:
        raise Ended("asleep")
    yield from wait(context, player, say("wait_for_you"))


def _may_be_a_television(attention: Attention) -> bool:
    return (
        attention.unproven_questions >= _UNPROVEN_QUESTIONS
        or attention.seconds - attention.proven_at > _UNPROVEN_SECONDS
        or attention.misses >= _MISSES
    )


def _says_the_word(context: TurnContext, player: Player | None) -> Flow[bool]:
    for attempt in range(_TRIES):
        prompt = (say("awake_again" if attempt else "awake", word=_WORD),)
        question = Question("awake", player, prompt, (_WORD,))
        answer = yield from put(context, question, "choice", commands=())
        said = _WORD in (answer.value, answer.likely) and not answer.buried
        if said or answer.by != "voice":
            return True
    return False


def _follows_a_hush(context: TurnContext, player: Player | None) -> Flow[bool]:
    """A child with no words can still do what a television cannot: be quiet, then not."""
    heard = False
    for _ in range(_TRIES):
        prompt = (say("awake_hush_again" if heard else "awake_hush"),)
        hush = Question("hush", player, prompt, ("ready",))
        answer = yield from put(context, hush, "any", commands=(), seconds=4.0)
        if answer.by != "voice":
            return True
        if not (heard := answer.value is not None):
            call = Question("awake", player, (say("awake_sound"),), ("ready",))
            if (yield from put(context, call, "any", commands=(), seconds=4.0)).value:
                return True
    return False
