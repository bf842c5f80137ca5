"""Set up whatever is missing, then build an installer under dist/."""

import argparse
import subprocess
import sys
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036 (this file is what an older Python meets first)
    sys.exit("This Python is too old: the game needs 3.11 to 3.14; get one from python.org.")

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from scripts.setup import environment, platforms, system_packages


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("system", choices=["windows"])
    parser.add_argument(
        "--try", dest="trial", action="store_true", help="then install it and play under Wine"
    )
    trial = parser.parse_args().trial
    platforms.require_supported()
    if not system_packages.can_run_wine():
        sys.exit("The installer is built on Debian or Ubuntu, on an x86-64 computer.")
    needs = system_packages.TO_PACKAGE | (system_packages.TO_RUN_WINE if trial else {})
    system_packages.ensure(needs, environment.REFUSALS)
    if not all(is_there() for is_there in needs.values()):
        return 1
    environment.ensure(for_checks=True)
    command = [str(environment.PYTHON), "-m", "scripts.windows", "try" if trial else "build"]
    return subprocess.run(command, cwd=environment.ROOT, check=False).returncode


if __name__ == "__main__":
    sys.exit(main())
