"""Helping one child to one tile's sentence, however shy they are and however they answer."""

from collections.abc import Iterable
from dataclasses import replace

from voice_game.conversation.asking import agrees, choose, try_to_choose
from voice_game.conversation.attention import (
    check_attention,
    has_wandered_off,
    note_question_over,
    note_wandered_off,
)
from voice_game.conversation.context import TurnContext
from voice_game.conversation.evening import Player
from voice_game.conversation.joining import called
from voice_game.conversation.meaning import Meaning
from voice_game.conversation.profile import Telling
from voice_game.conversation.question import Question, silence_seconds
from voice_game.conversation.steps import (
    Effect,
    Flow,
    Narrate,
    NewTake,
    Record,
    SettleRetake,
    Sound,
    Told,
    say,
)
from voice_game.storytelling import levels
from voice_game.storytelling.recording import COMMANDS, NOTHING_TOLD, ask_for_more, record, take
from voice_game.storytelling.responding import acknowledge
from voice_game.storytelling.scenes import Scene

_OWN_SOUND_SECONDS = 8.0
_PICKED_SECONDS = 1.0


def tell(context: TurnContext, scene: Scene) -> Flow[float | None]:
    """See that the tile gets a sentence. Returns the length of the child's answer, if any."""
    teller = scene.slot.teller
    if not teller.is_narrator:
        yield from check_attention(context, teller)
    yield from scene.lead_in
    if teller.is_narrator:
        yield Narrate(scene.slot, scene.narrators_own, scene.kept)
        return None
    if teller.profile.answering != "voice":
        return (yield from _pick(context, scene))
    level = levels.level_of(context, teller)
    told = yield from _invite(context, scene, level)
    if told.outcome == "skipped":
        return (yield from _pick(context, scene, told.picked))
    if told.meaning.kind == "upset":
        yield from _tell_for_them(scene)
        return None
    levels.follow(context, teller, told)
    if told.outcome == "silence" and has_wandered_off(context, teller):
        note_question_over(context, silent=True)
        yield from _tell_for_them(scene)
        return None
    if told.outcome in NOTHING_TOLD:
        return (yield from _coax(context, scene, opening_tried=level == "finish"))
    return None if told.crying else told.seconds


def offer_retake(context: TurnContext, scene: Scene) -> Flow[None]:
    # These are put away, so that one "oops" cannot start inside another.
    asides, context.asides = context.asides, {}
    teller = scene.slot.teller
    line = say("retell_offer", teller=called(teller), tile=scene.slot.tile)
    if (yield from agrees(context, "retell", teller, line, "no")):
        yield from tell_again(context, scene)
    context.asides = asides


def tell_again(context: TurnContext, scene: Scene) -> Flow[None]:
    """The old sentence stays until its teller has heard the new one, and chosen it."""
    slot = replace(scene.slot, retake=True)
    yield SettleRetake(slot, chosen=False)  # One that was interrupted may still be waiting.
    yield from scene.lead_in
    chosen = (yield from _retake(context, replace(scene, slot=slot))) and (
        yield from _prefers_the_new(context, slot.teller)
    )
    yield SettleRetake(slot, chosen)
    yield say("retell_changed" if chosen else "retell_kept")


def by_their_names(pictures: Iterable[str]) -> dict[str, tuple[Sound, ...]]:
    """How each is offered in a scan."""
    return {each: (say("scan_picture", picture=each),) for each in pictures}


def _retake(context: TurnContext, scene: Scene) -> Flow[bool]:
    """Whether there is a new take."""
    teller, touched = scene.slot.teller, ""
    if teller.profile.answering == "voice":
        told = yield from _invite(context, scene, levels.level_of(context, teller))
        touched = told.picked
        if told.outcome != "skipped":
            if told.crying or told.outcome in NOTHING_TOLD or told.command:
                return False
            if told.voiced_seconds and teller.profile.play_voice_back:
                yield say("retell_listen")
                yield NewTake()
            return True
    if picked := touched or (yield from _pick_picture(context, scene)):
        yield from _make_sentence(scene, picked)
    return picked is not None


def _prefers_the_new(context: TurnContext, teller: Player) -> Flow[bool]:
    """Every doubt keeps the old one: it is named last, scanned first, and "no" means it too."""
    prompt, options = (say("retell_choose"),), ("old-take", "new-take")
    question = Question("take", teller, prompt, options, also=("no",), silence_answers=True)
    return (yield from choose(context, question)) == "new-take"


def _invite(context: TurnContext, scene: Scene, level: Telling, call: str = "") -> Flow[Told]:
    slot, teller, lead = scene.slot, scene.slot.teller, scene.asked(level)
    pictures = scene.picks if context.setup.by_touch else ()
    if pictures:  # They are offered at once, and a typed sentence answers their question too.
        call, lead = "pick_call", scene.pick_question
    elif not call:
        finishing = level == "finish"
        new = finishing and context.is_new(f"finishing:{teller.key}", 2)
        call = "tell_opening" if new else "tell_call_finish" if finishing else "tell_call"
    prompt: tuple[Sound, ...] = (say(call, teller=called(teller)),)
    if teller.profile.press_to_finish and context.is_new("tell_press", 2):
        prompt += (say("tell_press"),)
    step = Record(
        "sentence",
        slot,
        prompt,
        (*COMMANDS, "keep-it") if slot.retake else COMMANDS,
        silence_seconds(teller.profile),
        lead=(lead,),
        scene=scene.kept,
        pictures=pictures,
    )
    gentler = replace(
        step, prompt=(say("upset_another_way"),), lead=(say("gentle_ask"),), pictures=()
    )
    told = yield from record(context, step, gentler)
    if told.outcome in NOTHING_TOLD or told.crying:
        return told
    unanswered: Meaning | None = None if slot.retake else told.meaning
    if told.outcome in ("brief", "long"):
        if unanswered and unanswered.thing:
            yield from acknowledge(context, teller, unanswered)
            unanswered = None
        more = yield from ask_for_more(context, slot, told)
        if more.command == "oops":  # It is this sentence that they mean, not the one before.
            yield from () if slot.retake else offer_retake(context, scene)
            return replace(told, command="oops")
        if more.outcome not in NOTHING_TOLD:
            seconds = told.voiced_seconds + more.voiced_seconds
            told = replace(told, outcome="kept", voiced_seconds=seconds)
            unanswered = None if slot.retake else more.meaning
        elif more.meaning.kind in ("upset", "need"):
            return told
    yield from acknowledge(context, teller, unanswered) if unanswered else ()
    return told


def _coax(context: TurnContext, scene: Scene, *, opening_tried: bool) -> Flow[float | None]:
    """An opening to finish, then an either/or, and only then the narrator."""
    teller = scene.slot.teller
    if not opening_tried:
        told = yield from _invite(context, scene, "finish", call="tell_opening")
        if told.picked:
            return (yield from _pick(context, scene, told.picked))
        if told.outcome not in NOTHING_TOLD:
            return None if told.crying else told.seconds
        if told.meaning.kind == "upset":
            yield from _tell_for_them(scene)
            return None
    either = scene.picks[:2]
    prompt = (scene.pick_question, say("pick_options", options=either))
    question = Question(
        "either", teller, prompt, either, describe=by_their_names(either), silence_answers=True
    )
    if picked := (yield from try_to_choose(context, question)):
        yield from _make_sentence(scene, picked)
        return _PICKED_SECONDS
    note_wandered_off(context, teller)
    yield from _tell_for_them(scene)
    return None


def _pick(context: TurnContext, scene: Scene, touched: str = "") -> Flow[float | None]:
    """A child who does not speak is still the author: they answer with a picture."""
    slot, teller = scene.slot, scene.slot.teller
    if not (picked := touched or (yield from _pick_picture(context, scene))):
        yield from _tell_for_them(scene)
        return None
    yield from _make_sentence(scene, picked)
    if context.setup.has_microphone and teller.profile.answering != "voice":
        asides, context.asides = context.asides, {"oops": lambda: offer_retake(context, scene)}
        if (yield from agrees(context, "own-sound", teller, say("own_sound"), "no")):
            step = Record("sound", slot, (say("own_sound_now"),), (), _OWN_SOUND_SECONDS)
            yield from take(context, step)
        context.asides = asides
    return _PICKED_SECONDS


def _pick_picture(context: TurnContext, scene: Scene) -> Flow[str | None]:
    teller, picks = scene.slot.teller, scene.picks
    listing = (say("pick_options", options=picks),) if teller.profile.answering == "voice" else ()
    prompt = (say("pick_call", teller=called(teller)), scene.pick_question, *listing)
    question = Question("picture", teller, prompt, picks, describe=by_their_names(picks))
    return (yield from try_to_choose(context, question))


def _make_sentence(scene: Scene, picked: str) -> Flow[None]:
    yield Narrate(scene.slot, (scene.pick_opening,), scene.kept, say("picked", pick=picked))
    yield Effect(picked)
    yield from () if scene.slot.retake else (say("warm"),)


def _tell_for_them(scene: Scene) -> Flow[None]:
    yield say("tell_for_you")
    yield Narrate(scene.slot, scene.narrators_own, scene.kept)
