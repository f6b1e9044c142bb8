"""Holds the server to what it must endure: many idle connections, and load through changes."""

import argparse
import random
import sys
import tempfile
from pathlib import Path

from bench.context import Context, WrongAnswer, drop_callers_settings
from bench.soak import changes, idle


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="./dev soak", description=__doc__, epilog="example: ./dev soak --scale 0.1"
    )
    parser.add_argument("--scale", type=float, default=1, help="multiplies counts and durations")
    parser.add_argument("--build", type=Path, default=Path("build-release"))
    arguments = parser.parse_args()
    if not arguments.scale > 0:
        parser.error("--scale must be above 0")
    drop_callers_settings()

    for trial in (idle, changes):
        with tempfile.TemporaryDirectory() as folder:
            build = arguments.build.resolve()
            try:
                print(trial.run(Context(build, Path(folder), arguments.scale, random.Random(1))))
            except (WrongAnswer, OSError) as error:
                print(f"soak: {error}", file=sys.stderr)
                return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
