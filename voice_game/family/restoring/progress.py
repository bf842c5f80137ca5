"""A backup's levels and unfinished games.

A game that is running would write over them, so they wait in the home until it has ended.
"""

import secrets
import shutil
from contextlib import closing, suppress
from pathlib import Path

from voice_game.durable import make_private_folder
from voice_game.errors import GameError
from voice_game.family.game_lock import only_game_in
from voice_game.family.progress import FILE_PATTERNS, WAITING, ProgressStore, waiting_progress
from voice_game.family.restoring.report import ImportReport
from voice_game.games.catalogue import GAMES
from voice_game.messages import Message


def restore_progress(home: Path, source: Path, report: ImportReport) -> None:
    with closing(ProgressStore(source)) as theirs:
        for evening in theirs.evenings(GAMES):
            if evening.story and (home / "stories" / evening.story).exists():
                theirs.forget(evening.game)  # Here it may have been told to its end.
    if theirs.notices:
        report.losses.append(Message("restoring.progress_damaged"))
    paths = [path for pattern in FILE_PATTERNS for path in source.glob(pattern)]
    if not paths:
        return
    make_private_folder(gathered := source / WAITING)
    for path in paths:
        path.rename(gathered / path.name)
    gathered.rename(home / f"{WAITING}{secrets.token_hex(6)}")
    with suppress(GameError), only_game_in(home):
        take_in_waiting_progress(home)


def take_in_waiting_progress(home: Path) -> None:
    """The caller must hold the game's lock."""
    for folder in waiting_progress(home):
        with closing(ProgressStore(home)) as ours, closing(ProgressStore(folder)) as theirs:
            ours.take_in(theirs, GAMES)
        if not ours.failure:
            shutil.rmtree(folder, ignore_errors=True)
