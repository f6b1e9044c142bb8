"""The ways in which a plugin's `skipbook` child can go wrong."""

GREETING = r"printf 'skipbook-exchange\t1\n'"
HIT = GREETING + r"; printf 'verdict\tskip\tskip\twhy\tf\t1\nhit\t0\t0\n'"

# By name: the script, and what a plugin must say of it.
BROKEN = {
    "exits at once": ("exit 0", "ended without an answer"),
    "cannot load": ("echo 'libfmt.so.9: not found' >&2; exit 127", "libfmt.so.9: not found"),
    "crashes after a hit": (HIT + "; kill -SEGV $$", "ended without an answer"),
    "hangs after a hit": (HIT + r"; printf 'wait\t1\n'; sleep 300", "did not answer within 1 s"),
    "hangs at once": ("sleep 300", "did not answer within 10 s"),
    "babbles": ("yes", "makes no sense"),
    # A request happens to be a whole answer with no hit, so this one alone draws no warning.
    "echoes": ("cat", "rules skipped 0 of"),
    "miscounts": (HIT + r"; cat >/dev/null; printf 'end\t1\n'", "makes no sense"),
    "names no verdict": (GREETING + r"; printf 'hit\t0\t7\nend\t3001\n'", "makes no sense"),
}
