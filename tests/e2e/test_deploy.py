"""What deploy/ holds passes its own tools' checks, and the commands in it work. No unit, container
or pod is started."""

import json
import re
import shutil
import subprocess
from pathlib import Path
from typing import Any

import pytest
import yaml
from manifests import manifest, rule
from programs import ROOT, SKIPBOOK, run, skipbook
from repositories import commit
from servers import serve

DEPLOY = ROOT / "deploy"
PULL = DEPLOY / "systemd" / "skipbook-pull.sh"


def tool(name: str) -> str:
    found = shutil.which(ROOT / ".deps" / name / "bin" / name) or shutil.which(name)
    return found or pytest.skip(f"{name} is absent")


def assert_serve_takes(arguments: list[str]) -> None:
    """It must get as far as missing the manifests, which is before it would listen."""
    here = [re.sub(r"(^|=)/", r"\1./", word) for word in arguments]
    here = [word.replace("0.0.0.0:8080", "127.0.0.1:0") for word in here]
    for folder in ("data", "var/lib/skipbook"):
        Path(folder).mkdir(parents=True, exist_ok=True)
    assert "manifests: no such file or folder" in skipbook(*here, expect=2).stderr


def merge(*rules: dict[str, object], path: str = "hip.yaml") -> None:
    shutil.rmtree("upstream/manifests", ignore_errors=True)
    manifest(*rules, path=f"upstream/manifests/{path}")
    commit("-C", "upstream")


def test_the_pull_script_feeds_a_server() -> None:
    pull = [PULL, Path("upstream").absolute().as_uri(), "main", "state"]
    merge(rule("A.One"))
    assert "now at" in run(*pull).stdout
    assert run(*pull).stdout == ""
    with serve("state/current/manifests") as server:
        for name in ("Two", "Three"):
            old = server.revision()
            merge(rule(f"A.{name}"), path=f"{name}.yaml")
            Path("state/repository.git/shallow.lock").touch()
            run(*pull)
            server.wait_for_change(old)
            assert [each["test"] for each in server.get("/skips").json()["skips"]] == [
                [f"A.{name}"]
            ]
    shutil.rmtree("upstream")
    assert run(*pull, expect=None).returncode != 0
    assert Path("state/current/manifests/Three.yaml").exists()
    assert len(list(Path("state/checkouts").iterdir())) == 2


@pytest.fixture
def units(clean_environment: None) -> Path:
    """The units, naming programs that exist here."""
    folder = Path(shutil.copytree(DEPLOY / "systemd", "units")).absolute()
    for unit in folder.glob("*.service"):
        text = unit.read_text().replace("/usr/bin/skipbook", str(SKIPBOOK))
        unit.write_text(text.replace("/usr/local/bin/skipbook-pull.sh", str(PULL)))
    return folder


def test_the_units_verify(units: Path) -> None:
    files = [*units.glob("*.service"), *units.glob("*.timer")]
    assert "skipbook" not in run(tool("systemd-analyze"), "verify", *files).stderr


@pytest.mark.parametrize("unit", ["skipbook-serve.service", "skipbook-pull.service"])
def test_a_service_is_exposed_no_more_than_2_of_10(units: Path, unit: str) -> None:
    run(tool("systemd-analyze"), "security", "--offline=true", "--threshold=20", units / unit)


def test_the_unit_starts_the_server_rightly() -> None:
    unit = (DEPLOY / "systemd/skipbook-serve.service").read_text().replace("\\\n", "")
    command = re.findall(r"^ExecStart=\S+ (.*)", unit, re.MULTILINE)[0]
    script = f". {DEPLOY}/systemd/skipbook.env; LISTEN=127.0.0.1:0; echo {command}"
    assert_serve_takes(subprocess.check_output(["sh", "-c", script], text=True).split())


def test_the_image_starts_the_server_rightly_and_not_as_root() -> None:
    last = dict(re.findall(r"^([A-Z]+) (.*)", (DEPLOY / "Dockerfile").read_text(), re.MULTILINE))
    assert int(last["USER"].split(":")[0]) > 0
    assert_serve_takes(json.loads(last["CMD"]))


def test_compose_publishes_only_the_cache() -> None:
    command = [tool("docker-compose"), "-f", DEPLOY / "compose.yaml", "config"]
    assert "MANIFESTS" in run(*command, expect=1, TLS="/tls", MANIFESTS="").stderr
    config = run(*command, MANIFESTS="/rules", TLS="/tls", LISTEN="", SKIPBOOK_WRITE_TOKEN="secret")
    services = yaml.safe_load(config.stdout)["services"]
    assert "ports" not in services["skipbook"]
    assert [port["host_ip"] for port in services["cache"]["ports"]] == ["127.0.0.1"]
    # An empty token would stop the server.
    tokens = {"SKIPBOOK_READ_TOKEN": None, "SKIPBOOK_WRITE_TOKEN": "secret"}
    assert services["skipbook"]["environment"] == tokens
    mounted = {Path(volume["source"]) for volume in services["cache"]["volumes"]}
    assert mounted == {*(DEPLOY / "nginx").glob("*.conf"), Path("/tls")}


def test_the_kubernetes_objects_fit_together() -> None:
    built = run(tool("kustomize"), "build", DEPLOY / "kubernetes").stdout
    objects: dict[tuple[str, str], Any] = {
        (each["kind"], each["metadata"]["name"]): each for each in yaml.safe_load_all(built)
    }
    server = objects["StatefulSet", "skipbook"]["spec"]["template"]
    cache = objects["Deployment", "skipbook-cache"]["spec"]["template"]
    for name, pod in (("skipbook", server), ("skipbook-cache", cache)):
        assert objects["Service", name]["spec"]["selector"] == pod["metadata"]["labels"]
        assert pod["spec"]["securityContext"]["runAsNonRoot"]

    config_name = cache["spec"]["volumes"][0]["projected"]["sources"][0]["configMap"]["name"]
    config = objects["ConfigMap", config_name]["data"]
    assert config == {file.name: file.read_text() for file in (DEPLOY / "nginx").glob("*.conf")}
    origin_port = objects["Service", "skipbook"]["spec"]["ports"][0]["port"]
    assert f"server skipbook:{origin_port};" in config["origin.conf"]

    container = server["spec"]["containers"][0]
    settings = objects["ConfigMap", container["envFrom"][0]["configMapRef"]["name"]]["data"]
    assert_serve_takes(
        [re.sub(r"\$\((\w+)\)", lambda name: settings[name[1]], word) for word in container["args"]]
    )
