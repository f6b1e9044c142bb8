"""`skipbook prune` changes only the text that it must, and its patch makes the same change."""

import textwrap
from pathlib import Path

import pytest
from audits import audit
from programs import SKIPBOOK, run

TESTS = ["Healed.a", "Broad.a", "Broad.b fail", "Broad.c fail", "Needed.a fail"]
WHY = "reason: café, issue: untracked"
PRUNE = (SKIPBOOK, "prune", "rules", "--audit", "audit.json")

# Each is the manifest's `skips` as a diff: a line starts with a space, - or +.
CASES = {
    "comments stay": """
          skips:
            # about the first
        -   - test: Healed.*
        -     arch: gfx1100
        -     reason: |
        -       café
        -       # not a comment
        -     issue: untracked
            # about the second
        -   - test: 'Broad.*'   # too wide?
        +   - test:   # too wide?
        +       - Broad.b
        +       - Broad.c
              arch:   GFX1100  # odd spacing
        +     id: ID
              # why
              reason: café
              issue: untracked
        """,
    "a remark goes with all the rules that it can be about": f"""
          skips:
          - {{test: Needed.*, {WHY}}}
        -
        - # These were fixed long ago, but nobody
        - # has taken them out.
        - - {{test: Healed.*, arch: gfx1100, {WHY}}}
        -
        - - {{test: Healed.a, arch: gfx1100, {WHY}}}

          # This one is still needed.
          - {{test: Needed.a, {WHY}}}
        -
        - # This one is the last.
        - - {{test: "Healed.?", arch: gfx1100, {WHY}}}
        """,
    "a comment that may be about other rules stays": f"""
          skips:
          # Please keep this list sorted.
        - - {{test: Healed.*, arch: gfx1100, {WHY}}}

          # All of these wait for the new compiler.
        - - {{test: Healed.a, arch: gfx1100, {WHY}}}

          - {{test: Needed.*, {WHY}}}
          # See the rule above, too.
        - - {{test: "Healed.?", arch: gfx1100, {WHY}}}

          # FFT kernels
        - - {{test: "Healed.*a", arch: gfx1100, {WHY}}}

          # --- Rules for the new solver ---
        - - {{test: "Healed.a*", arch: gfx1100, {WHY}}}

          # - {{test: Old.*, {WHY}}}
        - - {{test: "Healed.?*", arch: gfx1100, {WHY}}}
        """,
    "the last rule leaves an empty list": """
        - skips:  # none are wanted
        - -
        -   test: Healed.*
        -   arch: gfx1100
        -   reason: x
        -   issue: untracked
        + skips: []  # none are wanted
        """,
    "blank lines do not pile up": f"""
          skips:
          - {{test: Needed.*, {WHY}}}
        -
        - - {{test: Healed.*, arch: gfx1100,
        -    {WHY}}}

          - {{test: Needed.a, {WHY}}}
        """,
    "list items keep their lines": """
          skips:
          - id: mine
            reason: x
            issue: untracked
            arch: gfx1100
            test:
            - Needed.*  # stays
        -   - Healed.*
        -   - Broad.*
            - "Other.*"
        +   - Broad.b
        +   - Broad.c
        """,
    "a long flow list": """
          skips:
          - id: mine
            test: Healed.*
            arch: [
        -     gfx1100,
              gfx942,  # stays
            ]
            reason: x
            issue: untracked
        """,
    "a flow rule": f"""
          skips:
        -   - {{{WHY}, test: "Broad.*", arch: gfx1100, owner: é}} # stays
        +   - {{{WHY}, test: [Broad.b, Broad.c], arch: gfx1100, id: ID, owner: é}} # stays
        """,
    "a flow list of rules": f"""
        - skips: [{{test: Healed.*, arch: gfx1100, {WHY}}}, {{test: Needed.*, {WHY}}}]
        + skips: [{{test: Needed.*, {WHY}}}]
        """,
    "an alias is replaced, not its anchor": f"""
          x-archs: &both [gfx1100, gfx942]
          skips:
        -   - {{id: a, test: Healed.*, arch: *both, {WHY}}}
        +   - {{id: a, test: Healed.*, arch: gfx942, {WHY}}}
            - {{id: b, test: Needed.*, arch: *both, {WHY}}}
        """,
    "a merged key is overridden": f"""
          x-base: &base {{arch: [gfx1100, gfx942], {WHY}}}
          skips:
            - <<: *base
              test: Healed.*
        +     arch: gfx942
        +     id: ID
        """,
    "one exemption becomes a list": """
          skips:
            - id: mine
              reason: x
              issue: untracked
              test: Healed.*
              unless:
        -       arch: gfx942  # stays
        -       os: linux
        +       - arch: gfx942  # stays
        +         os: linux
        +       - arch: gfx1100
        """,
    "a flow exemption becomes a list": """
          skips:
            - id: mine
              test: Healed.*
        -     unless: {arch: gfx942}
        +     unless:
        +       - {arch: gfx942}
        +       - arch: gfx1100
              reason: x
              issue: untracked
        """,
    "a list of exemptions grows": """
          skips:
            - id: mine
              test: Healed.*
              unless:
              - arch: gfx942
                os: linux
        +     - arch: gfx1100
              reason: x
              issue: untracked
        """,
    "each document has its own list": f"""
        - skips:
        -   - {{test: Healed.*, arch: gfx1100, {WHY}}}
        + skips: []
          ---
          backend: hip
          skips:
            - {{test: Needed.*, {WHY}}}
        """,
}


def side(diff: str, sign: str) -> str:
    lines = textwrap.dedent(diff).strip("\n").split("\n")
    return "backend: hip\n" + "".join(f"{x[2:]}\n" for x in lines if x[:1] in ("", " ", sign))


def save(text: str, path: str = "rules/hip.yaml", encoding: str = "utf-8") -> Path:
    Path(path).parent.mkdir(exist_ok=True)
    Path(path).write_bytes(text.encode(encoding))
    return Path(path)


def pruned_three_ways(file: Path) -> bytes:
    """The file after --write, which must be what git and patch make of the patch."""
    before = file.read_bytes()
    run("sh", "-c", '"$@" > fix.patch', "sh", *PRUNE, expect=1)
    assert file.read_bytes() == before
    results = []
    for command in ("git apply fix.patch", "patch -p1 --binary -i fix.patch"):
        run(*command.split())
        results.append(file.read_bytes())
        file.write_bytes(before)
    run(*PRUNE, "--write")
    assert results == [file.read_bytes()] * 2
    return results[0]


@pytest.mark.parametrize("case", CASES)
@pytest.mark.parametrize(("start", "line_end"), [("", "\n"), ("\ufeff", "\r\n")])
def test_only_the_rule_changes(case: str, start: str, line_end: str) -> None:
    file = save(start + side(CASES[case], "-").replace("\n", line_end))
    rule_id = audit(TESTS)["rules"][-1]["id"]
    written_id = rule_id if rule_id[0].isalpha() else f'"{rule_id}"'
    expected = start + side(CASES[case], "+").replace("ID", written_id).replace("\n", line_end)
    assert pruned_three_ways(file).decode() == expected


@pytest.mark.parametrize("case", CASES)
def test_a_file_without_a_last_newline_is_pruned_alike(case: str) -> None:
    file = save(side(CASES[case], "-").rstrip(), 'rules/my "odd" rules.yaml')
    rule_id = audit(TESTS)["rules"][-1]["id"]
    written_id = rule_id if rule_id[0].isalpha() else f'"{rule_id}"'
    expected = side(CASES[case], "+").replace("ID", written_id)
    assert pruned_three_ways(file).decode().rstrip() == expected.rstrip()


@pytest.mark.parametrize(
    ("healed", "other"),
    [
        (f"&base {{test: Healed.*, arch: gfx1100, {WHY}}}", "{<<: *base, test: Needed.*}"),
        (f"&base {{test: Broad.*, arch: gfx1100, {WHY}}}", "{<<: *base, test: Needed.*}"),
        (f"{{test: Healed.*, arch: &base gfx1100, {WHY}}}", f"{{test: N*, arch: *base, {WHY}}}"),
    ],
)
def test_a_rule_that_others_build_on_is_left_alone(healed: str, other: str) -> None:
    kept = f"backend: hip\nskips:\n- {healed}\n- {other}\n"
    file = save(f"{kept}- {{test: Healed.a, arch: gfx1100, {WHY}}}\n")
    audit(TESTS)
    assert "other places use its anchor &base" in run(*PRUNE, "--write").stderr
    assert file.read_text(encoding="utf-8") == kept


@pytest.mark.parametrize(
    ("text", "encoding", "cause"),
    [
        ("x-rule: &r RULE\nskips:\n- *r\n", "utf-8", "it is an alias"),
        ("skips:\n- RULE\n", "utf-16", "save it as UTF-8"),
        ("skips: &unused\n- RULE\n", "utf-8", "would not read back as meant"),
    ],
)
def test_text_that_cannot_be_edited_is_left_alone(text: str, encoding: str, cause: str) -> None:
    text = "backend: hip\n" + text.replace("RULE", f"{{test: Healed.*, arch: gfx1100, {WHY}}}")
    file = save(text, encoding=encoding)
    audit(TESTS)
    assert cause in run(*PRUNE, "--write").stderr
    assert file.read_text(encoding=encoding) == text


def test_a_patch_for_manifests_elsewhere_applies_in_their_folder() -> None:
    file = save(side(CASES["a flow list of rules"], "-"))
    audit(TESTS)
    Path("elsewhere").mkdir()
    command = (SKIPBOOK, "prune", file.parent.absolute(), "--audit", "../audit.json")
    result = run("env", "-C", "elsewhere", *command, expect=1)
    assert f"the patch applies in {file.parent.resolve()}" in result.stderr
    run("patch", "-p1", "-d", "rules", stdin=result.stdout)
    assert "Healed" not in file.read_text(encoding="utf-8")


def test_a_patch_with_many_hunks_applies() -> None:
    suites = ["Healed" if n % 7 in (0, 1, 4) else "Needed" for n in range(40)]
    entry = "- test: {}.*\n  arch: gfx1100\n  reason: r{}\n  issue: untracked\n"
    entries = [entry.format(suite, n) for n, suite in enumerate(suites)]
    file = save("backend: hip\nskips:\n" + "".join(entries), "rules/with space.yaml")
    audit(TESTS)
    kept = "".join(text for text in entries if "Needed" in text)
    assert pruned_three_ways(file).decode() == "backend: hip\nskips:\n" + kept
