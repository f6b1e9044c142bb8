"""What /skips answers."""

import gzip
import random
import zlib
from collections.abc import Iterator
from itertools import product
from urllib.parse import urlencode

import pytest
from manifests import manifest, rule
from programs import write
from servers import Server, serve

GZIP = {"Accept-Encoding": "gzip"}
ALL = "rdna3 xnack old big other sm"


@pytest.fixture(scope="module")
def server(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Server]:
    folder = tmp_path_factory.mktemp("skips")
    manifest(
        rule("Gemm.*", id="rdna3", arch="gfx110X", dtype="bf16", reason="two\tcolumns"),
        rule(["Conv.A", "Conv.*"], id="xnack", arch="gfx90a:xnack+", os="linux"),
        rule("Fft<1>.a+b", id="old", rocm="<6.2", unless={"arch": "gfx942"}),
        rule("Big.*", id="big", reason="long " * 1000),
        project="miopen",
        path=f"{folder}/rules/miopen/hip.yaml",
    )
    manifest(rule("Other.*", id="other"), project="blas", path=f"{folder}/rules/blas/hip.yaml")
    manifest(
        rule("Gemm.*", id="sm", arch="sm_90", cuda=">=12"),
        backend="cuda",
        path=f"{folder}/rules/cuda.yaml",
    )
    with serve(folder / "rules", db=folder / "skipbook.db") as running:
        yield running


def ids(server: Server, query: str) -> set[str]:
    answer = server.get(f"/skips?{query}")
    assert answer.status == 200, answer.text
    return {item["id"] for item in answer.json()["skips"]}


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("", ALL),
        ("arch=gfx1100", "rdna3 old big other"),
        ("arch=GFX1100&", "rdna3 old big other"),
        ("arch=gfx942", "big other"),
        ("arch=gfx90a:xnack+", "xnack old big other"),
        ("arch=gfx90a%3Axnack%2B", "xnack old big other"),
        ("arch=gfx90a:xnack-", "old big other"),
        ("arch=gfx90a", "xnack old big other"),
        ("backend=cuda", "sm"),
        ("backend=cuda&cuda=11.8", ""),
        ("project=blas", "other sm"),
        ("project=unheard-of", "sm"),
        ("os=windows", "rdna3 old big other sm"),
        ("rocm=6.10&project=miopen&backend=rocm", "rdna3 xnack big"),
        ("test=Conv.A", "xnack"),
        ("test=Gemm.Run&dtype=bfloat16&arch=gfx1101", "rdna3"),
        ("test=Fft<1>.a+%62", "old"),
        ("test=Nothing.Here", ""),
    ],
)
def test_a_query_gets_the_rules_that_can_apply(server: Server, query: str, expected: str) -> None:
    assert ids(server, query) == set(expected.split())


def test_a_rule_that_matches_by_two_globs_comes_once_and_says_where_it_is(server: Server) -> None:
    (item,) = server.get("/skips?test=Conv.A").json()["skips"]
    assert item["source"].startswith("miopen/hip.yaml:")


@pytest.mark.parametrize(
    ("query", "named"),
    [
        ("arhc=gfx1100", "'arhc'; did you mean 'arch'?"),
        ("arch=gfx1100&arch=gfx90a", "'arch' is given twice"),
        ("arch=gfx1100&%61rch=gfx90a", "'arch' is given twice"),
        ("arch=", "'arch' is empty"),
        ("project", "'project' is empty"),
        ("revision=", "'revision' is empty"),
        ("arch=gfx94", "arch"),
        ("arch=gfx1100&backend=cuda", "backend"),
        ("dtype=f17", "dtype"),
        ("rocm=six", "rocm"),
        ("os=plan9", "os"),
        ("format=xml", "format"),
        ("revision=main", "revision"),
        ("test=100%", "'test'"),
        ("test=%ff", "'test'"),
        ("%ff=1", "unknown parameter"),
    ],
)
def test_a_bad_parameter_is_a_400_that_names_it(server: Server, query: str, named: str) -> None:
    answer = server.get(f"/skips?{query}")
    assert answer.status == 400
    assert named in answer.json()["error"]


def test_an_unknown_revision_is_a_404_that_no_cache_keeps(server: Server) -> None:
    answer = server.get("/skips?revision=0123456789ab")
    assert (answer.status, answer.json()["code"]) == (404, "unknown_revision")
    assert answer.headers["Cache-Control"] == "no-store"


def test_only_a_pinned_answer_may_be_used_without_asking_again(server: Server) -> None:
    current, pinned = server.get("/skips"), server.get(f"/skips?revision={server.revision()}")
    assert current.headers["Cache-Control"] == "no-cache"
    assert pinned.headers["Cache-Control"] == "max-age=31536000, immutable"
    assert pinned.body == current.body


@pytest.mark.parametrize(
    ("held", "status"),
    [("{}", 304), ("W/{}", 304), ('"other", {}', 304), ("*", 304), ('"other"', 200)],
)
def test_a_client_that_holds_the_answer_gets_a_304(server: Server, held: str, status: int) -> None:
    etag = server.get("/skips").headers["ETag"]
    answer = server.get("/skips", {"If-None-Match": held.format(etag), "Cache-Control": "no-cache"})
    assert (answer.status, answer.headers["ETag"]) == (status, etag)
    assert bool(answer.body) == (status == 200)


def test_the_etag_of_one_query_does_not_do_for_another(server: Server) -> None:
    etag = server.get("/skips?project=blas").headers["ETag"]
    assert server.get("/skips?project=miopen", {"If-None-Match": etag}).status == 200


@pytest.mark.parametrize(
    ("accepted", "compressed"),
    [("gzip", True), ("br, GZIP;q=0.5", True), ("gzip;q=0", False), ("deflate", False)],
)
def test_a_large_answer_is_compressed_for_those_who_take_it(
    server: Server, accepted: str, compressed: bool
) -> None:
    answer = server.get("/skips", {"Accept-Encoding": accepted})
    assert (answer.headers["Content-Encoding"] == "gzip") == compressed
    assert answer.headers["Vary"] == "Accept-Encoding"
    content = gzip.decompress(answer.body) if compressed else answer.body
    assert content == server.get("/skips").body
    assert server.get("/skips", {**GZIP, "If-None-Match": answer.headers["ETag"]}).status == 304


def test_compressed_answers_that_share_their_rules_each_hold_their_own_query(
    server: Server,
) -> None:
    tags = set()
    for query in ["rocm=6.1", "rocm=7.0", "rocm=6.0", "rocm=7.1", f"test=Big.{'%22' * 4000}"]:
        answer = server.get(f"/skips?{query}", GZIP)
        first_member = zlib.decompressobj(wbits=31)
        assert first_member.decompress(answer.body) == server.get(f"/skips?{query}").body
        assert first_member.eof and not first_member.unused_data
        tags.add(answer.headers["ETag"])
    assert len(tags) == 5


@pytest.mark.parametrize("query", ["", "arch=gfx1100", "test=Nothing.Here"])
def test_the_yaml_form_loads_back_as_the_same_rules(server: Server, query: str) -> None:
    saved = write("saved/rules.yaml", server.get(f"/skips?format=yaml&{query}").text)

    def content(of: Server, query: str) -> dict[str, object]:
        items = of.get(f"/skips?{query}").json()["skips"]
        return {item["id"]: {**item, "source": None} for item in items}

    with serve(saved.parent) as second:
        assert content(second, "") == content(server, query)


def test_the_text_form_has_a_line_for_each_glob_with_all_its_conditions(server: Server) -> None:
    rows = [line.split("\t") for line in server.get("/skips?format=text").text.splitlines()]
    assert [len(row) for row in rows] == [6] * 7
    by_reason_or_glob = {key: row for row in rows for key in (row[0], row[2])}
    assert by_reason_or_glob["two\\tcolumns"][:2] == ["Gemm.*", "skip"]
    assert by_reason_or_glob["Fft<1>.a+b"][5] == (
        "project=miopen backend=hip rocm=<6.2 unless(arch=gfx942)"
    )


def test_rules_that_are_nearly_alike_are_never_taken_for_each_other() -> None:
    """The server asks one rule for a whole group; here every combination is worked out in full."""
    archs, systems = ["gfx1100", "gfx90a"], ["linux", "windows"]
    shapes = list(product([None, *archs], [None, *systems], [None, 6, 7], [None, *systems])) * 2
    random.Random(1).shuffle(shapes)
    rules = []
    for n, (arch, system, rocm, exempt) in enumerate(shapes):
        keys = {"arch": arch, "os": system, "rocm": rocm, "unless": exempt and {"os": exempt}}
        rules.append(rule(f"S{n % 3}.*", id=f"r{n}", **{k: v for k, v in keys.items() if v}))
    with serve(manifest(*rules)) as running:
        for arch, system, rocm, suite in product(archs, systems, [6, 7], [None, 0, 1]):
            query = {"arch": arch, "os": system, "rocm": f"{rocm}.1"}
            query |= {} if suite is None else {"test": f"S{suite}.Run"}
            assert ids(running, urlencode(query)) == {
                f"r{n}"
                for n, shape in enumerate(shapes)
                if all(want in (None, have) for want, have in zip(shape, (arch, system, rocm)))
                and shape[3] != system
                and suite in (None, n % 3)
            }
