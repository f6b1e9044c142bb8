"""Whatever becomes of the `skipbook` child, the tests run."""

import os
import shutil
from pathlib import Path

import pytest
from children import BROKEN
from manifests import manifest, rule
from programs import SKIPBOOK, TEST_BIN, run, shell_script, skipbook, write
from suites import SUITE, run_suite


@pytest.fixture(autouse=True)
def many_tests(clean_environment: None) -> None:
    """More than a socket holds, so that a child that stops reading is felt."""
    write("names", "".join(f"Many.Test{i}_{'x' * 200}\n" for i in range(3000)))
    manifest(rule("Basic.Passes"))


@pytest.mark.parametrize("name", BROKEN)
def test_with_a_broken_child_every_test_runs(name: str) -> None:
    script, cause = BROKEN[name]
    result = run_suite(
        "Basic.Passes:Many.*",
        SKIPBOOK_EXECUTABLE=shell_script("child", script),
        SUITE_NAMES="names",
    )
    assert len(result.passed) == 3001
    assert cause in result.stderr
    assert ("warning" in result.stderr) == (name != "echoes")


def test_a_missing_child_warns_or_stops_a_required_run() -> None:
    result = run_suite("Basic.Passes", SKIPBOOK_EXECUTABLE="/no/skipbook")
    assert result.passed == ["Basic.Passes"]
    assert "warning: cannot run /no/skipbook" in result.stderr
    stopped = run(SUITE, expect=2, SKIPBOOK_EXECUTABLE="/no/skipbook", SKIPBOOK_REQUIRED=1)
    assert "RUN" not in stopped.stdout


def test_a_grandchild_and_an_ignored_sigchld_do_no_harm() -> None:
    program = shell_script("child", f'echo a warning >&2; sleep 900 & exec {SKIPBOOK} "$@"')
    env = {"SKIPBOOK_EXECUTABLE": program, "SUITE_SIGCHLD": 1, "SUITE_NAMES": "names"}
    assert run_suite("Basic.Passes:Many.*", **env).skipped == ["Basic.Passes"]


def test_a_failure_stays_if_the_child_cannot_judge_it() -> None:
    manifest(rule("Failing.Once", action="xfail", fails_with="*memory*"))
    once = shell_script("child", f'rm "$0"; exec {SKIPBOOK} "$@"')
    result = run_suite("Failing.Once", expect=1, SKIPBOOK_EXECUTABLE=once)
    assert result.failed == ["Failing.Once"]
    assert "rules skipped 0 of 1 test" in result.stderr  # so the first child did answer


def test_a_copied_binary_finds_its_child_and_rules_beside_it() -> None:
    """This build has MANIFESTS, and a built-in child's path that does not exist."""
    binary = TEST_BIN / "plugin_suite_copied"
    Path("there").mkdir()
    copy = Path(shutil.copy(binary, "there")).absolute()
    env = {"program": copy, "SKIPBOOK_SOURCE": "", "PATH": "/nowhere"}
    assert "cannot run skipbook" in run_suite("Shared.*", **env).stderr

    on_path = run_suite("Shared.*", **{**env, "PATH": SKIPBOOK.parent})
    assert "plugin_suite_copied.skipbook.json is missing" in on_path.stderr
    assert on_path.skipped == []

    os.symlink(SKIPBOOK, "there/skipbook")
    shutil.copy(f"{binary}.skipbook.json", "there")
    assert run_suite("Shared.*", **env).skipped == ["Shared.Two"]
    assert run_suite("Shared.*:Basic.Passes", **{**env, "SKIPBOOK_SOURCE": "rules"}).skipped == [
        "Basic.Passes"
    ]


def test_the_first_exchange_format_stays_readable() -> None:
    manifest(rule("A.b", id="one"))
    request = "skipbook-exchange\t1\nfrom_the_future\tx\ntest\tA.a\t\t\ntest\tA.b\t\t\nend\t2\n"
    env = {"SKIPBOOK_SOURCE": "rules", "SKIPBOOK_BACKEND": "hip"}
    answer = skipbook("exchange", stdin=request, **env).stdout.splitlines()
    message = "known fault [skip, example/lib#1, rule one at hip.yaml:3]"
    assert (answer[0], answer[-1]) == ("skipbook-exchange\t1", "end\t2")
    assert f"verdict\tskip\tskip\t{message}\thip.yaml\t3" in answer
    assert "hit\t1\t0" in answer
    assert "hit" not in skipbook("exchange", stdin=request[:-6], expect=2, **env).stdout
