"""How the pytest plugin gets on with its `skipbook` child."""

from pathlib import Path

import pytest
from children import BROKEN
from fake_servers import answer, fake_server
from gpus import hip_6, install_stand_in, over_driver
from manifests import manifest, rule
from programs import SKIPBOOK, shell_script, skipbook, write
from pytest_runs import BOTH_WAYS, run_pytest
from servers import serve


@pytest.fixture(autouse=True)
def two_tests(clean_environment: None) -> None:
    write("test_a.py", "def test_listed(): pass\ndef test_other(): open('ran', 'w').close()\n")
    manifest(rule("*.test_listed"))


@pytest.mark.parametrize("name", sorted(set(BROKEN) - {"hangs at once"}))
def test_with_a_broken_child_every_test_runs(name: str) -> None:
    # More than a socket holds, so that a child that stops reading is felt.
    write("test_b.py", "".join(f"def test_{i}_{'x' * 50_000}(): pass\n" for i in range(10)))
    script, cause = BROKEN[name]
    result = run_pytest(SKIPBOOK_EXECUTABLE=shell_script("child", script))
    assert len(result.passed) == 12
    assert cause in result.said[0]
    assert ("warning" in result.said[0]) == (name != "echoes")


@BOTH_WAYS
def test_a_missing_child_warns_once(mode: tuple[str, ...]) -> None:
    result = run_pytest(*mode, SKIPBOOK_EXECUTABLE="/no/skipbook")
    assert len(result.passed) == 2
    assert result.said == [
        "warning: cannot run /no/skipbook (No such file or directory); every test runs"
    ]


STOPS = {
    "no child": ({"SKIPBOOK_EXECUTABLE": "/no/skipbook", "SKIPBOOK_REQUIRED": 1}, "cannot run"),
    "bad manifest": ({"SKIPBOOK_SOURCE": "bad"}, "arhc"),
    "unknown fact": ({"SKIPBOOK_SOURCE": "xnack", "SKIPBOOK_REQUIRED": 1}, "is unknown"),
}


@BOTH_WAYS
@pytest.mark.parametrize("name", STOPS)
def test_a_stopped_run_runs_nothing_and_leaves_no_report(name: str, mode: tuple[str, ...]) -> None:
    manifest(rule("*.test_listed", arhc="gfx1100"), path="bad/hip.yaml")
    manifest(rule("*.test_listed", arch="gfx1100:xnack+"), path="xnack/hip.yaml")
    env, cause = STOPS[name]
    result = run_pytest(*mode, expect=2, **env)
    assert cause in result.output and "Traceback" not in result.output
    assert result.report is None and not Path("ran").exists()


@pytest.mark.parametrize(("argument", "source"), [("--collect-only", "rules"), ("-v", "")])
def test_a_listing_or_a_run_with_no_source_starts_no_child(argument: str, source: str) -> None:
    result = run_pytest(
        argument, SKIPBOOK_EXECUTABLE=shell_script("child", "touch asked"), SKIPBOOK_SOURCE=source
    )
    assert (result.said, result.properties(), result.skipped) == ([], {}, [])
    assert not Path("asked").exists()


@pytest.mark.parametrize(("mode", "children"), [((), 1), (("-n2",), 3)])
def test_each_process_starts_one_child(mode: tuple[str, ...], children: int) -> None:
    counting = shell_script("child", f'echo >> {Path.cwd()}/calls; exec {SKIPBOOK} "$@"')
    assert run_pytest(*mode, SKIPBOOK_EXECUTABLE=counting).skipped == ["test_a.test_listed"]
    assert Path("calls").read_text() == "\n" * children


def test_a_failure_stays_if_the_child_cannot_judge_it() -> None:
    write("test_a.py", "def test_listed(): assert False\n")
    manifest(rule("*.test_listed", action="xfail", fails_with="*"))
    once = shell_script("child", f'rm "$0"; sleep 900 & exec {SKIPBOOK} "$@"')
    result = run_pytest(expect=1, SKIPBOOK_EXECUTABLE=once)
    assert result.failed == ["test_a.test_listed"]
    assert "rules skipped 0 of 1 test" in result.said  # so the first child did answer


def test_workers_keep_the_revision_that_the_run_began_with() -> None:
    with serve("rules") as server:
        revision = server.revision()
        # Collection comes after the controller has asked, and before the workers do.
        write(
            "test_b.py",
            f"""
            import os, time, urllib.request
            with open(f"new{{os.getpid()}}", "w") as new:
                new.write("backend: hip\\nskips: []\\n")
            os.replace(new.name, "rules/hip.yaml")
            while b"{revision}" in urllib.request.urlopen("{server.url}/skips").read():
                time.sleep(0.05)
            """,
        )
        result = run_pytest("-n2", SKIPBOOK_SOURCE=server.url)
    assert result.skipped == ["test_a.test_listed"]
    assert result.properties()["skipbook_revision"] == revision


def test_workers_use_the_last_good_rules_of_an_outage_and_the_run_says_so() -> None:
    skipbook("fetch", "--source", "rules", "-o", "rules.json")
    with fake_server(answer(Path("rules.json").read_bytes())) as server:
        skipbook("fetch", "--source", server.url, "-o", "again.json")
        server.reply = answer(status=503)
        result = run_pytest("-n2", SKIPBOOK_SOURCE=server.url)
    assert result.skipped == ["test_a.test_listed"]
    assert sum("using the last good rules" in line for line in result.said) == 1


def test_the_runtime_that_a_module_loads_beats_the_installed_one() -> None:
    installed = install_stand_in("rocm/lib/libamdhip64.so.7").parent
    folder = install_stand_in("wheel/torch lib/libamdhip64.so")
    write("conftest.py", f"import ctypes\nctypes.CDLL('{folder}/libamdhip64.so')\n")
    manifest(rule("*.test_listed", arch="gfx90a"))
    env = {"SKIPBOOK_ARCH": "", "ROCM_PATH": installed, "STAND_IN_ARCH": "gfx90a"}
    (installed / "lib/libamdhip64.so.7").write_text("broken")
    assert run_pytest(**env).skipped == ["test_a.test_listed"]


@pytest.mark.parametrize(("choice", "arch"), [("", "gfx1100"), ("hip.hipSetDevice(1)", "gfx90a")])
def test_the_device_is_the_one_that_a_real_runtime_gives_the_tests(choice: str, arch: str) -> None:
    library = hip_6() / "lib/libamdhip64.so.6"
    write("conftest.py", f"import ctypes\nhip = ctypes.CDLL('{library}')\n{choice}\n")
    manifest(rule("*.test_listed", arch=arch))
    result = run_pytest(SKIPBOOK_ARCH="", **over_driver("gfx1100", "gfx90a"))
    assert result.skipped == ["test_a.test_listed"], result.said
