"""1,000,000 tests with long parameters and 10,000 rules, beside the binary without the plugin"""

import shlex
import time
from pathlib import Path

from bench.context import Context, Result, ms, require
from bench.names import make_cases
from bench.rules import make_rules, write_manifests
from bench.suite import Suite, median_times


def recording_peak(file: Path) -> tuple[str, ...]:
    return ("/usr/bin/time", "--format=%M", f"--output={file}")


def peak_mib(file: Path) -> float:
    deadline = time.monotonic() + 10
    while not (words := file.read_text().split()):
        require(time.monotonic() < deadline, f"no peak memory was recorded for {file.name}")
        time.sleep(0.01)
    return int(words[-1]) / 1024


def measure(context: Context) -> list[Result]:
    cases = make_cases(context.rng, context.scaled(1_000_000, 500))
    rules = make_rules(context.rng, cases, context.scaled(10_000), with_dtypes=True)
    manifests = write_manifests(context.folder, rules)
    suite = Suite(context, cases, param_size=400)

    # The memory added is the test process's growth plus the whole of its skipbook child.
    alone, parent, child = (context.folder / name for name in ("alone", "parent", "child"))
    wrapper = context.folder / "measured-skipbook"
    # The plugin kills its child's group once it has the answer, and `time` must outlive that.
    measured = shlex.join(["setsid", "--wait", *recording_peak(child), str(context.skipbook)])
    wrapper.write_text(f'#!/bin/sh\nexec {measured} "$@"\n')
    wrapper.chmod(0o755)
    suite.plain(under=recording_peak(alone))
    ran = suite.with_plugin(manifests, recording_peak(parent), SKIPBOOK_EXECUTABLE=wrapper)
    memory = peak_mib(alone)
    more_memory = peak_mib(parent) + peak_mib(child) - memory

    # A naive matcher would take hours over all of them.
    for mark in "01":
        marked = [case for case, its_mark in zip(cases, ran) if its_mark == mark]
        require(bool(marked), "the rules must hit some tests and spare others")
        for case in context.rng.sample(marked, min(300, len(marked))):
            hit = any(rule.hits(case) for rule in rules)
            require(hit == (mark == "0"), f"a naive matcher disagrees on {case.name}")

    plain, with_plugin = median_times(
        context.scaled(15), suite.plain, lambda: suite.with_plugin(manifests)
    )
    more_time = with_plugin - plain
    work = f"{len(cases):,} tests, {len(rules):,} rules, {ran.count('0'):,} skipped"
    return [
        Result(
            f"{work}: time",
            f"adds {ms(more_time)}",
            f"without the plugin {ms(plain)}",
            f"{more_time / plain:+.0%}",
            "under +50%",
            more_time < plain / 2,
        ),
        Result(
            f"{work}: memory",
            f"adds {more_memory:,.0f} MiB",
            f"without the plugin {memory:,.0f} MiB",
            f"{more_memory / memory:+.0%}",
            "under +20%",
            more_memory < memory / 5,
        ),
    ]
