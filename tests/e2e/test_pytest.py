"""What rules do to a pytest run."""

import importlib.util
import shutil
import sys
from pathlib import Path

import pytest
from manifests import manifest, rule
from programs import SKIPBOOK, run, skipbook, write
from pytest_runs import BOTH_WAYS, PLUGIN, run_pytest

SKIPS = """
    import os, unittest, pytest

    @pytest.fixture(scope="module")
    def device():
        os.abort()

    def test_on_device(device): pass

    @pytest.mark.parametrize("dtype", ["bfloat16", "float16"])
    def test_gemm(dtype): pass

    class TestFft(unittest.TestCase):
        @classmethod
        def setUpClass(cls):
            os.abort()

        def test_one(self): pass
        def test_two(self): pass
"""


@BOTH_WAYS
def test_skipped_tests_set_up_nothing_and_show_their_rule(mode: tuple[str, ...]) -> None:
    write("test_a.py", SKIPS)
    reason = "a <b> & ]]>\nC:\\temp"
    manifest(
        rule(["TestFft.*", "test_a.test_on_device"], id="fft", reason=reason),
        rule("*.test_gemm[*]", dtype="bf16", arch="gfx110X"),
        rule("*", arch="gfx942"),
    )
    result = run_pytest("-rs", *mode)
    assert result.passed == ["test_a.test_gemm[float16]"]
    assert len(result.skipped) == 4
    assert result.properties("TestFft.test_one") == {
        "skipbook_rule": "fft",
        "skipbook_action": "skip",
        "skipbook_reason": reason,
        "skipbook_source": "hip.yaml:3",
        "skipbook_issue": "example/lib#1",
    }
    assert "hip.yaml:3: a <b> & ]]>" in result.output
    recorded = result.properties()
    assert (recorded["skipbook_arch"], recorded["skipbook_complete"]) == ("gfx1100", "1")
    assert result.said == [
        f"3 rules from rules, revision {recorded['skipbook_revision']}, device: hip gfx1100",
        "rules skipped 4 of 5 tests",
    ]


FAILURES = """
    import unittest, pytest

    @pytest.fixture(scope="class")
    def cannot_start():
        raise RuntimeError("out of memory")

    @pytest.fixture(scope="class")
    def cannot_stop():
        yield
        raise RuntimeError("out of memory")

    def test_passes(): pass
    def test_fails(): raise RuntimeError("out of\\tmemory\\nagain")
    def test_other_text():
        text = "memory"
        raise RuntimeError("wrong result")

    @pytest.mark.xfail(strict=True)
    def test_strict(): pass

    class TestSetUp:
        def test_listed(self, cannot_start): pass
        def test_unlisted(self, cannot_start): pass

    class TestTearDown:
        def test_last(self, cannot_stop): pass

    class TestCase(unittest.TestCase):
        def tearDown(self): raise RuntimeError("memory, in tearDown")
        def test_twice(self): raise RuntimeError("memory, in the test")
        def test_first_differs(self): raise RuntimeError("wrong result")
        def test_third_differs(self):
            self.addCleanup(lambda: 1 / 0)
            raise RuntimeError("memory")
"""


@BOTH_WAYS
def test_only_the_expected_failures_of_a_test_are_tolerated(mode: tuple[str, ...]) -> None:
    write("test_a.py", FAILURES)
    unless = {"test": "*.test_unlisted"}
    manifest(rule("*.test_*", action="xfail", fails_with="*memory*", unless=unless))
    result = run_pytest(*mode, expect=1)
    assert result.passed == ["test_a.test_passes"]
    assert result.skipped == ["TestCase.test_twice", "TestSetUp.test_listed", "test_a.test_fails"]
    assert len(result.failed) == 6
    text = result.properties("TestCase.test_twice")["skipbook_failure"]
    assert "memory, in the test" in text and "memory, in tearDown" in text
    assert result.said[-2:] == [
        "rules skipped 0 of 10 tests, and tolerated 3 failures",
        "xfail passed: test_a.test_passes (hip.yaml:3)",
    ]
    assert "test_other_text stays a failure: its whole text does not match" in result.output
    assert "test_last stays a failure: a fixture failed in its tear-down" in result.output


def test_a_tear_down_that_fails_in_the_next_set_up_stays_a_failure() -> None:
    write(
        "test_a.py",
        """
        import pytest

        @pytest.fixture(scope="module", params=[1, 2])
        def shared(request):
            yield
            assert request.param == 2

        def test_one(shared): pass
        """,
    )
    manifest(rule("test_a.*", action="flaky"))
    assert run_pytest(expect=1).failed == ["test_a.test_one[2]"]


def test_a_flaky_failure_is_a_skip_with_its_text() -> None:
    write("test_a.py", "def test_fails(): assert 1 == 2\ndef test_passes(): pass\n")
    manifest(rule("test_a.*", action="flaky"))
    result = run_pytest("-rs", "-x")
    assert (result.skipped, result.passed) == (["test_a.test_fails"], ["test_a.test_passes"])
    assert "This failure is tolerated:" in result.output and "assert 1 == 2" in result.output
    assert "skipbook_failure" not in result.properties("test_a.test_passes")


NAMES = """
    import pytest

    @pytest.mark.parametrize("x", ["a::b", "1.5-x y", "[", "*", "+", "me@host", "\\t", "é", "a/b"])
    def test_odd(x): assert x == "+"

    class TestOuter:
        class TestInner:
            @pytest.mark.xdist_group("gpu")
            def test_grouped(self): assert False
"""


def test_rules_suggested_from_a_report_skip_the_same_tests() -> None:
    write("some.dir/test_a.py", NAMES)
    manifest()
    failed = run_pytest("-n2", "--dist=loadgroup", "--junit-prefix=ci", expect=1).failed
    assert len(failed) == 9
    write("rules/hip.yaml", skipbook("suggest", "report.xml").stdout)
    for mode in ((), ("-n2", "--dist=loadgroup")):
        result = run_pytest(*mode)
        assert (len(result.skipped), result.passed) == (9, ["test_a.test_odd[+]"])


@pytest.mark.parametrize("narrowing", ["-kone", "test_a.py::test_one", "-x"])
def test_a_report_of_some_tests_is_not_complete(narrowing: str) -> None:
    write("test_a.py", "def test_one(): assert False\ndef test_two(): pass\n")
    manifest()
    assert run_pytest(narrowing, expect=1).properties()["skipbook_complete"] == "0"


@BOTH_WAYS
@pytest.mark.parametrize(
    ("module", "argument"),
    [
        ("import absent", "--continue-on-collection-errors"),
        ("raise KeyboardInterrupt", "test_a.py"),
        ("", "test_a.py"),
        ("", "mistyped.py"),
    ],
)
def test_a_run_whose_collection_went_wrong_is_not_complete(
    module: str, argument: str, mode: tuple[str, ...]
) -> None:
    write("test_a.py", module)
    write("test_b.py", "def test_one(): pass\n")
    manifest()
    assert run_pytest(argument, *mode, expect=None).properties().get("skipbook_complete") != "1"


def test_ini_options_name_the_rules_and_a_variable_beats_them() -> None:
    write("repo/test_a.py", "def test_one(): pass\n")
    write("repo/pytest.ini", "[pytest]\nskipbook_source = skips\nskipbook_project = torch\n")
    manifest(rule("test_a.*"), path="repo/skips/torch/hip.yaml", project="torch")
    result = run_pytest("repo", SKIPBOOK_SOURCE="")
    assert result.skipped == ["test_a.test_one"]
    assert result.said[-1] == "warning: every test was skipped, so nothing was tested"
    assert run_pytest("repo", SKIPBOOK_SOURCE="none").skipped == []


def test_pip_installs_it_and_pytest_then_finds_it() -> None:
    if not all(map(importlib.util.find_spec, ("pip", "setuptools", "wheel"))):
        pytest.skip("this needs python3-pip, python3-setuptools and python3-wheel")
    shutil.copytree(PLUGIN, "source")  # pip builds in place
    run(sys.executable, "-m", "venv", "--system-site-packages", "--without-pip", "env")
    python = Path("env/bin/python").absolute()
    run(python, "-m", "pip", "install", "--no-index", "--no-build-isolation", "./source")
    shutil.rmtree("source")
    Path("env/bin/skipbook").symlink_to(SKIPBOOK)
    write("test_a.py", "def test_one(): assert False\n")
    env = {"SKIPBOOK_SOURCE": manifest(rule("test_a.*")), "SKIPBOOK_ARCH": "gfx1100"}
    output = run(python, "-m", "pytest", "test_a.py", **env).stdout
    assert "1 skipped" in output
    assert f"skipbook-pytest-{skipbook('--version').stdout.split()[-1]}" in output


TORCH = """
    import torch
    from torch.testing._internal.common_device_type import dtypes, instantiate_device_type_tests
    from torch.testing._internal.common_utils import TestCase

    class TestSpectral(TestCase):
        @dtypes(torch.float16, torch.bfloat16, torch.float32, torch.float64, torch.complex64)
        def test_fft(self, device, dtype):
            torch.fft.fft(torch.ones(4, device=device, dtype=dtype))

        def test_double_backwards(self, device): pass

    instantiate_device_type_tests(TestSpectral, globals(), only_for="cpu")
"""


def test_a_dtype_rule_hits_the_tests_that_pytorch_generates() -> None:
    if not importlib.util.find_spec("torch"):
        pytest.skip("this needs python3-torch, which ./dev does not install")
    # PyTorch's TestCase derives from this package's, which Debian lacks. No test here uses it.
    write("expecttest.py", "from unittest import TestCase\nACCEPT = False\n")
    write("test_spectral.py", TORCH)
    manifest(rule("TestSpectral*.*", dtype=["f16", "bf16", "f64"]))
    result = run_pytest()
    name = "TestSpectralCPU.test_fft_cpu_"
    assert result.skipped == [name + "bfloat16", name + "float16", name + "float64"]
    assert len(result.passed) == 3
