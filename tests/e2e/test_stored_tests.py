"""/missing, and `--tests URL`: what the server knows of each build's tests."""

import json
from collections.abc import Iterator
from typing import Any

import pytest
from listings import names_in
from manifests import manifest, rule
from programs import skipbook
from servers import Server
from uploads import DAY, post_run, serve_uploads

SHARED = {"Cpu.Add": "p", "Size.Run/0 with 64": "p"}


@pytest.fixture
def server() -> Iterator[Server]:
    folder = manifest(rule("Nccl.*", action="unsupported"), project="lib")
    with serve_uploads(folder) as running:
        post_run(running, SHARED | {"Gpu.A": "p", "Gpu.B": "p", "Nccl.A": "p"}, arch="sm_90")
        post_run(running, SHARED | {"Wmma.A": "p"})
        yield running


def comparisons(server: Server, query: str = "") -> dict[str, Any]:
    return {one["b"]: one for one in server.get(f"/missing?{query}").json()["comparisons"]}


def test_a_build_lacks_what_others_have_unless_a_rule_excuses_it(server: Server) -> None:
    hip = comparisons(server)["gfx90a"]
    assert [hip[key] for key in ("missing", "unexpected", "excused", "shared")] == [2, 1, 1, 2]
    assert hip["missing_suites"] == [{"suite": "Gpu", "count": 2, "tests": ["Gpu.A", "Gpu.B"]}]
    assert comparisons(server)["sm_90"]["missing"] == 1
    assert comparisons(server, "a=CUDA&b=rocm") == {"gfx90a": hip}
    assert [server.get(f"/missing?b={b}").status for b in ("gfx942", "gfx94", "x")] == [
        404,
        400,
        400,
    ]


def test_what_a_shard_leaves_out_is_not_missing(server: Server) -> None:
    post_run(server, {"Cpu.Add": "p"}, complete=False)
    post_run(server, {"Cpu.Add": "p"}, complete=False, arch="gfx942")
    assert comparisons(server)["gfx90a"]["missing"] == 2
    assert not comparisons(server)["gfx942"]["compared"]


def test_a_retired_build_expects_nothing() -> None:
    with serve_uploads(manifest()) as server:
        post_run(server, {"Old.A": "p"}, age=20 * DAY, arch="gfx906")
        post_run(server, {"New.A": "p"})
        assert set(comparisons(server)) == {"gfx906", "gfx90a"}
    with serve_uploads(manifest(), "--evidence-days=10") as server:
        assert comparisons(server) == {}


def test_check_takes_its_tests_from_the_server(server: Server) -> None:
    new = manifest(rule("Gpu.*"), rule("Size.*", param="64"), project="lib", path="new/hip.yaml")
    skipbook("check", new, "--tests", server.url)
    hip_only = skipbook("check", new, "--tests", server.url, "--backend=hip", expect=1)
    assert "'Gpu.*' matches nothing" in hip_only.stdout
    assert "'Size.*' hits 1 test" in hip_only.stdout
    absent = skipbook("check", new, "--tests", server.url, "--arch=gfx942", expect=2)
    assert "no such tests have been uploaded" in absent.stderr


def test_diff_takes_its_tests_from_the_server(server: Server) -> None:
    new = manifest(rule("Wmma.*"), project="lib", path="new/hip.yaml")
    result = skipbook("diff", "rules", new, "--tests", server.url, "--project=lib", "--json")
    changes = json.loads(result.stdout)["tests"]
    assert sorted(names_in(change["suites"]) for change in changes) == [["Nccl.A"], ["Wmma.A"]]


def test_a_rule_is_never_held_against_another_projects_tests(server: Server) -> None:
    post_run(server, {"Wmma.B": "p", "Solver.A": "p"}, project="other")
    new = manifest(rule("Wmma.*"), rule("Solver.*"), project="lib", path="new/hip.yaml")
    report = json.loads(skipbook("check", new, "--tests", server.url, "--json", expect=1).stdout)
    assert [hit["count"] for hit in report["hits"]] == [1]
    change = skipbook("diff", "rules", new, "--tests", server.url, "--json").stdout
    assert json.loads(change)["new_tests"] == 1
    manifest(rule("Solver.*"), project="other", path="new/other.yaml")
    assert "give --project" in skipbook("check", new, "--tests", server.url, expect=2).stderr
