"""Nightly reports of 1,000,000 tests: memory, bytes stored, and /stale and prune on six archs"""

import json
import os
import sqlite3
import subprocess
import time
from contextlib import closing
from pathlib import Path
from xml.sax.saxutils import quoteattr

from bench.context import Context, Result, ms, require
from bench.names import Case, make_cases, value_param
from bench.rules import ARCH, PROJECT, make_rules, write_manifests
from bench.servers import get, skipbook_server
from bench.suite import run
from bench.uploads import OTHER_ARCHS, TOKEN, Runs, server_peak_mb, timed_get

NIGHTS = 4
Row = tuple[str, str, str, bool]  # the work, its figures, the target, and whether that is met


def write_report(context: Context, path: Path, cases: list[Case]) -> None:
    """Every night other tests fail: one in 10,000."""
    with path.open("w") as file:
        file.write(f'<?xml version="1.0"?>\n<testsuites tests="{len(cases)}"><testsuite>\n')
        for case in cases:
            suite, name = case.name.split(".", 1)
            failure = "<failure/>" if context.rng.random() < 0.0001 else ""
            file.write(
                f'<testcase name="{name}" value_param={quoteattr(value_param(case, 400))}'
                f' status="run" time="{context.rng.random():.3f}" classname="{suite}">'
                f"{failure}</testcase>\n"
            )
        file.write("</testsuite></testsuites>\n")


def stored_bytes(context: Context) -> int:
    with closing(sqlite3.connect(context.folder / "skipbook.db")) as database:
        query = "SELECT sum(pgsize - unused) FROM dbstat"
        return int(database.execute(query).fetchone()[0])


def timed_stale(url: str, rules: int) -> float:
    start = time.perf_counter()
    answer = get(f"{url}/stale")
    taken = time.perf_counter() - start
    require(len(json.loads(answer.body)["rules"]) == rules, "/stale lacks rules")
    return taken


def time_six_archs(context: Context, url: str, manifests: Path, cases: list[Case]) -> list[Row]:
    """Every rule then holds on every arch."""
    before = get(f"{url}/revisions").body
    file = manifests / PROJECT / "hip.yaml"
    file.write_text(file.read_text().replace(f"    arch: {ARCH}\n", ""))
    runs = Runs(context.rng, cases, 400)
    for arch in OTHER_ARCHS:
        runs.post(url, 0, arch)
    while get(f"{url}/revisions").body == before:
        time.sleep(0.05)
    routes = ["/stale", f"/stale?project={PROJECT}&evidence=1", *["/missing-suites"] * 2]
    times = "; ".join(ms(timed_get(url + route)) for route in routes)
    usage = context.folder / "usage"
    command = ["time", "-qo", usage, "-f", "%e %M", context.skipbook, "prune", manifests]
    pruned = subprocess.run([*map(str, command), "--source", url], capture_output=True, check=False)
    require(pruned.returncode == 1, f"prune found nothing: {pruned.stderr[-300:]!r}")
    seconds, kilobytes = map(float, usage.read_text().split())
    peaks = kilobytes / 1000, server_peak_mb(context)
    return [
        ("six archs: /stale; its evidence; /missing-suites; again", times, "-", True),
        ("six archs: prune", ms(seconds), "-", True),
        (
            "six archs: memory of prune; of the server",
            f"{peaks[0]:.0f} MB; {peaks[1]:.0f} MB",
            "under 500 MB",
            max(peaks) < 500,
        ),
    ]


def measure(context: Context) -> list[Result]:
    cases = make_cases(context.rng, context.scaled(1_000_000, 500))
    rules = make_rules(context.rng, cases, context.scaled(10_000), with_dtypes=True)
    report, usage = context.folder / "report.xml", context.folder / "usage"
    os.environ["SKIPBOOK_WRITE_TOKEN"] = TOKEN
    uploads, peaks, sizes, stale = [], [], [], []
    manifests = write_manifests(context.folder, rules)
    with skipbook_server(context, manifests) as url:
        for night in range(NIGHTS):
            write_report(context, report, cases)
            run(
                *("time", "-o", usage, "-f", "%e %M", context.skipbook, "report", report),
                *("--source", url, "--project", PROJECT, "--arch", ARCH, "--token", TOKEN),
                *("--branch", "main", "--binary", "tests", "--complete"),
            )
            seconds, kilobytes = map(float, usage.read_text().split())
            uploads.append(seconds)
            peaks.append(kilobytes / 1000)
            sizes.append(stored_bytes(context))
            if night == 0:
                peaks.append(server_peak_mb(context))
            stale.append(timed_stale(url, len(rules)))
        again, peak = timed_stale(url, len(rules)), server_peak_mb(context)
        six_archs = time_six_archs(context, url, manifests, cases)
    nightly = (sizes[-1] - sizes[0]) / (NIGHTS - 1)
    rows = [
        ("report: first; later", f"{ms(uploads[0])}; {ms(min(uploads[1:]))}", "-", True),
        (
            "report's memory: client; server",
            f"{peaks[0]:.0f} MB; {peaks[1]:.0f} MB",
            "under 500 MB",
            max(peaks) < 500,
        ),
        (
            "stored: first run; each nightly",
            f"{sizes[0] / 1e6:.1f} MB; {nightly:,.0f} B",
            "under 10 KB",
            nightly < 10_000,
        ),
        (
            "/stale: first; after an upload; again",
            "; ".join(map(ms, [stale[0], stale[-1], again])),
            "-",
            True,
        ),
        ("the server's memory with /stale", f"{peak:.0f} MB", "under 500 MB", peak < 500),
        *six_archs,
    ]
    return [Result(work, ours, "-", "-", target, met) for work, ours, target, met in rows]
