"""Says the status line and the summary, once, and records the run's properties."""

from __future__ import annotations

import os
import sys
from collections import Counter
from typing import Any, NoReturn

import pytest

from .events import Effect, Start

EXIT_STOPPED = 2


class Summary:
    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        self._said: set[str] = set()
        self._starts: list[Start] = []  # one for each of xdist's workers
        self._finished: set[str] = set()
        self._tests = 0
        self._has_tested = False
        self._has_lost_a_module = False
        self._kinds: Counter[str] = Counter()
        self._remarks: list[str] = []
        self._xfail_passes: dict[str, str | None] = {}  # None for one that also failed
        self._dropped_report = ""

    def say(self, line: str) -> None:
        if line in self._said:
            return
        self._said.add(line)
        if terminal := self._config.pluginmanager.get_plugin("terminalreporter"):
            if terminal._tw.width_of_current_line:  # xdist's progress
                terminal.write("\n")
            terminal.write_line(f"skipbook: {line}")
        else:
            print(f"skipbook: {line}", file=sys.stderr)

    def start(self, start: Start) -> None:
        self._starts.append(start)
        for line in start["lines"]:
            self.say(line)

    def stop(self, message: str) -> NoReturn:
        self.say(message)
        if junit := self._junit():
            self._dropped_report = junit.logfile
        pytest.exit("skipbook: stopping before any test", EXIT_STOPPED)

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.failed:
            self._has_lost_a_module = True

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if start := getattr(report, "skipbook_start", None):
            self.start(start)
        if report.failed or (report.passed and report.when == "call"):
            self._has_tested = True
        if report.when == "teardown":
            self._tests += 1
            self._finished.add(report.nodeid)
        elif report.failed and report.when not in ("setup", "call"):  # its worker crashed
            self._tests += 1
        if effect := getattr(report, "skipbook_effect", None):
            self._count(effect)

    def _count(self, effect: Effect) -> None:
        name, kind = effect["name"], effect["kind"]
        self._kinds[kind] += 1
        if kind == "xfail passed":
            self._xfail_passes.setdefault(name, effect["place"])
        elif kind in ("tolerated", "failed"):
            self._xfail_passes[name] = None
        if kind == "failed":
            self._remarks.append(f"{name} stays a failure: {effect['objection']}")

    # Before the report is written.
    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionfinish(self, exitstatus: int) -> None:
        junit = self._junit()
        if junit is None or not self._has_answer():
            return
        first = self._starts[0]
        for name, value in first["properties"].items():
            # Workers may have different devices, and then the report is of none of them.
            if all(start["properties"].get(name) == value for start in self._starts):
                junit.add_global_property(name, value)
        # A server takes a test that a complete run lacks to be gone.
        is_complete = (
            exitstatus in (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED)
            and not self._has_lost_a_module
            and first["has_every_test"]
            and len(self._finished) == first["selected"]
        )
        junit.add_global_property("skipbook_complete", str(int(is_complete)))

    def pytest_terminal_summary(self) -> None:
        if not self._has_answer() or self._tests == 0:
            return
        for remark in self._remarks:
            self.say(remark)
        skipped, tolerated = self._kinds["skipped"], self._kinds["tolerated"]
        rest = f", and tolerated {_counted(tolerated, 'failure')}" if tolerated else ""
        self.say(f"rules skipped {skipped} of {_counted(self._tests, 'test')}{rest}")
        if skipped and not tolerated and not self._has_tested:
            self.say("warning: every test was skipped, so nothing was tested")
        for name, place in sorted(self._xfail_passes.items()):
            if place:
                self.say(f"xfail passed: {name} ({place})")

    def pytest_unconfigure(self) -> None:
        # pytest writes a report even of a run that was stopped, and it would say `failures="0"`.
        if os.path.isfile(self._dropped_report):
            os.remove(self._dropped_report)

    def _has_answer(self) -> bool:
        return any(start["has_answer"] for start in self._starts)

    def _junit(self) -> Any:
        """The writer of `--junitxml`, or None. pytest registers it under no name."""
        plugins = self._config.pluginmanager.get_plugins()
        return next((each for each in plugins if type(each).__name__ == "LogXML"), None)


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
