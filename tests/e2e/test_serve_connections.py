"""The server's side of HTTP, with clients that are slow, many or mistaken."""

import os
import resource
import socket
import time
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

import pytest
from manifests import manifest, rule
from programs import skipbook
from servers import Server, read_answer, serve, wait_for

GET = b"GET /skips HTTP/1.1\r\nHost: localhost\r\n"


@pytest.fixture(scope="module")
def server(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Server]:
    folder = tmp_path_factory.mktemp("connections")
    manifest(rule("A.*"), path=f"{folder}/hip.yaml")
    with serve(folder, db=folder / "skipbook.db") as running:
        yield running


def all_of(connection: socket.socket) -> bytes:
    """What the server sends until it closes the connection."""
    return b"".join(iter(lambda: connection.recv(65536), b""))


def cpu_seconds(server: Server) -> float:
    fields = Path(f"/proc/{server.process.pid}/stat").read_text().split()
    return (int(fields[13]) + int(fields[14])) / 100


@pytest.mark.parametrize(
    ("sent", "status"),
    [
        (b"GET /nowhere HTTP/1.1\r\n\r\n", 404),
        (b"GET /skips\xff HTTP/1.1\r\n\r\n", 404),
        (b"DELETE /skips HTTP/1.1\r\n\r\n", 405),
        (b"\x16\x03\x01\x02\x00\x01\x00\x01\xfc\x03\x03" + bytes(200), 400),  # https:// by mistake
        (b"GET /skips HTTP/3.0\r\n\r\n", 400),
        (GET + b"no colon\r\n\r\n", 400),
        (GET + b"Content-Length: -1\r\n\r\n", 400),
        (GET + b"Content-Length: 1\r\nContent-Length: 2\r\n\r\n", 400),
        (GET + b"Content-Length: 1\r\nTransfer-Encoding: chunked\r\n\r\n", 400),
        (GET + b"Transfer-Encoding: gzip\r\n\r\n", 400),
        (GET + b"Content-Length: 5\r\n\r\nhello", 413),
        (GET + b"Transfer-Encoding: chunked\r\n\r\n5\r\nhello\r\n0\r\n\r\n", 413),
        (GET + b"Expect: more\r\n\r\n", 417),
        (GET + b"Cookie: " + b"x" * 100_000 + b"\r\n\r\n", 431),
        (GET + b"A: b\r\n" * 5000 + b"\r\n", 431),
        (b"GET /skips?test=" + b"x" * 100_000, 431),
    ],
    ids=lambda value: repr(value)[-40:],
)
def test_a_mistaken_request_gets_a_clean_error(server: Server, sent: bytes, status: int) -> None:
    with server.connect() as connection:
        connection.sendall(sent)
        answer = read_answer(connection)
    assert answer.status == status
    assert answer.json()["error"]
    assert answer.headers["Allow"] == ("GET, HEAD" if status == 405 else None)


def test_head_has_the_headers_of_get_and_no_body(server: Server) -> None:
    with server.connect() as connection:
        connection.sendall(b"HEAD /skips HTTP/1.0\r\n\r\n")
        head = all_of(connection).decode()
    whole = server.get("/skips")
    assert head.endswith("\r\n\r\n")
    assert f"Content-Length: {len(whole.body)}\r\n" in head
    assert f"ETag: {whole.headers['ETag']}\r\n" in head


def test_pipelined_requests_are_answered_in_order_and_share_nothing(server: Server) -> None:
    with server.connect() as connection:
        connection.sendall(
            b"GET /skips?format=text HTTP/1.1\r\nIf-None-Match: *\r\n\r\n"
            b"GET /nowhere HTTP/1.0\r\nConnection: keep-alive\r\n\r\n"
            b"GET http://localhost/skips HTTP/1.1\r\nConnection: close\r\n\r\n"
        )
        answers = all_of(connection).split(b"HTTP/1.1 ")[1:]
    assert [answer[:3] for answer in answers] == [b"304", b"404", b"200"]
    assert answers[2].endswith(server.get("/skips").body)


def test_an_answer_in_demand_arrives_whole_however_slowly_it_is_read() -> None:
    with serve(manifest(rule("A.*", reason="old " * 50_000))) as server:
        body = server.get("/skips").body
        with server.connect() as connection:
            connection.sendall((GET + b"\r\n") * 100 + b"HEAD /skips HTTP/1.0\r\n\r\n")
            time.sleep(0.2)  # its buffers fill, so that answers go in pieces
            answers = all_of(connection).split(b"HTTP/1.1 200 OK")[1:]
        assert [answer.split(b"\r\n\r\n")[1] for answer in answers] == [body] * 100 + [b""]
        descriptors = Path(f"/proc/{server.process.pid}/fd")
        assert any("skipbook-answer" in os.path.realpath(file) for file in descriptors.iterdir())

        old = server.revision()
        manifest(rule("A.*", reason="new " * 50_000))
        server.wait_for_change(old)
        assert all(server.get("/skips").body.count(b"new") == 50_000 for _ in range(20))


def test_a_request_may_come_a_byte_at_a_time(server: Server) -> None:
    with server.connect() as connection:
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        for byte in GET + b"If-None-Match: *\r\n\r\n":
            connection.send(bytes([byte]))
            time.sleep(0.001)
        assert read_answer(connection).status == 304


def test_slow_and_silent_clients_are_let_go() -> None:
    flags = ("--request-timeout", 0.5, "--idle-timeout", 1)
    with serve(manifest(), *flags) as server, server.connect() as silent, server.connect() as slow:

        def trickle() -> float:
            slow.sendall(b"A: b\r\n")
            return server.metric("skipbook_timeouts_total")

        slow.sendall(GET)
        assert wait_for(trickle) == 1
        assert read_answer(slow).status == 408
        assert all_of(silent) == b""


def test_a_client_that_never_reads_holds_up_no_one_and_is_let_go() -> None:
    folder = manifest(*(rule(f"A{n}.*") for n in range(20)))
    with serve(folder, "--request-timeout", 0.5) as server, server.connect() as deaf:
        deaf.sendall(b"GET /skips HTTP/1.1\r\n\r\n" * 5000)  # more answers than its buffers take
        assert server.get("/skips").status == 200
        wait_for(lambda: server.metric("skipbook_timeouts_total") == 1)
        wait_for(lambda: server.metric("skipbook_connections") == 1)


def test_idle_connections_at_the_cap_make_room_for_a_request() -> None:
    with serve(manifest(rule("A.*")), "--max-connections", 5) as server, ExitStack() as stack:
        idle = [stack.enter_context(server.connect()) for _ in range(8)]
        assert server.get("/skips").status == 200
        assert all_of(idle[0]) == b""
        assert server.metric("skipbook_connections") <= 5
        assert server.log().count("at the limit of 5 connections") == 1


@pytest.mark.skipif("UBSAN_OPTIONS" in os.environ, reason="UBSan's type check needs descriptors")
def test_out_of_descriptors_it_does_not_spin_and_recovers() -> None:
    with serve(manifest(rule("A.*"))) as server:
        pid = server.process.pid
        limits = resource.prlimit(pid, resource.RLIMIT_NOFILE)
        resource.prlimit(pid, resource.RLIMIT_NOFILE, (3, limits[1]))
        manifest(rule("B.*"))
        with server.connect() as waiting:
            waiting.sendall(GET + b"\r\n")
            wait_for(lambda: "Too many open files" in server.log())
            before = cpu_seconds(server)
            time.sleep(1)
            assert cpu_seconds(server) - before < 0.2
            resource.prlimit(pid, resource.RLIMIT_NOFILE, limits)
            assert read_answer(waiting).status == 200
        wait_for(lambda: "B.*" in server.get("/skips").text)
        assert server.metric("skipbook_accept_failures_total") > 0


@pytest.mark.skipif("TSAN_OPTIONS" in os.environ, reason="TSan's own memory would count")
def test_ten_thousand_idle_connections_fit_in_200_mb() -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if hard < 10_500:
        pytest.skip(f"this process may open only {hard} files")
    with serve(manifest(rule("A.*"))) as server, ExitStack() as stack:
        resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
        stack.callback(resource.setrlimit, resource.RLIMIT_NOFILE, (soft, hard))
        for _ in range(10_000):
            stack.enter_context(server.connect())
        assert server.get("/skips").status == 200
        assert server.metric("skipbook_connections") > 10_000
        status = Path(f"/proc/{server.process.pid}/status").read_text()
        assert int(status.split("VmHWM:")[1].split()[0]) < 200_000


def test_a_stop_closes_idle_connections_and_answers_a_request_under_way() -> None:
    with serve(manifest(rule("A.*"))) as server:
        with server.connect() as idle, server.connect() as busy:
            busy.sendall(GET)
            wait_for(lambda: server.metric("skipbook_connections") == 3)
            server.process.terminate()
            assert all_of(idle) == b""
            busy.sendall(b"\r\n")
            answer = read_answer(busy)
        assert (answer.status, answer.headers["Connection"]) == (200, "close")
        assert server.process.wait(10) == 0


@pytest.mark.parametrize("address", ["8080", ":8080", "127.0.0.1", "127.0.0.1:65536", "taken"])
def test_an_address_that_cannot_be_used_is_named(server: Server, address: str) -> None:
    address = address.replace("taken", f"127.0.0.1:{server.port}")
    result = skipbook("serve", "--manifests", manifest(), "--listen", address, expect=2)
    assert f"cannot listen on '{address}'" in result.stderr
    assert not Path("skipbook.db").exists()


def test_answers_in_memory_are_bounded_whether_clients_read_them_or_not() -> None:
    def ask(n: int) -> bytes:
        return b"GET /skips?rocm=6.%d HTTP/1.1\r\n\r\n" % n

    # 16 MB, which is more than the socket buffers take off the server's hands.
    rules = (f"- {{test: A{n}.b, reason: {'x' * 4000}, issue: untracked}}\n" for n in range(4000))
    Path("hip.yaml").write_text("backend: hip\nskips:\n" + "".join(rules))
    with serve("hip.yaml") as server:
        statuses = []
        with ExitStack() as stack:
            for n in range(36):
                deaf = stack.enter_context(server.connect())
                deaf.sendall(ask(n))
                statuses.append(deaf.recv(12)[-3:])
            assert (statuses[0], statuses[-1]) == (b"200", b"503")
            assert server.get("/skips?test=A1.b").status == 200
        wait_for(lambda: server.metric("skipbook_answers_held_bytes") < 64 << 20)
        assert server.get("/skips").status == 200
