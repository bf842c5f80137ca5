"""What package.py and check.py run for Windows, once .venv is there."""

import argparse
import sys

from scripts.setup.environment import ROOT
from scripts.windows import installer, testing, trial


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("action", choices=["build", "try", "test"])
    arguments, for_pytest = parser.parse_known_args()
    if arguments.action == "test":
        return testing.run_tests(for_pytest)
    built = installer.build(ROOT / "dist")
    print(f"Built {built} ({built.stat().st_size / 1e6:.0f} MB).", flush=True)
    if arguments.action == "try":
        trial.try_out(built)
    return 0


sys.exit(main())
