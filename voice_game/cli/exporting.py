"""`export`: stories as sound, a film, a storybook, a story box's folder or an archive."""

import os
from argparse import Namespace
from pathlib import Path

from rich.console import Console
from rich.progress import Progress

from voice_game.app.exporting import export_to
from voice_game.app.household import household_for
from voice_game.cli.shelf import open_shelf
from voice_game.errors import GameError
from voice_game.messages import Message, worded
from voice_game.output import show
from voice_game.sharing.export import FOLDER, SUFFIXES, ExportOrder


def export(arguments: Namespace) -> None:
    out, kind = Path(arguments.out), _kind_of(arguments.out)
    order = ExportOrder(
        arguments.story, kind, arguments.narrator, arguments.subtitles, arguments.child or ""
    )
    console = Console(stderr=True)
    # A zip needs no settings, so that a family can back up even when theirs are damaged.
    hidden = kind == "zip" or not console.is_terminal or household_for().settings.plain
    if kind != "zip":
        household_for().tell_notices()
    with open_shelf() as shelf, Progress(console=console, disable=hidden, transient=True) as bar:
        task = bar.add_task(worded(Message("cli.exporting")), total=1)
        remarks = export_to(
            shelf, order, out, lambda done: bar.update(task, completed=done), arguments.force
        )
    if shelf.losses:
        raise GameError(Message("cli.export_incomplete", out=out))
    for sentence in (Message("cli.exported", out=out), *remarks):
        show(sentence)


def _kind_of(out: str) -> str:
    suffix = Path(out).suffix.lower().lstrip(".")
    if out.endswith(("/", os.sep)) or (suffix not in SUFFIXES and os.path.isdir(out)):
        return FOLDER
    if suffix not in SUFFIXES:
        endings = ", ".join(f".{each}" for each in SUFFIXES)
        raise GameError(Message("cli.export_ending", out=Path(out).name, endings=endings))
    return suffix
