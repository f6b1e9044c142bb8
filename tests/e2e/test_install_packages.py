"""What CPack makes does the main job, away from the checkout."""

import re
import shutil
from pathlib import Path

import pytest
from consumers import assert_skips_from_a_server, build_project, write_project
from manifests import manifest
from programs import BUILD, run
from servers import serve

SYSTEM_RUNTIMES = r"ld-linux|lib(c|m|dl|rt|pthread|resolv|gcc_s|stdc\+\+)\.so"


def make_package(generator: str, pattern: str) -> Path:
    folder = Path("packages").absolute()
    run("cpack", "--config", BUILD / "CPackConfig.cmake", "-G", generator, "-B", folder)
    [package] = folder.glob(pattern)
    return package


def build_against(prefix: Path) -> Path:
    project = write_project("find_package(skipbook REQUIRED)")
    return build_project(project, Path("build").absolute(), f"-DCMAKE_PREFIX_PATH={prefix}")


@pytest.mark.skipif(not shutil.which("dpkg-shlibdeps"), reason="needs dpkg-dev")
def test_the_deb_depends_on_its_libraries_and_skips_tests() -> None:
    package = make_package("DEB", "skipbook_*.deb")
    depends = run("dpkg-deb", "--field", package, "Depends").stdout
    assert "libsqlite3-0" in depends and "libcurl" in depends
    run("dpkg-deb", "--extract", package, "root")
    prefix = Path("root/usr").absolute()
    assert not (prefix / "lib").exists()
    assert (prefix / "share/bash-completion/completions/skipbook").exists()
    assert_skips_from_a_server(build_against(prefix), prefix / "bin" / "skipbook")


def test_the_archive_carries_its_libraries_and_travels_beside_a_test_binary() -> None:
    shutil.unpack_archive(make_package("TGZ", "skipbook-*.tar.gz"), "unpacked")
    [prefix] = Path("unpacked").absolute().iterdir()
    my_tests = build_against(prefix)

    runner = Path("runner").absolute()
    runner.mkdir()
    my_tests = my_tests.rename(runner / "my_tests")
    prefix = prefix.rename(runner / "tools")
    (runner / "skipbook").symlink_to("tools/bin/skipbook")

    with serve(manifest(path="empty/hip.yaml"), db="empty.db") as server:
        fetch = run(runner / "skipbook", "fetch", "--source", server.url, LD_DEBUG="libs")
    loaded = {Path(path).name: path for path in re.findall(r"calling init: (/\S+)", fetch.stderr)}
    carried = {name for name, path in loaded.items() if path.startswith(str(prefix))}
    assert any(name.startswith("libcurl") for name in carried)
    assert carried == {name for name in loaded if not re.match(SYSTEM_RUNTIMES, name)}
    assert_skips_from_a_server(my_tests, runner / "skipbook")
