"""Before 3.11.5, Python keeps what a failed last round of `(?:…)*+` consumed. Debian 12 has 3.11.2.

An atomic group, `(?>…)*+`, means the same and is right in every version.
"""

import re

from tests.servers import ROOT

TOKEN = re.compile(r"\\.|\[\^?\]?(?:\\.|[^\]\\])*\]|\(\?>|\(|\)(?:[*+?]|\{[\d,]+\})\+|\)")


def repeats_a_plain_group_possessively(line):
    opened = []
    for token in TOKEN.findall(line):
        if token.startswith("("):
            opened.append(token)
        elif token.startswith(")") and (opened.pop() if opened else "") != "(?>" and token != ")":
            return True
    return False


def test_only_atomic_groups_are_repeated_possessively():
    files = [path for app in ("campaigns", "config", "oracles") for path in (ROOT / app).rglob("*.py")]
    lines = [line for path in files for line in path.read_text().splitlines()]

    assert repeats_a_plain_group_possessively(r"(?: ?[^)])*+")
    assert list(filter(repeats_a_plain_group_possessively, lines)) == []
