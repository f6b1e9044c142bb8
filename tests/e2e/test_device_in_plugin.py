"""The plugin skips for the device that a real HIP runtime gives the tests."""

import shutil
from dataclasses import dataclass
from pathlib import Path

import pytest
from gpus import Variables, hip_6, install_stand_in, over_driver, with_gpus
from manifests import manifest, rule
from programs import built, run, write
from servers import serve
from suites import cases_in_json


@dataclass
class Outcome:
    skipped: set[str]
    passed: set[str]
    runtime: dict[str, str]  # what the test Runtime.Reports recorded
    messages: str


def run_tests(binary: Path, *arguments: str, **env: object) -> Outcome:
    result = run(binary, "--gtest_output=json:report.json", *arguments, **env)
    tests = cases_in_json("report.json")
    return Outcome(
        skipped={name for name, test in tests.items() if test["result"] == "SKIPPED"},
        passed={name for name, test in tests.items() if test["result"] == "COMPLETED"},
        runtime=tests.get("Runtime.Reports", {}),
        messages=result.stderr,
    )


def hip_6_tests(folder: str = "copied") -> Path:
    """A binary that only its RPATH leads to HIP 6.3.3."""
    Path(folder).mkdir()
    Path(folder, "runtime").symlink_to(hip_6() / "lib")
    return Path(shutil.copy(built("hip_6_tests"), folder)).absolute()


@pytest.fixture(params=["system", "6.3.3"])
def binary(request: pytest.FixtureRequest) -> Path:
    return built("system_hip_tests") if request.param == "system" else hip_6_tests()


@pytest.fixture(autouse=True)
def rule_for_each_arch(monkeypatch: pytest.MonkeyPatch, clean_environment: None) -> None:
    rules = [rule(f"Arch.{arch}", arch=arch) for arch in ("gfx1030", "gfx1100", "gfx90a")]
    monkeypatch.setenv("SKIPBOOK_SOURCE", str(manifest(*rules)))


@pytest.mark.parametrize("folder", ["plain", "nightly build"])
def test_the_runtime_that_the_binary_loads_beats_the_installed_one(folder: str) -> None:
    other = install_stand_in("rocm/lib/libamdhip64.so.7").parent
    outcome = run_tests(
        hip_6_tests(folder), **over_driver("gfx1100"), ROCM_PATH=other, STAND_IN_ARCH="gfx90a"
    )
    assert (outcome.skipped, outcome.runtime["given_arch"]) == ({"Arch.gfx1100"}, "gfx1100")


@pytest.mark.parametrize(
    ("env", "arch"),
    [
        ({}, "gfx1030"),
        ({"ROCR_VISIBLE_DEVICES": "1"}, "gfx90a"),
        ({"ROCR_VISIBLE_DEVICES": "1,0"}, "gfx90a"),
        ({"ROCR_VISIBLE_DEVICES": "GPU-a000000000000002"}, "gfx90a"),
        ({"HIP_VISIBLE_DEVICES": "1"}, "gfx90a"),
        ({"CUDA_VISIBLE_DEVICES": "1"}, "gfx90a"),
        ({"HIP_VISIBLE_DEVICES": "0", "CUDA_VISIBLE_DEVICES": "1"}, "gfx1030"),
        ({"ROCR_VISIBLE_DEVICES": "1,0", "HIP_VISIBLE_DEVICES": "1"}, "gfx1030"),
        ({"ROCR_VISIBLE_DEVICES": "1", "HIP_VISIBLE_DEVICES": "1"}, "none"),
        ({"HSA_OVERRIDE_GFX_VERSION": "9.0.10"}, "gfx90a"),
        # Versions of HIP disagree on these.
        ({"HIP_VISIBLE_DEVICES": ""}, None),
        ({"HIP_VISIBLE_DEVICES": "GPU-a000000000000002"}, None),
        ({"GPU_DEVICE_ORDINAL": "1"}, None),
    ],
    ids=str,
)
def test_a_mixed_pair_skips_for_the_device_that_hip_gives(
    binary: Path, env: Variables, arch: str | None
) -> None:
    outcome = run_tests(binary, **over_driver("gfx1030", "gfx90a"), **env)
    given = outcome.runtime["given_arch"].split(":")[0]
    assert arch in (given, None)
    assert outcome.skipped == {f"Arch.{given}"} - {"Arch.none"}


@pytest.mark.parametrize("place", ["PICK_IN_MAIN", "PICK_IN_ENVIRONMENT"])
def test_a_device_that_the_program_picks_is_the_one(binary: Path, place: str) -> None:
    outcome = run_tests(binary, **over_driver("gfx1030", "gfx90a"), **{place: 1})
    assert (outcome.skipped, outcome.runtime["had_started"]) == ({"Arch.gfx90a"}, "yes")
    assert "devices differ" not in outcome.messages


def test_a_stated_index_beats_the_current_device(binary: Path) -> None:
    gpus = over_driver("gfx1030", "gfx90a")
    assert run_tests(binary, **gpus, PICK_IN_MAIN=1, SKIPBOOK_DEVICE=0).skipped == {"Arch.gfx1030"}


def test_the_runtime_does_not_start_in_the_test_process(binary: Path) -> None:
    outcome = run_tests(binary, **over_driver("gfx1030", "gfx90a"))
    assert (outcome.skipped, outcome.runtime["had_started"]) == ({"Arch.gfx1030"}, "no")
    assert outcome.messages.count("devices differ") == 1


def test_without_permission_every_test_runs_and_the_run_says_why(binary: Path) -> None:
    outcome = run_tests(binary, **over_driver("gfx90a"), STAND_IN_DENIED="/dev/kfd")
    assert outcome.skipped == set()
    assert outcome.messages.count("no permission for /dev/kfd") == 1


@pytest.mark.parametrize(
    ("arch", "device", "env", "skips"),
    [
        ("gfx942", "gfx942", {}, True),
        ("gfx110X", "gfx1103", {}, True),
        ("gfx110X", "gfx1151", {}, False),
        ("gfx90a:xnack+", "gfx90a", {"HSA_XNACK": "1"}, True),
        ("gfx90a:xnack+", "gfx90a", {"HSA_XNACK": "0"}, False),
        ("gfx90a:xnack+", "gfx90a", {"HSA_XNACK": "1", "SKIPBOOK_ARCH": "gfx90a"}, False),
    ],
    ids=str,
)
def test_a_rules_arch_is_held_to_the_name_and_features_that_hip_gives(
    arch: str, device: str, env: Variables, skips: bool
) -> None:
    rules = manifest(rule("Arch.gfx90a", arch=arch))
    outcome = run_tests(hip_6_tests(), **over_driver(device), **env, SKIPBOOK_SOURCE=rules)
    assert outcome.runtime["given_arch"].startswith(device)
    assert outcome.skipped == ({"Arch.gfx90a"} if skips else set())


@pytest.mark.parametrize(
    ("stated", "skipped"),
    [("", {"FactorialTest.Zero"}), ("hip", {"FactorialTest.Negative"})],
)
def test_a_binary_that_holds_cuda_is_never_given_the_installed_hips_device(
    stated: str, skipped: set[str]
) -> None:
    manifest(rule("FactorialTest.Zero", arch="sm_90"), path="rules/cuda.yaml", backend="cuda")
    manifest(rule("*", arch="gfx942"), rule("FactorialTest.Negative", memory="<100GiB"))
    nvidia = install_stand_in("nvidia/libcuda.so.1")
    outcome = run_tests(
        built("googletest_samples"),
        LD_PRELOAD=nvidia / "libcuda.so.1",
        LD_LIBRARY_PATH=nvidia,
        ROCM_PATH=install_stand_in("rocm/lib/libamdhip64.so.7").parent,
        STAND_IN_ARCH="gfx942",
        SKIPBOOK_BACKEND=stated,
    )
    assert outcome.skipped == skipped


def test_hips_current_device_is_not_taken_for_cudas() -> None:
    rules = [rule("Arch.gfx1030", arch="sm_90"), rule("Arch.gfx90a", arch="sm_120")]
    outcome = run_tests(
        built("system_hip_tests"),
        **over_driver("gfx1030", "gfx90a"),
        PICK_IN_MAIN=1,
        LD_LIBRARY_PATH=install_stand_in("nvidia/libcuda.so.1"),
        SKIPBOOK_BACKEND="cuda",
        SKIPBOOK_SOURCE=manifest(*rules, backend="cuda"),
    )
    assert outcome.skipped == {"Arch.gfx1030"}
    assert "devices differ" in outcome.messages


def test_a_version_rule_without_a_version_runs_with_one_note() -> None:
    rules = manifest(rule("Arch.*", rocm=">=5"))
    outcome = run_tests(hip_6_tests(), **over_driver("gfx90a"), SKIPBOOK_SOURCE=rules)
    assert outcome.skipped == set()
    assert outcome.messages.count(".info/version") == 1


@pytest.mark.parametrize(
    ("keys", "selected", "skips", "starts"),
    [
        ({"arch": "gfx942"}, "FactorialTest.*", True, 1),
        ({"arch": "gfx942", "gpus": 2, "memory": ">100GiB", "rocm": "7"}, "*", True, 1),
        ({"arch": "gfx942"}, "IsPrimeTest.*", False, 0),
        ({}, "*", True, 0),
        ({"rocm": ">=7"}, "*", True, 0),
    ],
    ids=str,
)
def test_the_runtime_starts_only_for_a_selected_test_that_needs_it(
    keys: dict[str, object], selected: str, skips: bool, starts: int
) -> None:
    write("rocm/.info/version", "7.0.1")
    log = write("starts", "")
    outcome = run_tests(
        built("googletest_samples"),
        f"--gtest_filter={selected}",
        SKIPBOOK_SOURCE=manifest(rule("FactorialTest.Zero", **keys)),
        ROCM_PATH=install_stand_in("rocm/lib/libamdhip64.so.7").parent,
        STAND_IN_ARCH="gfx942",
        STAND_IN_LOG=log,
    )
    assert outcome.skipped == ({"FactorialTest.Zero"} if skips else set())
    assert len(log.read_text().split()) == starts


@pytest.mark.parametrize(("fault", "reason"), [("hang", "no answer in 1 s"), ("crash", "signal 9")])
def test_a_broken_runtime_does_not_take_the_tests_down(fault: str, reason: str) -> None:
    outcome = run_tests(
        built("googletest_samples"),
        SKIPBOOK_SOURCE=manifest(rule("*", arch="gfx942"), rule("FactorialTest.Zero")),
        SKIPBOOK_PROBE_TIMEOUT=1 if fault == "hang" else 20,
        ROCM_PATH=install_stand_in("rocm/lib/libamdhip64.so.7").parent,
        STAND_IN_ARCH="gfx942",
        STAND_IN_FAULT=fault,
    )
    assert outcome.skipped == {"FactorialTest.Zero"}
    assert outcome.messages.count(reason) == 1


def test_googletests_samples_skip_what_a_served_manifest_names_on_gfx1100_alone() -> None:
    samples = built("googletest_samples")
    every_test = run_tests(samples, SKIPBOOK_SOURCE="none").passed
    rules = manifest(
        rule("FactorialTest.Negative", arch="gfx1100"),
        rule("QueueTestSmpl3.*", arch="gfx110X"),
        rule("PrimeTableTest/*.CanGetNextPrime", param="PreCalculatedPrimeTable", arch="rdna3"),
        rule("*/PrimeTableTest.CanGetNextPrime/*", param="(true, 10)", arch="gfx11*"),
        rule("MyString.*", arch="gfx942"),
    )
    named = {
        "FactorialTest.Negative",
        "QueueTestSmpl3.DefaultConstructor",
        "QueueTestSmpl3.Dequeue",
        "QueueTestSmpl3.Map",
        "PrimeTableTest/1.CanGetNextPrime",
        "MeaningfulTestParameters/PrimeTableTest.CanGetNextPrime/3",
    }
    with serve(rules) as server:
        on_gfx1100 = run_tests(samples, **with_gpus("gfx1100"), SKIPBOOK_SOURCE=server.url)
        on_gfx90a = run_tests(samples, **with_gpus("gfx90a"), SKIPBOOK_SOURCE=server.url)
    assert (on_gfx1100.skipped, on_gfx1100.passed) == (named, every_test - named)
    assert (on_gfx90a.skipped, on_gfx90a.passed) == (set(), every_test)
    assert "gfx90a" in on_gfx90a.messages
