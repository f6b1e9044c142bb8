"""Starts nginx from deploy/nginx/nginx.conf on loopback, with TLS, in front of a server."""

import http.client
import os
import shutil
import socket
import ssl
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import pytest
from certificates import self_signed
from programs import ROOT
from servers import PATIENCE, Server, wait_for

SHIPPED = ROOT / "deploy" / "nginx"


@dataclass
class Tier(Server):
    certificate: Path = field(default_factory=Path)

    @property
    def url(self) -> str:
        return f"https://127.0.0.1:{self.port}"

    @property
    def env(self) -> dict[str, object]:
        return {"SKIPBOOK_SOURCE": self.url, "CURL_CA_BUNDLE": self.certificate}

    def http_connection(self) -> http.client.HTTPConnection:
        trust = ssl.create_default_context(cafile=self.certificate)
        return http.client.HTTPSConnection("127.0.0.1", self.port, timeout=PATIENCE, context=trust)


@contextmanager
def reserved_port() -> Iterator[int]:
    """A port that nothing else is given, even while the server that is told to use it is down."""
    with socket.socket() as holder:
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        holder.bind(("127.0.0.1", 0))
        yield holder.getsockname()[1]


def configure(folder: Path, port: int, origin_port: int) -> None:
    """Only the two addresses differ from what is shipped."""
    shutil.copy(SHIPPED / "nginx.conf", folder)
    for name, shipped, here in [
        ("listen.conf", "listen 8443", f"listen 127.0.0.1:{port}"),
        ("origin.conf", "skipbook:8080", f"127.0.0.1:{origin_port}"),
    ]:
        text = (SHIPPED / name).read_text()
        assert shipped in text
        (folder / name).write_text(text.replace(shipped, here))
    self_signed(folder / "tls")


@contextmanager
def tier_before(origin_port: int) -> Iterator[Tier]:
    nginx = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin:{ROOT}/.deps/debs/usr/sbin")
    if not nginx:
        pytest.skip("nginx is absent")
    folder = Path(tempfile.mkdtemp(dir=".")).absolute()
    # Root's workers would become nobody, who cannot enter the test's folder.
    user = ["-g", "user root;"] if os.geteuid() == 0 else []
    with reserved_port() as port, (folder / "log").open("wb") as log:
        configure(folder, port, origin_port)
        command = [nginx, "-e", "stderr", "-c", f"{folder}/nginx.conf", "-p", str(folder), *user]
        process = subprocess.Popen(command, stderr=log)
        tier = Tier(process, folder / "log", port, folder / "tls/tls.crt")
        try:
            wait_for(lambda: (folder / "nginx.pid").exists() or process.poll() is not None)
            assert process.poll() is None
            yield tier
        finally:
            process.terminate()
            process.wait()
            print(tier.log()[-2000:])
