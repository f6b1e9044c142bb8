"""How `skipbook run` starts a binary, and ends with it."""

import os
import signal
import subprocess
from pathlib import Path

import pytest
from manifests import manifest, rule
from programs import SKIPBOOK, run, shell_script, skipbook
from servers import wait_for
from unplugged import ran, run_with_rules, unplugged


@pytest.mark.parametrize("flag", ["--gtest_list_tests", "--help"])
def test_listing_and_help_are_untouched(flag: str) -> None:
    result = skipbook("run", "--source=absent", "--required", "--", unplugged(), flag)
    assert (result.stdout, result.stderr) == (run(unplugged(), flag).stdout, "")


def test_arguments_reach_the_binary_as_typed() -> None:
    words = ["[a,b]", "", "--", "++", "{}", "--source=x", "a b"]
    result = skipbook("run", "--", "printf", "%s\n", *words)
    assert result.stdout.splitlines() == words


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "name a test binary"),
        (["tests"], "put -- before 'tests'"),
        (["--", "./absent"], "./absent: cannot start: No such file"),
    ],
)
def test_a_missing_binary_is_a_usage_error(arguments: list[str], cause: str) -> None:
    source = manifest(rule("A.b"))
    assert cause in skipbook("run", "--source", source, *arguments, expect=2).stderr


def test_a_binary_that_cannot_list_runs_whole_unless_rules_are_required() -> None:
    script = shell_script("tests", '[ -z "$1" ] || exit 9\necho ran; exit 4')
    source = manifest(rule("A.b"))
    result = skipbook("run", "--source", source, "--", script, expect=4)
    assert result.stdout == "ran\n"
    assert "every test runs" in result.stderr
    assert skipbook("run", "--source", source, "--required", "--", script, expect=2).stdout == ""


def test_a_launcher_can_stand_before_the_binary() -> None:
    source = manifest(rule("Gpu.*"))
    skipbook("run", "--source", source, "--arch=gfx1100", "--", "env", "RAN=ran", unplugged())
    assert len(ran()) == 12


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT, signal.SIGHUP])
@pytest.mark.parametrize("victim", ["Math.Add", "Gpu.Copy"])
def test_a_signal_is_passed_on_and_nothing_is_left(victim: str, stop: signal.Signals) -> None:
    source = manifest(rule("Gpu.*", action="flaky"))
    Path("scratch").mkdir()
    with subprocess.Popen(
        [SKIPBOOK, "run", "--source", source, "--arch=gfx1100", "--", unplugged()],
        env={**os.environ, "HANG": victim, "RAN": "ran", "TMPDIR": "scratch"},
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(stop, signal.SIG_DFL),  # noqa: PLW1509
    ) as child:
        wait_for(lambda: victim in ran() or child.poll() is not None)
        child.send_signal(stop)
        child.communicate(timeout=60)  # the pipe stays open while the binary lives
    assert child.returncode == -stop
    assert ran()[-1] == victim
    assert list(Path("scratch").iterdir()) == []


def test_turning_the_rules_off_runs_every_test() -> None:
    run_with_rules([rule("Gpu.*")], SKIPBOOK_SOURCE="none")
    assert len(ran()) == 14
