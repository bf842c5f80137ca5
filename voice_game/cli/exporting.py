"""`export`: stories as sound, a film, a storybook, a story box's folder or an archive."""

import os
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from datetime import datetime
from functools import cache, partial
from pathlib import Path

from rich.console import Console
from rich.progress import Progress

from voice_game.audio.samples import Clip
from voice_game.cli.household import Household, household_for
from voice_game.cli.output import printable_line
from voice_game.cli.shelf import open_shelf
from voice_game.cli.studio import Studio
from voice_game.errors import GameError
from voice_game.stories.archive import export_archive, export_backup
from voice_game.stories.export import FOLDER, SUFFIXES, ExportOrder
from voice_game.stories.film import export_film
from voice_game.stories.keepsake import Keepsake
from voice_game.stories.readback import positions
from voice_game.stories.selection import SEVERAL, selected
from voice_game.stories.shelf import Shelf
from voice_game.stories.sound_file import export_sound
from voice_game.stories.story import Story
from voice_game.stories.story_box import fill_story_box
from voice_game.stories.storybook import export_storybook


def export(arguments: Namespace) -> None:
    out, kind = Path(arguments.out), _kind_of(arguments.out)
    order = ExportOrder(arguments.story, kind, arguments.narrator, arguments.subtitles)
    console = Console(stderr=True)
    # A zip needs no settings, so that a family can back up even when theirs are damaged.
    hidden = kind == "zip" or not console.is_terminal or household_for().settings.plain
    if kind != "zip":
        household_for().tell_notices()
    with open_shelf() as shelf, Progress(console=console, disable=hidden, transient=True) as bar:
        task = bar.add_task("Exporting", total=1)
        remarks = export_to(
            shelf, order, out, lambda done: bar.update(task, completed=done), arguments.force
        )
    if shelf.losses:
        raise GameError(
            f"{out} is incomplete: it holds everything but what is named above; "
            "put that right, then export again with --force."
        )
    print(*map(printable_line, (f"Saved {out}", *remarks)), sep="\n")


def export_to(
    shelf: Shelf,
    order: ExportOrder,
    out: Path,
    report: Callable[[float], None] = lambda _: None,
    overwrite: bool = False,
) -> list[str]:
    """Sentences on what was left as it is or left out. `report` is told how far it is, up to 1.

    What can be read is saved. The caller tells the adult of the rest, from `shelf.losses`.
    """
    if (order.stories, order.kind) == ("all", "zip"):
        export_backup(shelf, out, overwrite)
        return []
    stories = selected(shelf, order.stories, datetime.now())
    if order.kind == "zip":
        export_archive(shelf, stories, out, overwrite)
        return []
    # A film goes over each position twice: for its sound, and for its frames.
    steps = sum(len(positions(story)) for story in stories) * (2 if order.kind == "mp4" else 1)
    done = 0.0

    def advance(amount: float) -> None:
        nonlocal done
        done += amount
        report(min(1, done / steps))

    with ExitStack() as stack:
        keepsakes = _keepsakes(stack, shelf, stories, order, advance)
        if order.kind == FOLDER:
            kept = len(stories) - fill_story_box(keepsakes, out, overwrite)
            return [f"Stories already there: {kept}. --force makes them again."] if kept else []
        if order.kind == "html":
            export_storybook(keepsakes, out, overwrite, contents=order.stories in SEVERAL)
        elif order.kind == "mp4":
            export_film(keepsakes, out, overwrite, subtitled=order.subtitled, advance=advance)
        else:
            export_sound(keepsakes, out, overwrite)
            return []
    told = (each for story in stories for each in story.sentences)
    guesses = sum(each.caption != each.trusted_caption for each in told)
    cure = "`voice-game shelf` lets you correct them"
    return [f"Captions left out as doubtful guesses: {guesses}. {cure}."] if guesses else []


def _kind_of(out: str) -> str:
    suffix = Path(out).suffix.lower().lstrip(".")
    if out.endswith(("/", os.sep)) or (suffix not in SUFFIXES and os.path.isdir(out)):
        return FOLDER
    if suffix not in SUFFIXES:
        endings = ", ".join(f".{each}" for each in SUFFIXES)
        raise GameError(
            f"That cannot be saved as {Path(out).name}; end the name in {endings}, "
            "or in / for a story box's folder."
        )
    return suffix


def _keepsakes(
    stack: ExitStack,
    shelf: Shelf,
    stories: list[Story],
    order: ExportOrder,
    advance: Callable[[float], None],
) -> list[Keepsake]:
    @cache
    def household(language: str) -> Household:
        return household_for(story_language=language)

    @cache
    def studio(language: str) -> Studio:
        return stack.enter_context(closing(Studio(household(language))))

    def read_back(story: Story) -> Iterator[Clip]:
        reader, narrated = studio(story.language), order.narrated
        pieces: Iterator[Clip]
        if order.kind == "html":  # Its pages are also played one at a time.
            pieces = (reader.alone(shelf, story, at, narrated=narrated) for at in positions(story))
        else:
            pieces = reader.pieces(shelf, story, narrated=narrated)
        for piece in pieces:
            advance(1)
            yield piece

    homes = [(story, household(story.language)) for story in stories]
    return [
        Keepsake(shelf, story, home.language, home.picture, partial(read_back, story))
        for story, home in homes
    ]
