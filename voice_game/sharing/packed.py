"""Reads a zip that somebody gives us, or the folder that their computer unpacked it into."""

import io
import os
import shutil
import zipfile
import zlib
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import IO

from voice_game.durable import make_private_folder
from voice_game.errors import GameError
from voice_game.log import logged
from voice_game.messages import Message, reason_of

# A story of ten sentences every night for a hundred years is 401,500 files.
MOST_FILES = 500_000
LARGEST_GIGABYTES = 250
_LARGEST_INDEX_BYTES = 64_000_000
_INDEX_ENTRY_BYTES = 74  # An entry takes at most this, besides the file's name.
# Recordings hardly compress, so only a zip made to fill the disk grows this much.
_MOST_GROWTH, _HARMLESS_BYTES = 20, 50_000_000
_UTF8_FLAG = 0x800
_ZIP_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError)


@dataclass(frozen=True)
class PackedFile:
    name: PurePosixPath
    size: int
    open: Callable[[], IO[bytes]]

    def read(self) -> bytes | None:
        """None if it is damaged. Never more than its stated size."""
        with logged("A file to import is damaged", OSError, *_ZIP_DAMAGE), self.open() as file:
            return file.read(self.size)
        return None

    def copy_to(self, target: Path) -> bool:
        """False, and no file, if it is damaged or cannot be written."""
        with logged("A file to import was not unpacked", OSError, *_ZIP_DAMAGE):
            make_private_folder(target.parent)
            with self.open() as file, open(target, "wb") as copy:
                shutil.copyfileobj(file, copy)
            return True
        with suppress(OSError, ValueError):  # It was never made.
            target.unlink()
        return False


def fits_one_zip(sizes: Mapping[str, int]) -> bool:
    """Whether `packed_files` will accept an uncompressed zip with files of these names."""
    index = sum(_INDEX_ENTRY_BYTES + len(os.fsencode(name)) for name in sizes)
    return index <= _LARGEST_INDEX_BYTES and _few_enough(sizes.values())


@contextmanager
def packed_files(path: Path) -> Iterator[list[PackedFile]]:
    try:
        if path.is_dir():
            yield _within_limits(path, list(islice(_loose_files(path), MOST_FILES + 1)))
            return
        with _ZipSource(path) as source, _opened(path, source) as archive:
            source.largest_read = None
            listed = (i for i in archive.infolist() if not i.filename.endswith(("/", "\\")))
            files = _within_limits(path, [_member(path, archive, info) for info in listed])
            if sum(f.size for f in files) > _HARMLESS_BYTES + _MOST_GROWTH * path.stat().st_size:
                raise GameError(Message("restoring.grows_too_much", path=path, most=_MOST_GROWTH))
            yield files
    except OSError as error:
        raise GameError(
            Message("general.unreadable", path=path, reason=reason_of(error))
        ) from error


class _ZipSource(io.FileIO):
    """zipfile reads its whole index at once, which is the moment to refuse an endless one."""

    largest_read: int | None = _LARGEST_INDEX_BYTES

    def read(self, size: int | None = -1, /) -> bytes:
        if self.largest_read and size and size > self.largest_read:
            raise _too_large(Path(self.name))
        return super().read(size)


def _opened(path: Path, source: _ZipSource) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(source)
    except _ZIP_DAMAGE as error:
        raise GameError(Message("restoring.not_a_zip", path=path)) from error


def _member(path: Path, archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> PackedFile:
    # Only these two methods are unpacked a little at a time.
    if info.flag_bits & 1 or info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise GameError(Message("restoring.locked_zip", path=path))
    written = info.filename
    if not info.flag_bits & _UTF8_FLAG:
        with suppress(UnicodeError):  # The Finder writes UTF-8 without saying so.
            written = written.encode("cp437").decode()
    name = PurePosixPath(written.replace("\\", "/"))  # Some Windows tools write backslashes.
    return PackedFile(name, info.file_size, partial(archive.open, info))


def _loose_files(top: Path) -> Iterator[PackedFile]:
    for folder, _, names in os.walk(top.absolute()):
        for path in (Path(folder, name) for name in names):
            if path.is_file() and not path.is_symlink():
                name = PurePosixPath(path.as_posix())
                yield PackedFile(name, path.stat().st_size, partial(io.FileIO, path))


def _few_enough(sizes: Collection[int]) -> bool:
    return len(sizes) <= MOST_FILES and sum(sizes) <= LARGEST_GIGABYTES * 10**9


def _within_limits(path: Path, files: list[PackedFile]) -> list[PackedFile]:
    if not _few_enough([file.size for file in files]):
        raise _too_large(path)
    return files


def _too_large(path: Path) -> GameError:
    return GameError(
        Message(
            "restoring.too_large", path=path, most_files=MOST_FILES, gigabytes=LARGEST_GIGABYTES
        )
    )
