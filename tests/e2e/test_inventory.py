"""Listings and reports, as each GoogleTest and pytest really write them."""

import json
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import pytest
from programs import TEST_BIN, run, shell_script, write
from unplugged import every_version, read_tests, unplugged

LONG_PARAM = "x" * 300 + " bf16"


def save_listing(version: str = "system") -> Path:
    listing = subprocess.check_output([unplugged(version), "--gtest_list_tests"])
    Path("listing").write_bytes(listing)
    return Path("listing")


def refusal(content: str | bytes) -> str:
    Path("input").write_bytes(content.encode() if isinstance(content, str) else content)
    return run(TEST_BIN / "print_tests", "input", expect=2).stderr


@every_version
def test_a_binary_is_listed_whole_with_every_byte_of_its_parameters(
    version: str, monkeypatch: pytest.MonkeyPatch
) -> None:
    for name, value in {"FILTER": "Math.*", "TOTAL_SHARDS": "3", "SHARD_INDEX": "1"}.items():
        monkeypatch.setenv(f"GTEST_{name}", value)
    tests, _ = read_tests(unplugged(version))
    assert len(tests) == 15
    assert {test["outcome"] for test in tests.values()} == {"listed"}
    assert tests["Typed/1.Scale"]["type_param"] == "double"
    params = [tests[f"Shapes/Conv.Forward/{i}"]["value_param"] for i in (1, 2, 3)]
    assert params == ["two\nlines\t<&\"'>", LONG_PARAM, "café \udcff"]


@every_version
def test_a_text_listing_names_the_same_tests_and_marks_a_cut_parameter(version: str) -> None:
    tests, _ = read_tests(save_listing(version))
    assert list(tests) == list(read_tests(unplugged(version))[0])
    assert [name for name, test in tests.items() if test["cut"]] == ["Shapes/Conv.Forward/2"]
    assert tests["Shapes/Conv.Forward/2"]["value_param"] == LONG_PARAM[:250]
    assert tests["Typed/0.Scale"]["type_param"] == "float"


def test_a_program_that_writes_no_report_is_listed_from_its_output() -> None:
    shell_script("old", "printf 'Suite.\\n  Name\\n'")
    assert list(read_tests("old")[0]) == ["Suite.Name"]


def test_a_program_that_cannot_list_is_refused_in_its_own_words() -> None:
    shell_script("broken", "echo Suite.; echo '  A'; echo no driver >&2; exit 3")
    message = run(TEST_BIN / "print_tests", "broken", expect=2).stderr
    assert "--gtest_list_tests exited with code 3: no driver" in message


@every_version
@pytest.mark.parametrize("form", ["xml", "json"])
def test_a_report_gives_outcomes_failures_and_properties(version: str, form: str) -> None:
    script = {"FAIL": "Math.Add", "SKIP": "Math.Divide", "TEARDOWN": "fail"}
    run(unplugged(version), f"--gtest_output={form}:report", stdin="", expect=1, **script)
    tests, whole = read_tests("report")
    assert {name: test["outcome"] for name, test in tests.items() if name[:5] == "Math."} == {
        "Math.Add": "failed",
        "Math.AddMore": "passed",
        "Math.Divide": "passed" if version == "1.8.1" else "skipped",
        "Math.DISABLED_Old": "not run",
    }
    assert len(tests) == 15
    assert "wrong <sum> ]]> in Math.Add" in tests["Math.Add"]["failures"][0]
    assert tests["Math.AddMore"]["properties"] == {"colour": '<green> & "blue"'}
    if version in ("system", "1.18.0"):
        assert "leaked a buffer" in whole["failures"][0]


SAVINGS: dict[str, Callable[[bytes], bytes]] = {
    "crlf": lambda text: text.replace(b"\n", b"\r\n"),
    "bom": lambda text: b"\xef\xbb\xbf" + text,
    "blank lines": lambda text: b"\n\n" + text + b"\n\n",
    "no last line break": lambda text: text.rstrip(b"\n"),
}


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("form", ["text", "xml", "json"])
def test_a_file_saved_another_way_reads_the_same(form: str, saving: str) -> None:
    run(unplugged(), f"--gtest_output={form}:{form}", expect=1, FAIL="Gpu.Copy", TEARDOWN="fail")
    clean = save_listing() if form == "text" else Path(form)
    Path("saved").write_bytes(SAVINGS[saving](clean.read_bytes()))
    assert read_tests("saved") == read_tests(clean)


@pytest.mark.parametrize("form", ["xml", "json"])
def test_a_report_of_many_pieces_is_read_whole_and_refused_if_cut(form: str) -> None:
    run(unplugged(), f"--gtest_output={form}:report", MANY=3000)
    tests, _ = read_tests("report")
    assert all(tests[f"Many/Bulk.Step/{i}"]["value_param"] == str(i) for i in range(3001))
    report = Path("report").read_bytes()
    for size in [*range(60, 1500, 37), len(report) // 2, len(report) - 2]:
        assert "the report is cut short" in refusal(report[:size])


@pytest.mark.parametrize(
    "listing",
    [
        '{"level": "info"}\nA.\n  b\n',
        "<info> starting\nLoading...\n  gfx1100\nA.\n  b\nDone.\n",
        "Ready.\nDevices:\n  gfx1100\nA.\n  b\nFreed 3 buffers\n  in 2 ms\n",
        "\x1b[0;32mA.\x1b[m\n\x1b[1m  b\x1b[0m\x1b[K\n",
        "A. \n\n  b \n",
    ],
)
def test_what_surrounds_a_listing_is_passed_over(listing: str) -> None:
    lines = run(TEST_BIN / "print_tests", "-", stdin=listing).stdout.splitlines()
    assert [json.loads(line)["name"] for line in lines[:-1]] == ["A.b"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "input: it is empty"),
        ("A.b\nA.c\n", "input: no tests found"),
        ("A.\n  b\nwarning: slow\n  c\n", "input:3: other output interrupts the listing"),
        ("  b/0  # GetParam() = 1\n", "input:1: the test 'b/0' has no suite"),
        ("[==========] Running 1 test\n", "input:1: this is the console output of a run"),
        ("A.\n  b\n".encode("utf-16"), "UTF-16"),
        (b"\x1f\x8b\x08\x00\x00", "not text"),
        ('<?xml version="1.0"?>\n<html/>', "input:2: a test report has no element 'html'"),
        ("<testsuites/>\n<testsuites/>", "input:2: invalid XML"),
        ("<!DOCTYPE a []><testsuites/>", "no DOCTYPE"),
        ('<testsuite><testcase name="A.b" classname="A.b" status="run"/></testsuite>', "CTest"),
        ('<testsuite name="A"><testcase name="b" status="lost"/></testsuite>', "status 'lost'"),
        ('{"tests": 1}', "no GoogleTest report"),
        ('{"testsuites":\n[,]}', "input:2: invalid JSON"),
        ('{"testsuites": []}\n{"testsuites": []}', "more text follows the report"),
    ],
)
def test_bad_input_is_refused_with_its_cause(content: str | bytes, cause: str) -> None:
    assert cause in refusal(content)


def test_pytest_names_are_class_or_module_then_test() -> None:
    write(
        "suite/test_ops.py",
        """
        import pytest

        class TestFft:
            @pytest.mark.parametrize("size", ["1.5"])
            def test_forward(self, size, record_testsuite_property):
                record_testsuite_property("skipbook_revision", "abc")

            def test_ruled(self, record_property):
                record_property("skipbook_action", "skip")
                pytest.skip()

        def test_wrong(): assert 1 == 2
        def test_unready(no_such_fixture): pass
        def test_shy(): pytest.skip()
        """,
    )
    run(sys.executable, "-m", "pytest", "--junitxml=report", "suite", expect=1)
    tests, whole = read_tests("report")
    assert {name: (test["outcome"], test["skip_cause"]) for name, test in tests.items()} == {
        "TestFft.test_forward[1.5]": ("passed", ""),
        "TestFft.test_ruled": ("skipped", "rule"),
        "test_ops.test_wrong": ("failed", ""),
        "test_ops.test_unready": ("failed", ""),
        "test_ops.test_shy": ("skipped", "itself"),
    }
    assert whole["properties"] == {"skipbook_revision": "abc"}
