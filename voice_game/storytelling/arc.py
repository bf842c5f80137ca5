"""The shape of a story: which part each tile plays, and what is asked about it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from voice_game.conversation.context import TurnContext
from voice_game.conversation.profile import Telling
from voice_game.conversation.steps import Cue, Effect, Say, Slot, Sound, say
from voice_game.storytelling.tiles import UNKNOWN

Role = Literal["setting-out", "meeting", "trouble", "trying", "help", "home"]

_LONGEST_MIDDLE = 6  # Tiles. A longer story has one trouble after another.
_QUESTIONS = 6  # The kiss and the clown have this many. Others go round their three twice.
# For a tile with no answers of its own, such as a family's.
_ANY_ANSWERS = ("cake", "hat", "balloon", "drum", "frog", "key", "robot")


@dataclass(frozen=True)
class Scene:
    """All that the narrator may say for one tile."""

    slot: Slot
    link: tuple[Sound, ...]  # From the tile before to this one.
    kept: tuple[Say, ...]  # The link, as a read-back has it.
    essential: bool  # Without the link, a child's sentence would make no sense tomorrow.
    question: Say
    opening: Say  # What the answer to `question` completes.
    lead: Say  # The same, unless a family has given the tile an opening.
    why: Say
    pick_question: Say
    pick_line: str  # Of the sentence that one of `picks` makes.
    picks: tuple[str, ...]
    narrators_own: Say

    def asked(self, level: Telling) -> Say:
        return self.why if level == "why" else self.question


def roles(context: TurnContext, tiles: Sequence[str]) -> tuple[Role, ...]:
    in_a_world = {tile for pictures in context.setup.worlds.values() for tile in pictures}
    nightly = set(context.setup.picture_answers) - in_a_world
    middle = [tile in nightly for tile in tiles[1:-1]]
    troubles = -(-len(middle) // _LONGEST_MIDDLE)
    cuts = [len(middle) * n // troubles for n in range(troubles + 1)] if middle else []
    inner = (role for start, end in pairwise(cuts) for role in _one_trouble(middle[start:end]))
    whole: tuple[Role, ...] = ("setting-out", *inner, "home")
    return whole[: len(tiles)]


def _one_trouble(nightly: Sequence[bool]) -> tuple[Role, ...]:
    """It falls near the middle, and if it can on a tile that is not there every night."""
    last = len(nightly) - 1
    at = min(range(max(1, last)), key=lambda place: (nightly[place], abs(place - last // 2)))
    return tuple(
        "meeting"
        if place < at
        else "trouble"
        if place == at
        else "trying"
        if place < last
        else "help"
        for place in range(len(nightly))
    )


def scene_for(context: TurnContext, slot: Slot, role: Role, *, again: bool = False) -> Scene:
    """A tile's own questions take turns from one evening to the next. `again` is for a retake."""
    tile = slot.tile
    heroes = tuple(player.id for player in context.evening.players if not player.away)
    key = "next-chapter" if role == "setting-out" and context.evening.follows else role
    picks = context.setup.picture_answers.get(tile) or _any_answers(slot)
    solving = role in ("trouble", "trying", "help")
    name: str
    pick: str
    if solving:
        name, pick, why = role, role, say(f"why_{role}", tile=tile)
    else:
        asked = f"tile:{tile}"
        times = (
            context.evening.memory.taught.get(asked, 1) - 1
            if again
            else context.times_before(asked)
        )
        name, pick = str(times % _QUESTIONS + 1), "1"
        why = say("why_tile" if times % 2 == 0 else f"why_{role}", tile=tile)
    return Scene(
        slot,
        (
            say(f"link_{key}", heroes=heroes, tile=tile),
            Cue(slot.index) if tile == UNKNOWN else Effect(tile),
        ),
        (say(f"kept_{key}", heroes=heroes, tile=tile),),
        role in ("setting-out", "trouble"),
        say(f"ask_{name}", tile=tile),
        say(f"opening_{name}", tile=tile),
        say(f"opening_{name}" if solving else f"lead_{name}", tile=tile),
        why,
        say(f"pick_{pick}", tile=tile),
        f"picked_{pick}",
        picks,
        say(f"told_{role}", tile=tile, pick=picks[slot.index % len(picks)])
        if solving
        else say("tale", tile=tile),
    )


def _any_answers(slot: Slot) -> tuple[str, ...]:
    return (_ANY_ANSWERS * 2)[slot.index % len(_ANY_ANSWERS) :][:3]
