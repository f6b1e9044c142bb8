"""`skipbook report`, on the reports of real runs."""

import gzip
import json
import os
import re
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any, BinaryIO

import pytest
import yaml
from audits import audited, every_version, plan
from fake_servers import FakeServer, answer, fake_server
from gpus import with_gpus
from manifests import manifest, rule
from programs import run, skipbook, write
from repositories import git
from servers import Server
from suites import PLAIN_SUITE, SUITE, run_suite
from uploads import WRITE_TOKEN, observations, passes, serve_uploads, verdicts

CI_VARIABLES = re.compile(
    "GITHUB_|CI_|BUILD_|SYSTEM_|CHANGE_|ghprb|GERRIT_|BUILDKITE|CIRCLE|TRAVIS|GIT_|BRANCH_|TAG_"
)
RECEIPT = answer('{"new": true, "counts": true}', 201)


@pytest.fixture(autouse=True)
def outside_ci(monkeypatch: pytest.MonkeyPatch, tmp_path: Path) -> None:
    for name in filter(CI_VARIABLES.match, list(os.environ)):
        monkeypatch.delenv(name)
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path.parent))
    monkeypatch.setenv("SKIPBOOK_TOKEN", WRITE_TOKEN)
    monkeypatch.setenv("SKIPBOOK_PROJECT", "lib")


@pytest.fixture
def server() -> Iterator[Server]:
    folder = manifest(
        rule("Basic.Passes", arch="gfx1100", action="xfail"),
        rule("Failing.*", arch="gfx1100", action="flaky"),
        rule("Aborts*", arch="gfx1100"),
        project="lib",
    )
    with serve_uploads(folder) as running:
        yield running


def report(server: Server, *arguments: object, **env: Any) -> Any:
    result = skipbook("report", "--json", "--source", server.url, *arguments, **env)
    return json.loads(result.stdout)["runs"]


def refusal(url: str, *arguments: object, **env: Any) -> str:
    return skipbook("report", "--source", url, *arguments, expect=2, **env).stderr


def plain_report(name: str = "plain.xml", tests: str = "Basic.*", **env: Any) -> str:
    flags = [f"--gtest_filter={tests}", f"--gtest_output={Path(name).suffix[1:]}:{name}"]
    run(PLAIN_SUITE, *flags, expect=None, **env)
    return name


def test_three_real_runs_count_three_times_and_a_resent_one_once(server: Server) -> None:
    for count in (1, 2, 3):
        run_suite("Basic.*:Failing.Once")
        assert report(server, "report.xml", "--branch=main")[0]["new"]
        again = report(
            server, "-", "--branch=main", "--commit=other", stdin=Path("report.xml").read_text()
        )
        assert not again[0]["new"]
        assert passes(server) == {"Basic.Passes": count, "Failing.Once": 0}
    assert verdicts(server) == ["healed", "still_needed", "not_audited"]


@every_version
@pytest.mark.parametrize("form", ["xml", "json"])
@pytest.mark.parametrize("fault", ["skip", "fatal"])
def test_tests_that_a_global_set_up_kept_from_running_have_not_passed(
    server: Server, version: str, form: str, fault: str
) -> None:
    tests = plan(f"Global.set_up {fault}", "Basic.Passes")
    run(audited(version), f"--gtest_output={form}:report", expect=None, **tests)
    assert not Path("ran").exists()
    report(server, "report", "--branch=main", "--arch=gfx1100", "--max-skipped=99", expect=1)
    assert passes(server) == {"Basic.Passes": 0}


def test_a_whole_run_names_its_binary_and_device(server: Server) -> None:
    run_suite("*", SKIPBOOK_ROCM="6.4.1", SKIPBOOK_LABELS="nightly,asan", expect=1)
    (sent,) = report(server, "report.xml", "--branch=main", "--all-binaries")
    assert (sent["binary"], sent["complete"]) == ("plugin_suite", True)
    stated = {"arch": "gfx1100", "rocm": "6.4.1", "labels": ["asan", "nightly"], "os": "linux"}
    assert stated.items() <= observations(server)[0]["device"].items()
    run_suite("Basic.*")
    assert not report(server, "report.xml")[0]["complete"]
    assert "only some of" in refusal(server.url, "report.xml", "--complete")
    assert "needs all of each binary's" in refusal(server.url, "report.xml", "--all-binaries")


def test_a_binary_lists_the_tests_that_shards_leave_out(server: Server) -> None:
    old = server.revision()
    manifest(rule("Gone.*", arch="gfx1100"), rule("Shared.*", arch="gfx1100"), project="lib")
    server.wait_for_change(old)
    run_suite("Basic.*")
    report(server, "report.xml", "--branch=main")
    assert verdicts(server) == ["not_audited", "not_audited"]
    report(server, "report.xml", SUITE, "--branch=main", "--arch=gfx1100", "--all-binaries")
    assert verdicts(server) == ["dead", "not_audited"]


def test_no_failure_text_leaves_the_machine() -> None:
    bodies = []

    def keep_body(fake: FakeServer, out: BinaryIO) -> None:
        (body,) = Path("temporary").glob("*/0")
        bodies.append(gzip.decompress(body.read_bytes()).decode())
        assert f"Content-Length: {body.stat().st_size}" in fake.requests[-1]
        out.write(RECEIPT)

    Path("temporary").mkdir()
    name = plain_report(tests="Failing.*:Basic.SkipsItself")
    with fake_server(keep_body) as fake:
        skipbook("report", "--source", fake.url, name, "--arch=gfx90a", TMPDIR="temporary")
    assert "test\tf\tFailing\tOnce" in bodies[0] and "test\ts\tBasic\tSkipsItself" in bodies[0]
    for text in ("out of memory", "launch failed", "its own choice"):
        assert text in Path(name).read_text() and text not in bodies[0]
    assert not list(Path("temporary").iterdir())


@pytest.mark.parametrize(
    "flag", ["--arch=gfx90a", "--backend=cuda", "--rocm=6.3", "--project=other", "--labels=ubsan"]
)
def test_a_flag_that_contradicts_a_report_uploads_nothing(server: Server, flag: str) -> None:
    run_suite("Basic.*", SKIPBOOK_ROCM="6.4.1", SKIPBOOK_LABELS="asan")
    Path("first.xml").write_text(Path(plain_report()).read_text())
    assert "report.xml: it " in refusal(
        server.url, "report.xml", "first.xml", "--branch=main", flag
    )
    assert observations(server) == []


def test_a_broken_report_after_a_good_one_uploads_nothing(server: Server) -> None:
    Path("cut.xml").write_text(Path(plain_report()).read_text()[:-40])
    for bad in ("cut.xml", "absent.xml"):
        assert bad in refusal(server.url, "plain.xml", bad, "--arch=gfx90a", "--branch=main")
    assert observations(server) == []


def test_the_device_is_detected_only_where_it_fits(server: Server) -> None:
    name, gpus = plain_report(), with_gpus("gfx1100")
    detected = report(server, name, **gpus)[0]["device"]
    assert (detected["arch"], detected["gpus"]) == ("gfx1100", 1)
    assert "gpus" not in report(server, name, "--arch=gfx90a", **gpus)[0]["device"]
    assert "give --arch" in refusal(server.url, name, "--backend=hip", **with_gpus())


@pytest.mark.parametrize(
    ("variables", "counts"),
    [
        ("", False),
        ("GITHUB_REF=refs/heads/main GITHUB_EVENT_NAME=push", True),
        ("GITHUB_REF=refs/heads/main GITHUB_EVENT_NAME=pull_request_target", False),
        ("GITHUB_REF=refs/heads/main GITHUB_EVENT_NAME=workflow_run", False),
        ("GITHUB_REF=refs/tags/main GITHUB_REF_NAME=main", False),
        ("GITHUB_REF=refs/heads/origin/main", False),
        ("CI_COMMIT_BRANCH=main", True),
        ("CI_COMMIT_REF_NAME=main CI_MERGE_REQUEST_IID=4", False),
        ("CI_COMMIT_REF_NAME=main CI_COMMIT_TAG=main", False),
        ("BUILD_SOURCEBRANCH=refs/heads/users/x/main", False),
        ("BUILD_SOURCEBRANCH=refs/heads/main BUILD_REASON=PullRequest", False),
        ("GIT_BRANCH=origin/main", True),
        ("BRANCH_NAME=main CHANGE_ID=7", False),
        ("BUILDKITE_BRANCH=main BUILDKITE_PULL_REQUEST=false", True),
        ("TRAVIS_BRANCH=main TRAVIS_PULL_REQUEST=12", False),
    ],
)
def test_ci_variables_tell_main_from_the_rest(server: Server, variables: str, counts: bool) -> None:
    env = dict(pair.split("=") for pair in variables.split())
    assert report(server, plain_report(), "--arch=gfx90a", **env)[0]["counts"] == counts


def test_a_pull_request_does_not_count_even_if_stated_as_main(server: Server) -> None:
    (sent,) = report(
        server, plain_report(), "--arch=gfx90a", "--branch=main", GITHUB_HEAD_REF="main"
    )
    assert sent["why_not"] == "it is of a pull request"


def test_git_names_the_branch_unless_the_checkout_has_changes_of_its_own(server: Server) -> None:
    def sent(**env: str) -> Any:
        return report(server, "plain.xml", "--arch=gfx90a", **env)[0]

    git("init", "--initial-branch=main")
    git("add", plain_report("code.xml"))
    git("commit", "-m", "Start")
    git("branch", "pushed")
    git("branch", "--set-upstream-to=pushed")
    plain_report()
    assert (sent()["counts"], sent()["commit"]) == (True, git("rev-parse", "HEAD").strip())
    assert "another commit" in sent(GITHUB_REF="refs/heads/main", GITHUB_SHA="0" * 40)["why_not"]
    write("code.xml", "a fix")
    assert "uncommitted" in sent()["why_not"]
    git("commit", "-am", "Fix")
    assert "not pushed" in sent()["why_not"]


@pytest.mark.parametrize("form", ["xml", "json"])
def test_a_report_without_the_plugin_is_dated_in_local_time(server: Server, form: str) -> None:
    for zone in ("EAST-11", "WEST+11"):
        report(
            server, plain_report(f"r.{form}", TZ=zone), "--arch=gfx1100", "--branch=main", TZ=zone
        )
    assert passes(server) == {"Basic.Passes": 2}
    before = (datetime.now(UTC) + timedelta(hours=4)).strftime("%FT%T+05:00")
    case = '<testcase classname="Basic" name="Passes"><failure/></testcase>'
    write("old.xml", f'<testsuite timestamp="{before}">{case}</testsuite>')
    report(server, "old.xml", "--arch=gfx1100", "--branch=main")
    assert passes(server) == {"Basic.Passes": 2}


def test_an_audit_brings_its_passes_to_the_server_and_to_stale(server: Server) -> None:
    audit = {
        **{"kind": "audit", "format": 1, "id": "one", "project": "lib", "binary": "suite"},
        **{"started": int(datetime.now(UTC).timestamp()) * 1000, "revision": server.revision()},
        **{"device": {"backend": "hip", "arch": "gfx1100", "labels": []}, "listed": []},
        "tests": [
            {"name": "Basic.Passes", "outcome": "passed", "passes": 3},
            {
                "name": "Failing.Once",
                "outcome": "passed",
                "passes": 2,
                "broken": True,
                "flaky": True,
            },
            {"name": "Aborts.Test", "outcome": "crashed", "passes": 0},
        ],
    }
    write("audit.json", json.dumps(audit))
    report(server, "audit.json", "audit.json", "--branch=main")
    assert passes(server) == {"Basic.Passes": 3, "Failing.Once": 2, "Aborts.Test": 0}
    local = skipbook("stale", "--source=rules", "--audit=audit.json", "--json", expect=1).stdout
    assert [judged["verdict"] for judged in json.loads(local)["rules"]] == verdicts(server)
    assert verdicts(server) == ["healed", "flaky", "still_needed"]


def test_a_nightly_and_an_audit_let_prune_take_out_what_healed() -> None:
    kept = rule("Failing.*", arch="gfx1100")
    folder = manifest(rule("Shared.*", arch="gfx1100"), kept, project="lib")
    env: dict[str, Any] = {"SKIPBOOK_ARCH": "gfx1100"}
    with serve_uploads(folder) as server:
        env["SKIPBOOK_SOURCE"] = server.url
        run_suite("Shared.*:Failing.*", **env)
        write(
            "audit.json", skipbook("audit", "--json", "--", "env", SUITE, expect=None, **env).stdout
        )
        report(server, "report.xml", "audit.json", "--branch=main")
        assert verdicts(server) == ["healed", "still_needed"]
        skipbook("prune", folder, "--write", expect=None, **env)
    assert yaml.safe_load(Path("rules/hip.yaml").read_text())["skips"] == [kept]


def test_max_skipped_judges_the_shards_together_without_a_server() -> None:
    manifest(rule("Inst/Kernel.Run/1*"))
    for shard in (0, 1):
        run_suite("Inst/*", GTEST_TOTAL_SHARDS=2, GTEST_SHARD_INDEX=shard)
        Path("report.xml").rename(f"{shard}.xml")
    within = skipbook("report", "--max-skipped=25%", "0.xml", "1.xml", "0.xml")
    assert within.stdout == "skipped 3 of 12 tests (25%), within the limit of 25%\n"
    over = skipbook("report", "--max-skipped=24.9", "--json", "0.xml", "1.xml", expect=1)
    assert json.loads(over.stdout)["max_skipped"]["skipped"] == 3
    skipbook("report", "--max-skipped=100", plain_report(tests="Nothing.*"), expect=1)
    for bad in ("101", "nan", "5,5"):
        assert "percentage" in refusal("none", f"--max-skipped={bad}", "0.xml")
    assert "no server" in refusal("rules", "0.xml")


def test_a_job_that_skipped_too_much_is_still_uploaded(server: Server) -> None:
    run_suite("Aborts*")
    assert report(server, "report.xml", "--branch=main", "--max-skipped=50", expect=1)[0]["new"]


def test_only_a_receipt_is_an_acknowledgement(server: Server) -> None:
    arguments = [plain_report(), "--arch=gfx90a"]
    assert "refused the token" in refusal(server.url, *arguments, SKIPBOOK_TOKEN="wrong")
    with fake_server(answer("<html>Sign in</html>")) as fake:
        assert "did not acknowledge" in refusal(fake.url, *arguments)

    def busy_at_first(fake: FakeServer, out: BinaryIO) -> None:
        out.write(answer(status=503) if len(fake.requests) == 1 else RECEIPT)

    with fake_server(busy_at_first) as fake:
        assert "stored" in skipbook("report", "--source", fake.url, *arguments).stdout
