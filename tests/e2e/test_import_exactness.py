"""An imported manifest skips exactly what its source does, for each arch, OS and tier.

Each format has a model here that shares nothing with the importer, and is held against `match`.
"""

import itertools
import re
import tomllib
from collections.abc import Callable, Iterable
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

import pytest
import yaml
from matches import hits
from programs import outside_data, run, skipbook, write

ARCHS = [
    "gfx90a:sramecc+:xnack+",
    "gfx942:sramecc+:xnack-",
    "gfx950:sramecc+:xnack-",
    "gfx1030",
    "gfx1100",
    "gfx1151",
    "gfx1201",
    "gfx1250-strict",
]
SYSTEMS = ["linux", "windows"]

# The patterns that a source skips for an arch, an OS and a tier.
Model = Callable[[str, str, str], list[str]]


def names_around(text: str) -> list[str]:
    """For everything in the text that could be a pattern, names that it hits and nearly hits."""
    names = {"Other.Test"}
    for word in re.findall(r"[\w*?./]+", text):
        if "*" in word or "." in word:
            for filler in ("", "X/y.z"):
                name = word.replace("*", filler).replace("?", "q")
                names |= {name, name + "0", "p" + name, name[:-1]}
    return sorted(names - {""})


def assert_same_skips(
    manifest: str, text: str, model: Model, tiers: Iterable[str] = ("",), archs: list[str] = ARCHS
) -> int:
    """Returns how many skips it compared."""
    folder = write("imported/hip.yaml", manifest).parent
    skipbook("check", folder)
    names = names_around(text)
    named_by: dict[str, set[str]] = {}
    compared = 0
    for arch, system, tier in itertools.product(archs, SYSTEMS, tiers):
        expected: set[str] = set()
        for pattern in model(arch, system, tier):
            if pattern not in named_by:
                named_by[pattern] = {name for name in names if fnmatchcase(name, pattern)}
            expected |= named_by[pattern]
        flags = ["--arch", arch, "--os", system, *(["--labels", tier] if tier else [])]
        skipped = set(hits("\n".join(names), *flags, source=folder))
        assert skipped == expected, (arch, system, tier)
        compared += len(expected)
    return compared


def sample_or_outside(name: str, sample: str) -> Path:
    return write("sample", sample) if name == "sample" else outside_data(f"skip-lists/{name}")


def flat(items: list[Any] | None) -> list[str]:
    return [x for item in items or [] for x in (flat(item) if isinstance(item, list) else [item])]


def categories_model(document: dict[str, Any]) -> Model:
    def model(arch: str, system: str, tier: str) -> list[str]:
        category = document["test_categories"].get(tier, {})
        skips = flat(category.get("exclude")) + flat(category.get(f"exclude_{system}"))
        for key, entry in document["exclude_gpu"].items():
            wanted, *only = key.removeprefix("exclude_gpu_").split("_")
            name = arch.split(":")[0]
            fits = name.startswith(wanted.split("X")[0]) if "X" in wanted else name == wanted
            if fits and only in ([], [system]) and category and tier in entry["labels"]:
                skips += flat(entry["test_patterns"])
        return skips

    return model


CATEGORIES = """
    shared: &shared
      - "Wave.*"  # LIB-1
      - "*/Tile?.Run/*"
    test_categories:
      quick: &quick
        test_patterns: ["Selected.*"]
        exclude: ["Slow.*", "Huge.*"]
        exclude_windows: ["Fork.*"]
        exclude_linux:
      full:
        <<: *quick
        exclude: ["Huge.*"]
        exclude_linux: ["Registry.*"]
    exclude_gpu:
      exclude_gpu_gfx11X:
        test_patterns: *shared
        labels: [quick, full, ex_gpu_gfx11X]
      exclude_gpu_gfx1X:
        test_patterns: ["Matrix.*"]
        labels: [full]
      exclude_gpu_gfx125X:
        test_patterns: *shared
        labels: [quick]
      exclude_gpu_gfx942_windows:
        test_patterns: [*shared, "Peer.*"]
        labels: [full]
"""


@pytest.mark.parametrize("name", ["sample", "miopen.test_categories.yaml"])
def test_a_categories_file_skips_the_same_in_each_tier(name: str) -> None:
    path = sample_or_outside(name, CATEGORIES)
    document = yaml.safe_load(path.read_text())
    manifest = skipbook("import", "--format", "test-categories", path).stdout
    tiers = [*document["test_categories"], ""]
    assert assert_same_skips(manifest, path.read_text(), categories_model(document), tiers) > 0


HIPDNN = """
    [[tolerance_overrides]]
    filters = ["Loose.*"]
    [[test_skips]]
    filters = ["Any.*"]
    archs = []
    reason = "a"
    [[test_skips]]
    filters = ["Some.*", "*/More.Run/?"]
    archs = ["gfx11", "gfx1250", "90a"]
    platforms = ["windows"]
    reason = "b"
    [[test_skips]]
    filters = ["Paged.*"]
    archs = ["xnack+", "gfx950:sramecc+"]
    reason = "b"
"""


@pytest.mark.parametrize(
    "name", ["sample", "HIPBLASLT_ENGINE.toml", "HIP_MLOPS_ENGINE.toml", "HIP_KERNEL_ENGINE.toml"]
)
def test_a_hipdnn_file_skips_the_same_on_each_device(name: str) -> None:
    path = sample_or_outside(name, HIPDNN)
    text = path.read_text(encoding="utf-8")
    skips = tomllib.loads(text).get("test_skips", [])

    def model(arch: str, system: str, _tier: str) -> list[str]:
        return [
            pattern
            for skip in skips
            if any(part in arch for part in skip.get("archs") or [""])
            and system in (skip.get("platforms") or SYSTEMS)
            for pattern in skip["filters"]
        ]

    manifest = skipbook("import", "--format", "hipdnn", path).stdout
    assert bool(assert_same_skips(manifest, text, model)) == bool(skips)


@pytest.mark.parametrize("name", ["sample", "xla.excluded.txt", "hipsolver.excluded.txt"])
def test_a_plain_list_skips_the_same_everywhere(name: str) -> None:
    path = sample_or_outside(name, "# Not.This\nGemm.Run \n*/Conv?.*/1\n\n*slow*\nGemm.Run\n")
    lines = [line.split("#")[0].strip() for line in path.read_text().splitlines()]
    manifest = skipbook("import", "--format", "filter", path).stdout
    assert assert_same_skips(manifest, path.read_text(), lambda *_: list(filter(None, lines))) > 0


def test_each_filter_of_kfdtest_skips_the_same_on_its_arch_alone() -> None:
    path = outside_data("skip-lists/kfdtest.exclude")
    script = 'source "$0"; printf "%s\\n" "${FILTER[@]}"'
    filters = {text for text in run("bash", "-c", script, path).stdout.split() if "-" in text}
    assert len(filters) > 10
    for text in sorted(filters):
        flags = ["--format", "filter", "--arch", "gfx1100"]
        manifest = skipbook("import", *flags, "-", stdin=text).stdout

        def model(arch: str, _system: str, _tier: str, text: str = text) -> list[str]:
            return text.partition("-")[2].split(":") if arch == "gfx1100" else []

        assert (
            assert_same_skips(manifest, path.read_text(), model, archs=["gfx1030", "gfx1100"]) > 0
        )
