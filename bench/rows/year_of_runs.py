"""Each route and page that reads evidence, with 1,000,000 tests: after a month, and a year"""

import json
import os
import time

from bench.context import Context, Result, growth
from bench.names import make_cases
from bench.rules import ARCH, PROJECT, make_rules, write_manifests
from bench.servers import get, skipbook_server
from bench.uploads import OTHER_ARCHS, TOKEN, Runs, server_peak_mb, timed_get


def time_routes(url: str, test: str) -> dict[str, float]:
    """The first also judges the rules anew, as the first after any upload does."""
    rule = json.loads(get(f"{url}/skips?test={test}").body)["skips"][0]["id"]
    routes = ["/stale", "/", "/rules", f"/rule?id={rule}", "/unskip", "/untracked"]
    routes += [f"/why?test={test}&arch={ARCH}", "/missing-suites", "/missing", "/tests"]
    times = {route.split("?")[0]: timed_get(url + route) for route in routes}
    times["/stale?evidence=1"] = timed_get(f"{url}/stale?project={PROJECT}&evidence=1")
    return times


def measure(context: Context) -> list[Result]:
    cases = make_cases(context.rng, context.scaled(1_000_000, 500))
    rules = make_rules(context.rng, cases, context.scaled(10_000), with_dtypes=True)
    test = next(filter(rules[0].hits, cases)).name
    runs = Runs(context.rng, cases)
    nights = context.scaled(365, 20)
    os.environ["SKIPBOOK_WRITE_TOKEN"] = TOKEN
    times = []
    manifests = write_manifests(context.folder, rules)
    with skipbook_server(context, manifests, flags=("--evidence-days=400",)) as url:
        runs.post(url, nights, OTHER_ARCHS[0])  # so that there is a build to compare with
        timed_get(f"{url}/stale")  # the first reads every test's name
        for night in range(1, nights + 1):
            start = time.perf_counter()
            runs.post(url, nights - night)
            taken = time.perf_counter() - start
            if night in (nights // 10, nights):
                times.append({"POST /runs": taken} | time_routes(url, test))
        peak = server_peak_mb(context)
    early, late = times
    when = f"after {nights // 10} nights; {nights}"
    return [
        *(growth(f"{route}: {when}", early[route], late[route], 10) for route in early),
        Result("the server's memory", f"{peak:.0f} MB", "-", "-", "under 500 MB", peak < 500),
    ]
