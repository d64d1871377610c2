"""Text as it is stored, the same on both databases."""

import re

MAX_TEXT = 100_000
MAX_NAME = 200

_LINE_END = re.compile(r"\r\n?")
# Postgres stores no NUL, and neither database stores half of a surrogate pair.
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def clean(text: str) -> str:
    return _LINE_END.sub("\n", _UNSTORABLE.sub("", text)).strip()


def one_line(text: str) -> str:
    return " ".join(clean(text).split())
