"""What a row is given, and what it gives back."""

import os
import random
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Context:
    build: Path
    folder: Path  # the row's own, and empty
    scale: float
    rng: random.Random

    @property
    def skipbook(self) -> Path:
        return self.build / "bin" / "skipbook"

    def scaled(self, full: int, least: int = 1) -> int:
        return max(least, round(full * self.scale))


@dataclass(frozen=True)
class Result:
    work: str
    ours: str
    alternative: str
    ratio: str
    target: str
    met: bool


class WrongAnswer(Exception):
    """The two sides did not do the same work, so their times say nothing."""


def require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise WrongAnswer(otherwise)


def ms(seconds: float) -> str:
    return f"{seconds * 1000:,.{1 if abs(seconds) < 0.1 else 0}f} ms"


def drop_callers_settings() -> None:
    for variable in list(os.environ):
        if variable.startswith(("SKIPBOOK_", "GTEST_")) or variable.lower().endswith("_proxy"):
            del os.environ[variable]


def growth(work: str, small: float, large: float, most: int) -> Result:
    """The times of one piece of work at two sizes, and how many times longer it may get."""
    times = f"{ms(small)}; {ms(large)}"
    return Result(
        work, times, "-", f"{large / small:.1f}x", f"at most {most}x", large <= most * small
    )
