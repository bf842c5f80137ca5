"""Naming the options one at a time, so that any sound or key picks."""

import itertools
from dataclasses import replace

from voice_game.conversation.context import TurnContext
from voice_game.conversation.question import YES_NO, Question, commands_for, put, silence_seconds
from voice_game.conversation.steps import ANY_SOUND, Answer, Flow, say

_LAPS = 2


def scan(context: TurnContext, question: Question, *, ways_out: bool = True) -> Flow[Answer]:
    """Return the option or command picked, or silence. The prompt is not spoken."""
    profile = context.profile(question.player)
    stepping = profile.answering == "two-switch"
    endless = stepping or (profile.patience == "unlimited" and profile.answering != "voice")
    seconds = silence_seconds(profile) if stepping else profile.pace
    # "No" must not pick the option that it refuses.
    spoken_reply = () if question.accepts("no") else YES_NO
    for lap in itertools.count() if endless else range(_LAPS):
        exits = _ways_out(context, question) if lap and ways_out else ()
        if lap == 1 and not stepping:
            yield say("scan_lap")
        for option in (*question.options, *exits):
            answer = yield from put(
                context,
                question,
                "scan",
                prompt=question.describe.get(option, (say("scan_option", option=option),)),
                focus=option,
                seconds=seconds,
                also=(*question.also, *spoken_reply),
            )
            if answer.value is None and stepping:
                return answer
            refused = answer.value == "no" and bool(spoken_reply)
            if answer.value is None or refused or (stepping and answer.by == "next-key"):
                continue
            if answer.value == ANY_SOUND or answer.value in spoken_reply:
                return replace(answer, value=option)
            return answer
    return Answer()


def _ways_out(context: TurnContext, question: Question) -> tuple[str, ...]:
    """The second lap adds the commands that a child who only has a switch cannot say."""
    if context.profile(question.player).answering == "voice":
        wanted: tuple[str, ...] = ("oops",) if context.undo else ()
    else:
        wanted = (*(("oops",) if context.undo else ()), "again", *context.asides, "wait", "stop")
    return tuple(command for command in wanted if command in commands_for(context, question))
