"""What the pages say, read without a browser."""

import re
import time
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import urlencode, urljoin

import pytest
from manifests import manifest, rule
from pages import (
    HOSTILE,
    HOSTILE_URL,
    PAGES,
    Element,
    page,
    post_hostile_runs,
    write_hostile_rules,
)
from servers import Server, bearer, serve, wait_for
from uploads import DAY, post_run, serve_uploads

RULES = [
    rule("Fft.*", id="fft", arch="gfx90a", reason="Wrong\nscale", owner="signals"),
    rule("Sum.*", id="sum", arch="gfx90a", issue="SWDEV-12", review_by="2020-01-01"),
    rule("Gemm/*", id="gemm", arch="gfx110X", dtype="bf16", unless={"rocm": ">=7"}),
    rule("Sort.*", id="sort", action="flaky", labels="asan", issue="untracked"),
    rule("Sort.Big", arch="gfx90a", memory="<16GiB"),
]
AUDITED = {"Fft.A": "ppp", "Fft.B": "ppp", "Fft.C": "fff", "Sum.A": "ppp"}
GEMM = "Gemm/1.Run with bfloat16"


def day(age: float) -> str:
    return time.strftime("%Y-%m-%d", time.gmtime(time.time() - age))


@pytest.fixture
def server() -> Iterator[Server]:
    with serve_uploads(manifest(*RULES, project="lib")) as running:
        rest = {"Fft.D": "r", GEMM: "p", "Old.DISABLED_A": "d", "Big.A": "s"}
        post_run(running, AUDITED | rest, age=3 * DAY)
        post_run(running, dict.fromkeys(AUDITED, "r") | rest)
        post_run(running, {"Fft.A": "p", GEMM: "r", "Big.A": "p"}, arch="gfx1100", rocm="6.4")
        yield running


def listed(document: Element) -> list[str]:
    return [item.all("glob")[0].text for item in document.all("li")]


def crawl(server: Server, start: str) -> dict[str, Element]:
    """Every page that links lead to. A link must stay under a proxy's prefix."""
    found: dict[str, Element] = {}
    waiting = [start]
    while waiting:
        if (target := waiting.pop()) in found:
            continue
        found[target] = page(server, target)
        for link in found[target].links():
            if not link.startswith(("https://", "#")) and link not in ("revisions", "openapi.yaml"):
                behind_proxy = urljoin("/prefix" + target, link)
                assert behind_proxy.startswith("/prefix/")
                waiting.append(behind_proxy.removeprefix("/prefix"))
    return found


def test_the_heat_map_counts_skips_and_leads_to_their_rules(server: Server) -> None:
    overview = page(server, "/")
    assert overview.all("tiles")[0].texts("b") == ["5", "6", "2", "2"]
    assert overview.all("thead")[0].texts("th") == ["Suite", "gfx90a", "gfx1100"]
    assert overview.rows() == [
        ["Fft", "4/4", "0/1"],
        ["Gemm/1", "0/1", "1/1"],
        ["Sum", "1/1", "absent"],
    ]
    assert listed(page(server, overview.link("4/4"))) == ["Fft.*"]
    assert listed(page(server, overview.link("1/1"))) == ["Gemm/*"]


def test_the_charts_share_their_axes_and_say_what_changed(server: Server) -> None:
    old, new = page(server, "/").all("figure")
    assert new.texts("figcaption") == ["gfx1100 1 of 3 one day so far"]
    assert f"5 of 8 ▲ 4 more than on {day(3 * DAY)} · 2 untracked" in old.text
    assert new.texts("text") == old.texts("text") == ["5", day(7 * DAY), day(0)]
    assert old.all("skipped")[0].attributes["d"] == "M57.1 80.0H100.0V0.0H100.0"


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("q=&arch=&action=&verdict=", "Fft.* Sum.* Gemm/* Sort.* Sort.Big"),
        ("q=+wrong++SCALE+", "Fft.*"),
        ("q=signals", "Fft.*"),
        ("q=swdev-12", "Sum.*"),
        ("q=bf16", "Gemm/*"),
        ("q=Gemm%2F7.Other", "Gemm/*"),
        ("q=wrong+bf16", ""),
        ("arch=gfx1101", "Gemm/* Sort.*"),
        ("action=flaky", "Sort.*"),
        ("verdict=too+broad", "Fft.*"),
        ("verdict=overdue", "Sum.*"),
    ],
)
def test_the_search_finds_rules(server: Server, query: str, found: str) -> None:
    assert listed(page(server, f"/rules?{query}")) == found.split()


def test_a_rule_shows_its_age_issue_evidence_and_worst_tests_first(server: Server) -> None:
    shown = page(server, "/rule?id=fft")
    assert f"under a day (first served on {day(0)})" in shown.texts("dd")
    assert "https://github.com/example/lib/issues/1" in shown.links()
    assert shown.rows(0) == [["hip gfx90a", "too broad", "2 of 4 pass, 1 failing, 1 not run"]]
    assert shown.rows(1) == [
        ["Fft.C", "failing", "0"],
        ["Fft.D", "not run", "0"],
        ["Fft.A", "healed", "3"],
        ["Fft.B", "healed", "3"],
    ]
    assert page(server, shown.link("Fft.C")).texts("h2")[0] == "It is skipped"
    tracker_key = page(server, "/rule?id=sum")
    assert "SWDEV-12" in tracker_key.texts("dd")
    assert "SWDEV-12" not in tracker_key.texts("a")


def test_only_rules_with_healed_tests_are_ready_to_unskip(server: Server) -> None:
    ready = page(server, "/unskip")
    assert listed(ready) == ["Fft.*", "Sum.*"]
    assert ready.texts("badge") == ["too broad", "healed", "overdue"]
    post_run(server, {"Sum.A": "f"}, complete=False)
    assert listed(page(server, "/unskip")) == ["Fft.*"]


def test_untracked_skips_are_listed_with_where_and_how(server: Server) -> None:
    untracked = page(server, "/untracked")
    assert untracked.rows() == [["Old.DISABLED_A", "gfx90a", ""], ["Big.A", "", "gfx90a"]]
    assert listed(page(server, untracked.link("1"))) == ["Sort.*"]


def test_missing_suites_are_listed_only_for_builds_with_a_complete_run(server: Server) -> None:
    post_run(server, {"Fft.A": "p"}, arch="sm_90", complete=False)
    missing = page(server, "/missing-suites")
    whole, lacking, filtered = missing.texts("card")
    assert whole == "Missing: 0 · Only here: 5"
    assert lacking.startswith("Missing: 5 ")
    assert filtered.startswith("Not compared yet")
    assert missing.rows() == [
        ["Fft", "Fft.B", "3"],
        ["Old whole suite", "Old.DISABLED_A", "1"],
        ["Sum whole suite", "Sum.A", "1"],
    ]
    post_run(server, {"Sum.A": "p"}, arch="gfx1100", rocm="6.4", complete=False)
    assert page(server, "/missing-suites").texts("card")[1].startswith("Missing: 4 ")


@pytest.mark.parametrize(
    ("query", "answer"),
    [
        ("test=+Fft.A+&arch=gfx90a", "It is skipped"),
        ("test=Fft.A&arch=gfx942", "No rule skips it"),
        ("test=Fft.A", "It depends"),
        ("test=Nameless.A", "No rule skips it"),
        ("test=Gemm/1.Run&arch=gfx1100&rocm=6.4", "It is skipped"),  # by its uploaded parameter
        ("test=Gemm/1.Run&arch=gfx1100&rocm=7.0", "No rule skips it"),
        ("test=Gemm/1.Run&arch=gfx1100", "It depends"),
        ("test=Gemm/1.Run&arch=gfx1100&rocm=6.4&type_param=float", "No rule skips it"),
        ("test=Gemm/2.Run&arch=gfx1100&rocm=6.4", "It depends"),
        ("test=Sort.A&arch=gfx90a", "No rule skips it"),
        ("test=Sort.A&arch=gfx90a&labels=nightly,+asan", "It runs, and may fail"),
        ("test=Sort.Big&arch=gfx90a&labels=asan", "It depends"),
        ("test=Sort.Big&arch=gfx90a&labels=asan&memory=8", "It is skipped"),
    ],
)
def test_why_answers_for_the_stated_device(server: Server, query: str, answer: str) -> None:
    assert page(server, f"/why?{query}").texts("h2")[0] == answer


def test_why_with_no_arch_shows_the_known_devices_and_each_key(server: Server) -> None:
    why = page(server, "/why?test=Fft.A")
    assert why.rows(0) == [
        ["hip gfx1100, ROCm 6.4", "no rule applies"],
        ["hip gfx90a", "skip Wrong scale"],
    ]
    assert ["arch", "gfx90a", "not stated", "unknown"] in why.rows(1)


@pytest.mark.parametrize(
    ("target", "status", "message"),
    [
        ("/?project=lob", 404, "did you mean 'lib'?"),
        ("/rule?id=gone", 404, "no rule 'gone'"),
        ("/rules?page=0", 400, "'page'"),
        ("/rules?q=%ff", 400, "UTF-8"),
        ("/rules?verdict=heeled", 400, "did you mean 'healed'?"),
        ("/why?test=A.b&arch=gfx11", 400, "'arch'"),
    ],
)
def test_a_slip_gets_a_page_that_names_it(
    server: Server, target: str, status: int, message: str
) -> None:
    document = page(server, target, status)
    assert message in document.texts("alert")[0]
    assert not document.all("empty") + document.all("li") + document.all("answer")


def test_a_server_with_no_rules_or_runs_says_what_to_do() -> None:
    with serve(manifest()) as server:
        for target in PAGES[:-1]:
            assert page(server, target).all("empty"), target
        assert "skipbook report" in page(server, "/").text
        Path("rules/hip.yaml").write_text("skips: [")
        assert "last good rules" in wait_for(lambda: page(server, "/").texts("alert"))[0]


def test_links_and_forms_keep_the_project(server: Server) -> None:
    before = server.revision()
    manifest(rule("Own.*", arch="gfx90a"), project="zoo", path="rules/zoo/hip.yaml")
    server.wait_for_change(before)
    post_run(server, {"Own.A": "r"}, project="zoo")
    found = crawl(server, "/?project=zoo")
    assert len(found) > len(PAGES)
    for target, document in found.items():
        assert "project=zoo" in target
        assert "Fft" not in document.text
        for form in document.all("main")[0].all("form"):
            assert form.all("input")[0].attributes["value"] == "zoo"


def test_long_lists_come_a_page_at_a_time() -> None:
    names = [f"S{number:03}" for number in range(230)]
    rules = [rule(f"{name}.Run", arch="gfx90a") for name in names]
    with serve_uploads(manifest(*rules, rule("*.Off", id="off"), project="lib")) as server:
        post_run(server, {f"{name}.Run": "ppp" for name in names}, age=60)
        post_run(server, {f"{n}.{t}": r for n in names for t, r in [("Run", "r"), ("Off", "s")]})
        post_run(server, {"Other.A": "p"}, arch="sm_90")
        missing = page(server, "/missing-suites").link("All 230 suites")
        for start in ("/", "/rules?q=run", "/unskip", "/untracked", "/rule?id=off", missing):
            documents = [page(server, start)]
            while "Next →" in documents[-1].texts("a"):
                documents.append(page(server, documents[-1].link("Next →")))
            assert len(documents) >= 3
            rows = [row for each in documents for row in each.all("tr") + each.all("li")]
            assert [name[0] for row in rows if (name := re.match(r"S\d{3}", row.text))] == names
        assert page(server, "/rules?page=99").texts("pager") == ["← Previous 201 to 231 of 231"]


def test_users_text_stays_text_and_only_http_becomes_a_link() -> None:
    write_hostile_rules()
    with serve_uploads(Path("rules")) as server:
        post_hostile_runs(server)
        found = crawl(server, "/")
        for target in ("/rules?", "/why?"):
            typed = target + urlencode({"q" if "rules" in target else "test": HOSTILE})
            found[typed] = page(server, typed)
            assert HOSTILE in [field.attributes["value"] for field in found[typed].all("input")]
        found["error"] = page(server, "/rule?" + urlencode({"id": HOSTILE}), 404)
    for target in PAGES[:-1]:
        assert HOSTILE in found[f"{target}?project=lib"].text
    for document in found.values():
        assert (len(document.all("img")), document.all("script")) == (1, [])
        assert not [n for each in document.all("*") for n in each.attributes if n.startswith("on")]
    links = {link for document in found.values() for link in document.links()}
    assert {link for link in links if ":" in link} == {HOSTILE_URL}


def test_pages_need_the_read_token_and_allow_no_script() -> None:
    with serve(manifest(rule("A.*")), SKIPBOOK_READ_TOKEN="secret") as server:
        for target in [*PAGES, "/rule"]:
            assert server.get(target).status == 401
            policy = server.get(target, bearer("secret")).headers["Content-Security-Policy"]
            assert policy.startswith("default-src 'none';")
            assert not re.search(r"script|unsafe|\*", policy)
