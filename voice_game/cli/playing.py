"""The commands that use the real speaker and microphone: the menu, `play` and `replay`."""

from argparse import Namespace
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import replace

from voice_game import folders
from voice_game.audio.sound_card import SoundCard
from voice_game.cli.evening import Plan, run_evening
from voice_game.cli.household import Household, household_for
from voice_game.cli.keyboard import reading_keyboard
from voice_game.cli.output import tell_adult
from voice_game.cli.terminal import Terminal
from voice_game.errors import GameError
from voice_game.events import Event, Events
from voice_game.games.catalogue import GAMES
from voice_game.host.inputs import Inputs
from voice_game.stories.shelf import Shelf


def play(arguments: Namespace) -> None:
    game, players = arguments.game or "", arguments.players
    most = GAMES[game].most_players if game else max(g.most_players for g in GAMES.values())
    if players is not None and not 1 <= players <= most:
        raise GameError(f"{players} cannot play this game; give --players from 1 to {most}.")
    household = household_for(arguments)
    plan = Plan(game, players, arguments.seed, arguments.trace)
    with closing(_sound_card(household)) as card:
        if card.has_speaker or card.has_microphone or arguments.command or arguments.table:
            _run(household, card, plan, table=arguments.table)
            return
    from voice_game.cli.demo import run_demo

    tell_adult(
        "There is no sound device here, so this is a demonstration; see `voice-game doctor`."
    )
    run_demo(household, "dodo", arguments.seed, arguments.trace, None)


def replay(arguments: Namespace) -> None:
    story = Shelf(folders.home() / "stories").get(arguments.story)
    household = household_for(arguments, story.language)
    with closing(_sound_card(household)) as card:
        if not card.has_speaker:
            raise GameError(
                "There is no speaker to play the story on; connect one, "
                f"or run `voice-game export {story.id} --out story.mp3`."
            )
        plan = Plan(trace=arguments.trace, replay=story.id, narrated=arguments.narrator)
        _run(household, card, plan, table=arguments.table)


def _sound_card(household: Household) -> SoundCard:
    # Before the streams open: a microphone is not left running through a long download.
    household.engines.fetch_missing_models()
    return SoundCard(household.settings.microphone, household.settings.speaker)


def _run(household: Household, card: SoundCard, plan: Plan, *, table: bool) -> None:
    settings, inputs = household.settings, Inputs()
    profiles = (settings.answering, *(child.answering for child in settings.children))
    typing = not card.has_microphone and not any("switch" in way for way in profiles)
    inputs.type_ahead = typing and not plan.replay
    if not card.has_microphone and not plan.replay:
        tell_adult(
            "There is no microphone, so answer on the keyboard: a word or a number, then Enter."
        )
    if not card.has_speaker:
        tell_adult("There is no speaker, so the narrator's lines are only shown.")
    readers: list[Callable[[Event], None]] = [Terminal(household.language, plain=settings.plain)]
    with ExitStack() as stack:
        end_stops = not card.has_microphone and not table and not plan.replay
        stack.enter_context(reading_keyboard(inputs, typing=typing, end_stops=end_stops))
        url = None
        if table:
            from voice_game.cli.page import open_page

            page = stack.enter_context(open_page(household, inputs))
            readers.append(page.read)
            url = page.url

        def announce(events: Events) -> None:
            if url:
                events.emit("table", url=url)

        run_evening(household, card, replace(plan, watched=bool(table)), inputs, readers, announce)
