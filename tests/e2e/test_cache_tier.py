"""The shipped nginx configuration, run for real between the real client and the real server."""

import signal
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from manifests import manifest, rule
from matches import names_hit
from programs import TEST_BIN, Result, skipbook
from servers import bearer, serve, wait_for
from tiers import Tier, reserved_port, tier_before

STALE = "a cache answered, but the server behind it did not); using the last good rules"


@pytest.fixture
def port() -> Iterator[int]:
    with reserved_port() as reserved:
        yield reserved


@pytest.fixture
def tier(clean_environment: None, port: int) -> Iterator[Tier]:
    with tier_before(port) as running:
        yield running


def rules(test: str = "A.One") -> Path:
    """Enough of them that the answer is compressed."""
    return manifest(rule(test), *(rule(f"Other.T{number}") for number in range(50)))


def match(tier: Tier, machine: str = "warm", expect: int | None = 0, **env: object) -> Result:
    """The client, on a machine that has its own cache."""
    env = {"SKIPBOOK_CACHE_DIR": machine, "SKIPBOOK_TIMEOUT": 60, **tier.env, **env}
    return skipbook("match", "--arch=gfx1100", stdin="A.One\nA.Two\n", expect=expect, **env)


def test_a_rule_merged_a_moment_ago_applies(tier: Tier, port: int) -> None:
    with serve(rules(), port=port) as origin:
        assert names_hit(match(tier)) == names_hit(match(tier)) == ["A.One"]
        assert origin.metric('skipbook_requests_total{method="GET",route="/skips",code="304"}') == 1
        old = origin.revision()
        rules("A.Two")
        origin.wait_for_change(old)
        for machine in ("warm", "cold"):
            result = match(tier, machine)
            assert (names_hit(result), "warning" in result.stderr) == (["A.Two"], False)
        assert tier.get("/skips").body == origin.get("/skips").body
    assert names_hit(match(tier, "new")) == ["A.Two"]


def test_the_origin_is_killed_under_load(tier: Tier, port: int) -> None:
    stop = threading.Event()
    is_stale: list[bool] = []

    def load(body: bytes) -> None:
        while not stop.is_set():
            answer = tier.get("/skips")
            assert (answer.status, answer.body) == (200, body)
            is_stale.append("Skipbook-Stale" in answer.headers)

    with serve(rules(), port=port) as origin, ThreadPoolExecutor(8) as pool:
        match(tier)
        loads = [pool.submit(load, origin.get("/skips").body) for _ in range(8)]

        def wait_for_answers(stale: bool) -> None:
            enough = is_stale.count(stale) + 100
            wait_for(lambda: is_stale.count(stale) > enough or any(each.done() for each in loads))

        try:
            wait_for_answers(stale=False)
            origin.kill()
            wait_for_answers(stale=True)
            for machine in ("warm", "cold"):
                result = match(tier, machine)
                assert (names_hit(result), STALE in result.stderr) == (["A.One"], True)
                assert "HTTP 502" in match(tier, machine, expect=2, SKIPBOOK_REQUIRED=1).stderr
            assert (tier.get("/healthz").status, tier.get("/readyz").status) == (200, 502)
            with serve("rules", port=port):
                wait_for_answers(stale=False)
                assert "warning" not in match(tier, SKIPBOOK_REQUIRED=1).stderr
        finally:
            stop.set()
        for each in loads:
            each.result()


def test_an_outage_with_no_copy_runs_every_test(tier: Tier) -> None:
    result = match(tier)
    assert (names_hit(result), "HTTP 502" in result.stderr) == ([], True)


def test_a_hung_origin_delays_a_machine_once(tier: Tier, port: int) -> None:
    with serve(rules(), port=port) as origin:
        match(tier)
        origin.process.send_signal(signal.SIGSTOP)
        runs = [match(tier, "cold", SKIPBOOK_TIMEOUT=seconds) for seconds in (60, 3, 3)]
        origin.process.send_signal(signal.SIGCONT)
    assert [names_hit(result) for result in runs] == [["A.One"]] * 3
    assert STALE in runs[0].stderr
    assert "timed out within the last minute" in runs[2].stderr


def test_a_pinned_revision_is_asked_for_once(tier: Tier, port: int) -> None:
    with serve(rules(), port=port) as origin:
        pinned = origin.revision()
        for machine in ("first", "second"):
            assert names_hit(match(tier, machine, SKIPBOOK_REVISION=pinned)) == ["A.One"]
        assert origin.metric('skipbook_requests_total{method="GET",route="/skips",code="200"}') == 1
        assert "no revision" in match(tier, expect=2, SKIPBOOK_REVISION="0123456789ab").stderr
    result = match(tier, "third", SKIPBOOK_REVISION=pinned)
    assert (names_hit(result), "warning" in result.stderr) == (["A.One"], False)


def test_a_private_answer_goes_only_to_its_token(tier: Tier, port: int) -> None:
    def statuses(headers: dict[str, str]) -> list[int]:
        return [tier.get(target, headers).status for target in targets]

    with serve(rules(), port=port, SKIPBOOK_READ_TOKEN="right") as origin:
        targets = ["/skips", f"/skips?revision={origin.revision(bearer('right'))}"]
        assert statuses(bearer("right")) == [200, 200]
        assert statuses({}) == statuses(bearer("wrong")) == [401, 401]
        assert "needs a token" in match(tier, expect=2).stderr
    assert {*statuses({}), *statuses(bearer("wrong")), *statuses(bearer("new"))} <= {401, 502}
    result = match(tier, SKIPBOOK_TOKEN="right")
    assert (names_hit(result), STALE in result.stderr) == (["A.One"], True)

    with serve("rules", port=port, SKIPBOOK_READ_TOKEN="next"):
        assert statuses(bearer("right")) == [401, 401]
    assert set(statuses(bearer("right"))) <= {401, 502}


def test_uploads_pass_through(tier: Tier, port: int) -> None:
    body = bytes(range(256)) * 6000  # over nginx's own default limit
    with serve(rules(), port=port, program=TEST_BIN / "server_with_test_routes"):
        for sent in (body, iter([body[:1000], body[1000:]])):
            assert tier.post("/echo", sent, bearer("write-secret")).body == body
        assert tier.post("/echo", b"x", bearer("wrong")).status == 401
    assert tier.post("/echo", b"x", bearer("write-secret")).status == 502
