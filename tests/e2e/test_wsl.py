"""WSL is told from other Linux by its kernel's name."""

import json

import pytest
from manifests import manifest, rule
from matches import names_hit
from programs import TEST_BIN, skipbook


@pytest.mark.parametrize(
    ("release", "os", "hit"),
    [
        ("6.8.0-45-generic", "linux", ["Os.linux"]),
        ("6.8.0-1015-azure", "linux", ["Os.linux"]),
        ("5.15.167.4-microsoft-standard-WSL2", "wsl", ["Os.linux", "Os.wsl"]),
        ("4.4.0-19041-Microsoft", "wsl", ["Os.linux", "Os.wsl"]),
    ],
)
def test_wsl_is_detected_and_counts_as_linux(release: str, os: str, hit: list[str]) -> None:
    env = {
        "LD_PRELOAD": TEST_BIN / "libkernel_release.so",
        "STAND_IN_RELEASE": release,
        "SKIPBOOK_ARCH": "gfx1100",
    }
    assert json.loads(skipbook("device", "--json", **env).stdout)["os"] == os
    systems = ("linux", "windows", "wsl")
    rules = manifest(*(rule(f"Os.{name}", os=name) for name in systems))
    names = "".join(f"Os.{name}\n" for name in systems)
    assert names_hit(skipbook("match", "--source", rules, stdin=names, **env)) == hit
