"""Makes .venv from the locked versions, once. Standard library only."""

import hashlib
import os
import re
import subprocess
import sys
import sysconfig
import tempfile
import time
import tomllib
import venv
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from voice_game.file_lock import try_to_lock
from voice_game.messages import Message, worded

ROOT = Path(__file__).resolve().parents[2]
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
REFUSALS = VENV / "refused-packages"
LOCK = ROOT / "scripts" / "setup" / "versions.lock"
_PROJECT = ROOT / "pyproject.toml"
# The makers' wheel that the phone model is taken from, and the Python that it was built for.
PHONE_MODEL = ("pocketsphinx==5.1.1", "3.13")
# These are pip's words and their cures. After any of them, trying again can succeed.
_PASSING_FAULTS = {
    r"No space left|Errno 28|not enough space|Disk quota": (Message("setup.disk_full")),
    r"SOCKS support|proxy.*socks|scheme socks": (Message("setup.socks_proxy")),
    r"connection broken|Connection\w*Error|ProxyError|SSLError|timed out|incomplete-download": (
        Message("setup.no_connection")
    ),
}


def ensure(*, for_checks: bool) -> None:
    if _is_current("play") and (not for_checks or _is_current("check")):
        return
    try:
        with one_at_a_time(ROOT / ".venv.lock"):
            _set_up(for_checks)
    except OSError as error:
        sys.exit(worded(Message("setup.failed", error=error, root=ROOT)))


@contextmanager
def one_at_a_time(lock: Path) -> Iterator[None]:
    """Two set-ups must not install into one .venv at once."""
    with lock.open("a") as file:
        if not try_to_lock(file):
            print(worded(Message("setup.waiting")), file=sys.stderr)
            while not try_to_lock(file):
                time.sleep(0.2)
        yield


def _set_up(for_checks: bool) -> None:
    groups = tomllib.loads(_PROJECT.read_text(encoding="utf-8"))["dependency-groups"]
    if not _is_current("play"):
        print(worded(Message("setup.begun")), file=sys.stderr)
        _make_link_relative()  # A set-up that was killed may have left it as pip wrote it.
        _create()
        _require(groups["build"])
        _require(["--no-build-isolation", "--use-pep517", "--editable", "."])
        if not _install(["--no-build-isolation", "--editable", ".[natural-voice]"]):
            print(worded(Message("setup.no_natural_voice")), file=sys.stderr)
        _add_phone_model()
        _stamp("play").write_text(_fingerprint())
    if for_checks and not _is_current("check"):
        _require(groups["dev"])
        _stamp("check").write_text(_fingerprint())


def _create() -> None:
    try:
        # Another Python, or a checkout that has moved, leaves nothing that can be used.
        origin = _stamp("origin")
        stale = origin.is_file() and origin.read_bytes() != _origin()
        venv.create(VENV, clear=stale, with_pip=True, symlinks=os.name != "nt")
        origin.write_bytes(_origin())
    except (OSError, subprocess.CalledProcessError, SystemExit) as error:
        sys.exit(worded(Message("setup.no_environment", venv=VENV, error=error)))


def _site_packages() -> Path:
    return Path(sysconfig.get_path("purelib", "venv", {"base": str(VENV)}))


def _make_link_relative() -> None:
    """pip names the checkout in UTF-8, and Python 3.11 reads that in the locale's encoding."""
    for link in _site_packages().glob("*voice_game.pth"):
        link.write_text(os.path.relpath(ROOT, link.parent) + "\n", encoding="ascii")


def _add_phone_model() -> None:
    """Where pocketsphinx has no wheel, take its data files from the wheel for another Python."""
    package = _site_packages() / "pocketsphinx"
    if (package / "__init__.py").exists():
        return
    pin, python = PHONE_MODEL
    with tempfile.TemporaryDirectory() as folder:
        download = ["download", "--no-deps", "--only-binary=:all:", "--python-version", python]
        if not _pip([*download, "--dest", folder, pin]):
            print(worded(Message("setup.no_pocketsphinx")), file=sys.stderr)
            return
        with zipfile.ZipFile(next(Path(folder).glob("*.whl"))) as wheel:
            model = [name for name in wheel.namelist() if name.startswith("pocketsphinx/model/")]
            wheel.extractall(package.parent, model)
    # Written last, since the game takes it to mean that the model is whole.
    (package / "__init__.py").write_text(f'"""Only the model files of {pin}."""\n')


def _pip(arguments: list[str]) -> bool:
    """Returns whether pip worked. A passing fault exits, so that nothing is left out for good."""
    command = [str(PYTHON), "-m", "pip", "--disable-pip-version-check", "--quiet", *arguments]
    # Standard input and output belong to the game.
    result = subprocess.run(
        command,
        cwd=ROOT,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
        check=False,
    )
    print(result.stdout, end="", file=sys.stderr)
    for signs, cure in _PASSING_FAULTS.items():
        if result.returncode and re.search(signs, result.stdout):
            sys.exit(worded(Message("setup.packages_missing", cure=cure)))
    return result.returncode == 0


def _install(requirements: list[str]) -> bool:
    try:
        return _pip(["install", "--prefer-binary", "--constraint", str(LOCK), *requirements])
    finally:
        _make_link_relative()


def _require(requirements: list[str]) -> None:
    if not _install(requirements):
        sys.exit(worded(Message("setup.pip_failed", venv=VENV)))


def _is_current(name: str) -> bool:
    stamp = _stamp(name)
    return PYTHON.exists() and stamp.is_file() and stamp.read_text() == _fingerprint()


def _stamp(name: str) -> Path:
    return VENV / f"{name}.stamp"


def _origin() -> bytes:
    return os.fsencode(f"{ROOT} {sys.version_info.major}.{sys.version_info.minor}")


def _fingerprint() -> str:
    contents = LOCK.read_bytes() + _PROJECT.read_bytes() + _origin()
    return hashlib.sha256(contents).hexdigest()
