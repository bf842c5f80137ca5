"""Set up whatever is missing, then run lint, types and tests."""

import argparse
import os
import subprocess
import sys
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036 (this file is what an older Python meets first)
    sys.exit("This Python is too old: the game needs 3.11 to 3.14; get one from python.org.")

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from scripts import environment, platforms, system_packages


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
    environment.ensure(for_checks=True)
    elsewhere = [
        ["scripts.lock", "--check"],
        # A cache for each, or they would throw out one another's.
        *(
            ["mypy", "--platform", system, "--cache-dir", f".mypy_cache/{system}"]
            for system in ("win32", "darwin")
        ),
    ]
    for step in (
        ["ruff", "check"],
        ["ruff", "format", "--check"],
        ["mypy"],
        *(elsewhere if full else []),
        ["tests.models"],
        ["pytest", "-ra", "--numprocesses=2", "--dist=worksteal", "-m", f"not realtime{also}"],
        # These play by the wall clock, so nothing heavy runs beside them. They mostly wait.
        ["pytest", "-ra", f"--numprocesses={3 if full else 0}", "-m", f"realtime{also}"],
    ):
        print(f"== {' '.join(step)}", flush=True)
        command = [str(environment.PYTHON), "-m", *step]
        if code := subprocess.run(command, cwd=environment.ROOT, check=False).returncode:
            return code
    return 0


if __name__ == "__main__":
    sys.exit(main())
