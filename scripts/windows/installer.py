"""Builds the installer with NSIS."""

import subprocess
import sys
import tempfile
import tomllib
import zipfile
from collections.abc import Iterator
from pathlib import Path

from scripts.setup.environment import ROOT
from scripts.windows import licences
from scripts.windows.runtime import HERE, SITE_PACKAGES, python_with_libraries
from voice_game import assets
from voice_game.launcher.installing import icon_picture

VERSION = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
_LANGUAGES = {"en": "English", "fr": "French"}  # NSIS takes Windows' own, or else the first.
_VALUES = {"name": "$(name)", "home": "$Home"}


def build(folder: Path) -> Path:
    python, installer = python_with_libraries(), folder / f"voice-game-{VERSION}-setup.exe"
    with tempfile.TemporaryDirectory() as scratch:
        stage = Path(scratch)
        wheel = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", scratch]
        subprocess.run(wheel, cwd=ROOT, check=True, capture_output=True)
        with zipfile.ZipFile(next(stage.glob("*.whl"))) as game:
            game.extractall(stage / "game")
        licences.gather(python / SITE_PACKAGES, stage / "licences")
        icon_picture().save(stage / "icon.ico")
        (stage / "words.nsh").write_text("\n".join(language_strings()), "utf-8")
        print("Packing the installer…", flush=True)
        values = {"STAGE": stage, "PYTHON": python, "VERSION": VERSION}
        defines = [f"-D{name}={value}" for name, value in values.items()]
        command = ["makensis", "-V2", "-WX", "-INPUTCHARSET", "UTF8", *defines]
        subprocess.run([*command, HERE / "installer.nsi"], env={"LC_ALL": "C.UTF-8"}, check=True)
        folder.mkdir(parents=True, exist_ok=True)
        for earlier in folder.glob("voice-game-*-setup.exe"):
            earlier.unlink()
        installer.write_bytes((stage / "packed.exe").read_bytes())
    return installer


def language_strings() -> Iterator[str]:
    for code, language in _LANGUAGES.items():
        tables = tomllib.loads((assets.LANGUAGES / code / "launcher.toml").read_text("utf-8"))
        yield f'!insertmacro MUI_LANGUAGE "{language}"'
        for key, text in {"name": tables["launcher"]["name"], **tables["installer"]}.items():
            quoted = text.replace("$", "$$").replace('"', '$\\"').replace("\n", "$\\r$\\n")
            yield f'LangString {key} ${{LANG_{language.upper()}}} "{quoted.format(**_VALUES)}"'
