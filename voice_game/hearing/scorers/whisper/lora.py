"""Our LoRA for Whisper base's encoder, which suits it to short sounds from across a room.

CTranslate2 cannot apply one as it runs. So set-up merges it into a copy of the model, which is kept
in a folder inside the published one's.
"""

import hashlib
import io
import shutil
import struct
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from voice_game.assets import OWN_MODELS
from voice_game.audio.samples import Samples

ADAPTED_MODEL = "whisper-base"
WEIGHTS_FILE = OWN_MODELS / "whisper-base-lora" / "weights.npz"
QUIET_SECONDS = 1.0  # The adapted encoder needs no more silence than this after the sound.
_TYPES = ("<f4", "i1", "<i2", "<i4", "<f2")  # CTranslate2 numbers its types in this order.


def merged_folder(model: Path) -> Path:
    """It is named after the LoRA's content, so that a new LoRA is merged afresh."""
    return model / f"lora-{_digest()}"


def needs_merging(model: Path) -> bool:
    return model.name == ADAPTED_MODEL and not merged_folder(model).is_dir()


def merge(model: Path) -> None:
    """The folder appears whole or not at all. What an interrupted try left is removed."""
    merged = io.BytesIO((model / "model.bin").read_bytes())
    with np.load(WEIGHTS_FILE) as lora:
        _add(lora, variables_in(merged))
    unfinished = model / "lora-unfinished"
    shutil.rmtree(unfinished, ignore_errors=True)
    outdated = list(model.glob("lora-*"))
    try:
        unfinished.mkdir()
        (unfinished / "model.bin").write_bytes(merged.getbuffer())
        for name in ("config.json", "vocabulary.json"):
            shutil.copyfile(model / name, unfinished / name)
        unfinished.rename(merged_folder(model))
    finally:
        shutil.rmtree(unfinished, ignore_errors=True)
    for folder in outdated:
        shutil.rmtree(folder)


@cache
def _digest() -> str:
    return hashlib.sha256(WEIGHTS_FILE.read_bytes()).hexdigest()[:12]


def _add(lora: Mapping[str, Samples], variables: Mapping[str, NDArray[Any]]) -> None:
    """A matrix gains the product of its ":up" and ":down", and a vector gains its ":more"."""
    for name, values in variables.items():
        if f"{name}:more" in lora:
            values += lora[f"{name}:more"]
        elif f"{name}:up" in lora:
            up, down = (lora[f"{name}:{half}"].astype(np.float32) for half in ("up", "down"))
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
