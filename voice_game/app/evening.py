"""Wires the parts of an evening together and runs it."""

import secrets
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from voice_game import folders
from voice_game.app.changes import HouseholdChanges
from voice_game.app.household import Household
from voice_game.app.trace import Trace
from voice_game.app.wiring import evening_languages, host_parts
from voice_game.audio.device import Device
from voice_game.conversation.chance import Chance
from voice_game.conversation.context import EveningSetup, TurnContext
from voice_game.conversation.driver import Conversation
from voice_game.conversation.evening import Evening, Memory
from voice_game.conversation.joining import with_current_profiles
from voice_game.conversation.profile import Profile
from voice_game.conversation.steps import Cover, EndReason, SwitchLanguage
from voice_game.conversation.tale import Friend
from voice_game.errors import GameError
from voice_game.events import Event, EventReader, Notice, broadcast
from voice_game.family.progress import ProgressStore
from voice_game.family.seeds import coming_seed, take_seed
from voice_game.family.settings import Settings
from voice_game.games.catalogue import GAMES
from voice_game.host.audio_play import AudioPlay
from voice_game.host.evening_stories import EveningStories
from voice_game.host.fault_reporter import FaultReporter
from voice_game.host.host import Host, HostOutcome, SettingsChanged
from voice_game.host.inputs import Inputs
from voice_game.host.reading import StoryReader
from voice_game.host.render_ahead.coming_lines import LaterEvening
from voice_game.host.render_ahead.renderer import AheadRenderer
from voice_game.host.sleep import SleepPlan, SleepSounds
from voice_game.languages.loading import available
from voice_game.languages.wording import Wording
from voice_game.log import logged
from voice_game.messages import Message
from voice_game.plots.loading import repertoire
from voice_game.stories.covers import last_cover
from voice_game.stories.friends import friends_who_can_visit
from voice_game.stories.rescue import rescue, rescue_places
from voice_game.stories.retrying_shelf import RetryingShelf
from voice_game.stories.shelf import Shelf
from voice_game.worlds.loading import picture_answers, worlds


@dataclass(frozen=True)
class Plan:
    """What the command line asked of this evening."""

    game: str = ""
    players: int | None = None
    seed: int | None = None
    trace: Path | None = None
    replay: str = ""
    narrated: bool = False
    teacher: Profile | None = None
    demo: bool = False  # The family's memory and saved game are neither read nor written.
    watched: bool = False  # On the picture table, which needs time to be seen even with no speaker.


def run_evening(
    household: Household,
    device: Device,
    plan: Plan,
    inputs: Inputs,
    readers: Sequence[EventReader] = (),
    *,
    opening: Sequence[Event] = (),
    was_suspended: Callable[[], bool] = lambda: False,
    adapt: Callable[[Household], None] = lambda _: None,
) -> EndReason | SwitchLanguage:
    """`opening` are the caller's own events, which come first. `adapt` hears of new settings."""
    shelf = Shelf(household.home / "stories")
    retrying, changes = RetryingShelf(shelf), HouseholdChanges(household)
    carried: Evening[Any] | None = None
    with ExitStack() as stack:
        trace = [stack.enter_context(closing(Trace(plan.trace, device.now)))] if plan.trace else []
        emit = broadcast((*trace, *readers))
        stack.enter_context(_catching_signals(inputs))
        stack.callback(_rescue, retrying, household.home, broadcast(readers))
        while True:
            outcome = _host_evening(
                changes, device, plan, inputs, emit, shelf, retrying,
                carried=carried, opening=opening, was_suspended=was_suspended,
            )  # fmt: skip
            if not isinstance(outcome, SettingsChanged):
                return outcome
            carried, opening = changes.apply(outcome.evening), ()
            adapt(changes.in_use)


def _host_evening(
    changes: HouseholdChanges,
    device: Device,
    plan: Plan,
    inputs: Inputs,
    emit: EventReader,
    shelf: Shelf,
    retrying: RetryingShelf,
    *,
    carried: Evening[Any] | None,
    opening: Sequence[Event],
    was_suspended: Callable[[], bool],
) -> HostOutcome:
    """From the start, or from where `carried` stood when the settings changed."""
    household = changes.in_use
    home, engines = household.home, household.engines
    follows_changes = not (plan.demo or plan.replay or plan.teacher)
    with ExitStack() as stack:
        if follows_changes:
            stack.callback(changes.rename_in_saved_files)
        effects = household.effects()
        narrator = stack.enter_context(closing(engines.narrator()))
        renders_ahead = narrator.is_slow and not plan.demo and not plan.replay
        if (seed := plan.seed) is None:
            seed = take_seed(home) if renders_ahead and not carried else secrets.randbits(32)
        if not plan.demo:
            engines.family_speech().erase_outdated()
        # A story in a language that was never set up is read with no ears, and fetches nothing.
        listens = device.has_microphone and (engines.can_hear or not plan.replay)
        ears = stack.enter_context(closing(engines.ears())) if listens else None
        progress = None if plan.demo else stack.enter_context(closing(ProgressStore(home)))

        def notices() -> list[Message]:
            heard = (ears, parts.microphone, parts.own_words)
            sources = (narrator, languages, effects, shelf, progress, changes, *heard)
            return [sentence for source in sources if source for sentence in source.notices]

        by_touch = plan.watched and not device.has_microphone
        spoken = household.language.by_touch() if by_touch else household.language
        languages = evening_languages(household, narrator, ears, by_touch=by_touch)
        stack.callback(languages.close)
        uses = progress.wording_uses() if progress else None
        wording = Wording(spoken, uses=uses, others=languages.language)
        if progress and not plan.replay:
            stack.callback(lambda: progress.save_wording_uses(wording.uses))
        parts = host_parts(
            household, device, inputs, emit, languages, effects,
            wording=wording, watched=plan.watched, was_suspended=was_suspended,
        )  # fmt: skip
        evening = new_evening(plan, seed, progress.memory() if progress else Memory())
        saved = progress.saved_games(GAMES) if progress and not plan.replay else ()
        setup = evening_setup(household, plan, shelf, saved, device.has_microphone)
        if carried:
            players = with_current_profiles(TurnContext(setup, carried), carried.players)
            evening = replace(carried, players=players)
        for event in opening:
            emit(event)
        if household.notices and not carried:  # As one, since the page shows only the latest.
            emit(Notice(Message("general.lines", parts=household.notices)))
        if shelf.nearly_full():
            emit(Notice(Message("app.disk_nearly_full", home=home)))
        stories = EveningStories(retrying, progress, languages, emit)
        faults = FaultReporter(parts, device, retrying, notices)
        settings = household.settings
        play = AudioPlay(parts, device, effects, music=settings.has_music, volume=settings.volume)
        reader = StoryReader(parts, stories, retrying, play)
        sleep = SleepSounds(
            _sleep_plan(settings, plan, seed), parts, device, effects, play, retrying
        )
        ahead = None
        if renders_ahead and (device.has_speaker or plan.watched):
            tomorrow = later_evenings(setup, coming_seed(home), 1)
            ahead = AheadRenderer(languages, settings.speed, wording, tomorrow)
            stack.callback(ahead.close)
        # A replay may run beside a game, and must not write back the memory that it read.
        host = Host(
            parts, stories, None if plan.replay else progress, faults, reader, sleep, ahead,
            settings_changed=lambda: follows_changes and changes.are_waiting(),
        )  # fmt: skip
        return host.run(Conversation(setup, evening))


def new_evening(plan: Plan, seed: int, memory: Memory) -> Evening[Any]:
    if plan.seed is not None:  # The same seed must fill the same bag on any evening.
        # The seed decides which special tile tonight's bag brings. A first evening has them all.
        first_seed = memory.first_seed if memory.bags_filled else seed
        night = 0 if seed == first_seed else 1 + abs(seed)
        memory = replace(memory, recent_pictures=(), bags_filled=night, first_seed=first_seed)
    return Evening(Chance(seed), memory)


def later_evenings(setup: EveningSetup, first_seed: int, count: int) -> LaterEvening:
    """As they will be if each is begun in the same way, and finished."""

    def later(number: int, before: Evening[Any]) -> Conversation | None:
        told = Cover("imagined", "", before.last_tiles, before.world)
        then = replace(setup, saved=(), last_story=told if told.tiles else setup.last_story)
        evening: Evening[Any] = Evening(Chance(first_seed + number - 1), before.memory)
        return Conversation(then, evening) if number <= count else None

    return later


def _sleep_plan(settings: Settings, plan: Plan, seed: int) -> SleepPlan:
    kind = settings.sleep_sounds or ("none" if plan.game else "world")
    wanted = kind != "none" and not (settings.daytime or plan.replay or plan.demo)
    return SleepPlan(kind, 60 * settings.sleep_time if wanted else 0, seed)


def _rescue(shelf: RetryingShelf, home: Path, emit: EventReader) -> None:
    if folder := rescue(shelf, rescue_places(home)):
        emit(Notice(Message("app.story_rescued", folder=folder)))


def evening_setup(
    household: Household, plan: Plan, shelf: Shelf, saved: Sequence[Evening[Any]], microphone: bool
) -> EveningSetup:
    settings = household.settings
    last_story = None
    friends: tuple[Friend, ...] = ()
    if not (plan.demo or plan.replay):
        with logged("The shelf cannot be listed", GameError):
            last_story = last_cover(shelf, household.language)
            friends = friends_who_can_visit(shelf, settings.children)
    languages = available(folders.own_languages())
    return EveningSetup(
        GAMES,
        usual=Profile(answering=settings.answering, pace=settings.pace, patience=settings.patience),
        children=settings.children,
        game=plan.game,
        players=plan.players,
        replay=plan.replay,
        narrated=plan.narrated,
        teacher=plan.teacher,
        saved=tuple(_caught_up(each, shelf) for each in saved),
        last_story=last_story,
        friends=friends,
        repertoire=repertoire(),
        has_microphone=microphone,
        by_touch=plan.watched and not microphone,
        daytime=settings.daytime,
        time_limit=settings.time_limit * 60 or None,
        options=settings.options,
        worlds=worlds(),
        picture_answers=picture_answers(),
        most_games=round(settings.games),
        other_languages=tuple(
            code
            for code in languages
            if code != household.language.code and household.language.knows(f"speak-{code}")
        ),
        own_pictures=tuple(tile.id for tile in household.own_tiles.values() if tile.is_new),
        messages={
            tile.id: tile.words_in(household.language.code)[0]
            for tile in household.own_tiles.values()
            if tile.is_message
        },
    )


def _caught_up(saved: Evening[Any], shelf: Shelf) -> Evening[Any]:
    """The shelf may be ahead of the saved game, and a kept sentence must not be asked for again."""
    if not saved.story:
        return saved
    with suppress(GameError):  # Nothing was told yet, or it has been deleted.
        return replace(saved, told=max(saved.told, shelf.get(saved.story).sentences[-1].index + 1))
    return replace(saved, story="", told=0)


@contextmanager
def _catching_signals(inputs: Inputs) -> Iterator[None]:
    """The host stops at its next frame, so that no save is cut in half."""

    def interrupt(*_: object) -> None:
        inputs.interrupt()

    names = (
        ("SIGINT", "SIGTERM", "SIGHUP")
        if threading.current_thread() is threading.main_thread()
        else ()
    )
    numbers = [getattr(signal, name) for name in names if hasattr(signal, name)]
    before = {number: signal.signal(number, interrupt) for number in numbers}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
