"""Recording a child, with the commands that may come in place of a sentence."""

from voice_game.conversation.attention import pause_for_upset
from voice_game.conversation.commands import obey
from voice_game.conversation.context import TurnContext
from voice_game.conversation.question import Question, note_someone_is_there, note_sound_from
from voice_game.conversation.steps import Flow, Record, Slot, Told, say
from voice_game.storytelling.responding import answer_question, comfort, meet_need

COMMANDS = ("help", "again", "need", "wait", "oops", "stop")
NOTHING_TOLD = ("silence", "skipped", "command", "other")
_MORE_SECONDS = 4.0
# A child who asks more questions than this at one tile is given something easier.
_MOST_QUESTIONS = 2


def record(context: TurnContext, step: Record, gentler: Record | None = None) -> Flow[Told]:
    """Of the commands, only "help" and those that the step adds come back to the caller.

    A need is met, and a question answered, before it is asked again. A child who is upset is
    comforted, and then asked the `gentler` one if there is one.
    """
    child, questions, was_upset = step.slot.teller, 0, False
    while True:
        told = yield from take(context, step)
        kind = "" if told.crying else told.meaning.kind
        if told.command in COMMANDS[1:]:
            yield from _obey(context, Question(step.topic, child, step.prompt, ()), told.command)
        elif kind == "need":
            yield from meet_need(context, child, told.meaning)
        elif kind == "question" and questions < _MOST_QUESTIONS:
            questions += 1
            yield from answer_question(told.meaning)
        elif kind == "upset":
            yield from comfort(context, child, told.meaning, again=was_upset)
            if was_upset or not gentler:
                return told
            step, was_upset = gentler, True
        else:
            return told


def ask_for_more(context: TurnContext, slot: Slot, first: Told) -> Flow[Told]:
    """What was added, if anything. Its command is "oops" if the child wants to begin again."""
    line = say("tell_more" if first.outcome == "brief" else "tell_finish")
    patience = _MORE_SECONDS if slot.teller.profile.patience == "normal" else 2 * _MORE_SECONDS
    # "No" and "that's all" answer the question, and are not more of the story.
    step = Record("more", slot, (line,), (*COMMANDS, "no-more"), patience)
    question = Question("more", slot.teller, (line,), (), help=(say("tell_more_help"),))
    while (more := (yield from take(context, step))).command in COMMANDS and more.command != "oops":
        yield from _obey(context, question, more.command)
    if more.meaning.kind == "upset" and not more.crying:
        yield from comfort(context, slot.teller, more.meaning, again=False)
    elif more.meaning.kind == "need":
        yield from meet_need(context, slot.teller, more.meaning)
    return more


def _obey(context: TurnContext, question: Question, command: str) -> Flow[None]:
    if command == "need":
        yield say("need_an_idea")
    else:
        yield from obey(context, question, command)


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
