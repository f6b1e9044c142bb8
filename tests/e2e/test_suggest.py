"""`skipbook suggest` writes the rules that a person would."""

import json
import xml.etree.ElementTree as ET
from pathlib import Path

import pytest
import yaml
from manifests import manifest
from programs import skipbook, write
from suites import PLAIN_SUITE, run_suite

# Outcomes (`F`ailed, `P`assed, `S`kipped itself) by `name[|type_param|value_param]`.
Outcomes = dict[str, str]


def report(path: str, outcomes: Outcomes, **properties: str) -> str:
    root = ET.Element("testsuites", {f"skipbook_{key}": text for key, text in properties.items()})
    for test, outcome in outcomes.items():
        name, type_param, value_param = (test + "||").split("|")[:3]
        suite, own = name.split(".")
        fields = {"type_param": type_param, "value_param": value_param, "status": "run"}
        parent = ET.SubElement(root, "testsuite", name=suite)
        case = ET.SubElement(parent, "testcase", fields, name=own, classname=suite)
        if outcome != "P":
            ET.SubElement(case, "failure" if outcome == "F" else "skipped", message="why")
    ET.ElementTree(root).write(path)
    return path


def suggest(*arguments: object) -> list[dict[str, object]]:
    """The rules' conditions and actions, once `check` has accepted them."""
    text = skipbook("suggest", *arguments).stdout
    skipbook("check", write("suggested.yaml", text))
    rules = yaml.safe_load(text)["skips"]
    return [{k: v for k, v in each.items() if k not in ("reason", "issue")} for each in rules]


def typed(suite: str, **outcomes: str) -> Outcomes:
    types = ["float", "ck::half_t", "ck::bhalf_t"]
    return {
        f"{suite}/{i}.{test}|{types[i]}": outcome
        for test, text in outcomes.items()
        for i, outcome in enumerate(text)
    }


def valued(test: str, outcomes: str, *values: str) -> Outcomes:
    return {f"{test}/{i}||{value}": outcomes[i] for i, value in enumerate(values)}


SHAPES: dict[str, tuple[Outcomes, list[dict[str, object]]]] = {
    "one dtype of two suites": (
        typed("Gemm", A="PPF", B="PPF") | typed("Conv", A="PPF", B="PPF"),
        [{"test": ["Conv/*.*", "Gemm/*.*"], "dtype": "bf16"}],
    ),
    "a whole suite": ({"A.x": "F", "A.y": "F", "AB.x": "P"}, [{"test": "A.*"}]),
    "a suite of one dtype": (
        {"Bn_BFP16.x": "F", "Bn_BFP16.y": "F"},
        [{"test": "Bn_BFP16.*", "dtype": "bf16"}],
    ),
    "every case of one test": (typed("Gemm", A="FFF", B="PPP"), [{"test": "Gemm/*.A"}]),
    "a parameter, not an index": (
        valued("All/K.Run", "PFF", "64", "640", "(1, 2)"),
        [{"test": "All/K.Run/*", "param": ["(1, 2)", "640"]}],
    ),
    "an index, where the parameter is no help": (
        valued("All/K.Run", "PFFF", "7", "7", "0x55aa", "4-byte object <01-00 00-00>"),
        [{"test": ["All/K.Run/1", "All/K.Run/2", "All/K.Run/3"]}],
    ),
    "a pair of dtypes": (
        valued("All/K.Run", "PPFF", "(f16, f16)", "(f32, f32)", "(f16, f32, 1)", "(f16, f32, 2)"),
        [{"test": "All/K.*", "dtype": "f16+f32"}],
    ),
    "one operator of PyTorch": (
        {f"T.test_{op}_cuda_float{n}": o for op, o in [("a", "F"), ("b", "P")] for n in (16, 32)},
        [{"test": "T.test_a_cuda_*"}],
    ),
    "a lone failure": ({"A.x": "F"}, [{"test": "A.x"}]),
    "a test that skipped itself": (
        {"A.x": "F", "A.y": "F", "A.z": "S"},
        [{"test": ["A.x", "A.y"]}],
    ),
    "no failure": ({"A.x": "P"}, []),
}


@pytest.mark.parametrize("name", SHAPES)
def test_failures_become_the_rule_that_describes_them(name: str) -> None:
    outcomes, rules = SHAPES[name]
    path = report("r.xml", outcomes, arch="gfx1100", complete="1")
    assert suggest(path) == [{**each, "arch": "gfx1100"} for each in rules]


def test_archs_with_the_same_failures_share_a_rule() -> None:
    bad, good = typed("Gemm", A="PPF", B="PPF"), typed("Gemm", A="PPP", B="PPP")
    arguments = [f"gfx1100={report('a.xml', bad)}", report("b.xml", good, arch="gfx942")]
    assert suggest(*arguments, "--arch", "GFX1101", report("arch=c.xml", bad)) == [
        {"test": "Gemm/*.*", "arch": ["gfx1100", "gfx1101"], "dtype": "bf16"}
    ]


def test_a_feature_is_named_only_where_it_tells_reports_apart() -> None:
    on = report("on.xml", {"A.x": "F", "A.y": "F"}, arch="gfx90a:sramecc+:xnack+")
    off = report("off.xml", {"A.x": "F", "A.y": "P"}, arch="gfx90a:sramecc+:xnack-")
    assert suggest(on) == [{"test": ["A.x", "A.y"], "arch": "gfx90a"}]
    assert suggest(on, off) == [
        {"test": "A.x", "arch": "gfx90a"},
        {"test": "A.y", "arch": "gfx90a:xnack+"},
    ]


def test_a_test_that_failed_and_passed_is_flaky_even_if_its_parameter_moves() -> None:
    first = report("1.xml", {"A.x": "F", "A.y/0||0x10": "F"}, arch="gfx906", rocm="6.3")
    second = report("2.xml", {"A.x": "F", "A.y/0||0x20": "P"}, arch="gfx906", rocm="7.0")
    assert suggest(first, second) == [
        {"test": "A.x", "arch": "gfx906"},
        {"test": "A.y/0", "arch": "gfx906", "action": "flaky"},
    ]
    assert "differ in 'rocm'" in skipbook("suggest", first, second).stderr


def test_variables_stand_for_what_reports_do_not_record() -> None:
    path = report("r.xml", {"A.x": "F"})
    text = skipbook("suggest", path, SKIPBOOK_ARCH="gfx942", SKIPBOOK_PROJECT="lib").stdout
    written = yaml.safe_load(text)
    assert (written["project"], written["skips"][0]["arch"]) == ("lib", "gfx942")


def test_a_long_is_as_wide_as_on_the_systems_of_the_reports() -> None:
    types = {"long": "F", "int": "P"}
    outcomes = {
        f"T/{i}.{test}|{name}": types[name] for i, name in enumerate(types) for test in "AB"
    }
    linux = report("linux.xml", outcomes, arch="gfx1100", complete="1")
    windows = report("windows.xml", outcomes, arch="gfx1100", complete="1", os="windows")
    assert suggest(linux) == [{"test": "T/*.*", "arch": "gfx1100", "dtype": "i64"}]
    for arguments in ([windows], [linux, "--os=windows"], [linux, windows]):
        assert suggest(*arguments) == [{"test": "T/*.*", "arch": "gfx1100", "param": "long"}]


FIVE = {f"A.t{i}": "F" for i in range(5)}
PARTS: dict[str, tuple[Outcomes, str]] = {
    "says so": (FIVE | {"B.x": "P"}, "0"),
    "holds only failures": (FIVE, ""),
    "has gaps in its numbers": ({f"A.t/{i}": "F" for i in range(0, 10, 2)} | {"B.x": "P"}, ""),
    "shows too little": ({"A.x": "F", "A.y": "F", "B.x": "P"}, ""),
}


@pytest.mark.parametrize("name", PARTS)
def test_a_report_of_part_of_a_suite_gives_no_wildcard(name: str) -> None:
    outcomes, complete = PARTS[name]
    path = report("r.xml", outcomes, arch="gfx1100", complete=complete)
    assert suggest(path)[0]["test"] == [test for test in outcomes if outcomes[test] == "F"]
    assert "--tests" in skipbook("suggest", path).stderr


def test_a_listing_tells_whether_shards_make_a_whole_suite() -> None:
    shards = [report(f"{name}.xml", {f"A.{name}": "F"}, complete="0") for name in "xy"]
    for names, expected in (("xy", "A.*"), ("xyz", ["A.x", "A.y"])):
        listing = write("list.txt", "A.\n" + "".join(f"  {name}\n" for name in names))
        assert suggest(*shards, "--arch", "gfx1100", "--tests", listing)[0]["test"] == expected


def test_a_real_run_is_green_under_the_rules_from_its_report() -> None:
    manifest()
    tests = "Failing.Once:Basic.Passes"
    before = run_suite(tests, expect=1, SKIPBOOK_PROJECT="miopen")
    text = skipbook("suggest", "report.xml", "--issue", "a/b#7", "--reason", "true").stdout
    assert yaml.safe_load(text) == {
        "backend": "hip",
        "project": "miopen",
        "skips": [{"test": "Failing.Once", "arch": "gfx1100", "reason": "true", "issue": "a/b#7"}],
    }
    write("rules/hip.yaml", text)
    after = run_suite(tests, SKIPBOOK_PROJECT="miopen")
    assert (after.skipped, after.passed) == (before.failed, before.passed)
    assert suggest("report.xml", "--tests", PLAIN_SUITE) == []


def test_a_json_report_of_a_cuda_arch_gives_a_cuda_manifest() -> None:
    test = {"name": "x", "classname": "A", "status": "RUN", "failures": [{"failure": "why"}]}
    text = json.dumps({"testsuites": [{"name": "A", "testsuite": [test]}]})
    assert skipbook("suggest", "sm_90=-", stdin=text).stdout.startswith("backend: cuda\n")


def test_what_no_rule_can_cover_is_listed_and_the_rest_is_written() -> None:
    outcomes = {"m.t[*]": "F", "m.t[?]": "P", "m.u": "F", ".collection": "F"}
    result = skipbook("suggest", report("r.xml", outcomes, arch="gfx1100"), expect=1)
    assert [each["test"] for each in yaml.safe_load(result.stdout)["skips"]] == ["m.u"]
    assert "left out: 'm.t[*]' on gfx1100" in result.stderr
    assert "1 failure outside any test" in result.stderr


REFUSED = {
    "plain.xml": "plain.xml does not record its arch; give it as ARCH=REPORT",
    "gfx110X=plain.xml": "gfx110X=plain.xml: ",
    "gfx942=a.xml": "a.xml records the arch gfx1100, not gfx942",
    "a.xml sm_90=plain.xml": "different backends",
    "a.xml b.xml": "the projects a and b",
    "gfx1100=list.txt": "list.txt is a listing",
    "gfx1100=cut.xml": "cut short",
    "gfx1100=absent.xml": "absent.xml",
    "a.xml --issue 12": "issue",
}


@pytest.mark.parametrize("arguments", REFUSED)
def test_bad_input_is_refused_and_nothing_is_written(arguments: str) -> None:
    write("cut.xml", Path(report("plain.xml", FIVE)).read_text()[:-20])
    for project in "ab":
        report(f"{project}.xml", FIVE, arch="gfx1100", project=project)
    write("list.txt", "A.\n  x\n")
    result = skipbook("suggest", *arguments.split(), expect=2)
    assert (result.stdout, REFUSED[arguments] in result.stderr) == ("", True), result.stderr
