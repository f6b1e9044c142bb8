"""`match` on patterns that defeat a simple index, at one size and at ten times that"""

import random
import string
import subprocess
import time
from collections.abc import Callable

from bench.context import Context, Result, growth, require
from bench.names import Case, make_cases
from bench.rules import ARCH, PROJECT, Rule, write_manifests


def without_literals(rng: random.Random, tests: int, rules: int) -> tuple[list[Case], list[str]]:
    letters = string.ascii_letters + string.digits
    globs = [f"*{'*'.join(rng.choices(letters, k=5))}*" for _ in range(rules)]
    return make_cases(rng, tests), globs


def one_huge_suite(rng: random.Random, tests: int, rules: int) -> tuple[list[Case], list[str]]:
    """Every name and pattern shares one long literal."""
    stem = "_/gemm_ex.blas3_tensile/pre_checkin_gemm_f16_r"
    sizes = [(m, rng.randrange(10_000)) for m in range(tests)]
    cases = [Case(f"{stem}_M{m}_K{k}", "gemm") for m, k in sizes]
    return cases, [f"*{stem[2:]}*_M{m}_*" for m, _ in rng.sample(sizes, rules)]


Shape = Callable[[random.Random, int, int], tuple[list[Case], list[str]]]


def time_match(context: Context, shape: Shape, tests: int, rule_count: int) -> float:
    cases, globs = shape(context.rng, tests, rule_count)
    rules = [Rule(glob) for glob in globs]
    manifests = write_manifests(context.folder / f"{shape.__name__}-{tests}", rules)
    flags = [f"--source={manifests}", f"--project={PROJECT}", f"--arch={ARCH}"]
    names = "".join(f"{case.name}\n" for case in cases).encode()
    start = time.perf_counter()
    result = subprocess.run(
        [context.skipbook, "match", *flags], input=names, capture_output=True, check=True
    )
    taken = time.perf_counter() - start
    hit = {line.split("\t")[0] for line in result.stdout.decode().splitlines()}
    for case in context.rng.sample(cases, 50):
        expected = any(rule.hits(case) for rule in rules)
        require(expected == (case.name in hit), f"a naive matcher disagrees on {case.name}")
    return taken


def measure(context: Context) -> list[Result]:
    tests, rules = context.scaled(100_000, 100), context.scaled(1000)
    shapes: dict[str, Shape] = {
        "patterns like *a*b*c*d*e*": without_literals,
        "one suite, and one literal in every pattern": one_huge_suite,
    }
    results = []
    for label, shape in shapes.items():
        small, large = (time_match(context, shape, tests * n, rules * n) for n in (1, 10))
        work = f"{label}: {tests:,} tests, {rules:,} rules; ten times both"
        results.append(growth(work, small, large, 20))
    return results
