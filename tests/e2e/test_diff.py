"""What `skipbook diff` makes of a change."""

import json
import re
from typing import Any

import pytest
from listings import listing, names_in, with_values
from manifests import manifest, rule
from programs import Result, skipbook, write

Rules = list[dict[str, object]]
TESTS = ["Gemm.Run_f16", "Gemm.Run_f32", "Conv.Run_f16", "Pool.Run"]


def diff(old: Rules, new: Rules, *flags: object, expect: int = 0) -> Result:
    sides = manifest(*old, path="old/hip.yaml"), manifest(*new, path="new/hip.yaml")
    return skipbook("diff", *sides, "--tests", listing(*TESTS), *flags, expect=expect)


def report(old: Rules, new: Rules, *flags: object) -> Any:
    return json.loads(diff(old, new, "--json", *flags).stdout)


def headlines(old: Rules, new: Rules, *flags: object) -> list[str]:
    return re.findall(
        r"^(?:skips|unskips|tolerates|no longer) .*", diff(old, new, *flags).stdout, re.M
    )


def test_moving_and_respelling_rules_is_no_change() -> None:
    old = [rule("Gemm.*", arch=["gfx942", "gfx90a"], dtype="half"), rule("Pool.*")]
    new = [rule("Pool.*"), rule("Gemm.*", arch="GFX90A, gfx942", dtype="f16")]
    assert diff(old, new).stdout == "No rule changes.\n\nNone of the given tests is affected.\n"


@pytest.mark.parametrize(
    ("old", "new", "changes"),
    [
        ([rule("A.*")], [rule("A.*", reason="other")], [("changed", ["reason"])]),
        ([rule("A.*")], [rule("A.*", id="named")], [("changed", ["id"])]),
        ([rule("A.*")], [rule("A.x")], [("changed", ["test"])]),
        (
            [rule("A.*"), rule("B.*")],
            [rule("B.*", os="linux"), rule("A.*", arch="gfx942")],
            [("changed", ["os"]), ("changed", ["arch"])],
        ),
        (
            [rule("A.*")],
            [rule("B.*", reason="r", issue="X-1")],
            [("added", None), ("removed", None)],
        ),
        ([rule("A.*")], [rule("A.x"), rule("A.y")], [("added", None)] * 2 + [("removed", None)]),
    ],
)
def test_an_edited_rule_is_paired_where_that_is_clear(
    old: Rules, new: Rules, changes: object
) -> None:
    assert [(r["change"], r.get("keys")) for r in report(old, new)["rules"]] == changes


@pytest.mark.parametrize(
    ("old", "new", "lines"),
    [
        ([], [rule("*_f16", arch="gfx1100")], ["skips 2 more tests in 2 suites on gfx1100"]),
        ([], [rule("Pool.*")], ["skips 1 more test in 1 suite on every hip arch"]),
        ([], [rule("Pool.*", arch="gfx13*")], ["skips 1 more test in 1 suite on other gfx13*"]),
        (
            [rule("Pool.*", arch="gfx1100")],
            [rule("Pool.*", arch="gfx110X")],
            ["skips 1 more test in 1 suite on gfx1101, gfx1102, gfx1103, other gfx110X"],
        ),
        (
            [rule("Pool.*", arch="gfx1100")],
            [rule("Pool.*")],
            ["skips 1 more test in 1 suite on any other hip arch"],
        ),
        (
            [rule("Gemm.*", arch="gfx942")],
            [rule("Gemm.*", arch=["gfx942", "gfx90a"], dtype="f16")],
            ["skips 1 more test in 1 suite on gfx90a", "unskips 1 test in 1 suite on gfx942"],
        ),
        ([rule("Gemm.*")], [rule("Gemm.*"), rule("Gemm.Run_f16", os="windows")], []),
        ([rule("Pool.*", action="xfail")], [rule("Pool.*", action="flaky")], []),
        (
            [rule("Pool.*")],
            [rule("Pool.*", action="xfail")],
            ["unskips 1 test in 1 suite on every hip arch"],
        ),
        (
            [rule("Pool.*", action="flaky")],
            [],
            ["no longer tolerates failures of 1 test in 1 suite on every hip arch"],
        ),
    ],
)
def test_tests_are_counted_for_each_arch(old: Rules, new: Rules, lines: list[str]) -> None:
    assert headlines(old, new) == lines


@pytest.mark.parametrize(
    ("old", "new", "depends_on"),
    [
        (None, {"os": "windows"}, ["os"]),
        (None, {"labels": "asan+nightly"}, ["labels"]),
        (None, {"arch": "gfx90a:xnack+"}, ["arch"]),
        (None, {"action": "flaky"}, []),
        (None, {"action": "xfail", "gpus": ">=2"}, ["gpus"]),
        ({"os": "wsl"}, {"os": "linux"}, ["os"]),
        ({"rocm": "<7"}, {"rocm": "<7.0.1"}, ["rocm"]),
        ({"memory": "<16GiB"}, {"memory": "<17GiB"}, ["memory"]),
        ({"unless": {"labels": "nightly"}}, {}, ["labels"]),
        ({"action": "flaky", "fails_with": "*timeout*"}, {"action": "flaky"}, []),
    ],
)
def test_nothing_slips_past_max_new(
    old: dict[str, object] | None, new: dict[str, object], depends_on: list[str]
) -> None:
    sides = [] if old is None else [rule("Gemm.*", **old)], [rule("Gemm.*", **new)]
    assert "2 tests newly" in diff(*sides, "--max-new", 1, expect=1).stderr
    [change] = report(*sides, "--max-new", 2)["tests"]
    assert names_in(change["suites"]) == TESTS[:2]
    assert change["depends_on"] == depends_on
    assert report(*reversed(sides))["new_tests"] == 0


def test_stated_facts_narrow_the_change() -> None:
    new = [rule("Gemm.*", os="windows"), rule("Pool.*", rocm=">=6.2")]
    assert headlines([], new, "--arch", "gfx942", "--os", "linux", "--rocm", "6") == [
        "skips 1 more test in 1 suite on gfx942 (depending on rocm)"
    ]


def test_another_projects_rule_covers_nothing() -> None:
    for side in ("old", "new"):
        manifest(rule("Gemm.*"), path=f"{side}/b/hip.yaml", project="b")
    manifest(rule("Gemm.*"), path="new/a/hip.yaml", project="a")
    assert report([], [])["new_tests"] == 2
    narrowed = report([], [], "--project", "b")
    assert (narrowed["new_tests"], narrowed["other_rules"]) == (0, 1)


def test_a_cut_parameter_counts_in_case() -> None:
    text = write("list.txt", f"I/S.\n  Run/0  # GetParam() = {'x' * 250}...\n")
    found = report([], [rule("I/S.*", param="*end")], "--tests", text)
    assert (found["new_tests"], found["cut_tests"]) == (1, 1)


def test_only_newly_untracked_rules_are_flagged() -> None:
    old = [rule("A.*", issue="untracked"), rule("B.*", issue="untracked"), rule("C.*")]
    new = [
        rule("A.*", issue="untracked", owner="team"),
        rule("B.*", issue="untracked", os="linux"),
        rule("C.*", issue="untracked"),
        rule("D.*", issue="untracked"),
    ]
    assert [change["untracked"] for change in report(old, new)["rules"]] == [False] + [True] * 3
    assert diff(old, new).stdout.count("UNTRACKED") == 3


def test_users_text_stays_text_in_markdown() -> None:
    text = diff(
        [], [rule("*_f16", reason="`` <img src=x>\n# @all | `")], "--format=markdown"
    ).stdout
    assert "  - reason: ``` `` <img src=x>\\n# @all | ` ```\n" in text
    assert "  - test: `*_f16`\n" in text
    assert (
        "### skips 2 more tests in 2 suites on every hip arch\n\n- `Conv`: **1**, `Run_f16`" in text
    )


def test_markdown_fits_a_job_summary() -> None:
    text = diff(
        [], [rule(f"S.T{i}", reason="x" * 900) for i in range(1200)], "--format=markdown"
    ).stdout
    assert len(text) < 2**20
    assert text.endswith(" more rules\n")


@pytest.mark.parametrize("flags", [["0"], ["-1", "--tests=x"], ["", "--tests=x"]])
def test_a_limit_that_could_not_work_is_refused(flags: list[str]) -> None:
    rules = manifest()
    assert "--max-new" in skipbook("diff", rules, rules, "--max-new", *flags, expect=2).stderr


def test_one_value_with_a_comma_is_not_two_values() -> None:
    old = [rule("Gemm.*", unless={"param": "*f16*, *f32*"}), rule("I/V.*", param="1, 2")]
    new = [rule("Gemm.*", unless={"param": ["*f16*", "*f32*"]}), rule("I/V.*", param=["1", "2"])]
    values = listing(*with_values("I/V.Run", 1, 2, 3), path="values.json")
    change = report(old, new, "--tests", values)
    assert ([each["keys"] for each in change["rules"]], change["new_tests"]) == (
        [["unless"], ["param"]],
        2,
    )
