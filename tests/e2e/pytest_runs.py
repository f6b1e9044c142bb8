"""Runs pytest with the plugin of this checkout, and reads what its report says."""

import sys
import xml.etree.ElementTree as ET
from dataclasses import dataclass
from pathlib import Path

import pytest
from programs import ROOT, SKIPBOOK, run, write

PLUGIN = ROOT / "plugin" / "pytest"
BOTH_WAYS = pytest.mark.parametrize("mode", [(), ("-n2",)], ids=["alone", "xdist"])


@dataclass
class PytestRun:
    output: str
    report: ET.Element | None

    def cases(self) -> list[tuple[str, ET.Element]]:
        assert self.report is not None, self.output
        return [
            (f"{case.get('classname', '').split('.')[-1]}.{case.get('name')}", case)
            for case in self.report.iter("testcase")
        ]

    def _with(self, *tags: str) -> set[str]:
        return {name for name, case in self.cases() if any(part.tag in tags for part in case)}

    @property
    def failed(self) -> list[str]:
        return sorted(self._with("failure", "error"))

    @property
    def skipped(self) -> list[str]:
        return sorted(self._with("skipped") - set(self.failed))

    @property
    def passed(self) -> list[str]:
        return sorted(set(dict(self.cases())) - self._with("failure", "error", "skipped"))

    @property
    def said(self) -> list[str]:
        lines = self.output.splitlines()
        return [line.removeprefix("skipbook: ") for line in lines if line.startswith("skipbook: ")]

    def properties(self, test: str = "") -> dict[str, str]:
        """Those of one test, or else of the run."""
        assert self.report is not None, self.output
        owner = dict(self.cases())[test] if test else self.report[0]
        return {p.attrib["name"]: p.attrib["value"] for p in owner.findall("properties/property")}


def run_pytest(*arguments: str, expect: int | None = 0, **env: object) -> PytestRun:
    """Runs the tests of this folder, on a gfx1100 with the rules in ./rules by default."""
    if not Path("pytest.ini").exists():
        write("pytest.ini", "[pytest]\n")
    report = write("report.xml", "an old report")
    variables = {
        "PYTHONPATH": PLUGIN,
        "PYTEST_DISABLE_PLUGIN_AUTOLOAD": 1,
        "SKIPBOOK_EXECUTABLE": SKIPBOOK,
        "SKIPBOOK_SOURCE": "rules",
        "SKIPBOOK_ARCH": "gfx1100",
        **env,
    }
    plugins = ["-pskipbook_pytest", *(["-pxdist.plugin"] if "-n2" in arguments else [])]
    command = (sys.executable, "-m", "pytest", *plugins, "--junitxml=report.xml", *arguments)
    result = run(*command, expect=expect, **variables)
    root = ET.parse(report).getroot() if report.exists() else None
    return PytestRun(result.stdout + result.stderr, root)
