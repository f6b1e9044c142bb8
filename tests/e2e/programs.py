"""Where the built programs are, and how a test runs one."""

import os
import re
import subprocess
import textwrap
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("SKIPBOOK_BUILD_DIR", ROOT / "build")).resolve()
SKIPBOOK = BUILD / "bin" / "skipbook"
TEST_BIN = BUILD / "tests" / "bin"

Result = subprocess.CompletedProcess[str]

# The programs that need what a machine may lack: another GoogleTest, clang, HIP or the samples.
OPTIONAL = re.compile(r".*_([\d.]+|clang)|system_hip_tests|hip_6_tests|googletest_samples")


def built(name: str) -> Path:
    """A program of tests/. If it is absent, the test is skipped only if the program is optional."""
    if OPTIONAL.fullmatch(name) and not (TEST_BIN / name).exists():
        pytest.skip(f"{name} is not built; ./dev test installs what it needs")
    return TEST_BIN / name


def run(*command: object, stdin: str = "", expect: int | None = 0, **env: object) -> Result:
    """Runs a command with `env` added, and checks its exit code unless `expect` is None."""
    result = subprocess.run(
        [str(word) for word in command],
        input=stdin,
        env={**os.environ, **{name: str(value) for name, value in env.items()}},
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=600,
        check=False,
    )
    assert expect in (None, result.returncode), (
        f"exit {result.returncode}\n{result.stdout[-4000:]}\n{result.stderr[-4000:]}"
    )
    return result


def skipbook(*arguments: object, stdin: str = "", expect: int | None = 0, **env: object) -> Result:
    return run(SKIPBOOK, *arguments, stdin=stdin, expect=expect, **env)


def write(path: str | Path, text: str) -> Path:
    """Writes dedented text, making folders as needed, and returns the absolute path."""
    path = Path(path).absolute()
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
    return path


def shell_script(path: str, lines: str) -> Path:
    program = write(path, f"#!/bin/sh\n{textwrap.dedent(lines)}\n")
    program.chmod(0o755)
    return program


def outside_data(name: str) -> Path:
    """A file of other projects' data, kept beside the checkout. Skips the test if it is absent."""
    path = ROOT.parent / "shared" / "data" / name
    if not path.exists():
        pytest.skip(f"../shared/data/{name} is absent")
    return path
