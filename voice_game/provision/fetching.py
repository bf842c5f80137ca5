"""Getting a model's files, from the hub or from a folder, and checking them."""

import hashlib
import logging
from pathlib import Path

from voice_game.errors import GameError
from voice_game.log import described
from voice_game.provision.catalogue import Model, ModelFile


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def is_intact(path: Path, file: ModelFile) -> bool:
    return path.is_file() and path.stat().st_size == file.size and sha256_of(path) == file.sha256


def find_in(folder: Path, file: ModelFile) -> Path | None:
    """Any name will do: browsers rename downloads, and two models share their file names."""
    return next((path for path in folder.rglob("*") if is_intact(path, file)), None)


def download(model: Model, file: ModelFile, folder: Path) -> Path:
    """Shows a progress bar. What is finished stays in `folder` for the next try."""
    from huggingface_hub import constants, get_hf_file_metadata, hf_hub_download, hf_hub_url

    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    path = folder / file.path
    if is_intact(path, file):
        return path
    for revision in dict.fromkeys((model.revision, "main")):
        try:
            # Unlike the download, this does not keep retrying for minutes with no connection.
            url = hf_hub_url(model.repository, file.path, revision=revision)
            get_hf_file_metadata(url, token=False, timeout=constants.HF_HUB_ETAG_TIMEOUT)
            hf_hub_download(
                model.repository, file.path, revision=revision, local_dir=folder, token=False
            )
        except Exception as error:  # Its HTTP library's errors as well as its own.
            logging.getLogger(__name__).warning("%s: %s", model.name, described(error))
            cause = _cause_of(error)
            continue
        if is_intact(path, file):
            return path
        path.unlink()
        cause = "it arrived damaged"
    retry = f"voice-game setup --model {model.name}" if model.on_request else "voice-game setup"
    raise GameError(
        f"{file.name} for {model.name} could not be downloaded ({cause}); `{retry}` tries again."
    )


def _cause_of(error: BaseException) -> str:
    for each in (error, error.__cause__):
        if getattr(getattr(each, "response", None), "status_code", None) in (401, 403, 404):
            return "the hub does not offer it here"
    return getattr(error, "strerror", None) or "the hub could not be reached: check the connection"
