"""The time that the plugin adds to a run, beside what the same patterns add as --gtest_filter."""

import statistics
from typing import NamedTuple

from bench.context import Context, Result, ms, require
from bench.names import Case
from bench.rules import Rule, write_manifests
from bench.suite import Suite, seconds_of


class Added(NamedTuple):
    work: str
    plugin: float
    filter: float

    def result(self, target: str, met: bool) -> Result:
        # Either side can come out below zero, as a skipped test is quicker than one that runs.
        ratio = "-"
        if min(self.plugin, self.filter) > 0:
            less = self.filter / self.plugin
            ratio = f"{less:,.1f}x less" if less >= 1 else f"{1 / less:,.1f}x more"
        return Result(
            self.work,
            f"adds {ms(self.plugin)}",
            f"--gtest_filter adds {ms(self.filter)}",
            ratio,
            target,
            met,
        )


def added_times(context: Context, cases: list[Case], rules: list[Rule], kind: str) -> Added:
    suite = Suite(context, cases)
    manifests = write_manifests(context.folder, rules)
    flags = context.folder / "flags.txt"  # one argument may hold only 128 KiB
    flags.write_text(f"--gtest_filter=-{':'.join(rule.glob for rule in rules)}\n")

    def filtered() -> str:
        return suite.plain(f"--gtest_flagfile={flags}")

    ran = suite.with_plugin(manifests)
    require(ran == filtered(), "the plugin and --gtest_filter ran different tests")
    require("0" in ran and "1" in ran, "the patterns must hit some tests and spare others")

    # The machine's speed drifts, so each run is set against a plain one beside it.
    by_filter, by_plugin = [], []
    for _ in range(context.scaled(7)):
        by_filter.append(seconds_of(filtered) - seconds_of(suite.plain))
        for _ in range(context.scaled(7)):
            by_plugin.append(
                seconds_of(lambda: suite.with_plugin(manifests)) - seconds_of(suite.plain)
            )
    work = f"{len(cases):,} tests, {len(rules):,} {kind}, {ran.count('0'):,} skipped"
    return Added(work, statistics.median(by_plugin), statistics.median(by_filter))
