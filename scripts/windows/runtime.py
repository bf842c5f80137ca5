"""A Python for Windows with the locked libraries, put together on Linux."""

import asyncio
import hashlib
import shutil
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs
from rattler.networking import Client
from rattler.package_streaming import download_and_extract

from scripts.setup.environment import LOCK, ROOT

HERE = Path(__file__).parent
CACHE = platformdirs.user_cache_path("voice-game-windows")
PYTHON_VERSION = "3.13"
SITE_PACKAGES = Path("Lib", "site-packages")
_CHANNEL = "https://conda.anaconda.org/conda-forge"
_PINS = HERE / "conda.toml"
_LEFT_OUT = (
    "DLLs/_wmi.pyd",  # It can hang, and `platform` does without it.
    "DLLs/_t[ek]*",
    "Lib/test",
    "Lib/idlelib",
    "Lib/tkinter",
    "Lib/turtledemo",
    "Lib/ensurepip",
    "Lib/site-packages/bin",
    # The game uses none of these, and each has terms of its own.
    "Lib/site-packages/ctranslate2/cudnn*",
    "Lib/site-packages/_sounddevice_data/*/*-asio.dll",
    "Lib/site-packages/pythonwin",
    "Lib/site-packages/piper/hebrew/*.onnx",
)


def conda_packages(table: str) -> dict[str, Path]:
    """Each one's name, and the folder where it is unpacked."""
    packages = {}
    for file, sha256 in tomllib.loads(_PINS.read_text("utf-8"))[table].items():
        if not (folder := CACHE / "conda" / Path(file).stem).is_dir():
            with _appearing_whole(folder) as unfinished:
                url, digest = f"{_CHANNEL}/{file}", bytes.fromhex(sha256)
                asyncio.run(download_and_extract(Client(), url, unfinished, digest))
        packages[folder.name.rsplit("-", 2)[0]] = folder
    return packages


def python_with_libraries() -> Path:
    """The result is kept until the versions or this recipe change."""
    recipe = b"".join(
        p.read_bytes() for p in (LOCK, ROOT / "pyproject.toml", _PINS, Path(__file__))
    )
    folder = CACHE / "python" / hashlib.sha256(recipe).hexdigest()[:16]
    if not folder.is_dir():
        print("Fetching Windows' Python and the libraries…", flush=True)
        shutil.rmtree(folder.parent, ignore_errors=True)
        with _appearing_whole(folder) as unfinished:
            _add_python(unfinished)
            install_wheels(unfinished / SITE_PACKAGES, "--all-extras", "-r", "pyproject.toml")
            for path in [path for pattern in _LEFT_OUT for path in unfinished.glob(pattern)]:
                shutil.rmtree(path) if path.is_dir() else path.unlink()
    return folder


def install_wheels(target: Path, *requirements: str | Path) -> None:
    command: list[str | Path] = [sys.executable, "-m", "uv", "--quiet", "pip", "install"]
    command += ["--python-platform", "x86_64-pc-windows-msvc", "--python-version", PYTHON_VERSION]
    command += ["--only-binary", ":all:", "--no-binary", "srt", "--constraint", LOCK]
    subprocess.run([*command, "--target", target, *requirements], cwd=ROOT, check=True)


def _add_python(folder: Path) -> None:
    packages = conda_packages("python")
    for name in ("Lib", "DLLs"):
        caches = shutil.ignore_patterns("__pycache__")
        shutil.copytree(packages["python"] / name, folder / name, ignore=caches)
    # Windows looks for a library beside the program, whatever else is installed.
    for package in packages.values():
        for pattern in ("python*.exe", "*.dll", "Library/bin/*.dll"):
            for file in package.glob(pattern):
                shutil.copyfile(file, folder / file.name)
    # With this file, it ignores the variables and packages of any other Python on the computer.
    search_path = folder / f"python{PYTHON_VERSION.replace('.', '')}._pth"
    search_path.write_text("DLLs\nLib\nimport site\n")


@contextmanager
def _appearing_whole(folder: Path) -> Iterator[Path]:
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        (unfinished := Path(scratch, folder.name)).mkdir()
        yield unfinished
        unfinished.rename(folder)
