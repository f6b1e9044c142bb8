"""Runs the suite of tests/plugin, and reads what its report says."""

import json
import xml.etree.ElementTree as ET
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from programs import TEST_BIN, run

SUITE = TEST_BIN / "plugin_suite"
PLAIN_SUITE = TEST_BIN / "plain_suite"


@dataclass
class Run:
    stdout: str
    stderr: str
    report: ET.Element

    def tests(self) -> dict[str, ET.Element]:
        cases = self.report.iter("testcase")
        return {
            f"{c.get('classname')}.{c.get('name')}": c for c in cases if c.get("status") == "run"
        }

    @property
    def failed(self) -> list[str]:
        return sorted(n for n, case in self.tests().items() if case.find("failure") is not None)

    @property
    def skipped(self) -> list[str]:
        return sorted(n for n, case in self.tests().items() if case.get("result") == "skipped")

    @property
    def passed(self) -> list[str]:
        return sorted(set(self.tests()) - set(self.failed) - set(self.skipped))

    def properties(self, name: str) -> dict[str | None, str | None]:
        return {p.get("name"): p.get("value") for p in self.tests()[name].iter("property")}


def cases_in_json(report: str) -> dict[str, Any]:
    """The tests of any program's JSON report, by name."""
    suites = json.loads(Path(report).read_text())["testsuites"]
    return {f"{suite['name']}.{t['name']}": t for suite in suites for t in suite["testsuite"]}


def run_suite(
    tests: str, *flags: str, program: Path = SUITE, expect: int = 0, **env: object
) -> Run:
    """Runs the tests that the filter selects, on a gfx1100 with the rules in ./rules by default."""
    report = Path("report.xml").absolute()
    report.unlink(missing_ok=True)
    env = {"SKIPBOOK_SOURCE": "rules", "SKIPBOOK_ARCH": "gfx1100", **env}
    flags = (f"--gtest_filter={tests}", f"--gtest_output=xml:{report}", *flags)
    result = run(program, *flags, expect=expect, **env)
    return Run(result.stdout, result.stderr, ET.parse(report).getroot())
