"""`skipbook check`, beyond whether manifests load."""

import json
from pathlib import Path
from typing import Any

import pytest
from listings import listing, with_types, with_values
from manifests import manifest, rule
from programs import TEST_BIN, skipbook, write

TESTS = [
    *with_values("Small/Gemm.Run", 16, 32),
    *with_values("Inst/Kernel.Run", *range(12)),
    *with_types("Typed", "float", "ck::half_t"),
    *({"name": f"Sizes/Fft.Plan/{size}", "value_param": str(size)} for size in (1, 64)),
    *["Conv.Forward_f16", "Conv.Forward_f32", "Conv.Backward", "Pool.DISABLED_Average"],
]


def check(*arguments: object, expect: int = 0) -> Any:
    return json.loads(skipbook("check", *arguments, "--json", expect=expect).stdout)


def kinds(findings: list[dict[str, Any]]) -> list[str]:
    return [finding["kind"] for finding in findings]


def test_hits_are_shown_by_suite_and_dtype_for_any_device() -> None:
    manifest(rule("Conv.*", arch="gfx90a:xnack+", rocm="<6", gpus=">=8", labels="asan"))
    assert skipbook("check", "--tests", listing(*TESTS), "rules").stdout.startswith(
        "rules/hip.yaml:3: skip 'Conv.*' hits 3 tests in 1 suite\n"
        "    Conv: 3 of 3  (no dtype: 1, f16: 1, f32: 1)\n"
    )


def test_stated_facts_narrow_the_hits_and_kill_no_rule() -> None:
    rules = manifest(
        rule("Conv.*", unless={"arch": "gfx942", "dtype": "f16"}), rule("Typed*", arch="gfx1100")
    )
    report = check(rules, "--tests", listing(*TESTS), "--arch", "gfx942")
    assert ([hit["count"] for hit in report["hits"]], report["other_rules"]) == ([1], 1)


@pytest.mark.parametrize(
    ("pattern", "near"),
    [
        ("Gemm.Run", "Small/Gemm.Run/0"),
        ("Gemm", "Small/Gemm.Run/0"),
        ("Gemm.*", "Small/Gemm.Run/0"),
        ("Enormous/Gemm.Run/*", "Small/Gemm.Run/0"),
        ("Typed.Run", "Typed/0.Run"),
        ("conv.backward", "Conv.Backward"),
        ("Cnov.Bakward", "Conv.Backward"),
        ("Backward", "Conv.Backward"),
        ("Convolution2d.Backward", "Conv.Backward"),
        ("*/Kernal.*", "Inst/Kernel.Run/0"),
        ("Sizes/Fft.Plan/64x", "Sizes/Fft.Plan/64"),
        ("Pool.Average", "Pool.DISABLED_Average"),
        ("Transformer.Attention", None),
    ],
)
def test_a_dead_rule_is_given_the_nearest_name(pattern: str, near: str | None) -> None:
    [error] = check(manifest(rule(pattern)), "--tests", listing(*TESTS), expect=1)["errors"]
    hint = f"; the nearest name is '{near}'" if near else ""
    assert error["message"] == f"the rule for '{pattern}' matches nothing{hint}"


@pytest.mark.parametrize(
    ("dead", "cause"),
    [
        (rule("Conv.Forward*", dtype="f64"), "which has the dtype 'f16'"),
        (rule("Conv.Backward", dtype="f64"), "which shows no dtype"),
        (rule("Small/*", param="64"), "which has the param '16'"),
        (rule("Conv.Backward", unless={"test": "Conv.*"}), "which is exempt"),
    ],
)
def test_a_dead_rule_that_names_tests_is_told_why(dead: dict[str, object], cause: str) -> None:
    assert cause in skipbook("check", manifest(dead), "--tests", listing(*TESTS), expect=1).stdout


def test_a_rule_that_excuses_missing_tests_does_not_fail_the_check() -> None:
    rules = manifest(rule("Half.*", action="unsupported"))
    whole, ours = write("cuda.txt", "A.\n  a\nHalf.\n  a\n"), write("hip.txt", "A.\n  a\n")
    assert (
        "Excused: 1" in skipbook("missing", whole, ours, "--source", rules, "--backend=hip").stdout
    )
    [warning] = check(rules, "--tests", ours)["warnings"]
    assert "may excuse tests that are left out" in warning["message"]
    assert check(rules, "--tests", ours, "--tests", whole)["warnings"] == []


def test_a_cut_parameter_does_not_make_a_rule_dead() -> None:
    text = write("list.txt", f"I/S.\n  Run/0  # GetParam() = {'x' * 250}...\n")
    assert check(manifest(rule("I/S.*", param="*end")), "--tests", text)["errors"] == []


def test_warnings_need_no_tests_and_fail_nothing() -> None:
    rules = manifest(
        rule("Gemm"),
        rule("Inst/Kernel.Run/1"),
        rule("A.x", review_by="2001-01-01"),
        rule("A.y", review_by="2999-01-01", issue="untracked"),
        rule("A.z", issue="untracked"),
    )
    report = check(rules)
    assert kinds(report["warnings"]) == ["suite-name", "index", "overdue", "untracked"]
    assert "write 'Gemm.*'" in report["warnings"][0]["message"]
    assert report["untracked_rules"] == 2


@pytest.mark.parametrize(
    ("pattern", "hits", "advice"),
    [
        ("Inst/Kernel.Run/1", 1, "the test 'Inst/Kernel.Run/*' with the param '1'"),
        ("Inst/Kernel.Run/1*", 3, "`param`"),
        ("Typed/1.*", 1, "the test 'Typed/*.*' with the param 'ck::half_t'"),
        ("Sizes/Fft.Plan/64", 1, None),
        ("Inst/Kernel.Run/*", 12, None),
    ],
)
def test_an_index_is_warned_of(pattern: str, hits: int, advice: str | None) -> None:
    report = check(manifest(rule(pattern)), "--tests", listing(*TESTS))
    assert report["hits"][0]["count"] == hits
    assert [advice in warning["message"] for warning in report["warnings"]] == [True] * bool(advice)


@pytest.mark.parametrize(
    ("narrow", "wide", "hidden"),
    [
        ({}, {}, True),
        ({"arch": "gfx1100"}, {"arch": "rdna3"}, True),
        ({"arch": "gfx110X"}, {"arch": ["gfx1100", "gfx1101", "gfx1102", "gfx1103"]}, False),
        ({}, {"arch": "gfx1100"}, False),
        ({"rocm": "6.2"}, {"rocm": "<7"}, True),
        ({}, {"unless": {"labels": "nightly"}}, False),
        ({"action": "flaky"}, {}, True),
        ({}, {"action": "flaky"}, False),
        ({"action": "xfail"}, {"action": "flaky", "fails_with": "*timeout*"}, False),
    ],
)
def test_a_rule_is_hidden_only_if_another_does_all_its_work(
    narrow: dict[str, object], wide: dict[str, object], hidden: bool
) -> None:
    rules = manifest(rule("Conv.Backward", **narrow), rule("Conv.*", **wide))
    report = check(rules, "--tests", listing(*TESTS), "--arch", "gfx1100", expect=int(hidden))
    assert [(error["kind"], error["line"]) for error in report["errors"]] == [
        ("hidden", 3)
    ] * hidden


def test_of_two_equal_rules_only_the_second_is_hidden() -> None:
    rules = manifest(rule("Conv.*"), rule("Conv.*"))
    [error] = check(rules, "--tests", listing(*TESTS), expect=1)["errors"]
    assert "hidden by hip.yaml:3" in error["message"]


def test_several_lists_are_taken_together_and_a_test_counts_once() -> None:
    rules = manifest(rule("A.*"), rule(["B.*", "Gone.Away"]))
    a, b = listing("A.x", path="a.json"), listing("A.x", "B.x", path="b.json")
    assert kinds(check(rules, "--tests", a, expect=1)["errors"]) == ["dead"]
    report = check(rules, "--tests", a, "--tests", b)
    assert (report["tests"], [hit["count"] for hit in report["hits"]]) == (2, [1, 1])
    assert kinds(report["warnings"]) == ["dead-pattern"]


def test_rules_for_other_tests_are_not_called_dead() -> None:
    manifest(rule("Conv.*"), rule("Gone.Away"), path="rules/a/hip.yaml", project="a")
    manifest(rule("Cublas.Handle"), path="rules/a/cuda.yaml", project="a", backend="cuda")
    manifest(rule("Solver.Eigen"), path="rules/b/hip.yaml", project="b")
    assert check("rules", "--tests", listing(*TESTS))["unjudged_rules"] == 3

    stated = check("rules", "--tests", listing(*TESTS), "--project=a", "--backend=hip", expect=1)
    recorded = {"skipbook_project": "a", "skipbook_backend": "hip"}
    for report in stated, check("rules", "--tests", listing(*TESTS, **recorded), expect=1):
        assert [error["file"] for error in report["errors"]] == ["rules/a/hip.yaml"]
        assert report["other_rules"] == 2
    assert (
        "Left out: 2 of 4 rules"
        in skipbook("check", "rules", "--tests=tests.json", expect=1).stdout
    )
    shard = listing(*TESTS, **recorded, skipbook_complete="0")
    assert check("rules", "--tests", shard)["unjudged_rules"] == 1


def test_a_listed_binary_is_not_affected_by_its_plugin() -> None:
    command = ["check", manifest(rule("*", arch="gfx1100")), "--tests", TEST_BIN / "stories"]
    env = {"SKIPBOOK_SOURCE": "absent", "SKIPBOOK_REQUIRED": 1, "GTEST_FILTER": "None.*"}
    assert skipbook(*command, **env).stdout == skipbook(*command).stdout


def test_annotations_stand_on_the_rule_and_hold_only_text(tmp_path: Path) -> None:
    overdue = rule("Gone.Away", review_by="2001-01-01", owner="50%0A\n::error::x")
    rules = manifest(overdue, path="rules/a,b:c.yaml")
    command = ["check", rules, "--tests", listing(*TESTS), "--format", "github"]
    error, warning, *rest = skipbook(*command, expect=1).stdout.splitlines()
    assert error.startswith("::error file=rules/a%2Cb%3Ac.yaml,line=3,col=3,title=skipbook dead::")
    assert warning.endswith("the owner is 50%250A\\n::error::x")
    assert not any("::" in line for line in rest)

    write(rules / "a,b:c.yaml", "backend: hip\nskips:\n  - tset: A.x\n")
    invalid = skipbook(*command, expect=1, GITHUB_WORKSPACE=tmp_path.parent).stdout
    assert invalid.startswith(f"::error file={tmp_path.name}/rules/a%2Cb%3Ac.yaml,line=3,")


@pytest.mark.parametrize(
    ("slip", "kind"),
    [
        (rule("Conv.Backward$"), "syntax"),
        (rule("Conv.+"), "syntax"),
        (rule("${SUITE}.*"), "syntax"),
        (rule("Inst/Kernel.Run/[0-3]"), "syntax"),
        (rule("Ops.test_add[1]$"), "syntax"),
        (rule("Conv.*", labels="-asan"), "syntax"),
        (rule("Conv.*", unless={"labels": "nightly+-asan"}), "syntax"),
        (rule("Conv.*", unless={"test": "*.Backward$"}), "syntax"),
        (rule("*.Run*", unless={"test": "Conv"}), "suite-name"),
        (rule("Ops.test_add[$a+(b/c)]", labels="no-asan"), None),
    ],
)
def test_what_can_hardly_be_meant_is_warned_of(slip: dict[str, object], kind: str | None) -> None:
    assert kinds(check(manifest(slip))["warnings"]) == ([kind] if kind else [])


def test_an_exemption_that_matches_nothing_is_warned_of() -> None:
    rules = manifest(rule("Conv.*", unless={"test": "Conv.Bakward"}))
    [warning] = check(rules, "--tests", listing(*TESTS))["warnings"]
    assert warning["message"].endswith("matches nothing; the nearest name is 'Conv.Backward'")


@pytest.mark.parametrize(
    ("recorded", "flags", "dtype"),
    [
        ({}, [], "i64"),
        ({}, ["--os=windows"], "i32"),
        ({"skipbook_os": "windows"}, [], "i32"),
        ({"skipbook_os": "linux"}, ["--os=windows"], "i64"),
    ],
)
def test_a_long_is_as_wide_as_in_the_build_that_the_tests_are_of(
    recorded: dict[str, str], flags: list[str], dtype: str
) -> None:
    tests = listing(*with_types("T", "long"), path="tests.json", **recorded)
    [hit] = check(manifest(rule("T/*", dtype=dtype)), "--tests", tests, *flags)["hits"]
    assert hit["suites"][0]["dtypes"] == {dtype: 1}
