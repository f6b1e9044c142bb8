"""The program whose tests and faults come from a plan (tests/audit), and audits of it."""

import json
from pathlib import Path
from typing import Any

import pytest
from programs import built, skipbook, write

every_version = pytest.mark.parametrize("version", ["1.10.0", "system", "1.18.0"])

Audit = dict[str, Any]


def audited(version: str = "system") -> Path:
    """Only the one for the system's GoogleTest has the plugin."""
    return built(f"audited_{version}")


def plan(*lines: str) -> dict[str, Any]:
    """The variables that give the program these tests."""
    Path("ran").unlink(missing_ok=True)
    return {"PLAN": write("plan", "\n".join(lines)), "RAN": "ran"}


def audit(
    tests: list[str],
    *flags: str,
    arguments: tuple[str, ...] = (),
    version: str = "system",
    to: str = "audit.json",
    expect: int | None = None,
) -> Audit:
    """Audits the rules in ./rules, on gfx1100 unless the flags say otherwise, and saves that."""
    environment = {"SKIPBOOK_SOURCE": "rules", "SKIPBOOK_ARCH": "gfx1100", **plan(*tests)}
    command = ["audit", "--json", *flags, "--", audited(version), *arguments]
    result = skipbook(*command, expect=expect, **environment)
    assert expect is not None or result.returncode in (0, 1), result.stderr
    write(to, result.stdout)
    return {**json.loads(result.stdout), "stderr": result.stderr}


def outcomes(result: Audit) -> dict[str, str]:
    return {test["name"]: test["outcome"] for test in result["tests"]}


def skipped(names: list[str], *flags: str) -> set[str]:
    """Those of the tests that the rules in ./rules hit."""
    lines = skipbook("match", "--source", "rules", *flags, stdin="\n".join(names)).stdout
    return {line.split("\t")[0] for line in lines.splitlines()}
