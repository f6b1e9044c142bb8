"""What `skipbook fetch` saves is used only whole, and only for the run that it was made for."""

from pathlib import Path

import pytest
from manifests import manifest, rule
from matches import hits
from programs import skipbook


@pytest.mark.parametrize(
    ("made_for", "used_for", "cause"),
    [
        ("--arch=gfx1100", "--arch=gfx942", "for the arch gfx1100, not gfx942"),
        ("--arch=gfx90a:xnack+", "--arch=gfx90a:xnack-", "for the arch gfx90a:xnack+"),
        ("--project=a", "--project=b", "for the project a, not b"),
        ("--os=windows", "--os=linux", "for the os windows, not linux"),
        ("--rocm=6.2", "--rocm=6.3", "for the rocm 6.2, not 6.3"),
        ("--backend=hip", "--revision=0123456789ab", "revision 0123456789ab is wanted"),
    ],
)
def test_a_snapshot_for_another_run_is_refused(made_for: str, used_for: str, cause: str) -> None:
    skipbook("fetch", "--source", manifest(rule("A.*")), made_for, "-o", "saved.json")
    assert cause in skipbook("match", "--source=saved.json", used_for, expect=2).stderr
    assert hits(
        "A.b", made_for, *([] if "backend" in made_for else ["--backend=hip"]), source="saved.json"
    )


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"arch"', '"newer_key"', "rule 1: unknown key 'newer_key'"),
        ('["gfx942"]', "[]", "empty"),
        ('"format":1', '"format":2', "newer skipbook"),
        ("\n]}", "", "not whole"),
        ('"query":{}', '"query":{"dtype":"f16"}', "one test or dtype"),
    ],
)
def test_a_damaged_snapshot_is_refused(old: str, new: str, cause: str) -> None:
    text = skipbook("fetch", "--source", manifest(rule("A.*", arch="gfx942"))).stdout
    Path("saved.json").write_text(text.replace(old, new))
    assert cause in skipbook("match", "--source=saved.json", expect=2).stderr


def test_a_snapshot_never_takes_a_manifests_name() -> None:
    file = manifest(rule("A.b")) / "hip.yaml"
    before = file.read_text()
    assert ".json" in skipbook("fetch", "--source", file, "-o", file, expect=2).stderr
    assert file.read_text() == before
