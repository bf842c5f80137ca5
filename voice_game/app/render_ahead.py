"""Rendering a slow voice's lines before the evening, with a progress bar."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, closing, nullcontext
from dataclasses import dataclass
from itertools import islice

from rich.console import Console
from rich.progress import track

from voice_game.app.evening import Plan, evening_setup, later_evenings, new_evening
from voice_game.app.household import Household
from voice_game.conversation.driver import Conversation
from voice_game.conversation.steps import Say
from voice_game.family.progress import ProgressStore
from voice_game.family.seeds import coming_seed
from voice_game.games.catalogue import GAMES
from voice_game.host.render_ahead.coming_lines import ComingLines, ImaginedPoint
from voice_game.languages.wording import Wording, Words
from voice_game.launched import report_progress
from voice_game.messages import Message
from voice_game.output import tell_adult
from voice_game.speaking.director import Director
from voice_game.speaking.narrator import Utterance
from voice_game.stories.shelf import Shelf


@dataclass(frozen=True)
class Extent:
    sentences: int | None
    evenings: int
    branching_seconds: float


EXTENTS = {"opening": Extent(150, 1, 90), "all": Extent(None, 30, 3_600)}
_FIRST_MINUTE = Extent(40, 1, 0)
_MOSTLY_MISSING = 0.75
Pausing = Callable[[], AbstractContextManager[object]]  # Entered only if there is work to do.


def render_if_unprepared(household: Household, plan: Plan, pause: Pausing) -> None:
    """Before a first game in a language, voice or speed. A few missing lines are not waited for."""
    for spoken in household.in_every_language:
        _render(household, spoken, [plan], _FIRST_MINUTE, _MOSTLY_MISSING, pause)


def render_ahead(household: Household, extent: Extent) -> None:
    """The spoken menu leads to every game, and the first is also played by name."""
    for spoken in household.in_every_language:
        _render(household, spoken, [Plan(), Plan(next(iter(GAMES)), 2)], extent)


def _render(
    household: Household,
    spoken: Household,
    plans: list[Plan],
    extent: Extent,
    least_missing: float = 0,
    pause: Pausing = nullcontext,
) -> None:
    """Renders those of the household's lines that are in the language of `spoken`."""
    with ExitStack() as stack:
        narrator = stack.enter_context(closing(spoken.engines.narrator(alone=True)))
        if not narrator.is_slow:
            return
        director = Director(narrator, household.settings.speed)
        family, code = household.language.code, spoken.language.code
        lines = filter(None, _lines(household, spoken, plans, extent))
        its_own = (words for words in lines if (words.language or family) == code)
        wanted = list(islice(_distinct(director, its_own), extent.sentences))
        missing = [utterance for utterance in wanted if not narrator.has(utterance)]
        if len(missing) <= least_missing * len(wanted):
            return
        stack.enter_context(pause())
        tell_adult(Message("app.rendering_ahead", count=len(missing)))
        console = Console(stderr=True)
        hidden = household.settings.plain or not console.is_terminal
        for done, utterance in enumerate(track(missing, "", console=console, disable=hidden)):
            report_progress(done, len(missing))
            if narrator.is_slow:  # Unless it has failed, and a quick voice carries on.
                narrator.render(utterance)
        for notice in narrator.notices:
            tell_adult(notice)


def _lines(
    household: Household, spoken: Household, plans: list[Plan], extent: Extent
) -> Iterator[Words | None]:
    home = household.home
    with closing(ProgressStore(home)) as progress:
        memory, saved = progress.memory(), progress.saved_games(GAMES)
        wording = Wording(household.language, 0, progress.wording_uses(), lambda _: spoken.language)
    setups = [evening_setup(household, p, Shelf(home / "stories"), saved, True) for p in plans]
    seed = coming_seed(home)
    coming = ComingLines(
        later_evenings(setups[0], seed + 1, extent.evenings - 1), extent.branching_seconds
    )
    for plan, setup in zip(plans, setups, strict=True):
        evening = new_evening(plan, seed if plan.seed is None else plan.seed, memory)
        conversation = Conversation(setup, evening)
        coming.add(ImaginedPoint(conversation, conversation.advance(), wording))
    yield from coming
    for key, entry in spoken.language.section("lines").items():
        if "{" not in str(entry):
            yield from wording.in_turn(Say(key, {}, spoken.language.code))


def _distinct(director: Director, lines: Iterator[Words]) -> Iterator[Utterance]:
    """A private one would be forgotten before the evening."""
    seen: set[Utterance] = set()
    for words in lines:
        for utterance in director.utterances(words):
            if not utterance.private and utterance not in seen:
                seen.add(utterance)
                yield utterance
