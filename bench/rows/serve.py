"""/skips on one core, beside nginx serving the same bytes from a file"""

import contextlib
import itertools
import statistics
import subprocess
from collections.abc import Iterator

from bench.context import Context, Result, require
from bench.names import make_cases
from bench.rules import ARCH, make_rules, write_manifests
from bench.servers import ON_SERVER_CORE, get, nginx_server, requests_a_second, skipbook_server

PATH = f"/skips?arch={ARCH}"


def rate(context: Context, url: str, body: bytes, status: int, kept_alive: bool) -> float:
    headers = {"If-None-Match": get(url + PATH).etag} if status == 304 else {}
    answer = get(url + PATH, headers)
    expected = (status, body if status == 200 else b"")
    require((answer.status, answer.body) == expected, f"{url} did not give the expected {status}")
    if not kept_alive:
        headers["Connection"] = "close"
    flags = [f"--header={name}: {value}" for name, value in headers.items()]
    return requests_a_second(context, *flags, url + PATH, seconds=1)


def compare(
    context: Context, urls: list[str], body: bytes, status: int, kept_alive: bool, note: str = ""
) -> Result:
    # They take turns, so that a change in the machine's load falls on both.
    rounds = [
        [rate(context, url, body, status, kept_alive) for url in urls]
        for _ in range(context.scaled(9))
    ]
    ours, theirs = (statistics.median(side) for side in zip(*rounds))
    ratio = statistics.median(one / other for one, other in rounds)
    connections, least = ("kept alive", 1.0) if kept_alive else ("new connections", 0.9)
    return Result(
        f"/skips of {len(body) / 1000:.0f} KB, {status}, {connections}{note}",
        f"{ours:,.0f}/s",
        f"nginx {theirs:,.0f}/s",
        f"{ratio:.2f}x its rate",
        f"{least:g}x",
        ratio >= least,
    )


@contextlib.contextmanager
def rival_on_server_core() -> Iterator[None]:
    """With a whole core either server outruns wrk. With half of one, the server is the limit."""
    with subprocess.Popen([*ON_SERVER_CORE, "sh", "-c", "while :; do :; done"]) as rival:
        try:
            yield
        finally:
            rival.kill()


def measure(context: Context) -> list[Result]:
    rules = make_rules(context.rng, make_cases(context.rng, 10_000), 80)  # about 20 KB of JSON
    manifests = write_manifests(context.folder, rules)
    with skipbook_server(context, manifests, one_core=True) as our_url:
        body = get(our_url + PATH).body
        with nginx_server(context, body) as nginx_url:
            urls = [our_url, nginx_url]
            results = [
                compare(context, urls, body, status, kept_alive)
                for kept_alive, status in itertools.product([True, False], [200, 304])
            ]
            with rival_on_server_core():
                return results + [
                    compare(context, urls, body, status, True, ", half a core")
                    for status in (200, 304)
                ]
