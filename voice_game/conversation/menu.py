"""The evening around the games: hello, carrying on, the spoken menu, good night."""

from dataclasses import replace
from typing import Any

from voice_game.conversation.asking import agrees, choose, hear_any
from voice_game.conversation.attention import pause_for_upset
from voice_game.conversation.context import Crying, Ended, Restart, TurnContext
from voice_game.conversation.evening import Evening
from voice_game.conversation.joining import gather, with_current_profiles
from voice_game.conversation.question import Question, means
from voice_game.conversation.reading import pick_and_read, read_by_id
from voice_game.conversation.steps import (
    Checkpoint,
    Effect,
    End,
    EndReason,
    Flow,
    Show,
    WindDown,
    say,
)


def run_evening(context: TurnContext) -> Flow[None]:
    while True:
        context.asides = {}
        yield Checkpoint(context.evening, context.undo)
        try:
            yield from _take_turn(context)
        except Restart:
            continue
        except Ended as ending:
            yield from _say_goodbye(context, ending.reason)
            return


def _take_turn(context: TurnContext) -> Flow[None]:
    try:
        yield from _STAGES[context.evening.stage](context)
    except Crying as crying:
        yield from pause_for_upset(context, crying.player)


def _greet(context: TurnContext) -> Flow[None]:
    setup = context.setup
    if setup.replay:
        yield from read_by_id(context, setup.replay)
        raise Ended("read")
    yield Effect("lullaby")
    yield say("hello_day" if setup.daytime else "hello")
    if not setup.has_microphone:
        yield say("no_microphone")
    elif context.is_new("recording_notice"):
        yield say("recording_notice")
        prompt = (say(f"sound_check_{means(context.profile(None))}"),)
        question = Question("sound-check", None, prompt, ("hello",), silence_answers=True)
        heard = yield from hear_any(context, question)
        yield say("sound_check_good" if heard else "sound_check_silent")
    context.update(stage="resume" if _to_resume(context) else "menu")


def _to_resume(context: TurnContext) -> Evening[Any] | None:
    """The chosen game's saved state; before any is chosen, the latest. Each is offered once."""
    game, offered = context.evening.game or context.setup.game, context.evening.resumes_offered
    waiting = (saved for saved in context.setup.saved if saved.game not in offered)
    return next((saved for saved in waiting if game in ("", saved.game)), None)


def _resume(context: TurnContext) -> Flow[None]:
    saved = _to_resume(context)
    assert saved is not None
    names = tuple(player.id for player in saved.players if not player.is_narrator)
    line = say("resume_story" if saved.story else "resume", players=names)
    carry_on = yield from agrees(context, "resume", None, line, "yes")
    context.allow_oops()
    context.update(resumes_offered=(*context.evening.resumes_offered, saved.game))
    if carry_on:
        yield say("resume_yes")
        context.evening = replace(
            saved,
            memory=context.evening.memory,
            attention=context.evening.attention,
            resumes_offered=context.evening.resumes_offered,
            players=with_current_profiles(context, saved.players),
        )
    else:
        yield say("resume_no")
        context.update(stage="join" if context.evening.game else "menu")


def _menu(context: TurnContext) -> Flow[None]:
    if context.setup.game:
        context.update(stage="join", game=context.setup.game)
    elif context.setup.has_stories or context.evening.shelved:
        question = Question("menu", None, (say("menu"),), ("play", "story"))
        choice = yield from choose(context, question)
        context.allow_oops()
        yield say(f"menu_{choice}")
        context.update(stage="games" if choice == "play" else "shelf")
    else:
        context.update(stage="games")


def _games(context: TurnContext) -> Flow[None]:
    games = tuple(context.setup.games)
    about = tuple(say(f"about_{game}") for game in games)
    question = Question("game", None, (say("which_game", options=games),), games, help=about)
    game = yield from choose(context, question)
    context.allow_oops()
    yield say("game_chosen", game=game)
    context.update(game=game)
    context.update(stage="resume" if _to_resume(context) else "join")


def _shelf(context: TurnContext) -> Flow[None]:
    yield from pick_and_read(context)
    context.forbid_oops()
    context.update(stage="after")


def _set_up(context: TurnContext) -> Flow[None]:
    yield from context.setup.games[context.evening.game].set_up(context)


def _play(context: TurnContext) -> Flow[None]:
    yield from context.setup.games[context.evening.game].turn(context)


def _after(context: TurnContext) -> Flow[None]:
    if context.setup.game:
        raise Ended("finished")
    leave = "goodbye" if context.setup.daytime else "goodnight"
    prompt = (say("after", word=leave),)
    question = Question("after", None, prompt, ("more", leave), leave, silence_answers=True)
    if (yield from choose(context, question)) == leave:
        raise Ended("finished")
    if context.is_late:
        yield say("after_too_late")
        raise Ended("time")
    yield WindDown(False)
    yield Show({"game": "menu"})
    yield say("after_more")
    context.update(stage="menu", game="", players=(), table=None, story="", told=0)


def _say_goodbye(context: TurnContext, reason: EndReason) -> Flow[None]:
    daytime, unfinished = context.setup.daytime, context.evening.stage == "play"
    if reason != "read":
        yield WindDown(not daytime)
        if reason == "asleep" and not daytime:
            yield say("asleep")
        if unfinished:
            yield say("saved")
        yield say("goodbye" if daytime else "goodnight")
        if not daytime:
            yield Effect("goodnight")
    yield End(reason)


_STAGES = {
    "greet": _greet,
    "resume": _resume,
    "menu": _menu,
    "games": _games,
    "shelf": _shelf,
    "join": gather,
    "set-up": _set_up,
    "play": _play,
    "after": _after,
}
