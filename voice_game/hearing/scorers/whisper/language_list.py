"""CTranslate2 tells languages apart only if the model's folder lists their tokens."""

import json
from contextlib import suppress
from pathlib import Path

_MODEL = "whisper-tiny"
_LANGUAGE_TOKENS = range(50259, 50358)


def needs_language_list(model: Path) -> bool:
    with suppress(OSError, ValueError, KeyError):  # Loading a damaged model tells the adult.
        return model.name == _MODEL and not json.loads(_config(model).read_bytes())["lang_ids"]
    return False


def add_language_list(model: Path) -> None:
    config = json.loads(_config(model).read_bytes()) | {"lang_ids": list(_LANGUAGE_TOKENS)}
    unfinished = model / "config.unfinished"
    unfinished.write_text(json.dumps(config), encoding="utf-8")
    unfinished.replace(_config(model))


def _config(model: Path) -> Path:
    return model / "config.json"
