"""Installing the game as someone without the checkout would."""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LOCK = ROOT / "scripts" / "setup" / "versions.lock"


def build_wheel(folder):
    command = [
        sys.executable,
        "-m",
        "hatchling",
        "build",
        "--target",
        "wheel",
        "--directory",
        folder,
    ]
    subprocess.run(command, cwd=ROOT, check=True, capture_output=True)
    (wheel,) = Path(folder).glob("*.whl")
    return wheel


def install(source, folder, *, natural):
    """Into a new, empty environment. Returns its `voice-game` command."""
    uv = [sys.executable, "-m", "uv", "--quiet"]
    subprocess.run([*uv, "venv", "--python", sys.executable, folder], cwd=folder.parent, check=True)
    wanted = f"voice-game{'[natural-voice]' * natural} @ {source}"
    command = [*uv, "pip", "install", "--python", folder, "--constraint", LOCK, wanted]
    subprocess.run(command, cwd=folder.parent, check=True)
    return [str(folder / "bin" / "voice-game")]


def source_of(kind, folder):
    return build_wheel(folder).as_uri() if kind == "wheel" else f"git+{ROOT.as_uri()}"
