"""Putting models in place. A model's folder appears whole, by one rename, or not at all."""

import json
import shutil
import zipfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from voice_game.durable import write_durably
from voice_game.errors import GameError
from voice_game.provision.catalogue import Model
from voice_game.provision.fetching import download, find_in, sha256_of

_CHECKSUMS = ".checksums.json"
_UNAVAILABLE = "{name}.unavailable"
_WITHOUT = {
    "vosk": "The game will listen with Whisper alone.",
    "piper": "The game will speak with the system voice.",
    "whisper": "The game will listen with the recogniser that it has.",
}


def is_settled(model: Model, models: Path) -> bool:
    """Installed, or found not to be had: either way a start has nothing to fetch."""
    return (models / model.name).is_dir() or _marker(model, models).exists()


def is_damaged(folder: Path) -> bool:
    """A folder with no checksums was put there by hand, and only loading it can tell."""
    try:
        checksums = json.loads((folder / _CHECKSUMS).read_bytes())
    except FileNotFoundError:
        return not folder.is_dir() or not any(folder.iterdir())
    except ValueError:
        return True
    paths = ((folder / name, digest) for name, digest in checksums.items())
    return not all(path.is_file() and sha256_of(path) == digest for path, digest in paths)


def provide(
    wanted: Sequence[Model], models: Path, tell: Callable[[str], None], source: Path | None = None
) -> None:
    """Install or repair these. Going without is an error only if no recogniser is left."""
    failures: list[tuple[Model, GameError]] = []
    with _taking_turns(models):
        for model in wanted:
            if not is_damaged(models / model.name):
                continue
            megabytes = sum(file.size for file in model.files) / 1e6
            tell(f"Installing {model.name} ({megabytes:.0f} MB)…")
            try:
                _install(model, models, source)
            except GameError as error:
                failures.append((model, error))
        failed = [model for model, _ in failures]
        ears = [model for model in wanted if model.kind != "piper"]
        if ears and all(model in failed for model in ears):
            raise failures[0][1]
        for model, failure in failures:
            _marker(model, models).touch()
            tell(f"{failure} {_WITHOUT[model.kind]}")


def _install(model: Model, models: Path, source: Path | None) -> None:
    work = models / ".incoming" / model.name
    gathered, ready, target = work / "gathered", work / "ready", models / model.name
    files = {
        file.name: find_in(source, model, file) if source else download(model, file, work / "hub")
        for file in model.files
    }
    for folder in (gathered, ready):
        shutil.rmtree(folder, ignore_errors=True)
    gathered.mkdir(parents=True)
    for name, path in files.items():
        (shutil.copyfile if source else shutil.move)(path, gathered / name)
    _unpack(model, gathered, ready)
    checksums = {
        path.relative_to(ready).as_posix(): sha256_of(path)
        for path in ready.rglob("*")
        if path.is_file()
    }
    write_durably(ready / _CHECKSUMS, json.dumps(checksums).encode())
    if target.exists():
        target.rename(work / "damaged")
    ready.rename(target)
    shutil.rmtree(work)
    _marker(model, models).unlink(missing_ok=True)


def _unpack(model: Model, gathered: Path, ready: Path) -> None:
    if model.kind == "whisper":
        from voice_game.hearing.whisper_convert import convert

        convert(gathered, ready)
    elif model.kind == "vosk":
        with zipfile.ZipFile(gathered / model.files[0].name) as archive:
            archive.extractall(gathered / "unpacked")
        next(path for path in (gathered / "unpacked").iterdir() if path.is_dir()).rename(ready)
    else:
        gathered.rename(ready)


def _marker(model: Model, models: Path) -> Path:
    return models / _UNAVAILABLE.format(name=model.name)


@contextmanager
def _taking_turns(models: Path) -> Iterator[None]:
    from filelock import FileLock

    try:
        models.mkdir(parents=True, exist_ok=True)
        with FileLock(models / ".lock"):
            yield
    except OSError as error:
        raise GameError(
            f"Models cannot be installed in {models} ({error.strerror}); "
            "free 1 GB there, or set VOICE_GAME_MODELS to another folder."
        ) from error
    finally:
        with suppress(OSError):
            (models / ".incoming").rmdir()
