"""Listening to a story."""

from voice_game.conversation.commands import confirm_stop, wait
from voice_game.conversation.context import TurnContext
from voice_game.conversation.steps import (
    Answer,
    Browse,
    Cover,
    Covers,
    Flow,
    Pause,
    Play,
    Show,
    Text,
    say,
)

_COMMANDS = ("wait", "again", "stop")


def read_by_id(context: TurnContext, story: str) -> Flow[None]:
    covers: Covers = yield Browse(story)
    for cover in covers.found:
        yield from read(context, cover, narrated=context.setup.narrated)


def read(context: TurnContext, cover: Cover, *, narrated: bool) -> Flow[None]:
    yield _view(cover, None)
    yield say("read_title", title=Text(cover.title))
    position = 0
    while position < len(cover.tiles):
        yield _view(cover, position)
        answer: Answer = yield Play(cover.story, position, narrated, _COMMANDS)
        context.notice(seconds=answer.at, proven_at=answer.at)
        if answer.value == "wait":
            yield from wait(context, None, say("wait"))
        elif answer.value == "stop":
            yield from confirm_stop(context, None)
        elif answer.value is None:
            position += 1
    yield _view(cover, None)
    yield say("the_end")
    yield Pause(0.8)


def _view(cover: Cover, position: int | None) -> Show:
    return Show({"game": "reading", "title": cover.title, "path": cover.tiles, "lit": position})
