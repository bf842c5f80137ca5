"""Recording a child, with the commands that may come in place of a sentence."""

from dataclasses import replace

from voice_game.conversation.attention import pause_for_upset
from voice_game.conversation.commands import obey
from voice_game.conversation.context import TurnContext
from voice_game.conversation.question import Question, note_someone_is_there, note_sound_from
from voice_game.conversation.steps import Flow, Record, Slot, Told, say

COMMANDS = ("help", "again", "wait", "oops", "stop")
NOTHING_TOLD = ("silence", "skipped", "command")
_MORE_SECONDS = 4.0


def record(context: TurnContext, step: Record) -> Flow[Told]:
    """Of the commands, only "help" and those that the step adds come back to the caller."""
    question = Question(step.topic, step.slot.teller, step.prompt, ())
    while (told := (yield from take(context, step))).command in COMMANDS[1:]:
        yield from obey(context, question, told.command)
    return told


def ask_for_more(context: TurnContext, slot: Slot, first: Told) -> Flow[Told]:
    """The whole of what was told. Its command is "oops" if the child wants to begin again."""
    line = say("tell_more" if first.outcome == "brief" else "tell_finish")
    patience = _MORE_SECONDS if slot.teller.profile.patience == "normal" else 2 * _MORE_SECONDS
    # "No" and "that's all" answer the question, and are not more of the story.
    step = Record("more", slot, (line,), (*COMMANDS, "no-more"), patience)
    question = Question("more", slot.teller, (line,), (), help=(say("tell_more_help"),))
    while (more := (yield from take(context, step))).command in COMMANDS:
        if more.command == "oops":
            return replace(first, command="oops")
        yield from obey(context, question, more.command)
    if more.outcome in NOTHING_TOLD:
        return first
    seconds = first.voiced_seconds + more.voiced_seconds
    return replace(first, outcome="kept", voiced_seconds=seconds)


def take(context: TurnContext, step: Record) -> Flow[Told]:
    told: Told = yield step
    context.notice(seconds=told.at)
    if told.by == "key":
        note_someone_is_there(context)
    elif told.outcome != "silence":
        note_sound_from(context, step.slot.teller)
    if told.crying:
        yield from pause_for_upset(context, step.slot.teller)
    return told
