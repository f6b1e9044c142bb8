"""/skips with a different query each time and 10,000 rules, beside one query repeated"""

import gzip
import json
from pathlib import Path

from bench.context import Context, Result, require
from bench.names import Case, make_cases
from bench.rules import ARCH, make_rules, write_manifests
from bench.servers import get, requests_a_second, skipbook_server

SCRIPT = Path(__file__).parents[1] / "each_path.lua"


def path(case: Case) -> str:
    return f"/skips?arch={ARCH}&test={case.name}"


def rate(context: Context, url: str, paths: list[str], *flags: str) -> float:
    file = context.folder / "paths.txt"
    file.write_text("".join(f"{each}\n" for each in paths))
    return requests_a_second(context, *flags, "--script", SCRIPT, url, "--", file, seconds=3)


def compare(context: Context, url: str, work: str, paths: list[str], *flags: str) -> Result:
    varied = rate(context, url, paths, *flags)
    repeated = rate(context, url, paths[:1], *flags)
    return Result(
        work,
        f"{varied:,.0f}/s",
        f"one query {repeated:,.0f}/s",
        f"{repeated / varied:.1f}x slower",
        "within 10x",
        repeated <= 10 * varied,
    )


def measure(context: Context) -> list[Result]:
    cases = make_cases(context.rng, context.scaled(1_000_000, 500))
    rules = make_rules(context.rng, cases, context.scaled(10_000))
    context.rng.shuffle(cases)
    repeated_case = next(filter(rules[0].hits, cases))

    with skipbook_server(context, write_manifests(context.folder, rules), one_core=True) as url:
        for case in [repeated_case, *cases[-100:]]:
            served = {skip["test"][0] for skip in json.loads(get(url + path(case)).body)["skips"]}
            expected = {rule.glob for rule in rules if rule.hits(case)}
            require(served == expected, f"a naive matcher disagrees on {case.name}")
        by_test = [path(case) for case in [repeated_case, *cases]]
        by_version = [f"/skips?arch={ARCH}&rocm=6.{minor}" for minor in range(9000)]
        whole = get(url + by_version[0]).body
        packed = get(url + by_version[0], {"Accept-Encoding": "gzip"}).body
        require(gzip.decompress(packed) == whole, "the compressed answer is another one")
        work = f"/skips, {len(rules):,} rules, another"
        return [
            compare(context, url, f"{work} test each time", by_test),
            compare(context, url, f"{work} version, {len(whole) / 1e6:.1f} MB", by_version),
            compare(context, url, f"{work} version, gzip", by_version, "-HAccept-Encoding: gzip"),
        ]
