"""The evening around the games: hello, carrying on, and the spoken menu."""

from dataclasses import replace
from typing import Any

from voice_game.conversation.addressing import for_everyone
from voice_game.conversation.asking import agrees, choose
from voice_game.conversation.attention import pause_for_upset
from voice_game.conversation.context import Crying, Ended, Restart, TurnContext
from voice_game.conversation.evening import Evening
from voice_game.conversation.finding import CARRY_ON, find_and_read, story_to_carry_on
from voice_game.conversation.good_night import say_good_night
from voice_game.conversation.joining import gather, with_current_profiles
from voice_game.conversation.lesson import learn_from
from voice_game.conversation.question import Question
from voice_game.conversation.reading import read_by_id
from voice_game.conversation.steps import (
    Checkpoint,
    Effect,
    Flow,
    Light,
    Show,
    SwitchLanguage,
    Text,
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
            yield from for_everyone(say_good_night(context, ending.reason))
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
    if setup.teacher:
        yield from learn_from(context, setup.teacher)
        raise Ended("taught")
    yield Effect("lullaby")
    names = tuple(Text(child.name) for child in setup.children if child.name)
    hello = "hello_day" if setup.daytime else "hello"
    yield say(f"{hello}_names", names=names) if names else say(hello)
    if not setup.has_microphone:
        yield say("no_microphone")
    else:
        yield from context.teach(say("story_and_friend_notice"))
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
            games_played=context.evening.games_played,
            resumes_offered=context.evening.resumes_offered,
            players=with_current_profiles(context, saved.players),
        )
    else:
        yield say("resume_no")
        context.update(stage="join" if context.evening.game else "menu")


def _menu(context: TurnContext) -> Flow[None]:
    if context.setup.game:
        context.update(stage="join", game=context.setup.game)
    elif context.setup.last_story or context.evening.shelved:
        more = (CARRY_ON,) if story_to_carry_on(context) else ()
        question = Question("menu", None, (say("menu"),), ("play", "story"), also=more)
        choice = yield from _choose_in_any_language(context, question)
        context.allow_oops()
        yield say(f"menu_{choice}")
        if choice == CARRY_ON and (last := story_to_carry_on(context)):
            game = next(game for game in context.setup.games.values() if game.ends_with_a_story)
            context.update(follows=last.story)
            _choose_game(context, game.name)
        else:
            context.update(stage="games" if choice == "play" else "shelf")
    else:
        context.update(stage="games")


def _games(context: TurnContext) -> Flow[None]:
    games = tuple(context.setup.games)
    about = tuple(say(f"about_{game}") for game in games)
    question = Question("game", None, (say("which_game", options=games),), games, help=about)
    game = yield from _choose_in_any_language(context, question)
    context.allow_oops()
    yield say("game_chosen", game=game)
    _choose_game(context, game)


def _choose_game(context: TurnContext, game: str) -> None:
    context.update(game=game)
    context.update(stage="resume" if _to_resume(context) else "join")


def _choose_in_any_language(context: TurnContext, question: Question) -> Flow[str]:
    languages = {f"speak-{code}": code for code in context.setup.other_languages}
    choice = yield from choose(context, replace(question, also=(*question.also, *languages)))
    if choice in languages:
        yield SwitchLanguage(languages[choice])
    return choice


def _shelf(context: TurnContext) -> Flow[None]:
    yield from find_and_read(context)
    context.forbid_oops()
    context.update(stage="after")


def _set_up(context: TurnContext) -> Flow[None]:
    yield from context.setup.games[context.evening.game].set_up(context)


def _play(context: TurnContext) -> Flow[None]:
    yield from context.setup.games[context.evening.game].turn(context)
    if context.evening.stage == "after":
        context.update(games_played=context.evening.games_played + 1)


def _after(context: TurnContext) -> Flow[None]:
    """More is asked about before the tuck-in, and only if the answer could be yes."""
    setup = context.setup
    if setup.game or 0 < setup.most_games <= context.evening.games_played:
        raise Ended("finished")
    if context.is_late:
        yield say("after_too_late")
        raise Ended("time")
    leave = "goodbye" if setup.daytime else "goodnight"
    prompt = (say("after", word=leave),)
    question = Question("after", None, prompt, ("more", leave), leave, silence_answers=True)
    if (yield from choose(context, question)) == leave:
        raise Ended("finished")
    yield WindDown(False)
    yield Light("bright")
    yield Show({"game": "menu"})
    yield say("after_more")
    context.update(
        stage="menu", game="", players=(), table=None, story="", world="", follows="", told=0,
        tale=None, last_tiles=(),
    )  # fmt: skip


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
