"""The commands that use the real speaker and microphone: the menu, `play` and `replay`."""

import importlib
from argparse import Namespace
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, nullcontext
from dataclasses import replace
from functools import partial
from pathlib import Path

from voice_game import folders
from voice_game.app.engines import Engines
from voice_game.app.evening import Plan, run_evening
from voice_game.app.household import Household, household_for
from voice_game.app.render_ahead import render_if_unprepared
from voice_game.app.rest_of_set_up import rest_of_set_up
from voice_game.audio.device import Device
from voice_game.audio.sound_card import SoundCard
from voice_game.audio.spare_cores import is_short_of_cores
from voice_game.cli.keyboard import reading_keyboard
from voice_game.cli.launching import offer_launcher
from voice_game.cli.native_output import native_messages_hidden
from voice_game.cli.terminal import Terminal
from voice_game.conversation.profile import Profile
from voice_game.conversation.steps import EndReason, SwitchLanguage
from voice_game.errors import GameError
from voice_game.events import Event, EventReader, Notice, PageServed
from voice_game.family.adults_language import family_language
from voice_game.family.game_lock import only_game_in
from voice_game.family.own_words import OwnWords
from voice_game.family.restoring.progress import take_in_waiting_progress
from voice_game.games.catalogue import GAMES
from voice_game.host.inputs import Inputs
from voice_game.host.suspend_watcher import SuspendWatcher
from voice_game.launched import is_launched
from voice_game.messages import Message, follow_language
from voice_game.output import tell_adult
from voice_game.provision.installing import is_set_up
from voice_game.stories.shelf import Shelf


def play(arguments: Namespace) -> None:
    game, players = arguments.game or "", arguments.players
    most = GAMES[game].most_players if game else max(g.most_players for g in GAMES.values())
    if players is not None and not 1 <= players <= most:
        raise GameError(Message("cli.players", players=players, most=most))
    household = household_for(arguments)
    plan = Plan(game, players, arguments.seed, arguments.trace)
    with only_game_in(household.home), _with_restored_progress(household.home):
        # This comes before the streams open, so that no microphone runs through a long download.
        _set_up(household, Engines.fetch_first_models)
        with rest_of_set_up(household) as wait_for_the_rest:
            reason = _play_if_possible(household, plan, arguments)
            if reason != "interrupted":
                wait_for_the_rest()
    if reason:
        return
    from voice_game.cli.demo import run_demo

    tell_adult(Message("cli.demo_instead"))
    run_demo(household, None, arguments.seed, arguments.trace, None)


def _play_if_possible(household: Household, plan: Plan, arguments: Namespace) -> EndReason | None:
    if arguments.phone is not None:
        render_if_unprepared(household, plan, nullcontext)
        return _run_on_phone(household, plan, arguments)
    with _sound_card(household) as card:
        if card.has_speaker:
            render_if_unprepared(household, plan, partial(_closed_meanwhile, card))
        if card.has_speaker or card.has_microphone or arguments.command or arguments.table:
            return _run(household, card, plan, arguments)
    return None


def give_lesson(arguments: Namespace, child: Profile) -> None:
    household = household_for(arguments)
    plan = Plan(trace=arguments.trace, teacher=child)
    with only_game_in(household.home):
        _set_up(household, Engines.fetch_missing_models)
        with _sound_card(household) as card:
            if not (card.has_microphone and card.has_speaker):
                raise GameError(Message("cli.needs_both_devices"))
            OwnWords(household.home).agree(child.name)
            render_if_unprepared(household, plan, partial(_closed_meanwhile, card))
            _run(household, card, plan, arguments)


def replay(arguments: Namespace) -> None:
    story = Shelf(folders.home() / "stories").get(arguments.story)
    household = household_for(arguments, story.language)
    plan = Plan(trace=arguments.trace, replay=story.id, narrated=arguments.narrator)
    if arguments.phone is not None:
        _run_on_phone(household, plan, arguments)
        return
    with _sound_card(household) as card:
        if not card.has_speaker:
            raise GameError(Message("cli.no_speaker_for_story", story=story.id))
        _run(household, card, plan, arguments)


@contextmanager
def _with_restored_progress(home: Path) -> Iterator[None]:
    take_in_waiting_progress(home)
    try:
        yield
    finally:
        take_in_waiting_progress(home)


def _set_up(household: Household, fetch: Callable[[Engines], None]) -> None:
    is_ready = partial(is_set_up, household.language.code, folders.models())
    was_ready = is_ready()
    for each in household.in_every_language:
        fetch(each.engines)
    if is_ready() and not was_ready:
        offer_launcher(household.language)


@contextmanager
def _sound_card(household: Household) -> Iterator[SoundCard]:
    settings = household.settings
    # Loading it holds Python's lock for longer than the speaker can wait.
    importlib.import_module("av.filter")
    is_short = is_short_of_cores()
    with (
        native_messages_hidden(),
        closing(SoundCard(settings.microphone, settings.speaker, short_of_cores=is_short)) as card,
    ):
        yield card


def _run(household: Household, card: SoundCard, plan: Plan, arguments: Namespace) -> EndReason:
    settings = household.settings
    profiles = (settings.answering, *(child.answering for child in settings.children))
    typing = not card.has_microphone and not any("switch" in way for way in profiles)
    inputs = Inputs(has_microphone=card.has_microphone, type_ahead=typing and not plan.replay)
    adapt = partial(_adapt_card, card)
    return _play_on(card, household, plan, arguments, inputs, adapt, typing=typing)


def _run_on_phone(household: Household, plan: Plan, arguments: Namespace) -> EndReason:
    from voice_game.cli.phone import awaited_phone

    with awaited_phone(household, arguments, inputs := Inputs()) as phone:
        if phone:

            def adapt(changed: Household) -> None:
                phone.follow(changed)
                changed.engines.fetch_first_models()

            return _play_on(phone.device, household, plan, arguments, inputs, adapt, [phone.read])
    return "interrupted"


def _play_on(
    device: Device,
    household: Household,
    plan: Plan,
    arguments: Namespace,
    inputs: Inputs,
    adapt_device: Callable[[Household], None],
    readers: Sequence[EventReader] = (),
    *,
    typing: bool = False,
) -> EndReason:
    settings, table = household.settings, bool(arguments.table)

    def adapt(changed: Household) -> None:
        terminal.switch_to(changed.language, plain=changed.settings.plain)
        adapt_device(changed)

    with ExitStack() as stack:
        terminal = stack.enter_context(closing(Terminal(household.language, plain=settings.plain)))
        if not device.has_microphone and not plan.replay:
            # The icon's page shows this only after the game, and has no keyboard to type on.
            by_icon, at_terminal = Message("launcher.no_microphone"), Message("cli.no_microphone")
            terminal(Notice(by_icon if is_launched() else at_terminal))
        if not device.has_speaker:
            terminal(Notice(Message("cli.no_speaker")))
        end_stops = not device.has_microphone and not table and not plan.replay
        stack.enter_context(reading_keyboard(inputs, terminal, typing=typing, end_stops=end_stops))
        watcher = stack.enter_context(
            closing(SuspendWatcher(screen_on=isinstance(device, SoundCard)))
        )
        plan = replace(plan, watched=table)
        everyone: list[EventReader] = [terminal, watcher.read, *readers]
        evening = partial(_evening, device, plan, inputs, everyone, watcher, adapt)
        while isinstance(outcome := evening(household), SwitchLanguage):
            household = household_for(Namespace(**vars(arguments) | {"language": outcome.code}))
            follow_language(partial(family_language, outcome.code))
            adapt(household)
        return outcome


def _adapt_card(card: SoundCard, household: Household) -> None:
    settings = household.settings
    card.choose(settings.microphone, settings.speaker)
    with _closed_meanwhile(card):
        for each in household.in_every_language:
            each.engines.fetch_first_models()  # The children are waiting.


@contextmanager
def _closed_meanwhile(card: SoundCard) -> Iterator[None]:
    """No microphone is left running through a long wait."""
    card.close()
    yield
    if card.has_speaker or card.has_microphone:
        card.reconnect()


def _evening(
    device: Device,
    plan: Plan,
    inputs: Inputs,
    readers: Sequence[EventReader],
    watcher: SuspendWatcher,
    adapt: Callable[[Household], None],
    household: Household,
) -> EndReason | SwitchLanguage:
    opening: list[Event] = []
    with ExitStack() as stack:
        if plan.watched:
            from voice_game.app.page import open_page

            page = stack.enter_context(open_page(household, inputs))
            readers = [*readers, page.read]
            opening.append(PageServed(page.url))
        return run_evening(
            household, device, plan, inputs, readers,
            opening=opening, was_suspended=lambda: watcher.was_suspended, adapt=adapt,
        )  # fmt: skip
