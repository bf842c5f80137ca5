"""Choosing a story without reading, and listening to it."""

from voice_game.conversation.asking import choose
from voice_game.conversation.commands import confirm_stop, wait
from voice_game.conversation.context import TurnContext
from voice_game.conversation.question import Question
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
_OFFERED_AT_ONCE = 3


def pick_and_read(context: TurnContext) -> Flow[None]:
    shelf: Covers = yield Browse()
    if not (covers := shelf.found):
        yield say("shelf_empty")
        return
    newest_by_tile = {cover.tiles[0]: cover for cover in reversed(covers)}
    narrated, offered = context.setup.narrated, 0
    newest = "tonight" if context.evening.shelved else "last-night"
    options: tuple[str, ...] = (newest, "another")
    prompt = say("shelf_which", newest=newest)
    while True:
        also = tuple(tile for tile in (*newest_by_tile, "narrator") if tile not in options)
        question = Question("story", None, (prompt,), options, also=also, help=(say("shelf_help"),))
        choice = yield from choose(context, question)
        if choice == "narrator":
            narrated = True
            yield say("shelf_narrator")
        elif choice == "another":
            # Each story gets its turn, though an older one may share its first tile with a newer.
            page = [covers[(offered + n + 1) % len(covers)] for n in range(_OFFERED_AT_ONCE)]
            page = _until_a_tile_repeats(page)
            offered += len(page)
            newest_by_tile.update({cover.tiles[0]: cover for cover in page})
            options = (*(cover.tiles[0] for cover in page), "another")
            prompt = say("shelf_offer", tiles=options[:-1])
        else:
            yield from read(context, newest_by_tile.get(choice, covers[0]), narrated=narrated)
            return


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


def _until_a_tile_repeats(covers: list[Cover]) -> list[Cover]:
    tiles = [cover.tiles[0] for cover in covers]
    repeats = (place for place, tile in enumerate(tiles) if tile in tiles[:place])
    return covers[: next(repeats, len(covers))]
