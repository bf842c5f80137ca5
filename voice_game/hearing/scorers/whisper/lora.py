"""Our changes to Whisper base's encoder, which suit it to short sounds from across a room.

They are small, and added to the installed model as it loads.
"""

import io
import struct
from collections.abc import Callable, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from numpy.typing import NDArray

from voice_game.assets import OWN_MODELS
from voice_game.audio.samples import Samples
from voice_game.log import logged

ADAPTED_MODEL = "whisper-base"
WEIGHTS_FILE = OWN_MODELS / "whisper-base-lora" / "weights.npz"
QUIET_SECONDS = 1.0  # A tuned encoder needs no more than this after the sound.
_TYPES = ("<f4", "i1", "<i2", "<i4", "<f2")  # By CTranslate2's number.


def load_merged(folder: Path, load: Callable[..., Any]) -> Any:
    """`load` is CTranslate2's. The folder stays as it was installed."""
    names = ("model.bin", "config.json", "vocabulary.json")
    files = {name: io.BytesIO((folder / name).read_bytes()) for name in names}
    with np.load(WEIGHTS_FILE) as tuning:
        _tune(variables_in(files["model.bin"]), tuning)
    # CTranslate2 never frees a file given in memory, so that way is kept for a full disk.
    with logged("The tuned model cannot be written", OSError), TemporaryDirectory() as copy:
        for name, file in files.items():
            Path(copy, name).write_bytes(file.getbuffer())
        return load(copy)
    files["model.bin"].seek(0)
    return load(str(folder), files=files)


def _tune(variables: Mapping[str, NDArray[Any]], tuning: Mapping[str, Samples]) -> None:
    """A matrix gains the product of its ":up" and ":down", and a vector gains its ":more"."""
    for name, values in variables.items():
        if f"{name}:more" in tuning:
            values += tuning[f"{name}:more"]
        elif f"{name}:up" in tuning:
            up, down = (tuning[f"{name}:{half}"].astype(np.float32) for half in ("up", "down"))
            rows = matrix(variables, name) + up @ down
            scale = variables[f"{name}_scale"]
            scale[:] = 127 / np.abs(rows).max(axis=1)
            values[:] = np.rint(rows * scale[:, None]).reshape(values.shape)


def matrix(variables: Mapping[str, NDArray[Any]], name: str) -> Samples:
    """A quantised variable's true values, a row for each output."""
    scale = variables[f"{name}_scale"]
    return np.asarray(variables[name].reshape(len(scale), -1) / scale[:, None], np.float32)


def variables_in(file: io.BytesIO) -> dict[str, NDArray[Any]]:
    """Views into a model.bin. CTranslate2 has no call that reads or changes a variable."""

    def number(kind: str) -> int:
        return int(struct.unpack(kind, file.read(struct.calcsize(kind)))[0])

    def text() -> str:
        return file.read(number("H"))[:-1].decode()

    _version, _model, _revision, count = number("I"), text(), number("I"), number("I")
    variables = {}
    for _ in range(count):
        name, shape = text(), [number("I") for _ in range(number("B"))]
        kind, size = _TYPES[number("B")], number("I")
        variables[name] = np.ndarray(shape, kind, file.getbuffer(), file.tell())
        file.seek(size, io.SEEK_CUR)
    return variables
