"""Each command, route and page: 10,000 tests with 200 rules, and 1,000,000 with 10,000"""

import json
import os
import re
import shlex
import subprocess
import time
from pathlib import Path

from bench.context import Context, Result, growth, require
from bench.names import make_cases
from bench.rules import ARCH, PROJECT, make_rules, write_manifests
from bench.servers import get, skipbook_server
from bench.suite import Suite

TOKEN = "bench"


def prepare(context: Context, tests: int, rule_count: int) -> str:
    """Writes what the commands read, and returns the name of a test that a rule hits."""
    cases = make_cases(context.rng, tests)
    rules = make_rules(context.rng, cases, rule_count, with_dtypes=True)
    write_manifests(context.folder, rules)
    write_manifests(context.folder / "old", rules[: len(rules) * 9 // 10])
    (context.folder / "list.txt").write_text("".join(f"{rule.glob}\n" for rule in rules))
    Suite(context, cases)
    return next(filter(rules[0].hits, cases)).name


def time_commands(context: Context, url: str, name: str) -> dict[str, float]:
    env = {
        **os.environ,
        "PATH": f"{context.skipbook.parent}:{context.build / 'bench'}:{os.environ['PATH']}",
        "BENCH_TESTS": "tests.txt",
        "SKIPBOOK_SOURCE": "manifests",
        "SKIPBOOK_PROJECT": PROJECT,
        "SKIPBOOK_ARCH": ARCH,
        "SKIPBOOK_CACHE_DIR": "cache",
        "SKIPBOOK_TOKEN": TOKEN,
    }
    times: dict[str, float] = {}

    def timed(label: str, command: str, *codes: int) -> None:
        start = time.perf_counter()
        result = subprocess.run(
            ["sh", "-c", f"{{ {command}; }} >/dev/null"],
            cwd=context.folder,
            env=env,
            stderr=subprocess.PIPE,
            text=True,
            check=False,
        )
        times[label] = time.perf_counter() - start
        require(result.returncode in (0, *codes), f"{command}: {result.stderr}")

    timed("the binary alone, with a report", "bench_plain --gtest_output=json:all.json")
    timed("run, with a report", "skipbook run -- bench_plain --gtest_output=json:run.json")
    timed("audit, 3 repeats", "skipbook audit --json -- bench_plain >audit.json", 1)
    timed("prune", "skipbook prune manifests --audit audit.json", 1)
    timed("check", "skipbook check manifests")
    timed("check --tests", "skipbook check manifests --tests all.json", 1)
    timed("diff --tests", "skipbook diff old/manifests manifests --tests all.json", 1)
    timed("missing", "skipbook missing all.json run.json")
    timed("match", "skipbook match <tests.txt")
    timed("explain", f"skipbook explain {shlex.quote(name)}")
    timed("fetch", f"skipbook fetch --source {url} -o snapshot.json")
    timed("import", "skipbook import --format filter list.txt", 1)
    fail_some(context.folder / "all.json", context.folder / "failed.json")
    timed("suggest", f"skipbook suggest {ARCH}=failed.json")
    upload = f"--source {url} --branch main --binary bench_plain"
    timed("report", f"skipbook report run.json audit.json {upload}")
    timed("stale", f"skipbook stale --source {url}", 1)
    return times


def fail_some(report: Path, failed: Path) -> None:
    """Every bf16 test with the layout NT fails."""
    failure = r'\g<0> "failures": [{"failure": "wrong", "type": ""}],'
    with report.open() as lines, failed.open("w") as out:
        for line in lines:
            out.write(re.sub(r'"name": ".*",', failure, line) if "_bf16_r_NT_" in line else line)


def time_routes(context: Context, url: str, name: str) -> dict[str, float]:
    rule = json.loads((context.folder / "snapshot.json").read_text())["skips"][0]["id"]
    routes = ["/", "/rules", f"/rule?id={rule}", "/unskip", "/missing-suites", "/untracked"]
    routes += [f"/why?test={name}&arch={ARCH}", f"/stale?project={PROJECT}"]
    routes += [f"/missing?project={PROJECT}", f"/tests?project={PROJECT}"]
    routes += ["/skips?format=yaml", "/revisions", "/metrics"]
    times = {}
    for route in routes:
        start = time.perf_counter()
        answer = get(url + route)
        times[f"GET {route.split('?')[0]}"] = time.perf_counter() - start
        require(answer.status == 200, f"{route} gave {answer.status}: {answer.body[:300]!r}")
    return times


def measure_size(outer: Context, tests: int, rules: int) -> dict[str, float]:
    context = Context(outer.build, outer.folder / f"{tests}-{rules}", outer.scale, outer.rng)
    context.folder.mkdir()
    name = prepare(context, tests, rules)
    os.environ["SKIPBOOK_WRITE_TOKEN"] = TOKEN
    with skipbook_server(context, context.folder / "manifests") as url:
        return time_commands(context, url, name) | time_routes(context, url, name)


def measure(context: Context) -> list[Result]:
    usual = measure_size(context, context.scaled(10_000, 2000), context.scaled(200, 10))
    large = measure_size(context, context.scaled(1_000_000, 3000), context.scaled(10_000, 20))
    # The large job has 100 times the tests; the rest allows for memory that no cache holds.
    return [growth(f"{label}: usual; large", usual[label], large[label], 200) for label in usual]
