"""Listening to a story."""

from voice_game.conversation.commands import confirm_stop, wait
from voice_game.conversation.context import TurnContext
from voice_game.conversation.steps import (
    TITLE,
    Answer,
    Browse,
    Cover,
    Covers,
    Flow,
    Light,
    Play,
    Show,
    say,
)

_COMMANDS = ("wait", "again", "stop")


def read_by_id(context: TurnContext, story: str) -> Flow[None]:
    covers: Covers = yield Browse(story)
    for cover in covers.found:
        yield from read(context, cover, narrated=context.setup.narrated)


def read(context: TurnContext, cover: Cover, *, narrated: bool) -> Flow[None]:
    if not context.setup.daytime:
        yield Light("dim")
    position = TITLE
    while position <= len(cover.tiles):
        yield _view(cover, position if position in range(len(cover.tiles)) else None)
        answer: Answer = yield Play(cover.story, position, narrated, _COMMANDS)
        context.notice(seconds=answer.at, proven_at=answer.at)
        if answer.value == "wait":
            yield from wait(context, None, say("wait"))
        elif answer.value == "stop":
            yield from confirm_stop(context, None)
        elif answer.value is None:
            position += 1


def _view(cover: Cover, position: int | None) -> Show:
    book = {"title": cover.title, "world": cover.world, "path": cover.tiles}
    return Show({"game": "reading", **book, "guessed": cover.title_is_guess, "lit": position})
