"""`skipbook missing`."""

import json

import pytest
from listings import Test, listing, names_in, with_types, with_values
from manifests import manifest, rule
from programs import TEST_BIN, run, skipbook, write


def pair(a: list[Test], b: list[Test], **b_run: object) -> list[object]:
    return ["missing", listing(*a, path="a.json"), listing(*b, path="b.json", **b_run)]


def test_differences_are_counted_by_suite() -> None:
    result = skipbook(*pair(["A.x", "B.x", "B.y", "C.x"], ["C.x", "D.x"]), expect=1)
    assert result.stdout.splitlines() == [
        *["Missing: 3", "  B: 2  x, y", "  A: 1  x"],
        *["Unexpected: 1", "  D: 1  x", "In both: 1"],
    ]


def test_extra_tests_alone_are_no_finding() -> None:
    assert "Missing: 0\nUnexpected: 1" in skipbook(*pair(["A.x"], ["A.x", "A.y"])).stdout


@pytest.mark.parametrize(
    ("a", "b", "missing", "unexpected"),
    [
        (
            with_types("T", "float", "__half", "int"),
            with_types("T", "float", "int"),
            ["T/1.Run"],
            [],
        ),
        (with_types("T", "__half"), with_types("T", "ck::half_t"), [], []),
        (with_types("T", "double", "__half"), with_types("T", "ck::half_t"), ["T/0.Run"], []),
        (with_types("T", "__half"), with_types("T", "double"), ["T/0.Run"], ["T/0.Run"]),
        (with_values("I/V.Run", 1, 2, 3), with_values("I/V.Run", 2, 3), ["I/V.Run/0"], []),
        (with_values("I/V.Run", "0x10", "0x20"), with_values("I/V.Run", "0x20", "0x30"), [], []),
        (with_values("I/V.Run", "10x8", "20x8"), with_values("I/V.Run", "20x8"), ["I/V.Run/0"], []),
        (["A.x"], ["A.DISABLED_x"], ["A.x"], ["A.DISABLED_x"]),
    ],
)
def test_a_test_is_told_by_its_parameter_where_indexes_shift(
    a: list[Test], b: list[Test], missing: list[str], unexpected: list[str]
) -> None:
    report = json.loads(skipbook(*pair(a, b), "--json", expect=int(bool(missing))).stdout)
    assert names_in(report["missing_suites"]) == missing
    assert names_in(report["unexpected_suites"]) == unexpected


@pytest.mark.parametrize(
    ("keys", "flags", "excused"),
    [
        ({}, ["--backend", "hip"], True),
        ({}, ["--backend", "cuda"], False),
        ({}, [], False),
        ({"action": "skip"}, ["--backend", "hip"], False),
        ({"arch": "gfx1100"}, ["--backend", "hip"], False),
        ({"arch": "gfx1100"}, ["--arch", "gfx1100"], True),
        ({"os": "windows"}, ["--backend", "hip", "--os", "windows"], True),
        ({"labels": "asan"}, ["--backend", "hip"], False),
    ],
)
def test_only_an_unsupported_rule_that_holds_for_b_excuses(
    keys: dict[str, object], flags: list[str], excused: bool
) -> None:
    rules = manifest(rule("Tensor.*", **{"action": "unsupported", **keys}))
    command = [*pair(["A.x", "Tensor.x"], ["A.x"]), "--source", rules, *flags]
    assert ("Excused: 1" in skipbook(*command, expect=int(not excused)).stdout) == excused


def test_it_says_what_an_excuse_lacks_and_takes_it_from_a_report() -> None:
    rules = manifest(rule("T.*", action="unsupported"), project="lib")
    command = [*pair(["A.x", "T.x"], ["A.x"]), "--source", rules]
    assert "without --project" in skipbook(*command, expect=1).stderr
    assert "known of B: backend" in skipbook(*command, "--project", "lib", expect=1).stdout
    pair(["A.x", "T.x"], ["A.x"], skipbook_project="lib", skipbook_backend="hip")
    assert "Excused: 1" in skipbook(*command).stdout


def test_a_binary_lacks_nothing_of_its_own_text_listing() -> None:
    binary = TEST_BIN / "unplugged_system"
    text = write("list.txt", run(binary, "--gtest_list_tests").stdout)
    assert "Missing: 0\nUnexpected: 0" in skipbook("missing", text, binary).stdout


def test_it_says_which_side_is_only_a_shard() -> None:
    command, whole, shard = pair(["A.x"], ["A.x"], skipbook_complete="0")
    assert "more may be missing" in skipbook(command, shard, whole).stderr
    assert "may lack fewer" in skipbook(command, whole, shard).stderr


def test_an_empty_expectation_is_refused() -> None:
    assert "no tests" in skipbook(*pair([], ["A.x"]), expect=2).stderr


def test_a_long_of_windows_is_not_that_of_linux() -> None:
    long = with_types("T", "long")
    skipbook(*pair(long, with_types("T", "__int64")), "--os=windows")
    skipbook(*pair(with_types("T", "long long"), long))
    skipbook(*pair(with_types("T", "long long"), long, skipbook_os="windows"), expect=1)
