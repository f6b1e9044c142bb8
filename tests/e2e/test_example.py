"""The example's tests really fail where its rules say, and the demo shows that."""

import re

import pytest
from programs import BUILD, ROOT, run
from suites import cases_in_json

EXAMPLE = BUILD / "examples" / "basic" / "example_tests"

BF16 = {"Gemm/1.Square", "Gemm/1.TransposedA", "Scale/1.KeepsSubnormals", "Reduce/1.LongSum"}
ODD_ROUND_TRIPS = {f"Odd/Fft.RoundTrip/{length}" for length in (7, 17, 81)}
FAULTS = {
    "gfx1100": {"Gemm/1.TransposedA", "Scale/0.KeepsSubnormals", *ODD_ROUND_TRIPS},
    "gfx1101": {"Gemm/1.TransposedA"},
    "gfx90a:xnack-": {"Scale/0.KeepsSubnormals"},
    "gfx906": BF16,
    "gfx942": set(),
    "sm_75": BF16,
    "sm_90": ODD_ROUND_TRIPS,
}


def failed_and_skipped(**settings: object) -> tuple[set[str], set[str]]:
    run(EXAMPLE, "--gtest_output=json:report.json", expect=None, **settings)
    tests = cases_in_json("report.json")
    assert len(tests) == 26
    return (
        {name for name, test in tests.items() if "failures" in test},
        {name for name, test in tests.items() if test["result"] == "SKIPPED"},
    )


@pytest.mark.parametrize("arch", FAULTS)
def test_without_rules_the_faults_show(arch: str) -> None:
    assert failed_and_skipped(SKIPBOOK_SOURCE="none", SKIPBOOK_ARCH=arch) == (FAULTS[arch], set())


@pytest.mark.parametrize("arch", FAULTS)
def test_the_rules_cover_every_fault_and_two_cover_more(arch: str) -> None:
    failed, skipped = failed_and_skipped(SKIPBOOK_SOURCE=ROOT / "manifests", SKIPBOOK_ARCH=arch)
    assert not failed
    assert skipped >= FAULTS[arch]
    needless = {name.split(".")[0] for name in skipped - FAULTS[arch]}
    assert needless == ({"Even/Fft", "Odd/Fft", "Reduce/0"} if arch == "gfx1100" else set())


def test_the_demo_skips_with_reasons_and_then_prunes_a_copy_of_the_rules() -> None:
    before = (ROOT / "manifests" / "example" / "hip.yaml").read_bytes()
    demo = run(
        ROOT / "scripts" / "demo.sh",
        BUILD,
        SKIPBOOK_PROJECT="mine",
        GITHUB_EVENT_NAME="pull_request",
        HIP_VISIBLE_DEVICES=-1,
        CUDA_VISIBLE_DEVICES=-1,
    )
    assert '"revision"' in demo.stdout
    assert "There is no GPU here" in demo.stdout
    suite_output = demo.stdout.split("== Run the example suite")[1]
    assert "The bf16 kernel ignores the transpose of A" in suite_output
    assert re.findall(r"SKIPPED \] (\d+) tests", suite_output.split("the pruned ones")[1]) == [
        "13",
        "5",
    ]
    assert "The dashboard is at http://127.0.0.1:" in demo.stdout
    assert (ROOT / "manifests" / "example" / "hip.yaml").read_bytes() == before
