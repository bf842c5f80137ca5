"""Helping one child to one tile's sentence, however shy they are and however they answer."""

from dataclasses import replace

from voice_game.conversation.asking import agrees, choose, try_to_choose
from voice_game.conversation.attention import (
    check_attention,
    has_wandered_off,
    note_question_over,
    note_wandered_off,
    pause_for_upset,
)
from voice_game.conversation.commands import obey
from voice_game.conversation.context import TurnContext
from voice_game.conversation.question import (
    Question,
    note_someone_is_there,
    note_sound_from,
    silence_seconds,
)
from voice_game.conversation.steps import Cue, Flow, Narrate, Record, Say, Slot, Sound, Told, say
from voice_game.storytelling.tiles import UNKNOWN

_COMMANDS = ("help", "again", "wait", "oops", "stop")
_DEEDS = ("dance", "sing", "hide", "fly")
_FEELINGS = ("happy", "surprised", "sleepy", "sad")
_FRIENDS = ("cat", "dragon", "frog", "owl", "elephant", "turtle")
_MORE_SECONDS = 4.0
_NOTHING_TOLD = ("silence", "skipped", "command")


def tell(context: TurnContext, slot: Slot, *, last: bool) -> Flow[None]:
    """See that the tile gets a sentence."""
    if slot.teller.is_narrator:
        yield say("tell_narrator")
        yield _narrators_own(slot)
        return
    yield from check_attention(context, slot.teller)
    if slot.teller.profile.answering != "voice":
        yield from _introduce(slot)
        yield from _compose(context, slot)
        return
    told = yield from _record(context, slot, _invitation(context, slot, last=last))
    if told.outcome == "skipped":
        yield from _compose(context, slot)
    elif told.outcome == "silence" and has_wandered_off(context, slot.teller):
        note_question_over(context, silent=True)
        yield from _tell_for_them(slot)
    elif told.outcome in _NOTHING_TOLD:
        yield from _coax(context, slot)


def offer_retake(context: TurnContext, slot: Slot) -> Flow[None]:
    asides, context.asides = context.asides, {}  # So that another "oops" cannot nest.
    line = say("retell_offer", player=slot.teller.id, tile=slot.tile)
    if (yield from agrees(context, "retell", slot.teller, line, "no")):
        yield from tell_again(context, slot)
    context.asides = asides


def tell_again(context: TurnContext, slot: Slot) -> Flow[None]:
    """A retake replaces the old sentence only if a new one is told."""
    slot = replace(slot, retake=True)
    if slot.teller.profile.answering != "voice":
        yield from _compose(context, slot)
        return
    prompt = (say("retell", player=slot.teller.id, tile=slot.tile),)
    if (yield from _record(context, slot, prompt)).outcome in _NOTHING_TOLD:
        yield say("retell_kept")


def _record(
    context: TurnContext, slot: Slot, prompt: tuple[Sound, ...], *, lead: bool = False
) -> Flow[Told]:
    """The only command that comes back to the caller is "help"."""
    opening = (say("opening" if slot.index else "opening_first", tile=slot.tile),) if lead else ()
    seconds = silence_seconds(slot.teller.profile)
    step = Record("sentence", slot, prompt, _COMMANDS, seconds, opening)
    told = yield from _take(context, step)
    while told.outcome == "command" and told.command != "help":
        yield from obey(context, Question("sentence", slot.teller, prompt, ()), told.command)
        told = yield from _take(context, step)
    if told.outcome in ("brief", "long") and not told.crying:
        line = say("tell_more" if told.outcome == "brief" else "tell_finish")
        yield from _ask_for_more(context, replace(slot, retake=False), line)
    return told


def _ask_for_more(context: TurnContext, slot: Slot, line: Say) -> Flow[None]:
    patience = _MORE_SECONDS if slot.teller.profile.patience == "normal" else 2 * _MORE_SECONDS
    # "No" and "that's all" answer the question, and are not more of the story.
    step = Record("more", slot, (line,), (*_COMMANDS, "no-more"), patience)
    question = Question("more", slot.teller, (line,), (), help=(say("tell_more_help"),))
    while (command := (yield from _take(context, step)).command) in _COMMANDS:
        if command == "oops":  # It is this sentence that they mean, not the one before.
            yield from offer_retake(context, slot)
            return
        yield from obey(context, question, command)


def _take(context: TurnContext, step: Record) -> Flow[Told]:
    told: Told = yield step
    context.notice(seconds=told.at)
    if told.by == "key":
        note_someone_is_there(context)
    elif told.outcome != "silence":
        note_sound_from(context, step.slot.teller)
    if told.crying:
        yield from pause_for_upset(context, step.slot.teller)
    return told


def _introduce(slot: Slot) -> tuple[Sound, ...]:
    if slot.tile == UNKNOWN:
        return say("tell_unknown", player=slot.teller.id), Cue(slot.index)
    return (say("tell_tile", player=slot.teller.id, tile=slot.tile),)


def _invitation(context: TurnContext, slot: Slot, *, last: bool) -> tuple[Sound, ...]:
    place = "first" if slot.index == 0 else "last" if last else "next"
    taught: tuple[Sound, ...] = ()
    if slot.teller.profile.press_to_finish and context.is_new("tell_press", 2):
        taught = (say("tell_press"),)
    return (*_introduce(slot), *taught, say(f"tell_{place}"))


def _coax(context: TurnContext, slot: Slot) -> Flow[None]:
    """An opening to finish, then an either/or, and only then the narrator."""
    told = yield from _record(context, slot, (say("tell_opening"),), lead=True)
    if told.outcome not in _NOTHING_TOLD:
        return
    deeds = (_DEEDS[slot.index % 2], _DEEDS[2 + slot.index // 2 % 2])
    who = slot.teller.id
    prompt = (say("tell_either", who=who, tile=slot.tile, options=deeds),)
    question = Question("either", slot.teller, prompt, deeds, silence_answers=True)
    deed = yield from try_to_choose(context, question)
    if deed:
        yield Narrate(slot, (say("made_deed", who=who, tile=slot.tile, deed=deed),))
    else:
        note_wandered_off(context, slot.teller)
        yield from _tell_for_them(slot)


def _compose(context: TurnContext, slot: Slot) -> Flow[None]:
    """A child who does not speak is still the author: who, did what, and how it felt."""
    player = slot.teller
    friends = [friend for friend in _FRIENDS if friend != slot.tile]
    cast = (player.id, *(friends[(slot.index + n) % len(friends)] for n in range(2)))
    prompt = (say("compose_who"),)
    who = yield from try_to_choose(context, Question("who", player, prompt, cast))
    if who is None and slot.retake:
        yield say("retell_kept")
        return
    if who is None:
        yield from _tell_for_them(slot)
        return
    prompt_deed = (say("compose_deed", who=who),)
    deed = yield from choose(context, Question("deed", player, prompt_deed, _DEEDS))
    prompt_feeling = (say("compose_feeling", who=who, deed=deed),)
    feeling = yield from choose(context, Question("feeling", player, prompt_feeling, _FEELINGS))
    lines = (
        say("made_deed", who=who, tile=slot.tile, deed=deed),
        say(f"made_{feeling}", who=who),
    )
    yield Narrate(slot, lines)
    offer = context.setup.has_microphone and player.profile.answering != "voice"
    if offer and (yield from agrees(context, "own-sound", player, say("compose_sound"), "no")):
        step = Record("sound", replace(slot, retake=False), (say("compose_sound_now"),), (), 8.0)
        yield from _take(context, step)


def _tell_for_them(slot: Slot) -> Flow[None]:
    yield say("tell_for_you")
    yield _narrators_own(slot)


def _narrators_own(slot: Slot) -> Narrate:
    return Narrate(slot, (say("tale" if slot.index else "tale_first", tile=slot.tile),))
