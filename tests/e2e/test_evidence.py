"""What the server makes of uploaded runs."""

import gzip
import random
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import pytest
from manifests import manifest, rule
from programs import skipbook
from servers import Server
from uploads import DAY, observations, passes, post_run, serve_uploads, verdicts

PASS = {"Fft.A": "p", "Fft.B": "p", "Other.C": "p"}


def rules(*items: dict[str, object]) -> Path:
    return manifest(*items or [rule("Fft.*", arch="gfx90a")], project="lib")


@pytest.fixture
def server() -> Iterator[Server]:
    with serve_uploads(rules()) as running:
        yield running


def test_three_runs_heal_but_one_run_sent_thrice_does_not(server: Server) -> None:
    assert [post_run(server, PASS, id="one")["new"] for _ in range(3)] == [True, False, False]
    assert (passes(server), verdicts(server)) == ({"Fft.A": 1, "Fft.B": 1}, ["not_audited"])
    post_run(server, PASS)
    post_run(server, PASS)
    assert verdicts(server) == ["healed"]
    post_run(server, PASS | {"Fft.B": "f"})
    assert (passes(server), verdicts(server)) == ({"Fft.A": 4, "Fft.B": 0}, ["too_broad"])


@pytest.mark.parametrize(
    ("runs", "in_a_row"),
    [
        ("p r p l p", 3),
        ("p p p s", 0),
        ("p p s p", 1),
        ("d d d", 0),
        ("p ppp", 4),
        ("ppp pfp", 1),
        ("ppp psp", 1),
        ("p" * 40, 31),
    ],
)
def test_only_passes_in_a_row_count(server: Server, runs: str, in_a_row: int) -> None:
    for number, results in enumerate(runs.split()):
        post_run(server, {"Fft.A": results}, age=100 - number)
    assert passes(server) == {"Fft.A": in_a_row}


@pytest.mark.parametrize(
    ("members", "why_not"),
    [
        ({"branch": "fix"}, "its branch is 'fix', and the main branch is 'main'"),
        ({"branch": None}, "its branch is unknown"),
        ({"pull_request": True}, "it is of a pull request"),
        ({"age": 91 * DAY}, "it is over 90 days old"),
    ],
)
def test_other_runs_leave_no_evidence(
    server: Server, members: dict[str, int], why_not: str
) -> None:
    receipt = post_run(server, {"Fft.A": "ppp"}, **members)
    assert (receipt["counts"], receipt["why_not"]) == (False, why_not)
    assert observations(server) == []


def test_the_main_branch_can_be_named_for_each_project() -> None:
    with serve_uploads(rules(), "--main-branch=develop", "--main-branch=lib=trunk") as server:
        counted = {
            (project, branch)
            for project in ("lib", "other")
            for branch in ("main", "develop", "trunk")
            if post_run(server, PASS, project=project, branch=branch)["counts"]
        }
    assert counted == {("lib", "trunk"), ("other", "develop")}


def test_the_order_of_arrival_changes_nothing() -> None:
    chance = random.Random(1)
    runs = [
        ({f"Fft.T{n}": chance.choice("pppppfr") for n in range(12) if chance.random() < 0.8}, age)
        for age in range(1, 13)
    ]
    seen = []
    for attempt in range(5):
        with serve_uploads(rules(), db=f"{attempt}.db") as server:
            for tests, age in runs:
                post_run(server, tests, age * DAY / 3, complete=age % 3 == 0)
            seen.append(passes(server))
        chance.shuffle(runs)
    assert all(one == seen[0] for one in seen)
    assert len(set(seen[0].values())) > 2


def test_a_failure_wins_a_tie_and_a_fast_clock_gains_nothing(server: Server) -> None:
    tie = time.time_ns() // 10**6 - 5000
    post_run(server, {"Fft.A": "f"}, started_ms=tie)
    post_run(server, {"Fft.A": "ppp"}, started_ms=tie)
    assert passes(server) == {"Fft.A": 0}
    post_run(server, {"Fft.A": "ppp"}, age=-DAY)
    post_run(server, {"Fft.A": "f"})
    assert passes(server) == {"Fft.A": 0}


def test_passes_after_a_failed_set_up_do_not_count(server: Server) -> None:
    post_run(server, {"Fft.A": "ppp"}, failed_outside_tests=True)
    assert passes(server) == {"Fft.A": 0}


def test_a_test_is_its_parameter_but_not_its_addresses(server: Server) -> None:
    for n in range(3):
        moving = f"(0x55d0a3c4e2{n}0, 8-byte object <A{n}-3F 55-00 00-00 00-00>)"
        tests = {f"Fft.Run/0 with {moving}": "p", "Fft.Run/1 with 64": "p"}
        post_run(server, tests, age=10 - n)
    assert passes(server) == {"Fft.Run/0": 3, "Fft.Run/1": 3}
    post_run(server, {"Fft.Run/1 with 128": "r"}, complete=False)
    assert passes(server) == {"Fft.Run/0": 3, "Fft.Run/1": 0}


def test_each_arch_version_and_binary_stands_alone() -> None:
    with serve_uploads(rules(rule("Fft.*", arch=["gfx90a", "gfx942"]))) as server:
        post_run(server, {"Fft.A": "ppp"}, rocm="6.4")
        post_run(server, {"Fft.A": "f"}, rocm="6.3")
        post_run(server, {"Fft.A": "ppp"}, rocm="6.4", arch="gfx942", age=1)
        post_run(server, {"Fft.A": "f"}, rocm="6.4", arch="gfx942", age=9, binary="other")
        devices = server.get("/stale").json()["rules"][0]["devices"]
    failing = {(d["arch"], d["rocm"]): d["failing"] for d in devices}
    assert failing == {("gfx90a", "6.3"): 1, ("gfx90a", "6.4"): 0, ("gfx942", "6.4"): 1}


def test_a_filtered_run_heals_no_glob(server: Server) -> None:
    post_run(server, {"Fft.A": "ppp"}, complete=False)
    assert verdicts(server) == ["too_broad"]


def test_a_rule_is_dead_only_once_every_test_of_every_binary_is_known(server: Server) -> None:
    post_run(server, {"Other.C": "p"}, age=50, complete=False)
    post_run(server, {"Other.C": "p"}, age=40)
    assert verdicts(server) == ["not_audited"]
    both = ["tests", "more"]
    post_run(server, {"Other.C": "p"}, age=30, all_binaries=both)
    post_run(server, {"More.D": "p"}, age=30, binary="more", complete=False)
    assert verdicts(server) == ["not_audited"]
    post_run(server, {"Fft.A": "r", "More.D": "p"}, age=20, binary="more")
    post_run(server, {"More.D": "p"}, age=15, binary="more", complete=False)
    assert verdicts(server) == ["not_audited"]
    post_run(server, {"More.D": "p"}, age=10, binary="more")
    assert verdicts(server) == ["dead"]


def test_a_rule_that_may_excuse_missing_tests_is_not_dead() -> None:
    with serve_uploads(rules(rule("Half.*", action="unsupported"), rule("Gone.*"))) as server:
        post_run(server, {"Other.C": "p"}, all_binaries=["tests"])
        assert verdicts(server) == ["not_audited", "dead"]


def test_old_runs_go_without_healing_anything() -> None:
    with serve_uploads(rules()) as server:
        post_run(server, {"Fft.A": "ppp", "Fft.B": "f"}, age=20 * DAY)
        assert passes(server) == {"Fft.A": 3, "Fft.B": 0}
    with serve_uploads(rules(), "--evidence-days=10") as server:
        assert passes(server) == {"Fft.A": 0, "Fft.B": 0}
        post_run(server, {"Fft.A": "ppp"}, complete=False)
        assert (passes(server), verdicts(server)) == ({"Fft.A": 3, "Fft.B": 0}, ["too_broad"])
    with closing(sqlite3.connect("skipbook.db")) as database:
        for table in ("runs", "marks"):
            assert database.execute(f"SELECT count(*) FROM {table}").fetchone() == (1,)


def test_a_retired_device_does_not_keep_a_deleted_test() -> None:
    with serve_uploads(rules()) as server:
        post_run(server, {"Fft.A": "f", "Fft.Gone": "f"}, age=20 * DAY, rocm="6.1")
        post_run(server, {"Fft.A": "r"}, rocm="7.0")
        assert set(passes(server)) == {"Fft.A", "Fft.Gone"}
    with serve_uploads(rules(), "--evidence-days=10") as server:
        assert set(passes(server)) == {"Fft.A"}
        assert len(observations(server)) == 2


def test_a_run_with_no_binary_holds_back_healing_until_it_is_old() -> None:
    with serve_uploads(rules()) as server:
        post_run(server, {"Fft.A": "f"}, age=20 * DAY, binary=None)
        post_run(server, {"Fft.A": "ppp"}, all_binaries=["tests"])
        assert verdicts(server) == ["still_needed"]
    with serve_uploads(rules(), "--evidence-days=10") as server:
        assert verdicts(server) == ["healed"]


def test_nightlies_stay_small_when_shuffled_or_grown(server: Server) -> None:
    names = [f"Fft.Run/{n} with size {n * 7919}" for n in range(5000)]

    def stored_bytes() -> int:
        with closing(sqlite3.connect("skipbook.db")) as database:
            query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
            return int(database.execute(query).fetchone()[0])

    post_run(server, dict.fromkeys(names, "p"), age=30 * DAY)
    first = stored_bytes()
    for night in range(20):
        random.Random(night).shuffle(names)
        names.append(f"Fft.New{night}")
        post_run(server, dict.fromkeys(names, "p") | {names[0]: "f"}, age=(20 - night) * DAY)
    assert (stored_bytes() - first) / 20 < 1500


def test_binaries_whose_tests_are_far_apart_keep_their_own(server: Server) -> None:
    chance = random.Random(1)
    names = [f"Fft.T{n}" for n in range(3000)]
    post_run(server, dict.fromkeys(names, "l"), age=100, kind="listing")
    expected = {}
    for binary, share in [("tests", 0.9), ("some", 0.2), ("few", 0.003)]:
        results = {name: "p" * chance.randint(1, 9) for name in names if chance.random() < share}
        post_run(server, results, binary=binary)
        expected[binary] = {name: len(letters) for name, letters in results.items()}
    assert expected == {
        seen["binary"]: {test["name"]: test["passes"] for test in seen["tests"]}
        for seen in observations(server)
    }


def test_outcomes_that_were_stored_without_gaps_are_read() -> None:
    with serve_uploads(rules()) as server:
        post_run(server, {f"Fft.T{n}": "p" for n in range(20)})
    marks = gzip.compress(gzip.compress(bytes([32 + 3, *[0] * 18, 64 + 1])))
    with closing(sqlite3.connect("skipbook.db")) as database, database:
        for table in ("marks", "inventories"):
            database.execute(f"UPDATE {table} SET marks = ?", [marks])
        database.execute("PRAGMA user_version = 2")
    with serve_uploads(rules()) as server:
        post_run(server, {"Fft.T19": "p"}, complete=False)
        assert passes(server) == {"Fft.T0": 3, "Fft.T19": 2}


def test_evidence_is_the_same_with_gzip_and_without(server: Server) -> None:
    post_run(server, {f"Fft.Run/{n} with size {n}": "p" for n in range(3000)})
    target = "/stale?project=lib&evidence=1"
    packed = server.get(target, {"Accept-Encoding": "gzip"})
    assert packed.headers["Content-Encoding"] == "gzip"
    assert gzip.decompress(packed.body) == server.get(target).body


def test_a_changed_rule_is_judged_on_the_runs_from_before(server: Server) -> None:
    post_run(server, {"Fft.A": "f", "Other.C": "ppp"})
    assert verdicts(server) == ["still_needed"]
    old = server.revision()
    rules(rule("Other.*", arch="gfx90a"))
    server.wait_for_change(old)
    assert verdicts(server) == ["healed"]


def test_stale_prints_the_findings_and_exits_1() -> None:
    folder = rules(
        rule("Fft.*", arch="gfx90a", reason="wrong\x1b[0m"),
        rule("Other.*", arch="gfx90a"),
        rule("Late.*", review_by="2020-01-01"),
    )
    with serve_uploads(folder) as server:
        post_run(server, {"Fft.A": "ppp", "Fft.B": "f", "Other.C": "f"})
        text = skipbook("stale", "--source", server.url, expect=1).stdout
        assert "too broad" in text and "hip gfx90a: 1 of 2 pass, 1 failing" in text
        assert text.endswith("3 rules: 1 too broad, 1 overdue, 1 still needed\n")
        assert "\x1b" not in text and text.count("(rule ") == 2
        everything = skipbook("stale", "--source", server.url, "--all", expect=1).stdout
        assert everything.count("(rule ") == 3
        as_json = skipbook("stale", "--json", SKIPBOOK_SOURCE=server.url, expect=1).stdout
        assert as_json == server.get("/stale").text
        slip = skipbook("stale", "--source", server.url, "--project=lbi", expect=2)
        assert "did you mean 'lib'" in slip.stderr


def test_stale_exits_0_with_nothing_to_take_out(server: Server) -> None:
    assert skipbook("stale", "--source", server.url).stdout == "1 rule: 1 not audited\n"
