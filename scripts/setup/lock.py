"""Renew scripts/setup/versions.lock: for each computer and Python, versions that have wheels there.

Pins that still resolve are kept. Run it with .venv's Python.
"""

import argparse
import itertools
import os
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from packaging.requirements import Requirement

from scripts.setup.environment import LOCK, ROOT
from scripts.setup.platforms import TARGETS, Target, dotted

Pins = dict[str, str]


def _uv_name(target: Target) -> str:
    machine = {"arm64": "aarch64", "AMD64": "x86_64"}.get(target.machine, target.machine)
    if target.system == "linux":
        return f"{machine}-manylinux_{dotted(target.oldest).replace('.', '_')}"
    return f"{machine}-{'apple-darwin' if target.system == 'darwin' else 'pc-windows-msvc'}"


def pinned(lock: str, target: Target) -> Pins:
    where = {
        "sys_platform": target.system,
        "platform_machine": target.machine,
        "python_version": target.python,
    }
    pins = [Requirement(line) for line in lock.splitlines() if not line.startswith("#")]
    return {
        pin.name: str(pin.specifier).removeprefix("==")
        for pin in pins
        if pin.marker is None or pin.marker.evaluate(where)
    }


def resolve(target: Target, preferred: Pins) -> Pins:
    """Exits if anything that the game can use has no wheel there."""
    command = [sys.executable, "-m", "uv", "--quiet", "pip", "compile", "pyproject.toml"]
    command += ["--all-extras", "--group", "build", "--no-header", "--no-annotate"]
    if (target.system, target.machine) == ("linux", "x86_64"):
        command += ["--group", "dev", "--group", "training"]
    command += ["--python-platform", _uv_name(target), "--python-version", target.python]
    # srt, which Vosk imports, is one file of plain Python that is only published as source.
    command += ["--only-binary", ":all:", "--no-binary", "srt"]
    env = dict(os.environ)
    if target.system == "darwin":
        env["MACOSX_DEPLOYMENT_TARGET"] = dotted((*target.oldest, 0))
    with tempfile.TemporaryDirectory() as folder:
        # uv keeps the versions that it finds in its output file, where they can be installed.
        output = Path(folder) / "pins.txt"
        output.write_text("".join(f"{name}=={pin}\n" for name, pin in preferred.items()))
        if subprocess.run([*command, "-o", output], cwd=ROOT, env=env, check=False).returncode:
            sys.exit(f"Nothing resolves for {_uv_name(target)} with Python {target.python}.")
        return dict(pin.split("==") for pin in output.read_text().split())


def _computer(target: Target) -> str:
    # An x64 Python on Windows ARM reports either machine, and takes the same wheels.
    machine = "" if target.system == "win32" else f" and platform_machine == '{target.machine}'"
    return f"sys_platform == '{target.system}'{machine}"


def marker(targets: list[Target]) -> str:
    pythons = dict.fromkeys(target.python for target in targets)
    if targets == [target for target in TARGETS if target.python in pythons]:
        return " or ".join(f"python_version == '{python}'" for python in pythons)
    clauses = []
    for computer, group in itertools.groupby(targets, key=_computer):
        some = list(group)
        if some == [target for target in TARGETS if _computer(target) == computer]:
            clauses.append(f"({computer})")
        else:
            clauses += [f"({computer} and python_version == '{t.python}')" for t in some]
    return " or ".join(clauses)


def written(resolved: dict[Target, Pins]) -> str:
    chosen: dict[str, dict[str, list[Target]]] = defaultdict(lambda: defaultdict(list))
    for target, pins in resolved.items():
        for name, version in pins.items():
            chosen[name][version].append(target)
    lines = ["# Constraints for pip, written by scripts/setup/lock.py."]
    for name, versions in sorted(chosen.items()):
        for version, targets in versions.items():
            lines.append(f"{name}=={version}" + (f" ; {marker(targets)}" * (len(versions) > 1)))
    return "\n".join(lines) + "\n"


def unlocked(lock: str, resolved: dict[Target, Pins]) -> list[str]:
    """What had to be chosen afresh, since the lock has no pin for it or the pin has no wheel."""
    return [
        f"{name}=={version} for {_uv_name(target)} with Python {target.python}"
        for target, pins in resolved.items()
        for name, version in sorted(pins.items() - pinned(lock, target).items())
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--check", action="store_true", help="write nothing; fail if it is stale")
    mode.add_argument("--upgrade", action="store_true", help="take the newest of everything")
    arguments = parser.parse_args()
    lock = "" if arguments.upgrade else LOCK.read_text()
    resolved = {target: resolve(target, pinned(lock, target)) for target in TARGETS}
    if not arguments.check:
        LOCK.write_text(written(resolved))
    elif missing := unlocked(lock, resolved):
        sys.exit("\n".join(["Run `python -m scripts.setup.lock`, since the lock lacks:", *missing]))
    print(f"Everything has a wheel on all {len(TARGETS)} pairs of computer and Python.")


if __name__ == "__main__":
    main()
