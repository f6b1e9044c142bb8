"""`skipbook run` runs just what the binary would have, less what the rules skip."""

import random
import re
from pathlib import Path

import pytest
from manifests import manifest, rule
from programs import run, shell_script, skipbook, write
from unplugged import every_version, ran, read_tests, run_with_rules, unplugged

RULES = [rule(["Math.Add", "Gpu.*", "*/1?", "*/?7"]), rule("*5", action="flaky")]
SKIPPED = re.compile(r"Math\.Add|Gpu\..*|.*/1.|.*/.7")


def check_selection(version: str, *arguments: str, **env: object) -> None:
    """Compares with a run of the bare binary."""
    Path("ran").unlink(missing_ok=True)
    env = {"MANY": 60, **env}
    run(
        unplugged(version),
        *arguments,
        "--gtest_output=xml:bare",
        stdin="",
        expect=0,
        RAN="ran",
        **env,
    )
    expected = sorted(name for name in ran() if not SKIPPED.fullmatch(name))
    result = run_with_rules(
        RULES, *arguments, "--gtest_output=xml:ruled", version=version, expect=0, **env
    )
    assert sorted(ran()) == expected
    assert set(read_tests("ruled")[0]) == set(read_tests("bare")[0])
    assert "warning" not in result.stderr


@every_version
@pytest.mark.parametrize(
    ("arguments", "env"),
    [
        (["--gtest_filter=Math*"], {}),
        (["--gtest_filter=-*/2*:*More*"], {}),
        (["--gtest_filter=*5:*/1*"], {}),
        (["--gtest_filter=Nothing"], {}),
        (["--gtest_filter=Gpu.*", "--gtest_filter=Many*"], {"GTEST_FILTER": "Math.*"}),
        (["--gtest_flagfile=flags"], {}),
        (["--gtest_also_run_disabled_tests"], {}),
        ([], {"GTEST_FLAGFILE": "flags"}),
        ([], {"GTEST_FILTER": "*Add*-MathMore*", "GTEST_ALSO_RUN_DISABLED_TESTS": "1"}),
        ([], {"TESTBRIDGE_TEST_ONLY": "Math.*"}),
        ([], {"BUILT_IN_FILTER": "Many*-*2"}),
    ],
)
def test_the_users_filter_is_kept(version: str, arguments: list[str], env: dict[str, str]) -> None:
    write("flags", "--gtest_filter=Math.*:*/1*\n--gtest_also_run_disabled_tests\n")
    check_selection(version, *arguments, **env)


@every_version
def test_no_test_moves_between_shards(version: str) -> None:
    choose = random.Random(3)
    for count in (2, 3, 7):
        for index in range(count):
            own = choose.choice([{}, {"GTEST_FILTER": "-*/3*"}, {"BUILT_IN_FILTER": "M*"}])
            check_selection(version, GTEST_TOTAL_SHARDS=count, GTEST_SHARD_INDEX=index, **own)


def test_shards_of_a_noisy_text_listing_run_each_test_once() -> None:
    script = f"""
        case "$*" in *list_tests*)
          printf 'Devices.\\n  gfx1100\\n'; set -- "$@" --gtest_output=;; esac
        exec "{unplugged()}" "$@"
        """
    shell_script("old", script)
    flags = ["--source", manifest(rule("Math.AddMore")), "--arch=gfx1100"]
    for index in range(3):
        shard = {"GTEST_TOTAL_SHARDS": 3, "GTEST_SHARD_INDEX": index, "GTEST_FILTER": "*"}
        skipbook("run", *flags, "--", "./old", stdin="", expect=0, RAN="ran", **shard)
    assert len(ran()) == len(set(ran())) == 13
    assert "Math.AddMore" not in ran()


def test_shards_can_be_given_by_flag() -> None:
    for index in range(3):
        check_selection("1.18.0", "--gtest_total_shards=3", f"--gtest_shard_index={index}")


def test_a_shard_that_does_not_exist_is_refused() -> None:
    result = run_with_rules(RULES, expect=2, GTEST_TOTAL_SHARDS=2, GTEST_SHARD_INDEX=2)
    assert "GTEST_SHARD_INDEX" in result.stderr


def test_a_shards_filter_grows_with_the_skips_and_not_with_the_tests() -> None:
    result = run_with_rules(
        [rule(["*/77", "*/78"])], MANY=2000, GTEST_TOTAL_SHARDS=2, GTEST_SHARD_INDEX=1
    )
    (used,) = re.findall("filter = (.*)", result.stdout)
    assert used.count(":") == 1


@every_version
def test_a_filter_too_long_for_an_argument_works_with_death_tests(version: str) -> None:
    many = 16000 if version in ("system", "1.18.0") else 400
    odd = rule([f"*Step/*{digit}" for digit in "13579"])
    run_with_rules([odd], "--gtest_death_test_style=threadsafe", version=version, MANY=many)
    steps = [name for name in ran() if "Step" in name]
    assert steps == [f"Many/Bulk.Step/{i}" for i in range(0, many + 1, 2)]


@pytest.mark.parametrize(
    ("names", "pattern", "expected"),
    [
        ("a-b,a_b,c", "Odd.a_b", ["Odd.a-b", "Odd.c"]),
        ("a-b,a_b,c", "Odd.c", ["Odd.a-b", "Odd.a_b"]),
        ("a:b,a_bc,c", "Odd.a?b", ["Odd.a_bc", "Odd.c"]),
        ("a*,ab,abc", "Odd.a?", ["Odd.abc"]),
        ("twin,twin,c", "Odd.*", ["Odd.twin", "Odd.twin"]),
    ],
)
def test_filter_syntax_in_a_name_skips_no_other_test(
    names: str, pattern: str, expected: list[str]
) -> None:
    run_with_rules([rule(pattern)], "--gtest_filter=Odd.*", ODD_NAMES=names)
    assert ran() == expected


def test_a_binary_that_overrides_the_filter_is_reported_as_it_ran() -> None:
    result = run_with_rules(
        RULES, "--gtest_output=xml:report", expect=1, FORCED_FILTER="Math.*", FAIL="Math.Add"
    )
    assert "are not those chosen" in result.stderr
    assert read_tests("report")[0]["Math.Add"]["outcome"] == "failed"


@pytest.mark.parametrize(
    ("arguments", "env", "path"),
    [
        (["--gtest_output=xml"], {}, "test_detail.xml"),
        (["--gtest_output=json:out/"], {}, "out/unplugged_system_1.json"),
        ([], {"GTEST_OUTPUT": "json:a b"}, "a b"),
        ([], {"XML_OUTPUT_FILE": "bazel.xml"}, "bazel.xml"),
    ],
)
def test_the_report_goes_where_googletest_would_put_it(
    arguments: list[str], env: dict[str, str], path: str
) -> None:
    write("out/unplugged_system.json", "another shard's")
    run_with_rules(RULES, *arguments, version="system", expect=0, **env)
    assert read_tests(path)[0]["Gpu.Copy"]["skip_cause"] == "rule"
    assert Path("out/unplugged_system.json").read_text() == "another shard's"
