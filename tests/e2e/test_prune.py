"""`skipbook prune` lets go of the tests that have healed, where they have, and of no others."""

import json
import random
import shutil
from pathlib import Path
from typing import Any

import pytest
import yaml
from audits import audit, audited, plan, skipped
from manifests import manifest, rule
from programs import run, skipbook, write
from unplugged import ran
from uploads import WRITE_TOKEN, serve_uploads

FFT = [f"Fft{suite}.{name}" for suite in ("Ops", "Grad") for name in "abcdef"]
BROKEN = ["FftGrad.b", "FftGrad.e", "FftOps.c"]


def failing(names: list[str], broken: list[str] | set[str]) -> list[str]:
    return [f"{name} fail" if name in broken else name for name in names]


def prune(*flags: str, audits: tuple[str, ...] = ("audit.json",)) -> str:
    return skipbook("prune", "rules", "--write", *flags, "--audit", *audits).stderr


def plain(value: object) -> object:
    """A list of words in order, and a list of one word as that word."""
    if isinstance(value, list) and isinstance(value[0], str):
        return sorted(value) if len(value) > 1 else value[0]
    return value


def rules() -> list[dict[str, Any]]:
    """What each rule selects."""
    written = yaml.safe_load(Path("rules/hip.yaml").read_text(encoding="utf-8"))["skips"]
    return [
        {key: plain(value) for key, value in r.items() if key not in ("reason", "issue", "id")}
        for r in written
    ]


def test_a_broad_fft_skip_is_pruned_to_the_three_tests_that_fail() -> None:
    manifest(rule("Fft*", issue="example/lib#7"))
    tests = failing([*FFT, "Gemm.a"], BROKEN)
    device = {"SKIPBOOK_SOURCE": "rules", "SKIPBOOK_ARCH": "gfx906", "SKIPBOOK_ROCM": "6.4.1"}
    run(audited(), **device, **plan(*tests))
    assert ran() == ["Gemm.a"]

    [before] = audit(tests, "--arch", "gfx906", "--rocm", "6.4.1", expect=1)["rules"]
    assert (before["verdict"], before["devices"][0]["healed"]) == ("too_broad", 9)
    said = prune("--all-binaries", "--all-devices")
    assert "9 tests back" in said
    assert "assumes that the project has no test binary besides" in said
    assert yaml.safe_load(Path("rules/hip.yaml").read_bytes())["skips"] == [
        rule(BROKEN, issue="example/lib#7", id=before["id"])
    ]

    run(audited(), **device, **plan(*tests))
    assert set(ran()) == {*FFT, "Gemm.a"} - set(BROKEN)
    [after] = audit(tests, "--arch", "gfx906", "--rocm", "6.4.1", expect=0)["rules"]
    assert (after["id"], after["verdict"]) == (before["id"], "still_needed")


def test_a_dtype_skip_that_healed_on_a_newer_rocm_is_narrowed_to_the_older_ones() -> None:
    manifest(rule("Blas.*", arch="gfx906", dtype="f64"))
    names = ["Blas.gemm_f32", "Blas.gemm_f64", "Blas.trsm_f64"]
    audit(failing(names, names[1:]), "--arch", "gfx906", "--rocm", "6.2.4", to="old", expect=0)
    audit(names, "--arch", "gfx906", "--rocm", "6.4.0", to="new", expect=1)
    assert "ROCm 6.4.0 passes on later versions too" in prune(audits=("old", "new"))
    assert rules() == [{"test": "Blas.*", "arch": "gfx906", "dtype": "f64", "rocm": "<6.4"}]
    for rocm, runs in {"6.2.4": names[:1], "6.3.3": names[:1], "6.4.0": names}.items():
        device = {"SKIPBOOK_SOURCE": "rules", "SKIPBOOK_ARCH": "gfx906", "SKIPBOOK_ROCM": rocm}
        run(audited(), **device, **plan(*names))
        assert ran() == runs


def test_stale_says_when_a_healed_rule_will_stay_for_older_versions() -> None:
    manifest(rule("A.*", arch="gfx1100"))
    stale = ("stale", "--source=rules", "--audit=audit.json")
    audit(["A.a"], "--rocm=6.4")
    assert "`prune --all-devices` deletes it" in skipbook(*stale, expect=1).stdout
    assert "rocm: " in skipbook("prune", "rules", "--audit=audit.json", expect=1).stdout
    prune("--all-devices")
    assert rules() == []


def test_a_servers_evidence_gives_the_same_patch_as_the_audit() -> None:
    folder = manifest(rule("Fft*", arch=["gfx1100", "gfx942"]), project="lib")
    audit(failing(FFT, BROKEN), "--project=lib")
    command = ("prune", "rules", "--project=lib", "--all-binaries")
    patch = skipbook(*command, "--audit=audit.json", expect=1).stdout
    with serve_uploads(folder) as server:
        source = f"--source={server.url}"
        assert "the server has no runs of lib" in skipbook(*command, source).stderr
        skipbook("report", source, "--branch=main", "audit.json", SKIPBOOK_TOKEN=WRITE_TOKEN)
        assert skipbook(*command, source, expect=1).stdout == patch
        unstated = ("prune", "rules", "--all-binaries", source)
        assert skipbook(*unstated, expect=1).stdout == patch
        manifest(rule("A.*"), path="rules/other.yaml", project="other")
        assert "projects lib, other; choose one" in skipbook(*unstated, expect=2).stderr
    assert server.url in skipbook(*command, source, expect=2).stderr


RDNA3 = ["gfx1100", "gfx1101", "gfx1102", "gfx1103"]


@pytest.mark.parametrize(
    ("keys", "passes_on", "after"),
    [
        ({"arch": "gfx1100"}, [""], None),
        ({"arch": ["gfx1100", "gfx942"]}, [""], {"arch": "gfx942"}),
        ({"arch": "gfx110X"}, [""], {"arch": "gfx110X", "unless": [{"arch": "gfx1100"}]}),
        ({"arch": "gfx110X"}, [f"--arch={arch}" for arch in RDNA3], None),
        ({}, [""], {"unless": [{"arch": "gfx1100"}]}),
        ({}, ["--rocm=6.4"], {"unless": [{"arch": "gfx1100", "rocm": ">=6.4"}]}),
        ({"arch": "gfx1100", "rocm": "6.4"}, ["--rocm=6.4"], None),
        ({"arch": "gfx1100"}, ["--rocm=7", "--rocm=6.4"], {"arch": "gfx1100", "rocm": "<6.4"}),
        (
            {"arch": "gfx1100", "rocm": "<7"},
            ["--rocm=6.2"],
            {"arch": "gfx1100", "rocm": "!=6.2, <7"},
        ),
        (
            {"arch": "gfx1100", "os": ["linux", "windows"]},
            [""],
            {"arch": "gfx1100", "os": "windows"},
        ),
        (
            {"arch": "gfx1100", "labels": ["asan", "tsan"]},
            ["--labels=asan"],
            {"arch": "gfx1100", "labels": "tsan"},
        ),
        (
            {"arch": ["gfx90a:xnack+", "gfx90a:xnack-"]},
            ["--arch=gfx90a:sramecc+:xnack-"],
            {"arch": "gfx90a:xnack+"},
        ),
    ],
)
def test_only_the_devices_that_passed_are_dropped(
    keys: dict[str, Any], passes_on: list[str], after: dict[str, Any] | None
) -> None:
    manifest(rule("A.*", **keys))
    for number, flag in enumerate(passes_on):
        audit(["A.a", "A.b"], *flag.split(), to=str(number))
    prune(audits=tuple(str(number) for number in range(len(passes_on))))
    assert rules() == ([] if after is None else [{"test": "A.*", **after}])


@pytest.mark.parametrize(
    ("keys", "after", "kept"),
    [
        ({"arch": "gfx110X"}, None, "deleted"),
        ({"arch": ["gfx1100", "gfx942"]}, {"arch": "gfx942"}, "stays for gfx942"),
        (
            {"arch": "gfx1100", "os": ["linux", "windows"]},
            {"arch": "gfx1100", "os": "windows"},
            "stays for windows",
        ),
        (
            {"arch": "gfx1100", "labels": ["asan", "tsan"]},
            {"arch": "gfx1100", "labels": "tsan"},
            "stays for labels tsan",
        ),
    ],
)
def test_all_devices_drops_nothing_that_a_rule_spells_out(
    keys: dict[str, Any], after: dict[str, Any] | None, kept: str
) -> None:
    manifest(rule("A.*", **keys))
    audit(["A.a"], "--labels=asan", "--os=linux")
    assert kept in prune("--all-devices")
    assert rules() == ([] if after is None else [{"test": "A.*", **after}])


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("", "--labels=asan"),
        ("--arch=gfx1100:xnack+", "--arch=gfx1100:xnack-"),
        ("--rocm=6.4", ""),
        ("", ""),
    ],
)
def test_a_failure_on_a_like_device_keeps_the_skip(first: str, second: str) -> None:
    manifest(rule("A.*", arch="gfx1100"))
    audit(["A.a"], *first.split(), to="passed")
    audit(["A.a fail"], *second.split(), to="failed")
    assert "nothing to prune" in prune(audits=("failed", "passed"))


def test_passes_add_up_over_audits_but_one_audit_counts_once() -> None:
    manifest(rule("A.*", arch="gfx1100"))
    for name in "abc":
        audit(["A.a"], "--repeat", "1", to=name)
    assert "nothing to prune" in prune(audits=("a", "b", "a", "b"))
    prune(audits=("a", "b", "c"))
    assert rules() == []


def test_tests_that_did_not_pass_stay_skipped() -> None:
    manifest(rule(["A.*", "Elsewhere.*"], arch="gfx1100"))
    audit(["A.a", "A.b skip", "A.c abort", "A.d fail_once", "A.DISABLED_e"])
    prune()
    assert rules()[0]["test"] == ["A.DISABLED_e", "A.b", "A.c", "A.d", "Elsewhere.*"]


def test_listed_tests_are_in_the_order_of_their_numbers() -> None:
    manifest(rule("A.*", arch="gfx1100"))
    broken = ["A.Run/7", "A.Run/17", "A.Run/81", "A.Run/100", "A.RunBig"]
    audit(failing([*broken, "A.Run/8"], broken))
    prune()
    assert yaml.safe_load(Path("rules/hip.yaml").read_bytes())["skips"][0]["test"] == broken


@pytest.mark.parametrize("command", ["stale --source=rules", "prune rules"])
def test_an_audit_can_come_on_standard_input(command: str) -> None:
    manifest(rule("A.*", arch="gfx1100"))
    audit(["A.a"])
    saved = Path("audit.json").read_text(encoding="utf-8")
    piped = skipbook(*command.split(), "--audit", "-", stdin=saved, expect=1)
    assert piped.stdout == skipbook(*command.split(), "--audit=audit.json", expect=1).stdout


def test_tests_of_other_binaries_stay_skipped() -> None:
    manifest(rule("Fft*", arch="gfx1100"))
    audit(failing(FFT, BROKEN))
    assert "--all-binaries" in prune()
    assert skipped([*FFT, "FftPlan.a"], "--arch=gfx1100") == {*BROKEN, "FftPlan.a"}


def test_tests_outside_a_filter_stay_skipped() -> None:
    manifest(rule("A.*", arch="gfx1100"))
    audit(["A.a", "A.b", "A.c"], arguments=("--gtest_filter=-A.c",))
    prune("--all-binaries")
    assert skipped(["A.a", "A.b", "A.c"], "--arch=gfx1100") == {"A.c"}


def test_tests_of_a_rule_widened_since_the_audit_stay_skipped() -> None:
    manifest(rule("A.*", arch="gfx1100", dtype="f64", id="same"))
    audit(["A.f64", "A.f32"])
    manifest(rule("A.*", arch="gfx1100", id="same"))
    prune("--all-binaries")
    assert skipped(["A.f64", "A.f32"], "--arch=gfx1100") == {"A.f32"}


def test_a_rule_is_split_where_devices_differ() -> None:
    manifest(rule("Fft*", arch=["gfx1100", "gfx942"]))
    audit(failing(FFT, BROKEN))
    prune("--all-binaries")
    assert rules() == [{"test": "Fft*", "arch": "gfx942"}, {"test": BROKEN, "arch": "gfx1100"}]


def test_one_project_does_not_prune_for_another() -> None:
    manifest(rule("A.*", arch="gfx1100"))
    for project in ("ours", "theirs"):
        manifest(rule("A.*", arch="gfx1100"), path=f"rules/{project}/hip.yaml", project=project)
    audit(["A.a"], "--project", "ours")
    result = json.loads(skipbook("prune", "rules", "--json", "--audit=audit.json", expect=1).stdout)
    assert {entry["source"]: entry["change"] for entry in result["rules"]} == {
        "hip.yaml:3": "left_alone",
        "ours/hip.yaml:4": "deleted",
    }


def test_a_name_that_no_pattern_can_single_out_leaves_the_rule_alone() -> None:
    manifest(rule("A.*", arch="gfx1100"))
    audit(["A.x,y fail", "A.x_y"])
    assert "'A.x_y' would stay skipped" in prune()
    assert rules() == [{"test": "A.*", "arch": "gfx1100"}]


@pytest.mark.parametrize("seed", range(8))
def test_exactly_the_healed_tests_come_back_on_exactly_the_audited_devices(seed: int) -> None:
    dice = random.Random(seed)
    names = [f"{suite}.{name}" for suite in ("A", "Ab", "B") for name in ("x", "y", "z_f64")]
    choices: dict[str, list[object]] = {
        "arch": [None, "gfx1100", "gfx110X", ["gfx1100", "gfx942"], ["gfx1101", "gfx9*"]],
        "rocm": [None, "<7", ">=6.2", ">=6.2, <=6.3"],
        "dtype": [None, None, "f64"],
        "unless": [None, {"test": "A.y"}, [{"arch": "gfx942", "rocm": "6.3"}]],
    }
    patterns: list[str | list[str]] = ["A.*", "A*", "*.x", ["B.*", "A.x"], ["A*", "*_f64"]]
    drawn = [{key: dice.choice(values) for key, values in choices.items()} for _ in range(6)]
    written = [rule(dice.choice(patterns), **{k: v for k, v in d.items() if v}) for d in drawn]
    manifest(*json.loads(json.dumps(written)))  # copies, since shared values would get anchors
    devices = [(a, v) for a in ("gfx1100", "gfx1101", "gfx942") for v in ("6.1", "6.2", "6.3")]
    broken = {
        d: set(dice.sample(names, dice.choice([0, 0, 2, 6]))) for d in dice.sample(devices, 4)
    }
    for (arch, rocm), fails in broken.items():
        audit(failing(names, fails), "--arch", arch, "--rocm", rocm, to=arch + rocm)

    def everywhere() -> dict[tuple[str, str], set[str]]:
        return {d: skipped([*names, "Abc.x"], "--arch", d[0], "--rocm", d[1]) for d in devices}

    before = everywhere()
    assert "left alone" not in prune(audits=tuple(arch + rocm for arch, rocm in broken))
    for (arch, rocm), after in everywhere().items():
        was = before[arch, rocm]
        if (arch, rocm) in broken:
            assert after == was & {*broken[arch, rocm], "Abc.x"}
        else:
            older = [fails for (a, v), fails in broken.items() if a == arch and v < rocm]
            may_run = {name for fails in older for name in names if name not in fails}
            assert was - may_run <= after <= was


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda text: text[:-20], "not whole UTF-8 JSON"),
        (lambda text: text * 2, "extra data"),
        (lambda text: text.replace('"format":1', '"format":2'), "needs a newer skipbook"),
        (lambda text: text.replace('"passed"', '"failed"'), "test 1: 'passes' does not fit"),
        (lambda text: text.replace('"project":""', '"project":"x"'), "take one at a time"),
        (lambda _: '{"testsuites": []}', "not what `skipbook audit --json` prints"),
    ],
)
def test_a_bad_audit_changes_nothing(change: Any, cause: str) -> None:
    manifest(rule("A.*", arch="gfx1100"))
    audit(["A.a"])
    write("bad", change(Path("audit.json").read_text(encoding="utf-8")))
    result = skipbook("prune", "rules", "--write", "--audit", "audit.json", "bad", expect=2)
    assert cause in result.stderr
    assert len(rules()) == 1


def test_an_audit_of_the_first_format_is_read() -> None:
    manifest(rule("A.*", arch="gfx1100"))
    shutil.copy(Path(__file__).with_name("audit_format_1.json"), "audit.json")
    prune()
    assert rules() == [{"test": "A.b", "arch": "gfx1100"}]
