"""Set up whatever is missing, then run lint, types and tests."""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import IO

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

if sys.version_info < (3, 11):  # noqa: UP036 (this file is what an older Python meets first)
    from scripts.setup.old_python import too_old

    sys.exit(too_old())

from scripts.setup import environment, platforms, system_packages

_GIVING_WAY = 9  # Leaves room for a voice's worker to give way further.
_PHONES = "tests/in_the_room/test_phone.py"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--full", action="store_true", help="add the long tests and other platforms"
    )
    full = parser.parse_args().full
    also = "" if full else " and not full"
    if full:
        os.environ["CHECK_IN_FULL"] = "1"  # Property tests then try all of their examples.
    platforms.require_supported()
    system_packages.ensure(system_packages.TO_CHECK, environment.REFUSALS)
    # This is asked for apart, since Ubuntu lacks the package and apt would then install nothing.
    if full:
        system_packages.ensure(system_packages.TO_CHECK_IN_FULL, environment.REFUSALS)
    under_wine = full and system_packages.can_run_wine()
    if under_wine:
        wine = system_packages.TO_PACKAGE | system_packages.TO_RUN_WINE
        system_packages.ensure(wine, environment.REFUSALS)
    environment.ensure(for_checks=True)
    elsewhere = [
        ["scripts.setup.lock", "--check"],
        # A cache for each, or they would throw out one another's.
        *(
            ["mypy", "--platform", system, "--cache-dir", f".mypy_cache/{system}"]
            for system in ("win32", "darwin")
        ),
    ]
    for step in (
        ["ruff", "check"],
        ["ruff", "format", "--check"],
        *([["mypy"], *elsewhere] if full else []),
        ["tests.harness.models"],
    ):
        if code := _start(step).wait():
            return code
    simulated = ["pytest", "-ra", "-n2", "--dist=worksteal", "-m", f"not realtime{also}"]
    in_the_room = ["pytest", "-ra", f"-n{3 if full else 0}", "-m", f"realtime{also}"]
    if full:  # So many games by the wall clock need the computer to themselves.
        windows = [["scripts.windows", action] for action in ("test", "try") if under_wine]
        # A browser that is short of a core drops sound, so each phone plays alone.
        rooms = [*in_the_room, "--ignore", _PHONES], ["pytest", "-ra", _PHONES]
        # A failure does not stop the later parts, so that one long run finds every fault.
        statuses = [_start(step).wait() for step in (simulated, *rooms, *windows)]
        return next(filter(None, statuses), 0)
    # The one short game mostly waits, so the other tests run beside it and give way to it.
    in_the_room.append("tests/in_the_room")  # Collecting every test takes ten seconds.
    with tempfile.TemporaryFile() as output, _start(in_the_room, output) as game:
        if sys.platform != "win32":
            os.nice(_GIVING_WAY)
        with _start(["mypy"]) as types:
            codes = _start(simulated).wait(), game.wait(), types.wait()
        output.seek(0)
        print(output.read().decode(errors="replace"))
    return next(filter(None, codes), 0)


def _start(step: "list[str]", output: "IO[bytes] | None" = None) -> "subprocess.Popen[bytes]":
    print(f"== {' '.join(step)}", flush=True)
    command = [str(environment.PYTHON), "-m", *step]
    return subprocess.Popen(command, cwd=environment.ROOT, stdout=output)


if __name__ == "__main__":
    sys.exit(main())
