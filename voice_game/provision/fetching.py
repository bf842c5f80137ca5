"""Getting a model's files, from the hub or from a folder, and checking them."""

import hashlib
import logging
import os
from pathlib import Path
from typing import Any

from voice_game.errors import GameError
from voice_game.launched import report_progress
from voice_game.log import described
from voice_game.messages import Message, borrowed
from voice_game.provision.catalogue import Model, ModelFile

_REFUSALS = (401, 403, 404)
_NOT_OFFERED = Message("provision.not_offered")
_DAMAGED = Message("provision.arrived_damaged")


class PassingFault(GameError):
    """A later try may well succeed."""


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def is_intact(path: Path, file: ModelFile) -> bool:
    return path.is_file() and path.stat().st_size == file.size and sha256_of(path) == file.sha256


def find_in(folder: Path, file: ModelFile) -> Path | None:
    """Any name will do: browsers rename downloads, and two models share their file names."""
    return next((path for path in folder.rglob("*") if is_intact(path, file)), None)


def download(model: Model, file: ModelFile, folder: Path) -> Path:
    """Shows a progress bar. Whatever has arrived stays in `folder` for the next try."""
    cause: str
    path, cause = folder / file.sha256, _NOT_OFFERED
    if is_intact(path, file):
        return path
    for revision in dict.fromkeys((model.revision, "main")):
        try:
            _ask_patiently(model, file, revision)
            _fetch(model, file, revision, path)
        except Exception as error:  # Its HTTP library's errors as well as its own.
            logging.getLogger(__name__).warning("%s: %s", model.name, described(error))
            if _status_of(error) in _REFUSALS:
                continue
            cause = _cause_of(error)
            break
        if is_intact(path, file):
            return path
        path.unlink()
        cause = _DAMAGED
    retry = f"voice-game setup --model {model.name}" if model.on_request else "voice-game setup"
    failure = Message("provision.not_downloaded", file=file.name, model=model.name, cause=cause)
    # A file that has changed on the hub would be downloaded in vain at every start.
    if cause in (_NOT_OFFERED, _DAMAGED) or model.on_request:
        raise GameError(Message("provision.retry", failure=failure, retry=retry))
    raise PassingFault(Message("provision.retry_next_start", failure=failure, retry=retry))


def _fetch(model: Model, file: ModelFile, revision: str, path: Path) -> None:
    """The client's `hf_hub_download` would throw away a file that was interrupted."""
    from huggingface_hub import hf_hub_url
    from huggingface_hub.file_download import http_get

    url = hf_hub_url(model.repository, file.path, revision=revision)
    path.parent.mkdir(parents=True, exist_ok=True)
    arrived = path.stat().st_size if path.exists() else 0
    # A power cut can spoil what had arrived, so a resumed file that is wrong is fetched afresh.
    for start in dict.fromkeys((arrived if arrived < file.size else 0, 0)):
        with path.open("ab") as partial:
            partial.truncate(start)
            partial.seek(start)
            bar = _reporting_bar()
            http_get(url, partial, resume_size=start, displayed_filename=file.name, tqdm_class=bar)
        if not start or is_intact(path, file):
            return


def hub_answers(model: Model) -> bool:
    """By one request, so that a hub that is still away delays no evening. A no is an answer."""
    try:
        _ask(model, model.files[0], model.revision, retry=False)
    except Exception as error:
        logging.getLogger(__name__).warning("%s: %s", model.name, described(error))
        return _status_of(error) in _REFUSALS
    return True


def _ask_patiently(model: Model, file: ModelFile, revision: str) -> None:
    """The client would also go on retrying where there is no connection at all."""
    try:
        _ask(model, file, revision, retry=False)
    except Exception as error:
        if not _is_busy(error):
            raise
        _ask(model, file, revision, retry=True)


def _ask(model: Model, file: ModelFile, revision: str, *, retry: bool) -> None:
    from huggingface_hub import constants, get_hf_file_metadata, hf_hub_url

    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    for name, proxy in os.environ.items():
        # GNOME writes a SOCKS proxy in this way, which the client does not know.
        if name.lower().endswith("_proxy") and proxy.startswith("socks://"):
            os.environ[name] = proxy.replace("socks", "socks5", 1)
    url = hf_hub_url(model.repository, file.path, revision=revision)
    seconds = constants.HF_HUB_ETAG_TIMEOUT
    get_hf_file_metadata(url, token=False, timeout=seconds, retry_on_errors=retry)


def _status_of(error: BaseException) -> int:
    responses = (getattr(each, "response", None) for each in (error, error.__cause__))
    return max(getattr(response, "status_code", 0) for response in responses)


def _is_busy(error: BaseException) -> bool:
    return _status_of(error) == 429 or _status_of(error) >= 500


def _reporting_bar() -> Any:
    """The hub's own bar, which also tells the launcher how far the download has come."""
    from huggingface_hub.utils.tqdm import tqdm

    class ReportingBar(tqdm):
        def __init__(self, *arguments: Any, **options: Any) -> None:
            super().__init__(*arguments, **options)  # type: ignore[no-untyped-call]
            self.received = options["initial"]  # A bar that is hidden keeps no count of its own.

        def update(self, n: int = 1) -> None:
            super().update(n)
            self.received += n
            report_progress(self.received, self.total)

    return ReportingBar


def _cause_of(error: BaseException) -> str:
    if _is_busy(error):
        return Message("provision.busy")
    if reason := getattr(error, "strerror", None):
        return borrowed(str(reason))
    from urllib.request import getproxies

    proxies = getproxies()
    if proxy := proxies.get("https") or proxies.get("all"):
        if proxy.startswith("socks4"):
            return Message("provision.socks4")
        return Message("provision.proxy_unreachable")
    return Message("provision.unreachable")
