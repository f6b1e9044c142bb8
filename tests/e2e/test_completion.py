"""The help and shell completion follow what the commands declare."""

import re
import shlex
from collections.abc import Callable

import pytest
from programs import ROOT, SKIPBOOK, run, skipbook

SCRIPTS = ROOT / "cli" / "completion"


def in_bash(*words: str) -> list[str]:
    script = f"""
        source {shlex.quote(str(SCRIPTS / "skipbook.bash"))}
        COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
        _skipbook "$1" "${{@: -1}}"
        printf '%s\\n' "${{COMPREPLY[@]}}"
    """
    return run("bash", "-c", script, "bash", SKIPBOOK, *words).stdout.split()


def in_zsh(*words: str) -> list[str]:
    """zsh draws its menu only on a terminal, so the two functions that would draw it print."""
    script = f"""
        _describe() {{ print -l -- ${{${{(P)2}}%%:*}} }}
        _files() {{ }}
        words=("$@") CURRENT=$#
        source {shlex.quote(str(SCRIPTS / "skipbook.zsh"))}
    """
    return run("zsh", "-f", "-c", script, "zsh", SKIPBOOK, *words).stdout.split()


@pytest.mark.parametrize("shell", [in_bash, in_zsh])
@pytest.mark.parametrize(
    ("words", "offered"),
    [
        (["dev"], ["device"]),
        (["device", "--j"], ["--json"]),
        (["device", "--json", "--ar"], ["--arch"]),
        (["probe", "--backend", ""], ["hip", "cuda"]),
        (["check", ""], []),
        (["comple"], []),
        (["no-such-command", "--"], []),
        (["device", "--", "--j"], []),
    ],
)
def test_offers_what_may_come_next(
    shell: Callable[..., list[str]], words: list[str], offered: list[str]
) -> None:
    assert shell(*words) == offered


def test_the_help_indents_every_line_of_an_example() -> None:
    example = skipbook("prune", "--help").stdout.split("Example:\n")[1].splitlines()
    assert [line[:10] for line in example[:4]] == ["  skipbook", "  skipbook", "", "It prints "]


def test_offers_every_command_and_option_that_the_help_shows() -> None:
    commands = re.findall(r"^  ([a-z]+) ", skipbook("--help").stdout, re.MULTILINE)
    assert "device" in commands
    assert sorted(in_bash("")) == sorted(commands)
    for command in commands:
        shown = re.findall(r"^  (?:-\w,)?(--[\w-]+)", skipbook(command, "--help").stdout, re.M)
        assert "--help" in shown
        assert set(shown) <= set(in_bash(command, "--"))
