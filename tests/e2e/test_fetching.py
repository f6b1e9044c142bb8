"""A run gets its rules from a server, whatever the server does."""

import gzip
import os
import ssl
import stat
import time
from concurrent.futures import ThreadPoolExecutor
from email.utils import formatdate
from pathlib import Path

import pytest
from certificates import self_signed
from fake_servers import answer, drip, fake_server, silence
from manifests import manifest, rule
from programs import run, skipbook, write
from servers import serve
from suites import PLAIN_SUITE, SUITE, Run, run_suite

TOKEN = "s3cr3t-t0ken-0123456789"


@pytest.fixture
def snapshot(clean_environment: None) -> str:
    return skipbook("fetch", "--source", manifest(rule("Shared.One"))).stdout


def shared(url: str, **env: object) -> Run:
    return run_suite("Shared.*", SKIPBOOK_SOURCE=url, **{"SKIPBOOK_TIMEOUT": 60, **env})


def stopped(url: str, **env: object) -> str:
    env = {"SKIPBOOK_SOURCE": url, "SKIPBOOK_TIMEOUT": 60, **env}
    result = run(SUITE, "--gtest_filter=Shared.*", expect=2, **env)
    assert "RUN" not in result.stdout
    return result.stderr


def cache_files(pattern: str = "*") -> list[Path]:
    return list(Path("user-cache").glob(f"*/{pattern}"))


def age_cache(seconds: int, pattern: str) -> None:
    for file in cache_files(pattern):
        rest = file.read_text().split(" ", 1)[1]
        file.write_text(f"{int(time.time()) - seconds} {rest}")


def test_a_rule_merged_a_moment_ago_applies_to_a_warm_cache() -> None:
    with serve(manifest(rule("Shared.One"))) as server:
        assert shared(server.url).skipped == shared(server.url).skipped == ["Shared.One"]
        old = server.revision()
        manifest(rule("Shared.Two"))
        new = server.wait_for_change(old)
        result = shared(server.url + "/")
    assert result.skipped == ["Shared.Two"]
    assert f"from {server.url}, revision {new}" in result.stderr


def test_only_a_server_needs_libcurl() -> None:
    for flavour in ("", "-gnutls", "-nss"):
        write(f"broken/libcurl{flavour}.so.4", "no library")
    broken = Path("broken").absolute()
    folder = manifest(rule("Shared.One"))
    assert shared(str(folder), LD_LIBRARY_PATH=broken).skipped == ["Shared.One"]
    with serve(folder) as server:
        result = shared(server.url, LD_LIBRARY_PATH=broken)
    assert result.skipped == []
    assert "libcurl" in result.stderr and "every test runs" in result.stderr


def test_a_pin_outlives_its_rule_and_a_restart() -> None:
    with serve(manifest(rule("Shared.One"))) as server:
        pinned = server.revision()
    with serve(manifest()) as server:
        assert shared(server.url).skipped == []
        assert shared(server.url, SKIPBOOK_REVISION=pinned).skipped == ["Shared.One"]
        assert "no revision 0123456789ab" in stopped(server.url, SKIPBOOK_REVISION="0123456789ab")
    assert shared(server.url, SKIPBOOK_REVISION=pinned, SKIPBOOK_REQUIRED=1).skipped == [
        "Shared.One"
    ]


def test_the_cache_is_revalidated_and_a_damaged_one_replaced(snapshot: str) -> None:
    good = answer(gzip.compress(snapshot.encode()), ETag='"v1"', Content_Encoding="gzip")
    with fake_server(good) as server:
        shared(server.url)
        server.reply = lambda s, out: out.write(
            answer(status=304) if 'If-None-Match: "v1"' in s.requests[-1] else good
        )
        assert "warning" not in shared(server.url).stderr
        assert len(server.requests) == 2
        os.truncate(cache_files()[0], 60)
        assert shared(server.url).skipped == ["Shared.One"]
        assert len(server.requests) == 4


@pytest.mark.parametrize(
    "fault",
    ["silence", "drip", "cut", "html", "other json", "other query", "error", "bomb", "loop"],
)
def test_in_an_outage_the_last_good_rules_hold(snapshot: str, fault: str) -> None:
    faults = {
        "silence": lambda: silence,
        "drip": lambda: drip,
        "cut": lambda: answer(snapshot)[:-20],
        "html": lambda: answer("<html>Sign in</html>"),
        "other json": lambda: answer('{"skips": []}'),
        "other query": lambda: answer(snapshot.replace('"query":{}', '"query":{"os":"wsl"}')),
        "error": lambda: answer(status=503),
        "bomb": lambda: answer(gzip.compress(b" " * (257 << 20), 1), Content_Encoding="gzip"),
        "loop": lambda: answer(status=302, Location="/skips"),
    }
    with fake_server(answer(snapshot)) as server:
        shared(server.url)
        before = cache_files("*.rules")[0].read_bytes()
        server.reply = faults[fault]()
        warm = shared(server.url, SKIPBOOK_TIMEOUT=1)
        cold = shared(server.url, SKIPBOOK_TIMEOUT=0.3, SKIPBOOK_CACHE_DIR="cold")
        assert "required" in stopped(server.url, SKIPBOOK_TIMEOUT=0.3, SKIPBOOK_REQUIRED=1)
    assert (warm.skipped, cold.skipped) == (["Shared.One"], [])
    assert "using the last good rules, confirmed" in warm.stderr
    assert "warning: cannot get rules" in cold.stderr
    assert cache_files("*.rules")[0].read_bytes() == before


def test_rules_unconfirmed_for_a_week_are_not_used(snapshot: str) -> None:
    with fake_server(answer(snapshot)) as server:
        shared(server.url)
    age_cache(6 * 86400, "*.rules")
    assert "confirmed 6 days ago" in shared(server.url).stderr
    assert "required" in skipbook("fetch", "--source", server.url, expect=2).stderr
    age_cache(8 * 86400, "*.rules")
    result = shared(server.url)
    assert (result.skipped, "8 days old" in result.stderr) == ([], True)


def stale(body: str, days: float, status: int = 200) -> bytes:
    since = formatdate(time.time() - days * 86400, usegmt=True)
    return answer(body, status, ETag='"v1"', Skipbook_Stale=since)


@pytest.mark.parametrize(
    ("own_days", "their_days", "skipped", "says"),
    [
        (None, 3, ["Shared.Two"], "confirmed 3 days ago"),
        (None, 8, [], "8 days old"),
        (5, 3, ["Shared.Two"], "confirmed 3 days ago"),
        (3, 5, ["Shared.One"], "confirmed 3 days ago"),
        (9, 8, [], "8 days old"),
    ],
)
def test_a_stale_answer_is_only_as_good_as_its_age(
    snapshot: str, own_days: int | None, their_days: int, skipped: list[str], says: str
) -> None:
    with fake_server(answer(snapshot)) as server:
        if own_days:
            shared(server.url)
            age_cache(own_days * 86400, "*.rules")
        server.reply = stale(snapshot.replace("Shared.One", "Shared.Two"), their_days)
        during = shared(server.url)
        assert "required" in stopped(server.url, SKIPBOOK_REQUIRED=1)
    for result in (during, shared(server.url)):
        assert result.skipped == skipped
        assert says in result.stderr


def test_a_stale_304_or_an_unreadable_date_confirms_nothing(snapshot: str) -> None:
    with fake_server(answer(snapshot, Skipbook_Stale="soon")) as server:
        assert shared(server.url).skipped == []
        server.reply = answer(snapshot, ETag='"v1"')
        shared(server.url)
        age_cache(6 * 86400, "*.rules")
        server.reply = stale("", 4, status=304)
        assert "confirmed 4 days ago" in shared(server.url).stderr


def test_a_stalled_server_costs_a_machine_a_few_timeouts(snapshot: str) -> None:
    with fake_server(answer(snapshot)) as server:
        shared(server.url)
        server.reply = silence
        env = {"SKIPBOOK_SOURCE": server.url, "SKIPBOOK_BACKEND": "hip", "SKIPBOOK_TIMEOUT": 1}
        with ThreadPoolExecutor(16) as pool:
            runs = list(
                pool.map(lambda _: run(SUITE, "--gtest_filter=Shared.One", **env), range(500))
            )
        assert all("[  SKIPPED ] Shared.One" in result.stdout for result in runs)
        assert len(server.requests) <= 1 + 16 + 2  # the first wave, then one a minute

        server.reply = answer(snapshot)
        age_cache(61, "*.stalled")
        assert "warning" not in shared(server.url, SKIPBOOK_TIMEOUT=1).stderr
        assert cache_files("*.stalled") == []


def test_no_outage_or_revision_moves_a_test_between_shards() -> None:
    with serve(manifest(rule("Inst/*/?"))) as server:
        first = server.revision()
        manifest(rule("Inst/*", param="10?"))
        server.wait_for_change(first)
        sources = [
            {"SKIPBOOK_SOURCE": server.url, "SKIPBOOK_REVISION": first},
            {"SKIPBOOK_SOURCE": server.url},
            {"SKIPBOOK_SOURCE": "http://127.0.0.1:1"},
        ]
        for index, source in enumerate(sources):
            env = {"GTEST_TOTAL_SHARDS": 3, "GTEST_SHARD_INDEX": index, **source}
            result, plain = (
                run_suite("Inst/*", **env),
                run_suite("Inst/*", program=PLAIN_SUITE, **env),
            )
            assert sorted(result.tests()) == plain.passed
            assert bool(result.skipped) == (index < 2)


def test_sources_and_projects_never_share_a_copy() -> None:
    manifest(rule("Shared.One"), path="rules/a/hip.yaml", project="a")
    with serve("rules") as server:
        shared(server.url, SKIPBOOK_PROJECT="a")
    assert shared(server.url, SKIPBOOK_PROJECT="a").skipped == ["Shared.One"]
    assert "every test runs" in shared(server.url, SKIPBOOK_PROJECT="b").stderr
    assert "every test runs" in shared(server.url + "/other", SKIPBOOK_PROJECT="a").stderr


def test_the_cache_is_private_and_bounded(snapshot: str) -> None:
    with fake_server(answer(snapshot)) as server:
        shared(server.url)
        [file] = cache_files()
        assert [stat.S_IMODE(path.stat().st_mode) for path in (file.parent, file)] == [0o700, 0o600]
        for i in range(300):
            (file.parent / f"{i}.rules").touch()
            os.utime(file.parent / f"{i}.rules", (i, i))
        shared(server.url)
        assert len(cache_files()) == 200
    assert shared(server.url, SKIPBOOK_CACHE_DIR="user-cache").skipped == ["Shared.One"]
    file.parent.chmod(0o777)
    assert shared(server.url, SKIPBOOK_CACHE_DIR="user-cache").skipped == []


def test_skips_apply_with_no_environment_and_nowhere_to_write(snapshot: str) -> None:
    with fake_server(answer(snapshot)) as server:
        settings = [f"SKIPBOOK_SOURCE={server.url}", "SKIPBOOK_ARCH=gfx1100", "TMPDIR=/proc"]
        result = run("env", "-i", "-C", "/proc", *settings, SUITE, "--gtest_filter=Shared.*")
    assert "[  SKIPPED ] Shared.One" in result.stdout


def test_https_is_verified(snapshot: str) -> None:
    certificate, key = self_signed(Path("tls"))
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    with fake_server(answer(snapshot), tls=tls) as server:
        assert "certificate" in shared(server.url).stderr
        trusting = shared(server.url, SSL_CERT_FILE=certificate)
        assert trusting.skipped == ["Shared.One"], trusting.stderr
        with fake_server(answer(snapshot)) as plain:
            server.reply = answer(status=302, Location=plain.url)
            assert "warning" in shared(server.url, SSL_CERT_FILE=certificate).stderr
            assert plain.requests == []
    with fake_server(answer(snapshot), host="127.0.0.2", tls=tls) as misnamed:
        result = shared(misnamed.url, SSL_CERT_FILE=certificate)
    assert (result.skipped, "certificate" in result.stderr) == ([], True)


def test_a_proxy_is_used_and_never_sees_a_token(snapshot: str) -> None:
    with fake_server(answer(snapshot)) as proxy, fake_server(answer(snapshot)) as server:
        for url in ("http://skips.invalid", server.url):
            assert shared(url, http_proxy=proxy.url, SKIPBOOK_TOKEN=TOKEN).skipped == ["Shared.One"]
    [request] = proxy.requests
    assert request.startswith("GET http://skips.invalid/skips ")
    assert TOKEN not in request
    assert f"Authorization: Bearer {TOKEN}" in server.requests[0]


def test_a_token_does_not_follow_a_redirect_to_another_host(snapshot: str) -> None:
    with (
        fake_server(answer(snapshot), host="127.0.0.2") as other,
        fake_server(answer(status=307, Location=f"{other.url}/skips")) as first,
    ):
        assert shared(first.url, SKIPBOOK_TOKEN=TOKEN).skipped == ["Shared.One"]
    assert TOKEN in first.requests[0]
    assert TOKEN not in other.requests[0]


def test_a_refused_token_stops_the_run_and_no_secret_is_shown(snapshot: str) -> None:
    with fake_server(answer(snapshot)) as server:
        result = shared(server.url.replace("//", f"//user:{TOKEN}@"))
        assert result.skipped == ["Shared.One"]
        server.reply = answer(f'{{"error": "{TOKEN} is wrong"}}', 401)
        refusal = stopped(server.url, SKIPBOOK_TOKEN=TOKEN)
        assert "set SKIPBOOK_TOKEN" in stopped(server.url)
    assert "refused the token" in refusal
    malformed = stopped(server.url, SKIPBOOK_TOKEN=f"{TOKEN}\nX: y") + stopped(f"http://u:{TOKEN}@")
    assert TOKEN not in result.stderr + refusal + malformed + cache_files()[0].read_text()
