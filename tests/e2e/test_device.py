"""`skipbook device`, with real HIP runtimes and with stand-ins for CUDA and for broken ones."""

import json
import signal
import subprocess
from pathlib import Path
from typing import Any

import pytest
from gpus import GIB, Variables, hip_6, install_stand_in, over_driver, with_gpus
from programs import ROOT, SKIPBOOK, TEST_BIN, skipbook, write

DEVICE_FACTS = ("arch", "gpus", "memory")


def device(*arguments: str, **env: object) -> Any:
    return json.loads(skipbook("device", "--json", *arguments, **env).stdout)


def assert_no_device(found: Any, reason: str) -> None:
    for fact in DEVICE_FACTS:
        assert found[fact] is None
        assert reason in found["origins"][fact]


@pytest.fixture(params=["system", "6.3.3"])
def each_hip(request: pytest.FixtureRequest) -> Variables:
    return {} if request.param == "system" else {"ROCM_PATH": str(hip_6())}


@pytest.fixture
def stand_in_hip() -> Variables:
    prefix = install_stand_in("rocm/lib/libamdhip64.so.7").parent
    return {"ROCM_PATH": str(prefix), "STAND_IN_ARCH": "gfx942:sramecc+:xnack-"}


@pytest.fixture
def stand_in_cuda() -> Variables:
    return {"LD_LIBRARY_PATH": str(install_stand_in("nvidia/libcuda.so.1"))}


@pytest.fixture
def no_hip() -> Variables:
    if Path("/opt/rocm").exists():
        pytest.skip("this machine has ROCm")
    return {"LD_PRELOAD": str(TEST_BIN / "libhide_libraries.so"), "STAND_IN_HIDDEN": "libamdhip64"}


def test_hip_6_reports_gfx1100() -> None:
    found = device(**with_gpus("gfx1100"))
    assert "hip-6.3.3" in found.pop("origins")["arch"]
    assert found.pop("os") in ("linux", "wsl")
    assert found == {
        "backend": "hip",
        "arch": "gfx1100",
        "features": [],
        "rocm": None,  # conda's package states none, and HIP's own version is not taken for it
        "cuda": None,
        "gpus": 1,
        "memory": 16 * GIB,
        "notes": [],
    }


@pytest.mark.parametrize(("xnack", "feature"), [("0", "xnack-"), ("1", "xnack+")])
def test_features_are_the_runtimes(each_hip: Variables, xnack: str, feature: str) -> None:
    found = device(**over_driver("gfx90a", "gfx90a"), **each_hip, HSA_XNACK=xnack)
    assert (found["arch"], found["features"]) == ("gfx90a", ["sramecc+", feature])
    assert (found["gpus"], found["memory"], found["notes"]) == (2, 16 * GIB, [])


def test_text_gives_each_fact_with_its_origin() -> None:
    lines = skipbook("device", "--rocm", "6.3", **with_gpus("gfx90a")).stdout.splitlines()
    rows = {line.split()[0]: " ".join(line.split()[1:]) for line in lines}
    assert rows["arch"].startswith("gfx90a:sramecc+:xnack- device 0 of /")
    assert rows["memory"].startswith("16.00 GiB device 0 of /")
    assert rows["rocm"] == "6.3 stated"
    assert rows["cuda"] == "unknown the backend is hip"


def test_a_mixed_pair_gives_device_0_and_a_note(each_hip: Variables) -> None:
    found = device(**over_driver("gfx1030", "gfx90a"), **each_hip)
    assert found["arch"] == "gfx1030"
    (note,) = found["notes"]
    assert "gfx1030, gfx90a" in note
    assert "SKIPBOOK_DEVICE" in note


def test_a_stated_index_picks_the_device(each_hip: Variables) -> None:
    found = device(**over_driver("gfx1030", "gfx90a"), **each_hip, SKIPBOOK_DEVICE=1)
    assert (found["arch"], found["memory"], found["notes"]) == ("gfx90a", 32 * GIB, [])


def test_an_index_out_of_range_leaves_the_device_unknown() -> None:
    found = device("--device", "2", **with_gpus("gfx1030", "gfx90a"))
    assert (found["arch"], found["memory"], found["gpus"]) == (None, None, 2)
    assert "no device 2" in found["origins"]["arch"]


@pytest.mark.parametrize("variable", ["HSA_OVERRIDE_GFX_VERSION", "HSA_OVERRIDE_GFX_VERSION_1"])
def test_an_override_is_followed_and_mentioned(variable: str) -> None:
    found = device(**with_gpus("gfx1103"), **{variable: "11.0.0"})
    assert found["arch"] == "gfx1100"
    assert f"{variable}='11.0.0'" in found["notes"][0]


@pytest.mark.parametrize(
    ("archs", "env", "reason"),
    [
        ([], {}, "there is none"),
        (["gfx1900"], {}, "newer than this HIP runtime"),
        (["gfx90a"], {"STAND_IN_DENIED": "/dev/kfd"}, "no permission for /dev/kfd"),
        (
            ["gfx90a", "gfx90a"],
            {"STAND_IN_DENIED": "/dev/dri/renderD129"},
            "no permission for /dev/dri/renderD129",
        ),
        (["gfx90a"], {"ROCR_VISIBLE_DEVICES": ""}, "ROCR_VISIBLE_DEVICES=''"),
        (["gfx90a"], {"HIP_VISIBLE_DEVICES": "all"}, "HIP_VISIBLE_DEVICES='all'"),
        (["gfx90a"], {"HSA_OVERRIDE_GFX_VERSION": "9.0.a"}, "HSA_OVERRIDE_GFX_VERSION='9.0.a'"),
    ],
)
def test_without_a_gpu_the_backend_stays_hip_and_the_reason_is_given(
    each_hip: Variables, archs: list[str], env: Variables, reason: str
) -> None:
    found = device(**over_driver(*archs), **each_hip, **env)
    assert found["backend"] == "hip"
    assert_no_device(found, reason)


@pytest.mark.skipif(Path("/dev/kfd").exists(), reason="this machine has AMD's driver")
def test_a_missing_kernel_driver_is_named() -> None:
    found = device(ROCM_PATH=hip_6())
    assert_no_device(found, "no /dev/kfd" if found["os"] == "linux" else "HIP sees no GPU")


def test_a_stated_arch_takes_nothing_from_another_device() -> None:
    found = device("--arch", "gfx1100", **with_gpus("gfx90a"))
    assert (found["arch"], found["features"]) == ("gfx1100", [])
    assert (found["gpus"], found["memory"]) == (None, None)
    assert "not the stated gfx1100" in found["origins"]["memory"]


def test_a_stated_arch_stays_as_stated_and_gets_its_devices_memory() -> None:
    found = device("--arch", "gfx90a", **with_gpus("gfx90a"))
    assert (found["features"], found["gpus"], found["memory"]) == ([], 1, 16 * GIB)


def test_the_cpu_backend_starts_no_runtime(stand_in_hip: Variables) -> None:
    assert_no_device(device("--backend", "cpu", **stand_in_hip, STAND_IN_LOG="starts"), "cpu")
    assert not Path("starts").exists()


@pytest.mark.parametrize(
    ("content", "version"),
    [
        ("6.3.3-74\n", "6.3.3"),
        ("6.4.0.60400-47\r\n", "6.4.0.60400"),
        ("7.10.0a20251015", "7.10.0"),
        ("", None),
        ("unknown\n", None),
    ],
)
def test_rocm_version_is_read_beside_the_library(
    stand_in_hip: Variables, content: str, version: str | None
) -> None:
    file = write("rocm/.info/version", content)
    found = device(**stand_in_hip)
    assert found["rocm"] == version
    assert str(file) in found["origins"]["rocm"]


def test_rocm_version_falls_back_to_rocm_core(stand_in_hip: Variables) -> None:
    install_stand_in("rocm/lib/librocm-core.so.1")
    assert device(**stand_in_hip)["rocm"] == "7.10.2"


def test_the_loaders_path_beats_rocm_path_and_links_are_followed(stand_in_hip: Variables) -> None:
    write("rocm/.info/version", "7.0.0")
    write("other/.info/version", "6.2.4")
    Path("links").mkdir()
    library = install_stand_in("other/lib/libamdhip64.so.6") / "libamdhip64.so.6"
    Path("links/libamdhip64.so.6").symlink_to(library)
    assert device(**stand_in_hip, LD_LIBRARY_PATH="/absent:links")["rocm"] == "6.2.4"


def test_a_hip_that_cannot_be_loaded_is_still_hip(stand_in_cuda: Variables) -> None:
    write("rocm/lib/libamdhip64.so.6", "not a library")
    write("rocm/.info/version", "6.2.4")
    found = device(**stand_in_cuda, ROCM_PATH="rocm")
    assert (found["backend"], found["rocm"]) == ("hip", "6.2.4")
    assert_no_device(found, "cannot be loaded")


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        ("hang", "gave no answer in 2 s"),
        ("crash", "signal 9 (Killed), after 'memory access fault'"),
        ("crash-at-second", "signal 9"),
        ("exit", "exited with code 0"),
        ("error", "error 999"),
    ],
)
def test_a_broken_runtime_leaves_the_device_unknown(
    stand_in_hip: Variables, fault: str, reason: str
) -> None:
    write("rocm/.info/version", "7.0.1")
    limit = 2 if fault == "hang" else 20
    found = device(
        **stand_in_hip, STAND_IN_FAULT=fault, SKIPBOOK_PROBE_TIMEOUT=limit, STAND_IN_LOG="starts"
    )
    assert (found["backend"], found["rocm"]) == ("hip", "7.0.1")
    assert_no_device(found, reason)
    (probe,) = Path("starts").read_text().split()
    assert not Path("/proc", probe).exists()


@pytest.mark.parametrize("fault", ["chatter", "hang-at-exit"])
def test_the_answer_survives_an_unruly_runtime(stand_in_hip: Variables, fault: str) -> None:
    result = skipbook("device", "--json", **stand_in_hip, STAND_IN_FAULT=fault)
    found = json.loads(result.stdout)
    assert (found["arch"], found["gpus"], result.stderr) == ("gfx942", 2, "")


def test_the_answer_survives_the_real_runtimes_logging() -> None:
    assert device(**with_gpus("gfx1100"), AMD_LOG_LEVEL=4, HSAKMT_DEBUG_LEVEL=7)["gpus"] == 1


def test_the_answer_survives_an_ignored_sigchld(stand_in_hip: Variables) -> None:
    output = subprocess.check_output(
        [SKIPBOOK, "device", "--json"],
        env=stand_in_hip,
        preexec_fn=lambda: signal.signal(signal.SIGCHLD, signal.SIG_IGN),
    )
    assert json.loads(output)["arch"] == "gfx942"


@pytest.mark.parametrize("limit", ["0", "21", "soon"])
def test_a_malformed_time_limit_is_refused(limit: str) -> None:
    assert "from 1 to 20" in skipbook("device", expect=2, SKIPBOOK_PROBE_TIMEOUT=limit).stderr


@pytest.mark.parametrize(
    ("name", "arch", "origin"),
    [
        ("gfx1250-strict", "gfx1250-strict", "device 0 of"),
        ("", None, "NVIDIA"),
        ("sm_90", None, "unreadable"),
        ("gfx90a\n\x1b[2J", None, "unreadable"),
    ],
)
def test_only_a_hip_arch_is_taken_from_hip(
    stand_in_hip: Variables, name: str, arch: str | None, origin: str
) -> None:
    found = device(**{**stand_in_hip, "STAND_IN_ARCH": name})
    assert (found["arch"], found["gpus"], found["memory"]) == (arch, 2, 192 * GIB)
    assert origin in found["origins"]["arch"]
    assert found["origins"]["arch"].isprintable()


@pytest.mark.parametrize(("index", "arch", "gibibytes"), [("0", "sm_90", 80), ("1", "sm_120", 32)])
def test_cuda_is_asked_through_its_driver(
    stand_in_cuda: Variables, index: str, arch: str, gibibytes: int
) -> None:
    found = device("--backend", "cuda", "--device", index, **stand_in_cuda)
    assert (found["arch"], found["memory"], found["gpus"]) == (arch, gibibytes * GIB, 2)
    assert (found["cuda"], found["rocm"]) == ("12.4", None)


@pytest.mark.parametrize(
    ("fault", "reason"), [("no-gpu", "CUDA sees no GPU"), ("error", "the driver is unwell")]
)
def test_cuda_without_a_gpu_says_why(stand_in_cuda: Variables, fault: str, reason: str) -> None:
    assert_no_device(device("--backend", "cuda", **stand_in_cuda, STAND_IN_FAULT=fault), reason)


def test_a_chosen_or_stated_hip_never_gives_way_to_cuda(
    stand_in_cuda: Variables, stand_in_hip: Variables, no_hip: Variables
) -> None:
    assert device(**stand_in_cuda, **no_hip)["backend"] == "cuda"
    assert device(**stand_in_cuda, **stand_in_hip, STAND_IN_FAULT="no-gpu")["backend"] == "hip"
    assert_no_device(device("--backend", "hip", **stand_in_cuda, **no_hip), "no HIP runtime")


@pytest.mark.skipif(Path("/dev/kfd").exists(), reason="this machine has AMD's driver")
def test_a_distributions_hip_does_not_hide_an_nvidia_gpu(stand_in_cuda: Variables) -> None:
    with_amd_driver = device(**stand_in_cuda, **over_driver())
    assert with_amd_driver["backend"] == "hip"
    if with_amd_driver["os"] != "wsl":
        assert device(**stand_in_cuda)["arch"] == "sm_90"


def test_no_runtime_is_not_the_cpu_backend(no_hip: Variables) -> None:
    found = device(**{**no_hip, "STAND_IN_HIDDEN": "libamdhip64 libcuda"})
    assert found["backend"] is None
    assert_no_device(found, "neither a HIP runtime nor a CUDA driver")


def test_the_kernel_examples_rules_hit_what_they_did_on_hardware(stand_in_cuda: Variables) -> None:
    skipped = ["Scale/1.Run\tdouble", "Transpose.Run", "Fill.ReachesTheEndOf150GiB"]
    others = ["Scale/0.Run\tfloat", "Sum.Run", "Histogram.Run", "Fill.ReachesTheEndOf5GiB"]
    hits = skipbook(
        *("match", "--source", ROOT / "examples/kernels/skips", "--backend=cuda", "--cuda=13.0"),
        stdin="\n".join(skipped + others),
        **stand_in_cuda,
    ).stdout.splitlines()
    assert [hit.split()[0] for hit in hits] == [test.split()[0] for test in skipped]


def test_the_os_can_be_stated() -> None:
    assert device("--backend=cpu", "--os=windows")["os"] == "windows"
