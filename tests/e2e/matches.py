"""Reads what `skipbook match` prints."""

from programs import Result, skipbook


def names_hit(result: Result) -> list[str]:
    return [line.split("\t")[0] for line in result.stdout.splitlines()]


def hits(lines: str, *flags: object, source: object = "rules") -> list[str]:
    """Those of the tests, one a line, that a rule hits."""
    return names_hit(skipbook("match", "--source", source, *flags, stdin=lines))
