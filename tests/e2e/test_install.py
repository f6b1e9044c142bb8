"""The ways in which another project gets skipbook, each tried away from the checkout."""

import json
import os
import shutil
from pathlib import Path

import pytest
from consumers import TESTS, assert_skips_from_a_server, build_project, cmake_cache, write_project
from manifests import manifest, rule
from programs import BUILD, ROOT, run, write
from repositories import commit

# Asked now, since each test has a cache folder of its own.
CCACHE_DIR = shutil.which("ccache") and run("ccache", "--get-config=cache_dir").stdout.strip()


def install_and_move(destination: str) -> Path:
    run("cmake", "--install", BUILD, "--prefix", Path("first-prefix").absolute())
    return Path("first-prefix").rename(destination).absolute()


def files_under(folder: Path) -> list[Path]:
    return [path for path in folder.rglob("*") if path.is_file()]


def commit_the_working_tree() -> Path:
    """A repository of the files as they are now, committed or not."""
    if not (ROOT / ".git").exists():
        pytest.skip("this is not a git checkout")
    repository = Path("origin.git").absolute()
    commit(f"--git-dir={repository}", f"--work-tree={ROOT}")
    return repository


def options_of_our_build(*names: str) -> list[str]:
    ours = cmake_cache()
    return [f"-D{name}={ours[name]}" for name in names if name in ours]


def flags_of(source: str, build: Path) -> list[str]:
    commands = json.loads((build / "compile_commands.json").read_text())
    [command] = [entry for entry in commands if entry["file"].endswith(f"/{source}")]
    return command["command"].split(" -o ")[0].split()[1:]


def test_find_package_needs_no_library_and_survives_a_move() -> None:
    prefix = install_and_move("moved prefix")
    for text in (path.read_text() for path in files_under(prefix / "share")):
        assert str(ROOT) not in text
        assert "first-prefix" not in text

    build = Path("build").absolute()
    my_tests = build_project(
        write_project("find_package(skipbook 0.1 REQUIRED)"),
        build,
        f"-DCMAKE_PREFIX_PATH={prefix}",
        "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON",
    )
    assert_skips_from_a_server(my_tests, prefix / "bin" / "skipbook")
    sought = {name for name in cmake_cache(build) if name.endswith(("_DIR", "_LIBRARY"))}
    assert {name for name in sought if not name.startswith(("CMAKE_", "mine_"))} == {
        "GTest_DIR",
        "skipbook_DIR",
    }
    assert flags_of("my_tests.cpp", build) == ["-DGTEST_HAS_PTHREAD=1"]  # GoogleTest's own


def test_fetch_content_builds_skipbook_and_leaves_the_project_as_it_was() -> None:
    project = write_project(f"""
        add_compile_options(-fno-exceptions)
        include(FetchContent)
        FetchContent_Declare(skipbook GIT_REPOSITORY {commit_the_working_tree().as_uri()}
                             GIT_TAG main)
        FetchContent_MakeAvailable(skipbook)
    """)
    ours = cmake_cache()
    shared = ["CMAKE_BUILD_TYPE", "CMAKE_CXX_COMPILER", "CMAKE_CXX_COMPILER_LAUNCHER"]
    shared += ["CMAKE_CXX_FLAGS", "CMAKE_PREFIX_PATH", "Boost_USE_STATIC_LIBS", "SKIPBOOK_WERROR"]
    options = options_of_our_build(*shared)
    run("cmake", "-S", project, "-B", "fetching", "-G", "Ninja", *options)
    clone = Path("fetching/_deps/skipbook-src").absolute()

    # With the same flags, and the sources at the same relative paths, ccache has every object.
    build = clone / "build"
    (clone / ".deps").symlink_to(ROOT / ".deps")
    options = [option.replace(f"{ROOT}/.deps", f"{clone}/.deps") for option in options]
    options += [f"-DFETCHCONTENT_SOURCE_DIR_SKIPBOOK={clone}", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON"]
    ccache = {"CCACHE_DIR": CCACHE_DIR, "CCACHE_BASEDIR": clone, "CCACHE_NOHASHDIR": 1}
    my_tests = build_project(project, build, *options, **ccache)
    assert_skips_from_a_server(my_tests, build / "_deps" / "skipbook-build" / "bin" / "skipbook")

    expected = {*ours["CMAKE_CXX_FLAGS"].split(), "-fno-exceptions", "-DGTEST_HAS_PTHREAD=1"}
    expected |= set(ours.get(f"CMAKE_CXX_FLAGS_{ours['CMAKE_BUILD_TYPE'].upper()}", "").split())
    assert set(flags_of("my_tests.cpp", build)) == expected
    assert not list(build.rglob("CTestTestfile.cmake")) + list(build.glob("CPack*"))
    run("cmake", "--install", build, "--prefix", "installed")
    assert files_under(Path("installed")) == [Path("installed/bin/my_tests")]


def test_in_a_debug_build_skipbook_alone_is_optimised_and_small() -> None:
    project = write_project(f'add_subdirectory("{ROOT}" skipbook)')
    options = ["-DCMAKE_BUILD_TYPE=Debug", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON"]
    options += options_of_our_build("CMAKE_PREFIX_PATH", "Boost_USE_STATIC_LIBS")
    run("cmake", "-S", project, "-B", "build", *options)
    for source, expected in [("my_tests.cpp", ["-g"]), ("cli/main.cpp", ["-g", "-O2", "-g0"])]:
        flags = flags_of(source, Path("build"))
        assert [flag for flag in flags if flag.startswith(("-g", "-O"))] == expected


def test_a_project_that_builds_its_own_libcurl_has_it_linked() -> None:
    project = write_project(f"""
        add_library(own_curl SHARED my_tests.cpp)
        add_library(CURL::libcurl ALIAS own_curl)
        add_subdirectory("{ROOT}" skipbook)
    """)
    options = options_of_our_build("CMAKE_PREFIX_PATH", "Boost_USE_STATIC_LIBS")
    run("cmake", "-S", project, "-B", "build", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", *options)
    assert "SKIPBOOK_LIBCURL" not in " ".join(flags_of("http/libcurl.cpp", Path("build")))


def test_manifests_follow_each_build_under_an_old_cmakes_policies() -> None:
    """Most GPU libraries still ask for a CMake from before 3.19."""
    prefix = install_and_move("prefix")
    write("my project/tests/my_tests.cpp", TESTS)
    write(
        "my project/tests/CMakeLists.txt",
        """
        add_executable(my_tests my_tests.cpp)
        target_link_libraries(my_tests GTest::gtest_main)
        """,
    )
    project = write(
        "my project/CMakeLists.txt",
        """
        cmake_minimum_required(VERSION 3.10)
        project(mine CXX)
        find_package(GTest REQUIRED CONFIG)
        find_package(skipbook REQUIRED)
        add_subdirectory(tests)
        skipbook_enable(my_tests BACKEND hip MANIFESTS skips)
        """,
    ).parent
    manifest(rule("Other.Test"), path="my project/skips/a.yaml")
    manifest(rule("Gemm.Broken"), path="my project/skips/b.yaml")
    build_project(project, Path("build"), f"-DCMAKE_PREFIX_PATH={prefix}")
    assert "[  SKIPPED ] Gemm.Broken" in run("build/tests/my_tests").stdout

    (project / "skips" / "b.yaml").unlink()
    run("cmake", "--build", "build")
    assert "[  FAILED  ] Gemm.Broken" in run("build/tests/my_tests", expect=1).stdout


def test_the_makefile_of_the_docs_compiles_the_plugin_in() -> None:
    prefix = install_and_move("prefix")
    page = (ROOT / "docs" / "installing.md").read_text()
    Path("Makefile").write_text(page.split("```make\n")[1].split("```")[0])
    my_tests = write("my_tests.cpp", TESTS).with_suffix("")
    run("make", f"SKIPBOOK_PREFIX={prefix}")
    path = f"{prefix}/bin{os.pathsep}{os.environ['PATH']}"
    assert_skips_from_a_server(my_tests, prefix / "bin" / "skipbook", PATH=path)
