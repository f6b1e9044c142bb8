"""Every benchmark runs, and its two sides agree. No time is judged here."""

import json
import shutil
import sys

import pytest
from programs import BUILD, ROOT, run

ROWS = sorted(path.stem for path in (ROOT / "bench" / "rows").glob("[a-z]*.py"))


@pytest.mark.parametrize("row", ROWS)
def test_row_runs_at_a_small_scale(row: str) -> None:
    if missing := [tool for tool in ("nginx", "time", "wrk") if not shutil.which(tool)]:
        pytest.skip(f"needs {', '.join(missing)} on PATH")
    arguments = ["--build", BUILD, "--scale", 0.01, "--json", row]
    assert json.loads(run(sys.executable, "-m", "bench", *arguments, PYTHONPATH=ROOT).stdout)


def test_the_soak_runs_at_a_small_scale() -> None:
    if not shutil.which("wrk"):
        pytest.skip("needs wrk on PATH")
    arguments = ["--build", BUILD, "--scale", 0.02]
    report = run(sys.executable, "-m", "bench.soak", *arguments, PYTHONPATH=ROOT).stdout
    assert "200 idle" in report and "2 changes" in report
