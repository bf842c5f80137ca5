"""Finding a story on the shelf without reading: by a picture, its title, or by browsing."""

from collections.abc import Sequence

from voice_game.conversation.asking import choose
from voice_game.conversation.context import TurnContext
from voice_game.conversation.question import Question
from voice_game.conversation.reading import read
from voice_game.conversation.steps import (
    NTH,
    Browse,
    Cover,
    Covers,
    Flow,
    RecordedTitle,
    Sound,
    Text,
    say,
)

CARRY_ON = "carry-on"

_OFFERED_AT_ONCE = 3
_MOST_IN_A_ROW = 10
_MOST_TITLES = 40  # Each one more makes a mishearing likelier. Older ones go by their pictures.


def story_to_carry_on(context: TurnContext) -> Cover | None:
    """Last night's, unless another has been told since."""
    return None if context.evening.shelved else context.setup.last_story


def find_and_read(context: TurnContext) -> Flow[None]:
    shelf: Covers = yield Browse()
    if not shelf.found:
        yield say("shelf_empty")
        return
    covers, narrated = yield from _find(context, shelf.found)
    for cover in covers:
        context.update(world=cover.world, last_tiles=cover.tiles)
        yield from read(context, cover, narrated=narrated)
        if context.is_late:
            break


def _find(context: TurnContext, covers: Sequence[Cover]) -> Flow[tuple[Sequence[Cover], bool]]:
    """The stories to hear, and whether the narrator is to read them."""
    narrated, newest = (
        context.setup.narrated,
        "tonight" if context.evening.shelved else "last-night",
    )
    titled = [cover for cover in covers if cover.own_title][:_MOST_TITLES]
    by_title = {f"title-{number}": cover for number, cover in enumerate(titled, 1)}
    pictures = dict.fromkeys(tile for cover in covers for tile in cover.tiles)
    wishes = (newest, "favourite", "surprise-me", "all-stories", "narrator", *by_title, *pictures)
    offered, unseen = {newest: covers[0]}, [*covers[1:], covers[0]]
    prompt: tuple[Sound, ...] = (say("shelf_which", newest=newest),)
    describe: dict[str, tuple[Sound, ...]] = {}
    while True:
        question = Question(
            "story",
            None,
            prompt,
            (*offered, "another"),
            help=(say("shelf_help"),),
            describe=describe,
            also=tuple(wish for wish in wishes if wish not in offered),
            titles={name: cover.title for name, cover in by_title.items()},
        )
        choice = yield from choose(context, question)
        if found := offered.get(choice) or by_title.get(choice):
            return _asked_for(context, found, counts=choice != newest), narrated
        if choice == "narrator":
            narrated = True
            yield say("shelf_narrator")
            continue
        if choice in pictures:
            # A story is named after its first tile, so that one is likeliest to be meant.
            matches = [cover for cover in covers if choice in cover.tiles]
            unseen = sorted(matches, key=lambda cover: cover.tiles[0] != choice)
            if len(matches) == 1:
                return _asked_for(context, matches[0]), narrated
        elif choice != "another":
            return (yield from _wished_for(context, covers, choice)), narrated
        unseen = unseen or list(covers)
        offered, unseen = _by_first_tile(unseen[:_OFFERED_AT_ONCE]), unseen[_OFFERED_AT_ONCE:]
        describe = {name: _introduction(name, cover) for name, cover in offered.items()}
        prompt = (*(sound for each in describe.values() for sound in each), say("shelf_offer"))


def _wished_for(context: TurnContext, covers: Sequence[Cover], wish: str) -> Flow[Sequence[Cover]]:
    if wish == "all-stories":
        yield say("shelf_all")
        # They are read in the order told, so that chapters follow one another.
        return covers[:_MOST_IN_A_ROW][::-1]
    if wish == "surprise-me":
        cover, chance = context.evening.chance.pick(covers[1:] or covers)
        context.update(chance=chance)
        yield say("shelf_surprise")
        return (cover,)
    if wish == "favourite":
        replays = context.evening.memory.replays
        yield say("shelf_favourite")
        return (max(covers, key=lambda cover: replays.get(cover.story, 0)),)
    return covers[:1]


def _asked_for(context: TurnContext, cover: Cover, *, counts: bool = True) -> Sequence[Cover]:
    """A story that was sought out is more of a favourite than one that was merely the latest."""
    replays = context.evening.memory.replays
    context.remember(replays={**replays, cover.story: replays.get(cover.story, 0) + 1 + counts})
    return (cover,)


def _by_first_tile(covers: Sequence[Cover]) -> dict[str, Cover]:
    named: dict[str, Cover] = {}
    for cover in covers:
        nth = 1 + sum(other.tiles[0] == cover.tiles[0] for other in named.values())
        named[cover.tiles[0] if nth == 1 else f"{cover.tiles[0]}{NTH}{nth}"] = cover
    return named


def _introduction(name: str, cover: Cover) -> tuple[Sound, ...]:
    tile = say("shelf_item", tile=name)
    if cover.recorded_title:
        return tile, RecordedTitle(cover.story)
    return (tile, say("shelf_title", title=Text(cover.title))) if cover.own_title else (tile,)
