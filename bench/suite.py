"""Runs the generated tests, with the plugin or without, and times commands side by side."""

import os
import statistics
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

from bench.context import Context, require
from bench.names import Case, value_param
from bench.rules import ARCH, PROJECT


def run(*command: object, **env: object) -> None:
    result = subprocess.run(
        [str(word) for word in command],
        env={**os.environ, **{name: str(value) for name, value in env.items()}},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        check=False,
    )
    require(result.returncode == 0, f"{command[0]} exited {result.returncode}: {result.stderr}")


def seconds_of(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def median_times(rounds: int, *sides: Callable[[], object]) -> list[float]:
    """The sides take turns, so that a change in the machine's load falls on all of them."""
    times: list[list[float]] = [[] for _ in sides]
    for _ in range(rounds):
        for side, taken in zip(sides, times):
            taken.append(seconds_of(side))
    return [statistics.median(taken) for taken in times]


class Suite:
    """Each way to run it returns a 1 or a 0 for every test: did its body run?"""

    def __init__(self, context: Context, cases: list[Case], param_size: int = 0) -> None:
        self.context = context
        self.tests = context.folder / "tests.txt"
        with self.tests.open("w") as file:
            for case in cases:
                param = f"\t{value_param(case, param_size)}" if param_size else ""
                file.write(f"{case.name}{param}\n")

    def plain(self, *flags: str, under: tuple[object, ...] = ()) -> str:
        return self._run(*under, self.context.build / "bench" / "bench_plain", *flags)

    def with_plugin(self, source: Path | str, under: tuple[object, ...] = (), **env: object) -> str:
        return self._run(
            *under,
            self.context.build / "bench" / "bench_plugin",
            SKIPBOOK_SOURCE=source,
            SKIPBOOK_PROJECT=PROJECT,
            SKIPBOOK_ARCH=ARCH,
            SKIPBOOK_CACHE_DIR=self.context.folder / "cache",
            SKIPBOOK_REQUIRED=1,  # never time a run that gave up on its rules
            **env,
        )

    def _run(self, *command: object, **env: object) -> str:
        ran = self.context.folder / "ran.txt"
        ran.unlink(missing_ok=True)
        run(*command, BENCH_TESTS=self.tests, BENCH_RAN=ran, **env)
        return ran.read_text()
