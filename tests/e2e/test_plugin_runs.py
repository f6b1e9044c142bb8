"""What the plugin does to a run, in each build of the suite."""

from pathlib import Path

import pytest
from manifests import manifest, rule
from programs import ROOT, SKIPBOOK, TEST_BIN, built, run, shell_script, write
from suites import PLAIN_SUITE, SUITE, cases_in_json, run_suite

MARKER = "[  SKIPPED ]"


@pytest.fixture(params=["system", "1.10.0", "1.18.0", "clang", "lto"])
def program(request: pytest.FixtureRequest) -> Path:
    return SUITE if request.param == "system" else built(f"plugin_suite_{request.param}")


def test_a_skipped_tests_fixture_and_suite_are_never_set_up(program: Path) -> None:
    manifest(rule("Aborts*", arch="gfx1100"), rule("Shared.One"), rule("Basic.*", arch="gfx90a"))
    result = run_suite("Aborts*:Shared.*:Basic.Passes", program=program)
    assert result.passed == ["Basic.Passes", "Shared.Two"]
    assert len(result.skipped) == 4
    assert result.stdout.count("hip.yaml:3: Skipped\nknown fault [skip, example/lib#1") == 3
    status, summary = result.stderr.splitlines()
    assert status.startswith("skipbook: 3 rules from rules, revision ")
    assert status.endswith("device: hip gfx1100")
    assert summary == "skipbook: rules skipped 4 of 6 tests"


def test_every_kind_of_test_can_be_skipped(program: Path) -> None:
    manifest(
        rule(["Dynamic.Test", "Inst/Kernel.Run/1"]),
        rule("Typed*", dtype="f64"),
        rule("Inst/*", param="107"),
        rule("Odd/*", param=["a\ntest*", "b\tc"]),
    )
    result = run_suite("Dynamic*:Inst*:Typed*:Odd*:Basic.Passes", program=program)
    assert result.skipped == [
        *("Dynamic.Test", "Inst/Kernel.Run/1", "Inst/Kernel.Run/7"),
        *("Odd/Text.Run/0", "Odd/Text.Run/1", "Typed/1.Sum"),
    ]


def test_a_run_that_skips_everything_says_so(program: Path) -> None:
    manifest(rule("*", arch="gfx1100"))
    result = run_suite("*", program=program)
    assert result.skipped == sorted(result.tests())
    assert "every test was skipped" in result.stderr
    assert MARKER not in result.stderr


def test_repeats_and_shuffles_skip_each_time_and_reports_parse(program: Path) -> None:
    reason = 'a < b & ]]> "c"\nsecond line'
    manifest(rule("Aborts*", reason=reason))
    flags = ["--gtest_repeat=3", "--gtest_shuffle"]
    result = run_suite("Aborts*:Inst*", *flags, program=program)
    assert result.stdout.count(f"{MARKER} AbortsInConstructor.Test (") == 3
    assert result.stderr.count("revision") == 1
    assert result.properties("AbortsInConstructor.Test")["skipbook_reason"] == reason
    flags += ["--gtest_filter=AbortsInC*", "--gtest_output=json:r.json"]
    run(program, *flags, SKIPBOOK_SOURCE="rules", SKIPBOOK_BACKEND="hip")
    test = cases_in_json("r.json")["AbortsInConstructor.Test"]
    assert (test["result"], test["skipbook_reason"]) == ("SKIPPED", reason)
    assert (test["skipbook_issue"], test["skipbook_source"]) == ("example/lib#1", "hip.yaml:3")


@pytest.mark.parametrize("action", ["flaky", "xfail"])
def test_a_tolerated_failure_is_a_skip_with_its_text(program: Path, action: str) -> None:
    manifest(rule(["Failing.*", "Basic.*Passes", "Basic.Skips*"], action=action))
    flags = ["--gtest_break_on_failure", "--gtest_throw_on_failure"]
    env = {"GTEST_FAIL_FAST": 1, "SUITE_PRINTER": 1}
    result = run_suite("Basic.*:Failing.*:Shared.One", *flags, program=program, **env)
    assert result.skipped == [
        "Basic.SkipsItself",
        "Failing.ByThrowing",
        "Failing.Once",
        "Failing.Twice",
    ]
    assert result.passed == ["Basic.AlsoPasses", "Basic.Passes", "Shared.One"]
    assert "FAILED" not in result.stdout
    assert "wrong result" in str(result.properties("Failing.Twice")["skipbook_failure"])
    assert "tolerated 3 failures" in result.stderr
    assert result.stderr.count("xfail passed: Basic.") == (2 if action == "xfail" else 0)


def test_any_other_failure_stays_a_failure(program: Path) -> None:
    manifest(rule("Failing.*", action="xfail", fails_with="*out of memory*"))
    result = run_suite("Failing.*", program=program, expect=1)
    assert result.skipped == ["Failing.Once"]
    assert result.failed == ["Failing.ByThrowing", "Failing.Twice"]


@pytest.mark.parametrize("style", ["fast", "threadsafe"])
def test_death_tests_start_no_more_children(program: Path, style: str) -> None:
    manifest(rule("Basic.Passes"))
    counting = shell_script("counting", f'echo >> {Path.cwd()}/calls\nexec {SKIPBOOK} "$@"')
    flag = f"--gtest_death_test_style={style}"
    result = run_suite("Many*:Basic.Passes", flag, program=program, SKIPBOOK_EXECUTABLE=counting)
    assert (result.passed, result.skipped) == (["ManyDeathTest.Fifty"], ["Basic.Passes"])
    assert Path("calls").read_text() == "\n"
    assert "WARNING" not in result.stderr


def test_a_mistake_stops_the_run_and_leaves_no_report(program: Path) -> None:
    manifest(rule("Basic.*", arch="gfx94"))
    for flag, report in [("xml", "test_detail.xml"), ("json:out/r.json", "out/r.json")]:
        write(report, "an old report of a pass")
        result = run(
            program, f"--gtest_output={flag}", expect=2, SKIPBOOK_SOURCE="rules", SUITE_CHDIR="/"
        )
        assert "rules/hip.yaml:6:9: error" in result.stderr
        assert "RUN" not in result.stdout
        assert not Path(report).exists()


def test_a_stop_empties_a_linked_report_and_keeps_the_link() -> None:
    manifest(rule("Basic.*", arch="gfx94"))
    report = write("artifacts/r.xml", "an old report of a pass")
    Path("link.xml").symlink_to(report)
    run(SUITE, "--gtest_output=xml:link.xml", expect=2, SKIPBOOK_SOURCE="rules")
    assert Path("link.xml").is_symlink()
    assert report.read_text() == ""


def test_gmocks_failures_can_be_tolerated_and_brief_output_agrees() -> None:
    manifest(rule("Mocked.*", action="xfail", fails_with="*never called*"))
    result = run_suite("Mocked.*", "--gtest_brief=1")
    assert result.skipped == ["Mocked.Unmet"]
    assert "FAILED" not in result.stdout


def test_an_unlisted_failure_with_a_rules_words_fails() -> None:
    manifest(rule("Basic.*", action="flaky", reason="out of memory"))
    result = run_suite("Basic.*:Failing.Once", expect=1)
    assert result.failed == ["Failing.Once"]
    assert result.properties("Basic.Passes")["skipbook_action"] == "flaky"


@pytest.mark.parametrize(("project", "skipped"), [("a", ["Basic.Passes"]), ("b", []), ("", [])])
def test_a_projects_rules_hold_for_it_alone(project: str, skipped: list[str]) -> None:
    manifest(rule("*", arch="gfx1100"), path="rules/a/hip.yaml", project="a")
    result = run_suite("Basic.Passes", SKIPBOOK_PROJECT=project)
    assert result.skipped == skipped
    assert ("set SKIPBOOK_PROJECT" in result.stderr) == (project == "")


def test_libraries_of_two_projects_give_their_program_neither() -> None:
    for project in ("overruled", "other"):
        manifest(rule("Basic.*"), path=f"rules/{project}/hip.yaml", project=project)
    result = run_suite("Basic.Passes", program=TEST_BIN / "plugin_suite_two_projects")
    assert result.skipped == []
    assert "set SKIPBOOK_PROJECT" in result.stderr


@pytest.mark.parametrize("flag", ["--gtest_list_tests", "--help"])
def test_listing_and_help_are_untouched(flag: str) -> None:
    env = {"SKIPBOOK_SOURCE": "http://127.0.0.1:1", "SKIPBOOK_REQUIRED": 1}
    with_plugin, without = run(SUITE, flag, **env), run(PLAIN_SUITE, flag, **env)
    assert (with_plugin.stdout, with_plugin.stderr) == (without.stdout, without.stderr)


@pytest.mark.parametrize(
    "name", ["123", "#123", "a/b#123", "https://github.com/a/b/issues/123", "one"]
)
def test_unskip_lifts_just_the_rule_named(name: str) -> None:
    manifest(rule("Shared.One", issue="a/b#123", id="one"), rule("Shared.Two", issue="a/b#1234"))
    assert run_suite("Shared.*", SKIPBOOK_UNSKIP=name).skipped == ["Shared.Two"]


def test_unskip_says_when_it_does_not_get_its_way() -> None:
    manifest(rule("Shared.One", id="narrow"), rule("Shared.*", id="broad"))
    stderr = run_suite("Shared.*", SKIPBOOK_UNSKIP="narrow,99").stderr
    assert "'99' names no rule" in stderr
    assert "rule broad (skip, hip.yaml:7) still covers 1 test" in stderr


@pytest.mark.parametrize(
    "setting",
    ["ARCH=gfx11", "ROCM=new", "BACKEND=cuda", "DEVICE=-1", "REVISION=main", "REQUIRED=maybe",
     "TIMEOUT=0", "SOURCE=missing", "SOURCE=ftp://example.org", "PROJECT=a b"],
)  # fmt: skip
def test_a_malformed_setting_stops_the_run(setting: str) -> None:
    manifest(rule("Basic.*"))
    name, value = setting.split("=")
    env = {"SKIPBOOK_SOURCE": "rules", "SKIPBOOK_ARCH": "gfx1100", f"SKIPBOOK_{name}": value}
    result = run(SUITE, "--gtest_filter=Basic.*", expect=2, **env)
    assert name.lower() in result.stderr.lower() or value in result.stderr
    assert "RUN" not in result.stdout


@pytest.mark.parametrize("source", ["", "none"])
def test_without_a_source_every_test_runs(source: str) -> None:
    result = run_suite("Basic.Passes", SKIPBOOK_SOURCE=source)
    assert result.passed == ["Basic.Passes"]
    assert "every test runs" in result.stderr


def test_a_glob_with_many_stars_does_not_backtrack() -> None:
    write("names", "S." + "a" * 300)
    manifest(rule("S." + "*a" * 15 + "*b*"))
    # A child that hung would be given up on, and the test would pass all the same.
    assert "rules skipped 0 of 1 test" in run_suite("S.*", SUITE_NAMES="names").stderr


def test_ctest_sees_a_skip_a_pass_and_a_failure() -> None:
    manifest(rule("Aborts*"))
    write(
        "CMakeLists.txt",
        f"""
        cmake_minimum_required(VERSION 3.22)
        project(discovered NONE)
        enable_testing()
        include(GoogleTest)
        add_executable(suite IMPORTED)
        set_target_properties(suite PROPERTIES IMPORTED_LOCATION "{SUITE}")
        gtest_discover_tests(suite DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
          TEST_FILTER "AbortsInC*:Basic.Passes:Failing.Once" WORKING_DIRECTORY "{ROOT}")
        """,
    )
    run("cmake", "-B", "build")
    env = {"SKIPBOOK_SOURCE": Path("rules").absolute(), "SKIPBOOK_BACKEND": "hip"}
    lines = run("ctest", "--test-dir", "build", expect=8, **env).stdout.splitlines()
    for name, outcome in [("Aborts", "Skipped"), ("Passes", "Passed"), ("Once", "Failed")]:
        assert any(name in line and outcome in line for line in lines), lines
