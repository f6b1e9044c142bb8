"""`skipbook audit` runs the covered tests, and one test's fault costs that test alone."""

import json
import os
import signal
import subprocess
from pathlib import Path

import pytest
from audits import audit, audited, every_version, outcomes, plan
from manifests import manifest, rule
from programs import BUILD, ROOT, SKIPBOOK, TEST_BIN, skipbook
from servers import wait_for
from unplugged import ran, unplugged

ON_GFX1100 = ("--source", "rules", "--arch", "gfx1100")


def cover_all() -> None:
    manifest(rule("*", arch="gfx1100"))


def is_running(pid: str) -> bool:
    try:
        return Path(f"/proc/{pid}/stat").read_text(encoding="utf-8").split()[2] != "Z"
    except OSError:
        return False


@every_version
def test_each_rule_gets_its_verdict(version: str) -> None:
    suites = ["Healed", "Broad", "Needed", "Flaky", "Shy", "Gone"]
    manifest(*(rule(f"{name}.*", id=name) for name in suites), rule("A.*", arch="gfx942", id="far"))
    tests = ["Healed.a", "Broad.a", "Broad.b fail", "Needed.a fail", "Flaky.a fail_once"]
    result = audit([*tests, "Shy.a skip", "A.a"], "--repeat", "4", version=version, expect=1)
    assert {entry["id"]: entry["verdict"] for entry in result["rules"]} == {
        "Healed": "healed",
        "Broad": "too_broad",
        "Needed": "still_needed",
        "Flaky": "flaky",
        "Shy": "not_audited",
        "Gone": "matches_nothing",
        "far": "not_audited",
    }
    assert ran().count("Healed.a") == 4
    assert "A.a" not in ran()
    assert "secret" not in json.dumps(result)


def test_the_text_counts_passes_and_names_failures() -> None:
    manifest(rule("Fft.*"), rule("Gone.*"))
    environment = plan("Fft.a", "Fft.b", "Fft.c abort")
    text = skipbook("audit", *ON_GFX1100, "--", audited(), expect=1, **environment).stdout
    assert "hip.yaml:3: too broad (2 of 3 pass, 1 failing)" in text
    assert "crashed   Fft.c" in text
    assert "matches nothing here" in text


def test_the_text_says_what_a_flaky_rule_still_needs() -> None:
    manifest(rule("A.*", action="flaky"))
    text = skipbook("audit", *ON_GFX1100, "--", audited(), **plan("A.a")).stdout
    assert "1 passing but not yet 20 times in a row" in text


def test_a_forgotten_project_does_not_read_as_nothing_healed() -> None:
    manifest(rule("A.*"), project="lib")
    result = skipbook("audit", *ON_GFX1100, "--", audited(), expect=2, **plan("A.a"))
    assert "such as 'lib'; give --project" in result.stderr


def test_what_the_build_gave_the_plugin_needs_no_stating() -> None:
    command = ("audit", "--json", "--arch=gfx1100", "--repeat=1")
    example = ("--source", ROOT / "manifests", "--", "env", BUILD / "examples/basic/example_tests")
    assert json.loads(skipbook(*command, *example).stdout)["project"] == "example"
    assert json.loads(skipbook(*command, "--project=mine", *example).stdout)["project"] == "mine"
    with_snapshot = skipbook(*command, "--", TEST_BIN / "plugin_suite_copied")
    assert "plugin_suite_copied.skipbook.json" in with_snapshot.stderr
    assert outcomes(json.loads(with_snapshot.stdout))
    in_doubt = skipbook(*command, "--", TEST_BIN / "plugin_suite_two_projects", expect=2)
    assert "no source of rules" in in_doubt.stderr


def test_an_unknown_arch_is_said_to_audit_and_prune_nothing() -> None:
    manifest(rule("A.*", arch="gfx1100"))
    command = ("audit", "--source=rules", "--backend=hip", "--", audited())
    said = skipbook(*command, HIP_VISIBLE_DEVICES="-1", **plan("A.a")).stderr
    assert "1 test that a rule might skip will not be audited" in said
    assert "passes on an unknown arch prune nothing" in said


@every_version
@pytest.mark.parametrize(
    ("fault", "outcome"),
    [
        ("abort", "crashed"),
        ("abort_in_fixture", "crashed"),
        ("abort_at_exit", "crashed"),
        ("exit", "crashed"),
        ("leak", "failed"),
        ("feign", "failed"),
        ("skip", "skipped"),
        ("no_newline", "passed"),
    ],
)
def test_a_fault_costs_one_test(version: str, fault: str, outcome: str) -> None:
    cover_all()
    result = audit(["A.a", "B.a", f"B.b {fault}", "B.bb", "C.a"], version=version)
    assert outcomes(result) == dict.fromkeys(["A.a", "B.a", "B.bb", "C.a"], "passed") | {
        "B.b": outcome
    }
    assert all(test["passes"] == 3 for test in result["tests"] if test["name"] != "B.b")


@every_version
@pytest.mark.parametrize("step", ["set_up", "tear_down"])
@pytest.mark.parametrize("fault", ["abort", "fail"])
def test_a_fault_of_a_suite_costs_that_suite(version: str, step: str, fault: str) -> None:
    cover_all()
    result = audit(["A.a", "B.a", "B.b", f"B.{step} {fault}", "C.a", "C.b fail"], version=version)
    assert [name for name, outcome in outcomes(result).items() if outcome == "passed"] == [
        "A.a",
        "C.a",
    ]


@pytest.mark.parametrize("other", ["abort", "fail"])
def test_a_fault_at_exit_is_not_hidden_by_another(other: str) -> None:
    cover_all()
    result = outcomes(audit(["A.a abort_at_exit", "A.b", f"A.c {other}"]))
    assert (result["A.a"], result["A.b"]) == ("crashed", "passed")


@pytest.mark.parametrize("place", ["B.a", "B.set_up"])
def test_a_hang_is_ended_with_all_that_it_started(place: str) -> None:
    cover_all()
    tests = dict.fromkeys(["A.a", "B.a", "C.a"], "") | {place: "hang"}
    result = audit([f"{name} {fault}" for name, fault in tests.items()], "--timeout", "2")
    assert outcomes(result) == {"A.a": "passed", "B.a": "timed_out", "C.a": "passed"}
    child = Path("child").read_text(encoding="utf-8").strip()
    wait_for(lambda: None if is_running(child) else True)


def test_start_up_is_not_counted_against_a_test() -> None:
    cover_all()
    result = audit(["Global.set_up slow", "A.a"], "--timeout", "1.2", "--repeat", "1")
    assert outcomes(result) == {"A.a": "passed"}


@every_version
@pytest.mark.parametrize("printer", ["none", "usual"])
def test_a_skip_in_the_global_set_up_passes_nothing(version: str, printer: str) -> None:
    cover_all()
    result = audit(["Global.set_up skip", f"Global.printer {printer}", "A.a"], version=version)
    assert (outcomes(result)["A.a"] == "passed") == ("A.a" in ran())


@pytest.mark.parametrize("fault", ["set_up fail", "set_up abort"])
def test_a_fault_of_the_whole_binary_stops_the_audit(fault: str) -> None:
    cover_all()
    result = audit([f"Global.{fault}", *(f"A.t{n}" for n in range(200))], expect=2)
    assert "passed" not in outcomes(result).values()
    assert result["interrupted"]
    assert "error: " in result["stderr"]


@pytest.mark.parametrize(("suite", "spared"), [("Global", []), ("A", ["B.a"])])
def test_a_fault_that_no_one_test_causes_takes_few_processes(suite: str, spared: list[str]) -> None:
    cover_all()
    result = audit([f"{suite}.tear_down abort", *(f"A.t{n}" for n in range(500)), "B.a"])
    assert [name for name, outcome in outcomes(result).items() if outcome != "crashed"] == spared
    assert int(result["stderr"].rsplit("processes: ")[1]) < 70


@every_version
def test_a_binary_that_prints_nothing_is_audited_too(version: str) -> None:
    cover_all()
    tests = ["Global.printer none", "A.a", "A.b abort", "A.c fail", "A.d skip", "A.e"]
    assert list(outcomes(audit(tests, version=version)).values()) == [
        "passed",
        "crashed",
        "failed",
        "skipped",
        "passed",
    ]


def test_flags_that_hide_or_cut_short_a_run_are_overridden() -> None:
    cover_all()
    flags = ("--gtest_brief", "--gtest_fail_fast", "--gtest_repeat=-1", "--gtest_color=yes")
    result = audit(["A.a fail", "A.b abort", "A.c"], arguments=(*flags, "--gtest_break_on_failure"))
    assert outcomes(result) == {"A.a": "failed", "A.b": "crashed", "A.c": "passed"}


@pytest.mark.parametrize(("jobs", "processes"), [("1", 3), ("2", 6)])
def test_many_tests_share_a_process(jobs: str, processes: int) -> None:
    manifest(rule("A.*0"))
    result = audit([f"A.t{n}" for n in range(5000)], "--jobs", jobs)
    assert f"processes: {processes}\n" in result["stderr"]
    assert len(ran()) == 3 * 500


def test_a_crash_costs_one_start_up_whatever_the_repeats() -> None:
    cover_all()
    result = audit(["A.a abort", "A.b", "A.c abort", "A.d"], "--repeat", "5")
    assert "processes: 7\n" in result["stderr"]
    assert (ran().count("A.a"), ran().count("A.b")) == (1, 5)


def test_a_very_long_filter_is_shared_out_among_processes() -> None:
    manifest(rule("A.*_0*"))
    names = [f"A.t{n}_{n % 2}{'x' * 150}" for n in range(40_000)]
    result = audit(names, "--repeat", "1")
    assert int(result["stderr"].rsplit("processes: ")[1]) > 1
    assert sorted(ran()) == sorted(names[::2])


def test_the_plugin_tolerates_nothing_during_an_audit() -> None:
    manifest(rule("A.*", action="xfail"))
    assert outcomes(audit(["A.a fail", "A.b"], "--required")) == {"A.a": "failed", "A.b": "passed"}


def test_unsupported_tests_run_only_on_request() -> None:
    manifest(rule("A.*"), rule("A.b", action="unsupported"))
    assert outcomes(audit(["A.a", "A.b"])) == {"A.a": "passed", "A.b": "not_run"}
    assert outcomes(audit(["A.a", "A.b"], "--unsupported")) == {"A.a": "passed", "A.b": "passed"}


@pytest.mark.parametrize(("repeat", "verdict"), [("19", "not_audited"), ("20", "healed")])
def test_a_flaky_rule_needs_twenty_passes(repeat: str, verdict: str) -> None:
    manifest(rule("A.*", action="flaky"))
    assert audit(["A.a"], "--repeat", repeat)["rules"][0]["verdict"] == verdict


@pytest.mark.parametrize("version", ["1.8.1", "system"])
def test_parameterised_typed_death_and_disabled_tests(version: str) -> None:
    cover_all()
    faults = {"ABORT": "Typed/1.Scale", "FAIL": "Shapes/Conv.Forward/1"}
    command = ("audit", "--json", *ON_GFX1100, "--", unplugged(version))
    result = outcomes(json.loads(skipbook(*command, stdin="", expect=1, **faults).stdout))
    assert {name: outcome for name, outcome in result.items() if outcome != "passed"} == {
        "Typed/1.Scale": "crashed",
        "Shapes/Conv.Forward/1": "failed",
        "Math.DISABLED_Old": "not_run",
    }


def test_ctrl_c_gives_partial_results_and_ends_the_tests() -> None:
    cover_all()
    variables = {name: str(value) for name, value in plan("A.a", "A.b hang", "A.c").items()}
    with subprocess.Popen(
        [SKIPBOOK, "audit", "--json", *ON_GFX1100, "--", audited()],
        env={**os.environ, **variables},
        stdout=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        file = Path("child")
        child = wait_for(lambda: (file.exists() and file.read_text("utf-8").strip()) or None)
        process.send_signal(signal.SIGINT)
        result = json.loads(process.communicate()[0])
    assert process.returncode == -signal.SIGINT
    assert result["interrupted"]
    assert outcomes(result) == {"A.a": "passed", "A.b": "not_run", "A.c": "not_run"}
    wait_for(lambda: None if is_running(child) else True)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("--source", "none", "--", "true"), "no rules to audit"),
        (("--source", "rules", "--", "./absent"), "cannot start"),
        (("--source", "rules", "--repeat", "0", "--", "true"), "--repeat"),
        (("--source", "rules", "--", "true", "--gtest_list_tests"), "would run no test"),
    ],
)
def test_mistakes_are_refused(arguments: tuple[str, ...], cause: str) -> None:
    cover_all()
    assert cause in skipbook("audit", "--arch", "gfx1100", *arguments, expect=2).stderr
