"""What can be said at any time: again, help, what do I need, wait, oops, stop."""

from dataclasses import replace

from voice_game.conversation.context import Ended, Restart, TurnContext
from voice_game.conversation.evening import Player
from voice_game.conversation.question import Question, means, note_someone_is_there, put
from voice_game.conversation.scanning import scan
from voice_game.conversation.steps import ANY_SOUND, Flow, Say, say

# Long enough for the toilet, and short enough that a television cannot hold the game open.
WAIT_SECONDS = 300.0
_DAYTIME_WAIT_SECONDS = 1800.0  # Even by day, a microphone is not left open for ever.


def obey(context: TurnContext, question: Question, command: str) -> Flow[None]:
    """Carry out a command. The caller then asks its question again, which is all "again" needs."""
    if command in context.asides:
        yield from context.asides[command]()
    elif command == "help":
        yield from question.help
        yield say("help_commands")
    elif command == "need":
        yield say("need_nothing")
    elif command == "wait":
        yield from wait(context, question.player, say("wait"))
    elif command == "oops":
        yield from _take_back(context)
    elif command == "stop":
        yield from confirm_stop(context, question.player)


def wait(
    context: TurnContext, player: Player | None, reason: Say, seconds: float = WAIT_SECONDS
) -> Flow[None]:
    """Rest until a word or a key. If neither comes, the evening ends."""
    profile = context.profile(player)
    how = say(f"wait_how_{means(context, profile)}")
    answer = yield from put(
        context,
        Question("wait", player, (reason, how), ("ready",)),
        "choice" if profile.answering == "voice" else "any",
        commands=("stop",),
        persistent=profile.answering == "voice",
        seconds=_DAYTIME_WAIT_SECONDS if context.setup.daytime else seconds,
    )
    if answer.value is None:
        raise Ended("stopped" if context.setup.daytime else "asleep")
    if not answer.buried:
        note_someone_is_there(context)
    if answer.value == "stop":
        yield from confirm_stop(context, player)
    else:
        yield say("wait_over")


def confirm_stop(context: TurnContext, player: Player | None) -> Flow[None]:
    """Three-year-olds lean to "yes" and to the last option, so neither of those stops."""
    leave = "goodbye" if context.setup.daytime else "goodnight"
    prompt = (say("stop_confirm", word=leave),)
    question = Question("stop", player, prompt, (leave, "play"), default="play")
    if context.profile(player).answering == "voice":
        for _ in range(2):
            answer = yield from put(context, question, "choice", commands=("stop",))
            if answer.value != ANY_SOUND:
                break
    else:
        yield say("stop_confirm_scan")
        answer = yield from scan(context, question, ways_out=False)
    if answer.value in (leave, "stop"):
        raise Ended("stopped")
    yield say("stop_cancelled")


def _take_back(context: TurnContext) -> Flow[None]:
    if context.undo is None:
        yield say("oops_nothing")
        return
    context.evening = replace(context.undo, attention=context.evening.attention)
    context.forbid_oops()
    yield say("oops")
    raise Restart
