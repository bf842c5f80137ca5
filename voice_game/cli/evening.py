"""Wires the parts of an evening together and runs it."""

import secrets
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from voice_game.audio.device import Device
from voice_game.cli.household import Household
from voice_game.cli.trace import Trace
from voice_game.conversation.chance import Chance
from voice_game.conversation.context import EveningSetup
from voice_game.conversation.driver import Conversation
from voice_game.conversation.evening import Evening, Memory
from voice_game.conversation.profile import Profile
from voice_game.errors import GameError
from voice_game.events import Event, Events
from voice_game.family.progress import ProgressStore
from voice_game.games.catalogue import GAMES
from voice_game.host.evening_stories import EveningStories
from voice_game.host.frame_clock import FrameClock
from voice_game.host.host import Host
from voice_game.host.inputs import Inputs
from voice_game.host.prompt_player import PromptPlayer
from voice_game.host.suspend_watcher import SuspendWatcher
from voice_game.languages.wording import Wording
from voice_game.stories.retrying_shelf import RetryingShelf
from voice_game.stories.shelf import Shelf


@dataclass(frozen=True)
class Plan:
    """What the command line asked of this evening."""

    game: str = ""
    players: int | None = None
    seed: int | None = None
    trace: Path | None = None
    replay: str = ""
    narrated: bool = False
    demo: bool = False  # The family's memory and saved game are neither read nor written.
    watched: bool = False  # On the picture table, which needs time to be seen even with no speaker.


def run_evening(
    household: Household,
    device: Device,
    plan: Plan,
    inputs: Inputs,
    readers: Sequence[Callable[[Event], None]] = (),
    announce: Callable[[Events], None] = lambda events: None,
) -> str:
    """Return why it ended. `announce` may emit events of its own once every reader is there."""
    settings, events = household.settings, Events(device.now)
    seed = secrets.randbits(32) if plan.seed is None else plan.seed
    shelf = RetryingShelf(Shelf(household.home / "stories"))
    with ExitStack() as stack:
        if plan.trace:
            events.readers.append(stack.enter_context(closing(Trace(plan.trace))))
        events.readers += readers
        effects = household.effects()
        narrator = stack.enter_context(closing(household.engines.narrator()))
        inputs.has_microphone = device.has_microphone
        ears = (
            stack.enter_context(closing(household.engines.ears()))
            if device.has_microphone
            else None
        )
        progress = (
            None if plan.demo else stack.enter_context(closing(ProgressStore(household.home)))
        )
        watcher = None if device.simulated else stack.enter_context(closing(SuspendWatcher()))
        stack.enter_context(_catching_signals(inputs))

        clock = FrameClock(device, events, inputs, lambda: bool(watcher and watcher.was_suspended))
        wording = Wording(household.language, seed)
        prompts = PromptPlayer(clock, narrator, effects, wording, settings.speed, settings.volume)
        prompts.takes_time |= plan.watched
        stories = EveningStories(shelf, progress, household.language, events, ears)
        memory = progress.memory() if progress else Memory()
        if plan.seed is not None:  # The same seed must fill the same bag on any evening.
            memory = replace(memory, recent_pictures=())
        saved = _resumable(progress, shelf.shelf) if progress and not plan.replay else None
        setup = _setup(household, plan, shelf.shelf, saved, device.has_microphone)
        announce(events)
        if shelf.shelf.nearly_full():
            events.notice(f"The disk holding {household.home} is nearly full; free some space.")
        host = Host(clock, prompts, stories, progress, ears, talk_over=settings.talk_over)
        return host.run(Conversation(setup, Evening(Chance(seed), memory)))


def _setup(
    household: Household, plan: Plan, shelf: Shelf, saved: Evening[Any] | None, microphone: bool
) -> EveningSetup:
    settings = household.settings
    has_stories = False
    with suppress(GameError):
        has_stories = not plan.game and any(not story.demo for story in shelf.newest_first())
    return EveningSetup(
        GAMES,
        usual=Profile(answering=settings.answering, pace=settings.pace, patience=settings.patience),
        children=settings.children,
        game=plan.game,
        players=plan.players,
        replay=plan.replay,
        narrated=plan.narrated,
        saved=saved,
        has_stories=has_stories,
        has_microphone=microphone,
        daytime=settings.daytime,
        time_limit=settings.time_limit * 60 or None,
        fair_bag=settings.bag == "fair",
        real_box=settings.real_box,
        own_pictures=tuple(tile.id for tile in household.own_tiles.values() if tile.is_new),
    )


def _resumable(progress: ProgressStore, shelf: Shelf) -> Evening[Any] | None:
    """The shelf may be ahead of the saved game, and a kept sentence must not be asked for again."""
    saved = progress.saved_game(GAMES)
    if saved is None or not saved.story:
        return saved
    with suppress(GameError):
        return replace(saved, told=max(saved.told, shelf.get(saved.story).sentences[-1].index + 1))
    return replace(saved, story="", told=0)


@contextmanager
def _catching_signals(inputs: Inputs) -> Iterator[None]:
    """The host stops at its next frame, so that no save is cut in half."""

    def interrupt(*_: object) -> None:
        inputs.interrupted = True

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
