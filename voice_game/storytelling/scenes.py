"""Which part of the plot each tile plays, and what the narrator says and asks about it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle

from voice_game.conversation.context import TurnContext
from voice_game.conversation.profile import Telling
from voice_game.conversation.steps import Cue, Effect, Say, Slot, Sound, Value, say
from voice_game.conversation.tale import Tale
from voice_game.storytelling.tiles import CLOWN, KISS, UNKNOWN, noun_for

# How many of each the language files have.
_WANTS, _STAGES, _MEETINGS, _QUESTIONS = 3, 3, 6, 3
_PICKS = 3


@dataclass(frozen=True)
class Scene:
    """All that the narrator may say for one tile."""

    slot: Slot
    meeting: Say  # This brings the picture in.
    setting: tuple[Say, ...]  # These lead from the meeting to the question.
    question: Say
    opening: Say  # The answer to `question` completes this.
    why: Say
    pick_question: Say
    pick_opening: Say  # Any of `picks` completes this.
    picks: tuple[str, ...]
    narrators_own: tuple[Say, ...]

    @property
    def lead_in(self) -> tuple[Sound, ...]:
        sound = Cue(self.slot.index) if self.slot.tile == UNKNOWN else Effect(self.slot.tile)
        return self.meeting, sound, *self.setting

    @property
    def kept(self) -> tuple[Say, ...]:
        """An unknown picture's meeting is narration, so that the child's naming can follow it."""
        return self.setting if self.slot.tile == UNKNOWN else (self.meeting, *self.setting)

    def asked(self, level: Telling) -> Say:
        return {"finish": self.opening, "question": self.question, "why": self.why}[level]


def tale_of(context: TurnContext) -> Tale:
    assert context.evening.tale is not None
    return context.evening.tale


def plot_line(tale: Tale, name: str, **values: Value) -> Say:
    want = f"{tale.plot}-{tale.times_told % _WANTS + 1}"
    return say(f"plot_{tale.plot}_{name}", heroes=tale.heroes, want=want, **values)


def parts(context: TurnContext, slots: Sequence[Slot]) -> list[str]:
    """The name of each tile's part. None depends on a later tile, so a story can be cut short."""
    tale = tale_of(context)
    middle = cycle(context.setup.repertoire.plots[tale.plot].middle)
    stages = cycle(f"stage_{number}" for number in range(1, _STAGES + 1))
    names = []
    for slot in slots:
        fork = tale.fork_before(slot.index)
        if slot.tile in (KISS, CLOWN):
            name = slot.tile
        elif fork and fork.chosen:
            name = fork.chosen
        elif slot.index < tale.first:
            name = "own"
        elif slot.index in (tale.first, slots[-1].index):
            name = "first" if slot.index == tale.first else "last"
        elif slot.index == tale.new_friend_at:
            name = "friend"
        elif (
            slot.tile in context.setup.own_pictures and not tale.times_met[slot.index] % _QUESTIONS
        ):
            # The tile keeps its own part, so that the opening which a family gave it is heard.
            name = "own"
        elif (name := next(middle)) == "stage":
            name = next(stages)
        names.append(name)
    return names


def scene_for(context: TurnContext, slots: Sequence[Slot], index: int) -> Scene:
    tale, slot, part = tale_of(context), slots[index], parts(context, slots)[index]
    tile, times = noun_for(slot.tile), tale.times_met[index]
    known = slot.tile != UNKNOWN and slot.tile in (*tale.old_cast, *(s.tile for s in slots[:index]))
    meeting = say(f"{'again' if known else 'meet'}_{times % _MEETINGS + 1}", tile=tile)
    if part == "own":
        number = times % _QUESTIONS + 1
        if slot.tile in context.setup.own_pictures:
            number = times // _QUESTIONS % _QUESTIONS + 1
        keys = (f"ask_{number}", f"lead_{number}", f"why_{number}", "ask_1", "opening_1", "tale")
        question, opening, why, pick, start, own = (say(key, tile=tile) for key in keys)
        picks = context.setup.picture_answers.get(slot.tile) or pictures_of_kind(
            context, slot, "thing"
        )
        return Scene(slot, meeting, (), question, opening, why, pick, start, picks, (own,))

    names = ("line", "ask", "opening", "why")
    if part in ("trouble", "friend"):
        kind = "someone" if part == "friend" else "thing"
        line, question, opening, why = (say(f"{part}_{name}", tile=tile) for name in names)
    else:
        kind = context.setup.repertoire.plots[tale.plot].answers.get(part, "thing")
        key = part
        if part not in (KISS, CLOWN):
            key += "_character" if slot.tile in context.setup.repertoire.characters else "_thing"
        line, question, opening, why = (plot_line(tale, f"{key}_{n}", tile=tile) for n in names)
    fork = tale.fork_before(index)
    setting = () if fork and part == fork.chosen else (line,)  # The choice has set the scene.
    picks = pictures_of_kind(context, slot, kind)
    told = (opening, say("picked", pick=picks[0]))
    return Scene(slot, meeting, setting, question, opening, why, question, opening, picks, told)


def pictures_of_kind(context: TurnContext, slot: Slot, kind: str) -> tuple[str, ...]:
    """A few pictures that differ from one tile, and one night, to the next."""
    tale = tale_of(context)
    pool = [name for name in context.setup.repertoire.pictures_by_kind[kind] if name != slot.tile]
    start = _PICKS * slot.index + tale.times_told + tale.times_met[slot.index] + len(tale.plot)
    return tuple(pool[(start + step) % len(pool)] for step in range(_PICKS))
