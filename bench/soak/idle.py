"""10,000 connections that asked once and stay open: the server's memory, and others' latency."""

import re
import resource
import statistics
import time
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from pathlib import Path

from bench.context import Context, require
from bench.names import make_cases
from bench.rules import ARCH, make_rules, write_manifests
from bench.servers import free_address, serving, skipbook_command

MOST_MEGABYTES = 200


def ask(connection: HTTPConnection) -> bytes:
    connection.request("GET", f"/skips?arch={ARCH}")
    response = connection.getresponse()
    require(response.status == 200, f"an answer was a {response.status}")
    # http.client would open another for the next request, and so hide it.
    require(not response.will_close, "the server did not keep a connection")
    return response.read()


def latency(context: Context, address: str) -> str:
    times = []
    for _ in range(context.scaled(2000, least=2)):
        start = time.perf_counter()
        with closing(HTTPConnection(address)) as connection:
            ask(connection)
        times.append((time.perf_counter() - start) * 1000)
    cuts = statistics.quantiles(times, n=100, method="inclusive")
    return f"median {cuts[49]:.2f} ms, 99th percentile {cuts[98]:.2f} ms"


def peak_megabytes(pid: int) -> float:
    status = Path(f"/proc/{pid}/status").read_text()
    return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) * 1024 / 1e6


def run(context: Context) -> str:
    count = context.scaled(10_000)
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    require(most_files > count + 1000, f"the hard limit on open files, {most_files}, is too low")
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    rules = make_rules(context.rng, make_cases(context.rng, 10_000), 80)
    address = free_address()
    command = skipbook_command(context, write_manifests(context.folder, rules), address)
    # The shell becomes the server, and so tells its process id.
    pid_file = context.folder / "pid"
    command = ["sh", "-c", 'echo $$ >"$0" && exec "$@"', pid_file, *command]

    with serving(command, address, context.folder / "log"), ExitStack() as stack:
        pid = int(pid_file.read_text())
        alone = f"{peak_megabytes(pid):.0f} MB; /skips {latency(context, address)}"
        idlers = [stack.enter_context(closing(HTTPConnection(address))) for _ in range(count)]
        bodies = {ask(connection) for connection in idlers}
        crowded = latency(context, address)
        # One that the server had closed would raise an error here.
        bodies |= {ask(connection) for connection in idlers}
        megabytes = peak_megabytes(pid)
    require(len(bodies) == 1, "the answers differ")
    require(megabytes < MOST_MEGABYTES, f"{count:,} idle connections took {megabytes:.0f} MB")
    return f"no connections: {alone}\n{count:,} idle: {megabytes:.0f} MB; /skips {crowded}"
