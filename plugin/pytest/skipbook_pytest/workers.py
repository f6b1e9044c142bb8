"""Under xdist each worker asks its own child, since each has its own runtime and device. The
controller chooses the revision for them all, and does the reporting."""

from __future__ import annotations

from collections.abc import Generator
from functools import lru_cache
from typing import Any, NoReturn

import pytest

from .conversation import ask_about_tests
from .events import Start
from .settings import Settings
from .summary import Summary

_REVISION = "skipbook_revision"
_STOP = "skipbook_stop"


class Controller:
    def __init__(self, settings: Settings, summary: Summary) -> None:
        self._settings = settings
        self._summary = summary
        self._stop_message: str | None = None
        # No property: pytest reads each attribute of a plugin, even in a run that has no workers.
        self._revision = lru_cache(self._choose_revision)

    def _choose_revision(self) -> str | None:
        """None if the run has no rules, and empty if the workers are to find out."""
        answer = ask_about_tests(self._settings, [])
        if answer.stop_message is not None:
            # A snapshot may fit the workers' device, and not the one that this process sees.
            if (self._settings.directory / self._settings.source).is_file():
                return ""
            self._stop_message = answer.stop_message
            return None
        revision = answer.run_properties.get(_REVISION)
        for line in answer.lines:
            # To a worker, the last good rules of an outage are simply the pinned ones.
            if revision is None or line.startswith("warning: "):
                self._summary.say(line)
        return revision

    @pytest.hookimpl(optionalhook=True)
    def pytest_configure_node(self, node: Any) -> None:
        node.workerinput[_REVISION] = self._revision()

    # Not sooner, or the workers would be left running.
    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self) -> None:
        if self._stop_message is not None:
            self._summary.stop(self._stop_message)

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node: Any) -> None:
        message = getattr(node, "workeroutput", {}).get(_STOP)
        if message is not None:
            self._summary.stop(message)


class Worker:
    def __init__(self, config: Any) -> None:
        revision = config.workerinput.get(_REVISION)
        self.has_rules = revision is not None
        self.revision: str = revision or ""
        self._config = config
        self._unsent: Start | None = None

    def start(self, start: Start) -> None:
        self._unsent = start

    def stop(self, message: str) -> NoReturn:
        """No test is scheduled until every worker has sent its collection, and this one won't."""
        self._config.workeroutput[_STOP] = message
        pytest.exit(message)

    # A report reaches the controller even if the worker crashes later.
    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_runtest_logreport(self, report: pytest.TestReport) -> Generator[None, None, None]:
        if self._unsent:
            vars(report)["skipbook_start"] = self._unsent
            self._unsent = None
        yield
