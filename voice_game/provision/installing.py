"""Putting models in place. A model's folder appears whole, by one rename, or not at all."""

import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from voice_game import folders
from voice_game.errors import GameError
from voice_game.log import logged
from voice_game.messages import Message, reason_of, sentences
from voice_game.provision import registry
from voice_game.provision.building import lock_of
from voice_game.provision.catalogue import Model, catalogue
from voice_game.provision.checksums import has_checksums, is_damaged, record_checksums
from voice_game.provision.fetching import PassingFault, download, find_in, is_intact

_UNAVAILABLE = "{name}.unavailable"
_POSTPONED = "{name}.postponed"
_SET_UP = ".set-up-{language}"


def is_settled(model: Model, models: Path) -> bool:
    """Installed, or found not to be had: either way a start has nothing to fetch."""
    return (models / model.name).is_dir() or _marker(model, models, _UNAVAILABLE).exists()


def is_postponed(model: Model, models: Path) -> bool:
    """Set-up went on without it, to begin sooner or after a fault that may have passed."""
    return not is_settled(model, models) and _marker(model, models, _POSTPONED).exists()


def is_set_up(language: str, models: Path) -> bool:
    return (models / _SET_UP.format(language=language)).exists()


def is_set_up_at_all(models: Path) -> bool:
    return any(models.glob(_SET_UP.format(language="*")))


def remove_downloads(models: Path) -> None:
    """What set-up can make again. A model that a family put there by hand stays."""
    for path in list(models.glob("*")):
        if has_checksums(path) or path.name in (".incoming", folders.speech_cache().name):
            shutil.rmtree(path)
        elif path.is_file() and (path.name.startswith(".") or path.stem in catalogue()):
            path.unlink()
    for folder in (models, models.parent):
        with suppress(OSError):  # It is not empty.
            folder.rmdir()


def mark_set_up(language: str, models: Path) -> None:
    """From now on a game in this language uses what is installed, and what was postponed."""
    with logged("The end of set-up cannot be recorded", OSError):
        (models / _SET_UP.format(language=language)).touch()


def postpone(model: Model, models: Path) -> None:
    with logged("A model cannot be marked as postponed", OSError):
        _mark(model, models, _POSTPONED)


def provide(
    wanted: Sequence[Model],
    models: Path,
    tell: Callable[[Message], None],
    source: Path | None = None,
    others: Sequence[Model] = (),
) -> None:
    """Install or repair these. Going without is an error only if no recogniser is left.

    `others` are those that the game can count on besides.
    """
    failures: list[tuple[Model, GameError]] = []
    with _writing_in(models):
        for model in wanted:
            with lock_of(models / model.name):
                if not is_damaged(models / model.name):
                    continue
                tell(Message("provision.installing", model=model.name, megabytes=model.size / 1e6))
                try:
                    _install(model, models, source)
                except GameError as error:
                    failures.append((model, error))
        failed, counted_on = [model for model, _ in failures], [*wanted, *others]
        ears = [model for model in counted_on if model.engine in registry.recognisers()]
        if ears and all(model in failed for model in ears):
            raise failures[0][1]
        for model, failure in failures:
            _mark(model, models, _POSTPONED if isinstance(failure, PassingFault) else _UNAVAILABLE)
            left = _what_is_left(model, [m for m in counted_on if m not in failed])
            tell(sentences(failure.message, left))


def _what_is_left(lost: Model, installed: Sequence[Model]) -> Message:
    hearing = lost.engine in registry.recognisers()
    left = [
        engine.title
        for name, engine in (registry.recognisers() if hearing else registry.voices()).items()
        if not engine.needs_model or any(model.engine == name for model in installed)
    ]
    means = Message("provision.engine", title=left[0]) if left else Message("provision.what_it_has")
    return Message("provision.will_listen" if hearing else "provision.will_speak", means=means)


def _install(model: Model, models: Path, source: Path | None) -> None:
    work = models / ".incoming" / model.name
    gathered, ready, target = work / "gathered", work / "ready", models / model.name
    shutil.rmtree(ready, ignore_errors=True)
    gathered.mkdir(parents=True, exist_ok=True)
    for file in model.files:
        if is_intact(gathered / file.name, file):  # From a try that failed at unpacking.
            continue
        found = (find_in(folder, file) for folder in (source, target) if folder)
        if at_hand := next(filter(None, found), None):  # A repair fetches only what is damaged.
            shutil.copyfile(at_hand, gathered / file.name)
            continue
        try:
            download(model, file, work / "hub").replace(gathered / file.name)
        except GameError as error:
            with suppress(OSError):  # It holds files for the next try.
                gathered.rmdir()
                work.rmdir()
            if not source:
                raise
            raise GameError(
                Message(
                    "provision.not_in_source",
                    source=source,
                    file=file.name,
                    repository=model.repository,
                    path=file.path,
                    error=error,
                )
            ) from error
    registry.engines()[model.engine].unpack(gathered, ready)
    record_checksums(ready)
    if target.exists():
        target.rename(work / "damaged")
    ready.rename(target)
    shutil.rmtree(work)
    _mark(model, models, None)


def _marker(model: Model, models: Path, kind: str) -> Path:
    return models / kind.format(name=model.name)


def _mark(model: Model, models: Path, kind: str | None) -> None:
    for each in (_UNAVAILABLE, _POSTPONED):
        _marker(model, models, each).unlink(missing_ok=True)
    if kind:
        _marker(model, models, kind).touch()


@contextmanager
def _writing_in(models: Path) -> Iterator[None]:
    try:
        models.mkdir(parents=True, exist_ok=True)
        yield
    except OSError as error:
        raise GameError(
            Message("provision.unwritable", models=models, reason=reason_of(error))
        ) from error
    finally:
        with suppress(OSError):  # Absent, or it holds a download to carry on with.
            (models / ".incoming").rmdir()
