"""`skipbook import` on small lists: what it writes, leaves out and refuses."""

from pathlib import Path

import pytest
import yaml
from programs import skipbook, write

Rule = dict[str, object]


def imported(form: str, text: str, *flags: str, expect: int = 0) -> tuple[list[Rule], str]:
    """The rules and the messages. Every result must pass `check`."""
    result = skipbook("import", "--format", form, *flags, "-", stdin=text, expect=expect)
    skipbook("check", write("out/hip.yaml", result.stdout).parent)
    return yaml.safe_load(result.stdout)["skips"], result.stderr


def values(rule: Rule, key: str) -> list[str]:
    value = rule.get(key, [])
    return value if isinstance(value, list) else [str(value)]


def patterns(rules: list[Rule]) -> list[str]:
    return [pattern for rule in rules for pattern in values(rule, "test")]


@pytest.mark.parametrize(
    "text",
    [
        "A.*:B.b",
        "-A.*:B.b:\n",
        "*-A.*:B.b",
        "X.*:Y.*-A.*:B.b",
        "X.*:\nY.*:-A.*:\nB.b",
        "A.*  \n\n  B.b\t\nA.*\n",
        "-A.*\n-B.b\n",
        "-A.*\nB.b\n",
        '- "A.*"\n- "B.b"\n',
        "\ufeffA.*\r\nB.b\r\n",
        "--gtest_filter='-A.*:B.b'",
        '"-A.*:"\\\n"B.b"\n',
        '"A.*",\n"B.b",\n',
        "A.*\n#Old.test\nB.b # \n",
    ],
)
def test_a_filter_is_read_in_each_of_its_forms(text: str) -> None:
    assert imported("filter", text)[0] == [
        {"test": ["A.*", "B.b"], "reason": "Imported from a filter list", "issue": "untracked"}
    ]


def test_a_filter_that_only_selects_gives_no_skip() -> None:
    rules, messages = imported("filter", "--gtest_filter=A.*")
    assert rules == []
    assert "'A.*' selects tests" in messages


@pytest.mark.parametrize(
    ("text", "skipped"),
    [("A.*:\nB.*-C.* oops:\nD.*", ["D.*"]), ("--gtest_filter=A.* oops:\nB.*", [])],
)
def test_a_line_that_is_left_out_turns_no_selection_into_a_skip(
    text: str, skipped: list[str]
) -> None:
    assert patterns(imported("filter", text, expect=1)[0]) == skipped


def test_a_dash_in_pytest_parameters_is_no_filter_syntax() -> None:
    assert patterns(imported("filter", "T.test_a[half-4]\n")[0]) == ["T.test_a[half-4]"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("-A.a\n*\n-A.a", "may select tests"),
        ("A.a\n*", "every test on every device"),
        ("A.a\n12 LINUX : B.* = SKIP", "no spaces"),
        ("A.a\n//B.b", "a comment starts with #"),
        ("A.a\nt.py::T::test_b", "pytest id"),
        ("-A.a:\nB.b-C.c", "--gtest_filter syntax"),
    ],
)
def test_a_doubtful_line_is_listed_and_left_out(text: str, cause: str) -> None:
    rules, messages = imported("filter", text, expect=1)
    assert patterns(rules) == ["A.a"]
    assert "<stdin>:2: left out" in messages
    assert cause in messages


def test_comments_become_reasons_and_give_issues() -> None:
    text = """\
        # A title, which explains nothing.

        # Hangs in UTF-8 paths
        # (SWDEV-12).
        A.a
        A.b  # also\u00a0example/lib#7
        # "Wrong": see <https://example.org/bugs/9>
        B.a

        C.a  # from #12
    """
    rules, _ = imported("filter", text, "--issue", "LIB-1")
    assert [(rule["test"], rule["reason"], rule["issue"]) for rule in rules] == [
        ("A.a", "Hangs in UTF-8 paths (SWDEV-12).", "SWDEV-12"),
        ("A.b", "Hangs in UTF-8 paths (SWDEV-12). also example/lib#7", "example/lib#7"),
        ("B.a", '"Wrong": see <https://example.org/bugs/9>', "https://example.org/bugs/9"),
        ("C.a", "from #12", "LIB-1"),
    ]


def test_flags_apply_to_the_result_and_variables_do_not() -> None:
    flags = ["--backend", "cuda", "--arch", "sm_80,sm_90", "--labels", "ci", "--project", "lib"]
    path = write("lists/gpu.txt", "A.a")
    result = skipbook("import", "--format", "filter", *flags, path, SKIPBOOK_LABELS="asan")
    rule = {"test": "A.a", "arch": ["sm_80", "sm_90"], "labels": "ci"}
    assert yaml.safe_load(result.stdout) == {
        "backend": "cuda",
        "project": "lib",
        "skips": [{**rule, "reason": "Imported from gpu.txt", "issue": "untracked"}],
    }


CATEGORIES = """\
test_categories:
  quick:
    test_patterns: ["Quick*"]
    exclude:  # too slow
      - "Slow.*"
  full:
    exclude: ["Slow.*"]  # too slow
exclude_gpu:
  exclude_gpu_gfx110X:
    test_patterns:
      - "Wave.*"  # LIB-4
    labels: [quick, ex_gpu_gfx110X]
"""


def test_tiers_that_skip_the_same_share_a_rule() -> None:
    assert imported("test-categories", CATEGORIES)[0] == [
        {"test": "Slow.*", "labels": ["quick", "full"], "reason": "too slow", "issue": "untracked"},
        {
            "test": "Wave.*",
            "arch": "gfx110X",
            "labels": "quick",
            "reason": "LIB-4",
            "issue": "LIB-4",
        },
    ]


@pytest.mark.parametrize(
    ("arch", "shared"),
    [
        ("gfx1101,gfx942", ["gfx1101"]),
        ("gfx942", None),
        ("gfx11*", ["gfx1100", "gfx1101", "gfx1102", "gfx1103"]),
    ],
)
def test_flags_only_narrow_a_rule_that_has_its_own_conditions(
    arch: str, shared: list[str] | None
) -> None:
    rules, _ = imported("test-categories", CATEGORIES, "--arch", arch, "--labels", "asan")
    found = [(values(rule, "arch"), rule["labels"]) for rule in rules if rule["test"] == "Wave.*"]
    assert found == ([(shared, "asan+quick")] if shared else [])


@pytest.mark.parametrize(
    ("old", "new", "kept"),
    [
        ("exclude_gpu_gfx110X:", "exclude_gpu_gfx11:", "Slow.*"),
        ("exclude_gpu_gfx110X:", "exclude_gpu_gfx110X_macos:", "Slow.*"),
        ("[quick, ex_gpu", "[nightly, ex_gpu", "Slow.*"),
        ("exclude:", "exclude_macos:", "Wave.*"),
    ],
)
def test_a_category_key_that_cannot_be_carried_over_is_left_out(
    old: str, new: str, kept: str
) -> None:
    rules, messages = imported("test-categories", CATEGORIES.replace(old, new), expect=1)
    assert patterns(rules) == [kept]
    assert "left out 'exclude_" in messages


@pytest.mark.parametrize(
    "key",
    [
        'archs = ["gfx90a:xnack+"]',
        'archs = ["GFX942"]',
        'archs = ["gfx94X"]',
        'arch = ["gfx942"]',
        'platforms = ["macos"]',
    ],
)
def test_a_hipdnn_condition_that_cannot_be_carried_over_never_widens_its_skip(key: str) -> None:
    text = f'[[test_skips]]\n{key}\nfilters = ["A.*"]\nreason = "x"\n'
    rules, messages = imported("hipdnn", text, expect=1)
    assert rules == []
    assert "<stdin>:2: left out" in messages


def test_a_hipdnn_issue_comes_from_the_reason_or_else_the_comment() -> None:
    text = """
        # LIB-1
        [[test_skips]]
        filters = ["A.*"]
        reason = "example/lib#2 — no kernel"
        # See LIB-3.
        [[test_skips]]
        filters = ["B.*"]
        reason = "Slow"
    """
    assert [(rule["reason"], rule["issue"]) for rule in imported("hipdnn", text)[0]] == [
        ("example/lib#2 — no kernel", "example/lib#2"),
        ("Slow", "LIB-3"),
    ]


@pytest.mark.parametrize(
    ("form", "content", "message"),
    [
        ("filter", b"\n", "list:1:1: error: there is no pattern"),
        ("filter", b'# x\nALL="A.a:$MORE"\n', "list:2:1: error: this is a script"),
        ("filter", b"A.a\n# caf\xe9\n", "list:2:1: error: this is not UTF-8"),
        ("filter", "A.a\n".encode("utf-16"), "save the file as UTF-8"),
        ("filter", b"<<<<<<< HEAD\nA.a\n=======\nB.b\n>>>>>>> x\n", "conflict"),
        ("filter", CATEGORIES.encode(), "check --format"),
        ("filter", b"A.a\n" * 200_001, "limit of 200000 patterns"),
        ("test-categories", b"A.a\n", "no 'test_categories' key"),
        (
            "test-categories",
            b"test_categories:\n  quick: [a]\n",
            "list:2:10: error: expected a map",
        ),
        ("hipdnn", b"[[test_skips]]\nfilters = [\n", "list:2:"),
        ("hipdnn", b"[[test_skips]]\nreason = 'x'\n", "no 'filters'"),
        ("hipdnn", b"[[test_skips]]\nfilters = ['A.*']\narchs = 'gfx942'\n", "array of strings"),
        ("hipdnn", b"[test_skips]\nfilters = ['A.*']\n", "[[test_skips]]"),
        ("hipdnn", b"[[[test_skips]]\n", "list:1:"),
        ("hipdnn", "café = 1\n".encode(), "list:1:4:"),
        ("hipdnn", b"a." * 200_000 + b"a = 1\n", "list:1:"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_list_is_refused_with_its_place(
    form: str, content: bytes, message: str
) -> None:
    Path("list").write_bytes(content)
    result = skipbook("import", "--format", form, "list", expect=2)
    assert message in result.stderr
    assert result.stdout == ""


@pytest.mark.parametrize(
    ("flag", "cause"),
    [
        ("--arch=gfx94", "gfx94X"),
        ("--arch=", "not an arch"),
        ("--arch=sm_90", "--backend"),
        ("--labels=", "label"),
        ("--project=", "--project"),
        ("--issue=soon", "'soon'"),
    ],
)
def test_a_bad_or_empty_flag_is_refused(flag: str, cause: str) -> None:
    result = skipbook("import", "--format=filter", "-", *flag.split("="), stdin="A.a", expect=2)
    assert cause in result.stderr
    assert result.stdout == ""
