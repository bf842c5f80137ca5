"""The record of what an installed model's folder holds."""

import hashlib
import json
from pathlib import Path

from voice_game.durable import write_durably
from voice_game.log import logged
from voice_game.provision.fetching import sha256_of

_CHECKSUMS = ".checksums.json"


def record_checksums(folder: Path) -> None:
    checksums = {name: sha256_of(path) for name, path in _files(folder).items()}
    write_durably(folder / _CHECKSUMS, json.dumps(checksums).encode())


def has_checksums(folder: Path) -> bool:
    return (folder / _CHECKSUMS).exists()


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


def fingerprint(folder: Path) -> str:
    """A hash that changes whenever the content of any of the model's files does."""
    return hashlib.sha256(repr(list(_digests(folder)[1].values())).encode()).hexdigest()


def is_altered(folder: Path) -> bool:
    """This tells what `is_damaged` does, quickly enough for every start."""
    recorded, found = _digests(folder)
    return not recorded.items() <= found.items()


def _digests(folder: Path) -> tuple[dict[str, str], dict[str, str]]:
    """The checksums as recorded, and as found. A file untouched since the record is not read."""
    recorded, recorded_at, digests = {}, 0, {}
    if (record := folder / _CHECKSUMS).exists():
        with logged("A model's checksums cannot be read", OSError, ValueError):
            recorded, recorded_at = json.loads(record.read_bytes()), record.stat().st_mtime_ns
    for name, path in _files(folder).items():
        with logged("A model's file cannot be read", OSError):  # Loading it will tell the adult.
            status = path.stat()
            untouched = max(status.st_mtime_ns, status.st_ctime_ns) < recorded_at
            digests[name] = recorded[name] if untouched and name in recorded else sha256_of(path)
    return recorded, digests


def _files(folder: Path) -> dict[str, Path]:
    paths = sorted(path for path in folder.rglob("[!.]*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path for path in paths}
