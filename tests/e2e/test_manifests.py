"""A slip in a manifest never widens a rule or loses one."""

import json
import os
from pathlib import Path

import pytest
import yaml
from manifests import manifest, rule
from programs import skipbook, write
from servers import serve

HEAD = "backend: hip\nskips:\n"
TAIL = "    reason: broken\n    issue: a/b#1\n"
RULE = "  - test: Gemm.Run\n" + TAIL


def with_line(line: str) -> str:
    return f"{HEAD}  - test: Gemm.Run\n    {line}\n{TAIL}"


def with_test(value: str) -> str:
    return f"{HEAD}  - test: {value}\n{TAIL}"


def rules_of(content: str | bytes) -> dict:
    Path("hip.yaml").write_bytes(content.encode() if isinstance(content, str) else content)
    return json.loads(skipbook("fetch", "--source", "hip.yaml").stdout)


LAUGHS = "x-0: &a0 [a, a, a, a]\n" + "".join(
    f"x-{i}: &a{i} [{', '.join([f'*a{i - 1}'] * 9)}]\n" for i in range(1, 12)
)
REFUSED = {
    "skips twice": (HEAD + RULE + "skips:\n" + RULE, "6:1", "first on line 2"),
    "a forgotten dash": (HEAD + RULE + "    test: Other.Run\n", "6:5", "dash"),
    "a typo": (with_line("arhc: gfx1100"), "4:5", "did you mean 'arch'"),
    "no arch": (with_line("arch:"), "4:5", "empty never means any"),
    "no archs": (with_line("arch: []"), "4:5", "empty never means any"),
    "a null arch": (with_line("arch: ~"), "4:5", "empty"),
    "a stray last word": (HEAD + RULE + "    arch\n", "6:5", "not `key: value`"),
    "a stray word with no line end": (HEAD + RULE + "arch", "6:1", "not `key: value`"),
    "an empty file": ("", "1:1", "skips: []"),
    "only comments": ("# nothing\n", "1:1", "skips: []"),
    "an open quote": (HEAD + '  - test: A.b\n    reason: "oops\n' + RULE, "4:13", "not closed"),
    "an open quote that a later one closes": (
        HEAD
        + '  - test: A.b\n    issue: a/b#1\n    reason: "oops\n  - test: C.d\n    reason: 5"\n',
        "5:13",
        "not closed",
    ),
    "an open quote in a flow rule": (
        HEAD + '  - {test: A.b, issue: A-1, reason: "oops}\n  - {test: C.d, reason: b"}\n',
        "3:37",
        "not closed",
    ),
    "a key inside a block of text": (
        HEAD + "  - test: A.b\n    issue: A-1\n    reason: >\n      broken\n      arch: gfx1100\n",
        "7:7",
        "inside the text",
    ),
    "a bare star": (with_test("*Gemm*"), "3:11", "quote"),
    "a bare star that reads as an alias": (with_test("*Gemm"), "3:11", "quote"),
    "a bare number sign": (
        HEAD + "  - test: A.b\n    reason: r\n    issue: #123\n",
        "5:5",
        "quote",
    ),
    "a bare range": (with_line("rocm: >=6.2"), "4:11", "quote"),
    "a negation": (with_line("arch: ! gfx1100"), "4:11", "unless"),
    "a negative filter": (with_test('"-Gemm.X"'), "3:11", "--gtest_filter syntax"),
    "a joined filter": (with_test('"A.b:C.d"'), "3:11", "--gtest_filter syntax"),
    "a regular expression": (with_line('unless: {test: "A.b|A.c"}'), "4:20", "list of patterns"),
    "an escaped dot": (with_test(r"'Gemm\..*'"), "3:11", "means nothing in a glob"),
    "a negated pattern": (with_test('"!Gemm.X"'), "3:11", "`unless`"),
    "a version macro's value": (with_line('rocm: "<60400"'), "4:11", "with dots"),
    "a bare range that YAML accepts": (with_line("gpus: >1"), "4:5", "quote"),
    "a span of archs": (with_line("unless: {arch: gfx1100-gfx1103}"), "4:20", "not an arch"),
    "a short span of archs": (with_line("arch: gfx1100-1103"), "4:11", "not an arch"),
    "a feature after a hyphen": (with_line("arch: gfx90a-xnack"), "4:11", "not an arch"),
    "curly quotes": (with_test("\u201cGemm.*\u201d"), "3:11", "curly"),
    "a conflict": (HEAD + "<<<<<<< HEAD\n" + RULE + "=======\n>>>>>>> b\n", "3:1", "conflict"),
    "a no-break space": ("backend:\u00a0hip\nskips: []\n", "1:9", "no-break"),
    "a pasted fence": ("```yaml\n" + HEAD + RULE + "```\n", "1:1", "Markdown"),
    "a tab": (HEAD + "\t- test: A.b\n", "3:1", "tab"),
    "a bare prefix": (with_line("arch: gfx94"), "4:11", "gfx94X"),
    "a misspelt feature": (with_line("arch: gfx90a:xnak+"), "4:11", "xnack"),
    "a misspelt group": (with_line("arch: gfx942-dcpgu"), "4:11", "not an arch"),
    "another backend's arch": (with_line("unless: {arch: sm_90}"), "4:20", "backend cuda"),
    "an empty range": (with_line("rocm: 6.2, 6.3"), "4:11", "nothing meets"),
    "a day that does not exist": (with_line("review_by: 2027-02-30"), "4:16", "YYYY-MM-DD"),
    "every test": (with_test('"*"'), "3:11", "every test on every device"),
    "every test, in other words": (
        HEAD + '  - test: "*.*"\n    arch: gfx*\n    gpus: ">=1"\n' + TAIL,
        "3:11",
        "every test on every device",
    ),
    "one id twice": (HEAD + RULE + "    id: a\n" + RULE + "    id: a\n", "7:5", "hip.yaml:3"),
    "deep nesting": (with_line("arch: " + "[" * 100_000), "4:40", "limit of 32"),
    "a billion laughs": (LAUGHS, "8:", "aliases expanded"),
    "an alias of itself": (with_line("arch: &a [*a]"), "4:15", "no anchor"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_slip_is_refused_with_its_place_and_a_hint(name: str) -> None:
    content, place, hint = REFUSED[name]
    Path("hip.yaml").write_text(content)
    lines = skipbook("check", "hip.yaml", expect=1).stdout.splitlines()
    assert any(line.startswith(f"hip.yaml:{place}") and hint in line for line in lines), lines


def test_every_error_is_reported_at_once() -> None:
    manifest(rule("A.b", arch="gfx94"), rule("A.c", dtype="f17", os="dos"), path="r/a.yaml")
    manifest(rule("A.b"), path="r/lib/hip.yml")
    output = skipbook("check", "r", expect=1).stdout
    places = [line.split(": error")[0] for line in output.splitlines() if ": error" in line]
    assert places == ["r/a.yaml:6:9", "r/a.yaml:10:10", "r/a.yaml:11:7", "r/lib/hip.yml:1:1"]
    assert "add `project: lib`" in output


def test_text_that_is_not_utf8_is_refused_at_its_line() -> None:
    Path("hip.yaml").write_bytes(with_line("owner: Jos\xe9 R").encode("latin-1"))
    output = skipbook("check", "hip.yaml", expect=1).stdout
    assert output.startswith("hip.yaml:4:")
    assert "UTF-8" in output


CLEAN = with_line("arch: [gfx1100, gfx1101]\n    dtype: f16")
SAME = {
    "BOM": b"\xef\xbb\xbf" + CLEAN.encode(),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "UTF-16": CLEAN.encode("utf-16"),
    "capitals": CLEAN.replace("gfx", "GFX").replace("f16", "FP16").replace("hip", "ROCm"),
    "commas": CLEAN.replace("[gfx1100, gfx1101]", "gfx1100, gfx1101"),
    "no-break spaces": CLEAN.replace("broken", "broken\u00a0").replace(", ", ",\u00a0"),
    "document marks": "--- # rules\n" + CLEAN + "---\n",
    "another order": CLEAN.replace("gfx1100, gfx1101", "gfx1101, gfx1100"),
    "a merged arch": "x-base: &base {arch: [gfx1100, gfx1101], dtype: f64}\n"
    + with_line("dtype: half\n    <<: *base"),
}


@pytest.mark.parametrize("name", SAME)
def test_a_file_as_people_save_it_reads_as_the_clean_one(name: str) -> None:
    assert rules_of(SAME[name])["revision"] == rules_of(CLEAN)["revision"]


def test_stored_ids_and_revisions_stay_what_they_are() -> None:
    snapshot = rules_of(CLEAN)
    assert (snapshot["revision"], snapshot["skips"][0]["id"]) == ("80164ec50468", "fedbc554e98f")


def test_an_id_follows_the_selection_and_the_revision_follows_everything() -> None:
    old, reworded, widened = (
        rules_of(text) for text in (CLEAN, CLEAN.replace("broken", "bad"), with_line("dtype: f16"))
    )
    assert old["skips"][0]["id"] == reworded["skips"][0]["id"] != widened["skips"][0]["id"]
    assert len({old["revision"], reworded["revision"], widened["revision"]}) == 3


def test_rules_that_select_alike_have_their_own_ids_in_any_order() -> None:
    flaky = RULE + "    action: flaky\n"
    one, other = rules_of(HEAD + RULE + flaky), rules_of(HEAD + flaky + RULE)
    assert [r["id"] for r in one["skips"]] == [r["id"] for r in reversed(other["skips"])]
    assert one["skips"][0]["id"] != one["skips"][1]["id"]
    assert one["revision"] == other["revision"]


def test_a_second_document_is_read() -> None:
    skips = rules_of(HEAD + RULE + "---\n" + (HEAD + RULE).replace("hip", "cuda"))["skips"]
    assert [(r["backend"], r["source"]) for r in skips] == [
        ("hip", "hip.yaml:3"),
        ("cuda", "hip.yaml:9"),
    ]


def test_a_version_is_not_a_decimal_fraction() -> None:
    Path("hip.yaml").write_text(with_line("rocm: 7.10"))
    for version, hit in {"7.10.1": True, "7.1": False, "7.2": False, "7.14": False}.items():
        result = skipbook(
            "match", "--source=hip.yaml", "--backend=hip", "--rocm", version, stdin="Gemm.Run"
        )
        assert bool(result.stdout) == hit, version


def test_reasons_stay_the_same_strings_in_every_output() -> None:
    reasons = [
        "true",
        "7.10",
        "null",
        "no",
        "a: b #c",
        "[x]",
        "é\u2028\x1b'\"\\\nz",
        "1e3",
    ]
    folder = manifest(*(rule(f"A.b{i}", reason=reason) for i, reason in enumerate(reasons)))
    with serve(folder) as server:
        answer, as_yaml = server.get("/skips").json(), server.get("/skips?format=yaml").text
    assert [r["reason"] for r in answer["skips"]] == reasons
    assert [r["reason"] for r in yaml.safe_load(as_yaml)["skips"]] == reasons
    assert rules_of(as_yaml)["revision"] == answer["revision"]


def test_a_folder_holds_every_visible_manifest_and_nothing_else() -> None:
    manifest(rule("A.b"), path="r/a.yml")
    manifest(rule("A.c"), path="elsewhere/B.YAML", project="lib")
    for ignored in ("r/.git/x.yaml", "r/._a.yaml", "r/notes.txt", "r/a.yaml.orig"):
        write(ignored, "not: [a manifest")
    os.symlink("../elsewhere", "r/lib")
    os.symlink(".", "r/loop")
    skips = json.loads(skipbook("fetch", "--source", "r").stdout)["skips"]
    assert [r["source"] for r in skips] == ["a.yml:3", "lib/B.YAML:4"]


def test_a_folder_without_a_manifest_is_an_error() -> None:
    write("r/readme.txt", "")
    assert "no manifest" in skipbook("check", "r", expect=2).stderr
    assert "no such file" in skipbook("check", "gone", expect=2).stderr


def test_the_limits_leave_room_and_are_enforced() -> None:
    line = "  - {{test: S{}.T, reason: " + "long " * 28 + "text, issue: A-1}}\n"
    path = Path("hip.yaml")
    path.write_text(HEAD + "".join(line.format(i) for i in range(100_000)))
    assert path.stat().st_size > 16 << 20
    assert skipbook("check", path).stdout.startswith("100000 rules")
    path.write_text(HEAD + "  - &r {test: A.b, reason: r, issue: A-1}\n" + "  - *r\n" * 200_000)
    assert "limit of 200000 rules" in skipbook("check", path, expect=1).stdout
    os.truncate(path, 1 << 32)
    assert "limit of 32 MiB" in skipbook("check", path, expect=2).stderr
