"""Renew scripts/versions.lock: for each computer and Python, the newest versions with wheels.

.venv/bin/python scripts/lock.py
"""

import itertools
import os
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PYTHONS = ("3.11", "3.12", "3.13")
# uv's name for each computer, then its sys_platform and platform_machine.
COMPUTERS = {
    "x86_64-manylinux_2_35": ("linux", "x86_64"),
    "aarch64-manylinux_2_36": ("linux", "aarch64"),
    "x86_64-apple-darwin": ("darwin", "x86_64"),
    "aarch64-apple-darwin": ("darwin", "arm64"),
    "x86_64-pc-windows-msvc": ("win32", "AMD64"),
}
Target = tuple[str, str]


def resolve(computer: str, python: str) -> dict[str, str]:
    """Fails if anything that the game can use has no wheel there."""
    command = [sys.executable, "-m", "uv", "--quiet", "pip", "compile", "pyproject.toml"]
    command += ["--all-extras", "--group", "build", "--no-header", "--no-annotate"]
    command += ["--group", "dev"] if computer.startswith("x86_64-manylinux") else []
    command += ["--python-platform", computer, "--python-version", python]
    # srt, which Vosk imports, is one file of plain Python that is only published as source.
    command += ["--only-binary", ":all:", "--no-binary", "srt"]
    env = {**os.environ, "MACOSX_DEPLOYMENT_TARGET": "13.0"}
    pins = subprocess.check_output(command, cwd=ROOT, env=env, text=True).split()
    return dict(pin.split("==") for pin in pins)


def marker(targets: list[Target]) -> str:
    clauses = []
    for computer, group in itertools.groupby(targets, key=lambda target: target[0]):
        system, machine = COMPUTERS[computer]
        where = f"sys_platform == '{system}' and platform_machine == '{machine}'"
        pythons = [python for _, python in group]
        whens = (
            [""]
            if len(pythons) == len(PYTHONS)
            else [f" and python_version == '{p}'" for p in pythons]
        )
        clauses += [f"({where}{when})" for when in whens]
    return " or ".join(clauses)


def main() -> None:
    chosen: dict[str, dict[str, list[Target]]] = defaultdict(lambda: defaultdict(list))
    for computer, python in itertools.product(COMPUTERS, PYTHONS):
        for name, version in resolve(computer, python).items():
            chosen[name][version].append((computer, python))
        print(f"{computer}, Python {python}: all wheels")
    lines = ["# Constraints for pip, written by scripts/lock.py."]
    for name, versions in sorted(chosen.items()):
        for version, targets in versions.items():
            lines.append(f"{name}=={version}" + (f" ; {marker(targets)}" * (len(versions) > 1)))
    (ROOT / "scripts" / "versions.lock").write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
