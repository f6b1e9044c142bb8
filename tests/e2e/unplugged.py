"""The GoogleTest program without the plugin (tests/unplugged), and what its reports say."""

import json
import subprocess
from pathlib import Path
from typing import Any

import pytest
from manifests import manifest
from programs import TEST_BIN, Result, built, skipbook

VERSIONS = ["1.8.1", "1.10.0", "system", "1.18.0"]
every_version = pytest.mark.parametrize("version", VERSIONS)

Record = dict[str, Any]


def unplugged(version: str = "system") -> Path:
    return built(f"unplugged_{version}")


def read_tests(path: str | Path) -> tuple[dict[str, Record], Record]:
    """The tests by name, and the run, as skipbook reads them."""
    output = subprocess.run([TEST_BIN / "print_tests", path], stdout=subprocess.PIPE, check=True)
    lines = output.stdout.splitlines()
    *tests, run = (json.loads(line.decode(errors="surrogateescape")) for line in lines)
    assert len({test["name"] for test in tests}) == len(tests)
    return {test["name"]: test for test in tests}, run


def run_with_rules(
    rules: list[dict[str, object]],
    *arguments: str,
    version: str = "system",
    expect: int | None = 0,
    **env: object,
) -> Result:
    """Runs the program under `skipbook run`, on a stated gfx1100."""
    Path("ran").unlink(missing_ok=True)
    env = {"SKIPBOOK_SOURCE": manifest(*rules), "SKIPBOOK_ARCH": "gfx1100", "RAN": "ran", **env}
    return skipbook("run", "--", unplugged(version), *arguments, expect=expect, **env)


def ran() -> list[str]:
    """The tests whose bodies ran, in order."""
    return Path("ran").read_text(encoding="utf-8").split() if Path("ran").exists() else []
