"""What each key selects, through `match` and `explain`."""

import json
import subprocess
from pathlib import Path

import pytest
from manifests import manifest, rule
from matches import hits
from programs import SKIPBOOK, outside_data, skipbook
from servers import serve
from suites import PLAIN_SUITE, run_suite


@pytest.mark.parametrize(
    ("keys", "line", "flags", "hit"),
    [
        ({"dtype": "bf16"}, "Gemm_BFP16.Run", [], True),
        ({"dtype": "f16"}, "Gemm.Run/bfloat16", [], False),
        ({"dtype": "f16"}, "Gemm.Run", [], False),
        ({"dtype": "f16+f32"}, "Gemm.Run\t__half\tf32_r", [], True),
        ({"dtype": "f16+f32"}, "Gemm.Run\t__half", [], False),
        ({"unless": {"dtype": "f64"}}, "Gemm.Run\tfloat", [], True),
        ({"unless": {"dtype": "f64"}}, "Gemm.Run", [], False),
        ({"unless": [{"test": "*.A"}, {"test": "*.B"}]}, "Gemm.B", [], False),
        ({"unless": {"test": "*.B", "labels": "x"}}, "Gemm.B", [], True),
        ({"unless": {"arch": "gfx90a:xnack+"}}, "Gemm.Run", [], False),
        ({"param": "*M: 5*"}, "Gemm.Run\t\t{ M: 511 }", [], True),
        ({"param": "*"}, "Gemm.Run", [], False),
        ({"unless": {"param": "*z"}}, "Gemm.Run\t\t" + "a" * 250 + "...", [], False),
        ({"labels": "asan"}, "Gemm.Run", [], False),
        ({"labels": ["asan+nightly", "x"]}, "Gemm.Run", ["--labels", "asan"], False),
        ({"labels": "asan+nightly"}, "Gemm.Run", ["--labels", "Nightly, asan"], True),
        ({"os": "linux"}, "Gemm.Run", [], True),
        ({"os": "windows"}, "Gemm.Run", [], False),
        ({"dtype": "i32"}, "Gemm/0.Run\tlong", [], False),
        ({"dtype": "i32"}, "Gemm/0.Run\tlong", ["--os", "windows"], True),
        ({"rocm": ">=6.2, <7"}, "Gemm.Run", ["--rocm", "6.4.1"], True),
        ({"rocm": "<6.2.2"}, "Gemm.Run", ["--rocm", "6.2"], False),
    ],
)
def test_a_key_selects(keys: dict, line: str, flags: list[str], hit: bool) -> None:
    manifest(rule("Gemm*", **keys))
    assert bool(hits(line, "--arch", "gfx90a", *flags)) == hit


@pytest.mark.parametrize(
    ("keys", "name", "hit"),
    [
        ({"unless": {"param": "64"}}, "All/Gemm.Run/0", False),
        ({"unless": {"param": "float"}}, "Gemm/0.Run", False),
        ({"unless": {"dtype": "f32"}}, "Gemm_f16/0.Run", False),
        ({"dtype": "f32"}, "GemmFloat/1.Run", False),
        ({"unless": {"param": "64"}}, "Gemm.Run", True),
        ({"unless": {"param": "64"}}, "Gemm.test_run[a/b]", True),
        ({"unless": {"test": "*/1"}}, "All/Gemm.Run/0", True),
        ({"dtype": "f32"}, "All/Gemm.batched_float/0", True),
    ],
)
def test_a_parameter_that_a_name_implies_is_unknown_until_given(
    keys: dict, name: str, hit: bool
) -> None:
    manifest(rule("*Gemm*", **keys))
    flags = ["--source=rules", "--backend=hip"]
    result = skipbook("match", *flags, stdin=name)
    assert (bool(result.stdout), "was not given" in result.stderr) == (hit, not hit)
    answer = json.loads(skipbook("explain", name, *flags, "--json").stdout)
    assert answer["rules"][0]["applies"] == ("yes" if hit else "unknown")
    assert hits(name + "\t\t", "--backend=hip") == [name]


@pytest.mark.parametrize("suite", ["Gemm.", "Gemm/0.  # TypeParam = float"])
def test_match_refuses_a_listing_in_place_of_names(suite: str) -> None:
    flags = ["--source", manifest(rule("*.Run")), "--backend=hip"]
    assert "line 2: " in skipbook("match", *flags, stdin=f"{suite}\n  Run\n", expect=2).stderr


def test_json_is_utf8_whatever_bytes_a_test_has() -> None:
    flags = ["--source", str(manifest(rule("A.*"))), "--backend=hip", "--json"]
    matched = subprocess.check_output([SKIPBOOK, "match", *flags], input=b"A.b\xff")
    explained = subprocess.check_output([SKIPBOOK, "explain", b"A.b\xff", *flags])
    assert json.loads(matched)["tests"][0]["name"] == json.loads(explained)["name"] == "A.b"


def test_explain_says_when_it_has_no_rules_or_a_lifted_one() -> None:
    with serve(manifest()) as server:
        stopped = server.url
    for source in ("none", stopped):
        command = ["explain", "A.b", "--source", source]
        assert skipbook(*command).stdout.startswith("A.b runs: there are no rules to go by, as ")
        assert json.loads(skipbook(*command, "--json").stdout)["revision"] is None
    flags = ["--source", manifest(rule("A.*")), "--backend=hip", "--unskip=1"]
    assert skipbook("explain", "A.b", *flags).stdout.startswith("A.b runs: SKIPBOOK_UNSKIP lifts")


def test_an_index_is_no_prefix() -> None:
    manifest(rule("Inst/Kernel.Run/1"))
    assert hits("Inst/Kernel.Run/1\nInst/Kernel.Run/10\n", "--backend=hip") == ["Inst/Kernel.Run/1"]


def test_aliases_hold_for_their_own_file() -> None:
    manifest(
        rule("A.*", dtype="bf16"), path="rules/a.yaml", dtype_aliases={"unsigned short": "bf16"}
    )
    manifest(rule("B.*", dtype="bf16"), rule("A.*", dtype="u16", labels="x"), path="rules/b.yaml")
    skipbook("fetch", "--source", "rules", "-o", "saved.json")
    for source in ("rules", "saved.json"):
        lines = "A.x\tunsigned short\nB.x\tunsigned short\n"
        assert hits(lines, "--backend", "hip", source=source) == ["A.x"]


def test_the_strongest_action_decides_in_any_order() -> None:
    actions = ["unsupported", "skip", "flaky", "xfail"]
    for start in range(4):
        for step in (1, -1):
            manifest(*(rule("A.*", action=action) for action in actions[start:][::step]))
            result = skipbook("match", "--source=rules", "--arch=gfx942", stdin="\ufeffA.b\r\n\n")
            assert result.stdout == f"A.b\t{actions[start]}\tknown fault\texample/lib#1\n"


def test_a_reason_stays_on_its_line() -> None:
    manifest(rule("A.*", reason="one\ttwo\nthree\x1b[2J"))
    flags = ["--source=rules", "--backend=hip"]
    assert skipbook("match", *flags, stdin="A.b").stdout.split("\t")[2] == r"one\ttwo\nthree\x1b[2J"
    tests = json.loads(skipbook("match", *flags, "--json", stdin="A.b\nB.c\nA.d").stdout)["tests"]
    assert [(t["name"], t["reason"]) for t in tests] == [
        (name, "one\ttwo\nthree\x1b[2J") for name in ("A.b", "A.d")
    ]


def test_a_rule_holds_for_its_own_backend() -> None:
    for backend in ("hip", "cuda", "cpu"):
        manifest(rule(f"{backend}.*"), path=f"rules/{backend}.yaml", backend=backend)
    lines = "hip.a\ncuda.a\ncpu.a\n"
    assert hits(lines, "--arch", "gfx942") == ["hip.a"]
    assert hits(lines, "--arch", "sm_90") == ["cuda.a"]
    assert hits(lines, "--backend", "cpu") == ["cpu.a"]


def test_a_flag_beats_a_variable() -> None:
    manifest(rule("A.*", arch="gfx942"))
    result = skipbook(
        "match", "--arch=gfx942", stdin="A.b", SKIPBOOK_SOURCE="rules", SKIPBOOK_ARCH="gfx908"
    )
    assert result.stdout.startswith("A.b\t")


def test_an_unknown_feature_is_said_once() -> None:
    manifest(rule("A.*", arch="gfx90a:xnack+"))
    flags = ["--source=rules", "--arch=gfx90a"]
    result = skipbook("match", *flags, stdin="A.b\nA.c\n")
    assert result.stdout == ""
    assert result.stderr.count("gfx90a is unknown, so 2 tests") == 1
    assert "unknown" in skipbook("match", *flags, "--required", stdin="A.b", expect=2).stderr


def test_explain_goes_key_by_key() -> None:
    manifest(
        rule("Gemm.*", arch="gfx110X", dtype="bf16"), rule("Gemm.*", arch="gfx942", id="other")
    )
    flags = ["Gemm.Run", "--type-param=hip_bfloat16", "--source=rules", "--arch=gfx1100"]
    text = skipbook("explain", *flags).stdout
    assert text.startswith("Gemm.Run is skipped (skip): known fault\ndtypes read: bf16\n")
    assert "no       arch: gfx942  (here: gfx1100)" in text
    assert "give --type-param" in skipbook("explain", flags[0], *flags[2:]).stdout.splitlines()[0]
    answer = json.loads(skipbook("explain", *flags, "--json").stdout)
    assert (answer["action"], answer["dtypes"]) == ("skip", ["bf16"])
    assert [r["applies"] for r in answer["rules"]] == ["yes", "no"]


def test_a_real_list_hits_what_googletests_filter_leaves_out() -> None:
    lines = outside_data("skip-lists/xla.excluded.txt").read_text().splitlines()
    patterns = [line.strip() for line in lines if line.strip() and not line.startswith("#")]
    rows = outside_data("test-names.tsv").read_text().splitlines()[1:]
    names = {row.split("\t")[1] for row in rows}
    Path("names").write_text("\n".join(sorted(names)))
    kept = run_suite(
        "-Aborts*:Failing*:Mocked*:Many*:" + ":".join(patterns),
        "--gtest_also_run_disabled_tests",
        program=PLAIN_SUITE,
        SUITE_NAMES="names",
    )
    left_out = names - set(kept.passed)
    manifest(rule(patterns))
    assert set(hits("\n".join(names), "--backend=hip")) == left_out
    assert 5 < len(left_out) < len(names) / 2
