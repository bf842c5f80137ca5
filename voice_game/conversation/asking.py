"""Getting an answer from a small child, with no dead end and no scolding."""

from collections import Counter
from dataclasses import replace

from voice_game.conversation.attention import (
    check_attention,
    has_wandered_off,
    note_question_over,
    note_wandered_off,
)
from voice_game.conversation.commands import obey
from voice_game.conversation.context import TurnContext
from voice_game.conversation.evening import Player
from voice_game.conversation.question import YES_NO, Question, means, put
from voice_game.conversation.scanning import scan
from voice_game.conversation.steps import ANY_SOUND, Answer, Flow, Learn, Say, Sound, Text, say

_MISSES_BEFORE_SCAN = 2
_MOST_NAMED_OPTIONS = 5
# If one question gets the same command more often, "wood" is probably being heard as "wait".
_SAME_COMMANDS = 3
_SHORTEST_WANTED_WAIT_SECONDS = 10.0


def hear_any(context: TurnContext, question: Question) -> Flow[str | None]:
    """Any voice or key answers, and a known word is returned. None means silence."""
    yield from check_attention(context, question.player)
    prompt, nudged = question.prompt, _needs_no_nudge(context, question)
    # Long talk is never ignored for an animal's cry, which may be long, or a child who needs time.
    in_company = len(context.children) > 1 and context.profile(question.player).patience == "normal"
    obeyed = Counter[str]()
    while True:
        brief = in_company and not nudged
        answer = yield from put(context, question, "any", prompt=prompt, brief=brief)
        if answer.value is None and not nudged:
            how = means(context, context.profile(question.player))
            prompt, nudged = (say(f"nudge_{how}", word=question.fallback),), True
        elif answer.value in (None, ANY_SOUND) or question.accepts(answer.value):
            _note_over(context, question, silent=answer.value is None)
            return answer.value
        else:
            question = yield from _obey_warily(context, question, answer, obeyed)
            prompt = question.prompt


def choose(context: TurnContext, question: Question, *, scanning: bool = False) -> Flow[str]:
    """Return one of the options: the child's, else the default."""
    choice = yield from try_to_choose(context, question, scanning=scanning)
    if choice is None and not question.silence_answers:
        yield say("chosen_for_you")
    return choice or question.fallback


def agrees(
    context: TurnContext, topic: str, player: Player | None, line: Say, default: str
) -> Flow[bool]:
    question = Question(topic, player, (line,), YES_NO, default, silence_answers=True)
    return (yield from choose(context, question)) == "yes"


def try_to_choose(
    context: TurnContext, question: Question, *, scanning: bool = False
) -> Flow[str | None]:
    """Ask, ask again more briefly, then scan. None when the child gives no answer."""
    yield from check_attention(context, question.player)
    scanning = scanning or context.profile(question.player).answering != "voice"
    prompt, misses, nudged, repeated = question.prompt, 0, _needs_no_nudge(context, question), False
    obeyed = Counter[str]()
    while True:
        if scanning:
            answer = yield from _scan_after(context, question, prompt)
        else:
            answer = yield from put(context, question, "choice", prompt=prompt)
            answer = yield from confirm_guess(context, question, answer)
        if question.accepts(answer.value) or (answer.value is None and (scanning or nudged)):
            _note_over(context, question, silent=answer.value is None and not misses)
            return answer.value
        if answer.value is None:
            prompt, nudged = (say("nudge_choice"), *(question.reminder or _briefly(question))), True
        elif answer.value != ANY_SOUND:
            question = yield from _obey_warily(context, question, answer, obeyed)
            prompt = question.prompt
        elif answer.overlapped and not repeated:
            prompt, repeated = (say("once_more"),), True
        elif answer.far:
            prompt = (say("come_closer"), *_briefly(question))
        elif answer.by == "voice" and (misses := misses + 1) < _MISSES_BEFORE_SCAN:
            prompt = (say("missed"), *_briefly(question))
        else:
            yield from check_attention(context, question.player)
            scanning = True
            prompt = (say("scan_how_word" if answer.by == "voice" else "scan_how_key"),)


def confirm_guess(context: TurnContext, question: Question, answer: Answer) -> Flow[Answer]:
    """Turn a likely answer into a sure one, or leave it a miss."""
    guess = answer.likely
    # "Did you say no?" has no clear answer.
    if guess is None or not question.accepts(guess) or question.accepts("no"):
        return answer
    line = say(
        "did_you_say", option=Text(question.titles[guess]) if guess in question.titles else guess
    )
    check = Question("confirm", question.player, (line,), YES_NO, titles=question.titles)
    offered = (*question.options, *question.also)
    reply = yield from put(context, replace(check, also=offered, touch=question.touch), "choice")
    if "no" in (reply.value, reply.likely):
        return replace(answer, likely=None)
    if reply.value in ("yes", guess) and question.player and question.player.profile.name:
        yield Learn(question.player.profile.name, guess)
    if reply.value in ("yes", ANY_SOUND, None):
        return replace(answer, value=guess)
    return reply


def _obey_warily(
    context: TurnContext, question: Question, answer: Answer, obeyed: Counter[str]
) -> Flow[Question]:
    """The question to ask next, which is deaf to a command that seems to have been misheard."""
    command = answer.value or ""
    yield from obey(context, question, command)
    if answer.by != "voice" or command == "stop":
        return question
    obeyed[command] += 1
    # A child who comes straight back to a choice did not ask to wait.
    brief = context.evening.attention.seconds - answer.at < _SHORTEST_WANTED_WAIT_SECONDS
    unwanted = command == "wait" and brief and len(question.options) > 1
    if unwanted or obeyed[command] >= _SAME_COMMANDS:
        return replace(question, deaf_to=(*question.deaf_to, command))
    return question


def _needs_no_nudge(context: TurnContext, question: Question) -> bool:
    return question.silence_answers or has_wandered_off(context, question.player)


def _note_over(context: TurnContext, question: Question, *, silent: bool) -> None:
    note_question_over(context, silent=silent)
    if silent and not question.silence_answers:
        note_wandered_off(context, question.player)


def _scan_after(
    context: TurnContext, question: Question, prompt: tuple[Sound, ...]
) -> Flow[Answer]:
    yield from prompt
    profile = context.profile(question.player)
    if profile.answering != "voice":
        how = "two_keys" if profile.answering == "two-switch" else means(context, profile)
        yield from context.teach(say(f"scan_how_{how}"), times=2)
    return (yield from scan(context, question))


def _briefly(question: Question) -> tuple[Sound, ...]:
    if len(question.options) > _MOST_NAMED_OPTIONS:
        return question.prompt
    return (say("options", options=question.options),)
