"""Makes .venv from the locked versions, once. Standard library only."""

import hashlib
import os
import subprocess
import sys
import tomllib
import venv
from pathlib import Path

from scripts.set_up_lock import one_at_a_time

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
REFUSALS = VENV / "refused-packages"
_LOCK = ROOT / "scripts" / "versions.lock"
_PROJECT = ROOT / "pyproject.toml"


def ensure(*, for_checks: bool) -> None:
    if _is_current("play") and (not for_checks or _is_current("check")):
        return
    try:
        with one_at_a_time(ROOT / ".venv.lock"):
            _set_up(for_checks)
    except OSError as error:
        sys.exit(f"Set-up failed ({error}); check that {ROOT} is yours to write in.")


def _set_up(for_checks: bool) -> None:
    groups = tomllib.loads(_PROJECT.read_text(encoding="utf-8"))["dependency-groups"]
    if not _is_current("play"):
        print("Setting up, which takes a few minutes the first time…", file=sys.stderr)
        _create()
        _require(groups["build"])
        _require(["--no-build-isolation", "--use-pep517", "--editable", "."])
        if not _install(["--no-build-isolation", "--editable", ".[natural-voice]"]):
            print(
                "The natural voice is not to be had; the system voice will speak.", file=sys.stderr
            )
        _stamp("play").write_text(_fingerprint())
    if for_checks and not _is_current("check"):
        _require(groups["dev"])
        _stamp("check").write_text(_fingerprint())


def _create() -> None:
    try:
        # Another Python, or a checkout that has moved, leaves nothing that can be used.
        origin = _stamp("origin")
        stale = origin.is_file() and origin.read_text(encoding="utf-8") != _origin()
        venv.create(VENV, clear=stale, with_pip=True, symlinks=os.name != "nt")
        origin.write_text(_origin(), encoding="utf-8")
    except (OSError, subprocess.CalledProcessError, SystemExit) as error:
        sys.exit(
            f"{VENV} cannot be made ({error}); check that this folder is yours to write in, "
            "and on Debian or Ubuntu install python3-venv."
        )


def _install(requirements: list[str]) -> bool:
    command = [str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check", "--quiet"]
    command += ["--prefer-binary", "--constraint", str(_LOCK), *requirements]
    # Standard input and output belong to the game.
    result = subprocess.run(
        command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr, check=False
    )
    return result.returncode == 0


def _require(requirements: list[str]) -> None:
    if not _install(requirements):
        sys.exit("The Python packages could not be installed; check the connection and try again.")


def _is_current(name: str) -> bool:
    stamp = _stamp(name)
    return PYTHON.exists() and stamp.is_file() and stamp.read_text() == _fingerprint()


def _stamp(name: str) -> Path:
    return VENV / f"{name}.stamp"


def _origin() -> str:
    return f"{ROOT} {sys.version_info.major}.{sys.version_info.minor}"


def _fingerprint() -> str:
    contents = _LOCK.read_bytes() + _PROJECT.read_bytes() + _origin().encode()
    return hashlib.sha256(contents).hexdigest()
