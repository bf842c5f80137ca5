"""The evening around the games: hello, carrying on, the spoken menu, good night."""

from dataclasses import replace

from voice_game.talk.asking import agrees, choose, hear_any
from voice_game.talk.joining import gather, with_current_profiles
from voice_game.talk.question import Question, means
from voice_game.talk.reading import pick_and_read, read_by_id
from voice_game.talk.steps import Checkpoint, Effect, End, Flow, Show, WindDown, say
from voice_game.talk.talk import Ended, Restart, Talk


def run_evening(talk: Talk) -> Flow[None]:
    while True:
        talk.asides = {}
        yield Checkpoint(talk.evening, talk.undo)
        try:
            yield from _STAGES[talk.evening.stage](talk)
        except Restart:
            continue
        except Ended as ending:
            yield from _say_goodbye(talk, ending.reason)
            return


def _greet(talk: Talk) -> Flow[None]:
    house = talk.house
    if house.replay:
        yield from read_by_id(talk, house.replay)
        raise Ended("read")
    yield Effect("lullaby")
    yield say("hello_day" if house.daytime else "hello")
    if not house.has_microphone:
        yield say("no_microphone")
    elif talk.is_new("recording_notice"):
        yield say("recording_notice")
        prompt = (say(f"sound_check_{means(talk.profile(None))}"),)
        question = Question("sound-check", None, prompt, ("hello",), silence_answers=True)
        heard = yield from hear_any(talk, question)
        yield say("sound_check_good" if heard else "sound_check_silent")
    saved = house.saved
    talk.update(stage="resume" if saved and house.game in ("", saved.game) else "menu")


def _resume(talk: Talk) -> Flow[None]:
    saved = talk.house.saved
    assert saved is not None
    names = tuple(player.id for player in saved.players if not player.is_narrator)
    line = say("resume_story" if saved.story else "resume", players=names)
    carry_on = yield from agrees(talk, "resume", None, line, "yes")
    talk.allow_oops()
    if carry_on:
        yield say("resume_yes")
        talk.evening = replace(
            saved,
            memory=talk.evening.memory,
            attention=talk.evening.attention,
            players=with_current_profiles(talk, saved.players),
        )
    else:
        yield say("resume_no")
        talk.update(stage="menu")


def _menu(talk: Talk) -> Flow[None]:
    if talk.house.game:
        talk.update(stage="join", game=talk.house.game)
    elif talk.house.has_stories or talk.evening.shelved:
        question = Question("menu", None, (say("menu"),), ("play", "story"))
        choice = yield from choose(talk, question)
        talk.allow_oops()
        yield say(f"menu_{choice}")
        talk.update(stage="games" if choice == "play" else "shelf")
    else:
        talk.update(stage="games")


def _games(talk: Talk) -> Flow[None]:
    games = tuple(talk.house.games)
    about = tuple(say(f"about_{game}") for game in games)
    question = Question("game", None, (say("which_game", options=games),), games, help=about)
    game = yield from choose(talk, question)
    talk.allow_oops()
    yield say("game_chosen", game=game)
    talk.update(stage="join", game=game)


def _shelf(talk: Talk) -> Flow[None]:
    yield from pick_and_read(talk)
    talk.forbid_oops()
    talk.update(stage="after")


def _set_up(talk: Talk) -> Flow[None]:
    yield from talk.house.games[talk.evening.game].set_up(talk)


def _play(talk: Talk) -> Flow[None]:
    yield from talk.house.games[talk.evening.game].turn(talk)


def _after(talk: Talk) -> Flow[None]:
    if talk.house.game:
        raise Ended("finished")
    leave = "goodbye" if talk.house.daytime else "goodnight"
    prompt = (say("after", word=leave),)
    question = Question("after", None, prompt, ("more", leave), leave, silence_answers=True)
    if (yield from choose(talk, question)) == leave:
        raise Ended("finished")
    if talk.is_late:
        yield say("after_too_late")
        raise Ended("time")
    yield WindDown(False)
    yield Show({"game": "menu"})
    yield say("after_more")
    talk.update(stage="menu", game="", players=(), table=None, story="", told=0)


def _say_goodbye(talk: Talk, reason: str) -> Flow[None]:
    daytime, unfinished = talk.house.daytime, talk.evening.stage == "play"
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
