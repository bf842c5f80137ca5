"""Set up whatever is missing, then run lint, types and tests."""

import argparse
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

if sys.version_info < (3, 11):  # noqa: UP036 (this file is what an older Python meets first)
    from scripts.setup.old_python import too_old

    sys.exit(too_old())

from scripts.setup import environment, platforms, system_packages

_GIVING_WAY = 9  # Leaves room for a voice's worker to give way further.
_IN_THE_ROOM = "tests/in_the_room"
_PHONES = f"{_IN_THE_ROOM}/test_phone.py"
_TEN_EVENINGS = f"{_IN_THE_ROOM}/test_ten_evenings.py"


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
    if not full:
        # Collecting every test takes ten seconds, so the folder is named.
        short_game = ["pytest", "-ra", "-m", "realtime and not full", _IN_THE_ROOM]
        with _beside(short_game) as statuses, _start(["mypy"], giving_way=True) as types:
            statuses += _start(simulated, giving_way=True).wait(), types.wait()
        return next(filter(None, statuses), 0)
    # A failure does not stop the later parts, so that one long run finds every fault.
    windows = [["scripts.windows", action] for action in ("test", "try") if under_wine]
    with _beside(["pytest", "-ra", _TEN_EVENINGS]) as statuses:
        statuses += (_start(step, giving_way=True).wait() for step in (simulated, *windows))
    # So many games by the wall clock need the computer to themselves.
    rooms = ["pytest", "-ra", "-n3", "--dist=worksteal", "-m", "realtime"]
    statuses.append(_start([*rooms, "--ignore", _PHONES, "--ignore", _TEN_EVENINGS]).wait())
    # A browser that is short of a core drops sound, so each phone plays alone.
    statuses.append(_start(["pytest", "-ra", _PHONES]).wait())
    return next(filter(None, statuses), 0)


@contextmanager
def _beside(game: "list[str]") -> "Iterator[list[int]]":
    """One game by the wall clock mostly waits, so other tests can run beside it.

    Gives a list for their exit statuses, to which the game's is added.
    """
    statuses: list[int] = []
    with tempfile.TemporaryFile() as output, _start(game, output) as playing:
        yield statuses
        statuses.append(playing.wait())
        output.seek(0)
        print(output.read().decode(errors="replace"), flush=True)


def _start(
    step: "list[str]", output: "IO[bytes] | None" = None, *, giving_way: bool = False
) -> "subprocess.Popen[bytes]":
    print(f"== {' '.join(step)}", flush=True)
    nice = ["nice", f"-n{_GIVING_WAY}"] if giving_way and sys.platform != "win32" else []
    command = [*nice, str(environment.PYTHON), "-m", *step]
    return subprocess.Popen(command, cwd=environment.ROOT, stdout=output)


if __name__ == "__main__":
    sys.exit(main())
