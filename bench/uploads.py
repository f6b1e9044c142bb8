"""Posts runs straight to a server, from parts that are compressed once, and times its answers."""

import gzip
import json
import os
import random
import time
import urllib.request
from pathlib import Path

from bench.context import Context, require
from bench.names import Case, value_param
from bench.rules import ARCH, PROJECT
from bench.servers import get

TOKEN = "bench"
OTHER_ARCHS = ["gfx906", "gfx90a", "gfx942", "gfx1030", "gfx1201"]


class Runs:
    """Runs of one binary or shard. In each, one test fails: another every time."""

    PART = 2500

    def __init__(self, rng: random.Random, cases: list[Case], param_size: int = 0) -> None:
        self.rng = rng
        self.param_size = param_size
        self.parts = [cases[at : at + self.PART] for at in range(0, len(cases), self.PART)]
        self.passing = [self.pack(part) for part in self.parts]

    def pack(self, cases: list[Case], failing: Case | None = None) -> bytes:
        lines = []
        for case in cases:
            param = value_param(case, self.param_size) if self.param_size else ""
            name = case.name.replace(".", "\t", 1)
            lines.append(f"test\t{'f' if case is failing else 'p'}\t{name}\t\t{param}\n")
        return gzip.compress("".join(lines).encode(), 1)

    def post(self, url: str, days_ago: int, arch: str = ARCH, **members: object) -> None:
        """A build for another arch than the rules' lacks one part in 100 of the tests."""
        chosen = list(range(len(self.parts)))
        if arch != ARCH:
            chosen = [n for n in chosen if n % 100 != 1 + OTHER_ARCHS.index(arch)]
        packed = {number: self.passing[number] for number in chosen}
        number = self.rng.choice(chosen)
        packed[number] = self.pack(self.parts[number], self.rng.choice(self.parts[number]))
        run = {
            "id": f"{self.rng.getrandbits(128):032x}",
            "started_ms": int((time.time() - days_ago * 86400) * 1000),
            "device": {"arch": arch},
            **{"project": PROJECT, "binary": "tests", "branch": "main", "complete": True},
            **members,
        }
        end = f"end\t{sum(len(self.parts[number]) for number in chosen)}\t{json.dumps(run)}\n"
        body = [
            gzip.compress(b"skipbook-tests\t1\n"),
            *packed.values(),
            gzip.compress(end.encode()),
        ]
        headers = {"Authorization": f"Bearer {TOKEN}", "Content-Encoding": "gzip"}
        urllib.request.urlopen(
            urllib.request.Request(f"{url}/runs", b"".join(body), headers)
        ).close()


def timed_get(url: str) -> float:
    """Asks as a browser and skipbook do, for gzip."""
    start = time.perf_counter()
    answer = get(url, {"Accept-Encoding": "gzip"})
    taken = time.perf_counter() - start
    require(answer.status == 200, f"{url} gave {answer.status}: {answer.body[:300]!r}")
    return taken


def server_peak_mb(context: Context) -> float:
    for child in Path(f"/proc/self/task/{os.getpid()}/children").read_text().split():
        if str(context.folder) in Path(f"/proc/{child}/cmdline").read_text():
            status = Path(f"/proc/{child}/status").read_text()
            return int(status.split("VmHWM:")[1].split()[0]) / 1000
    raise LookupError("the server is gone")
