"""/stale where 1,000,000 tests run as one binary, in 50 shards, or in 200 binaries"""

import os
from dataclasses import replace

from bench.context import Context, Result, ms
from bench.names import Case, make_cases
from bench.rules import make_rules, write_manifests
from bench.servers import skipbook_server
from bench.uploads import TOKEN, Runs, server_peak_mb, timed_get

NIGHTS = 10


def post_whole(context: Context, url: str, cases: list[Case]) -> None:
    runs = Runs(context.rng, cases)
    for days_ago in range(NIGHTS, 0, -1):
        runs.post(url, days_ago)


def post_shards(context: Context, url: str, cases: list[Case]) -> None:
    """After a whole run, so that each shard's tests lie all over the stored ones."""
    Runs(context.rng, cases).post(url, NIGHTS)
    count = context.scaled(50, 2)
    shards = [Runs(context.rng, cases[index::count]) for index in range(count)]
    for days_ago in range(NIGHTS - 1, 0, -1):
        for shard in shards:
            shard.post(url, days_ago, complete=False)


def post_binaries(context: Context, url: str, cases: list[Case]) -> None:
    """Each gains a test on the second night, which is stored far from its others."""
    size = len(cases) // context.scaled(200, 2)
    binaries = {f"tests{at}": cases[at : at + size] for at in range(0, len(cases), size)}
    for name, own in binaries.items():
        Runs(context.rng, own).post(url, NIGHTS, binary=name)
    for name, own in binaries.items():
        grown = Runs(context.rng, [*own, Case(f"{name}.New", "")])
        for days_ago in range(NIGHTS - 1, 0, -1):
            grown.post(url, days_ago, binary=name)


def measure(outer: Context) -> list[Result]:
    cases = make_cases(outer.rng, outer.scaled(1_000_000, 500))
    manifests = write_manifests(outer.folder, make_rules(outer.rng, cases, outer.scaled(10_000)))
    os.environ["SKIPBOOK_WRITE_TOKEN"] = TOKEN
    measured = {}
    for way, post in [("whole", post_whole), ("shards", post_shards), ("binaries", post_binaries)]:
        context = replace(outer, folder=outer.folder / way)
        context.folder.mkdir()
        with skipbook_server(context, manifests) as url:
            post(context, url, cases)
            measured[way] = timed_get(f"{url}/stale"), server_peak_mb(context)
    whole = measured["whole"][0]
    return [
        Result(
            f"/stale after {NIGHTS} nights, and the server's memory: {way}",
            f"{ms(seconds)}; {peak:.0f} MB",
            "-",
            f"{seconds / whole:.1f}x",
            "at most 3x the whole",
            seconds <= 3 * whole,
        )
        for way, (seconds, peak) in measured.items()
    ]
