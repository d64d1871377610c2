"""Text as it is stored, the same on both databases."""

import re

from oracles.folding import UNSTORABLE

MAX_TEXT = 100_000
MAX_NAME = 200

_LINE_END = re.compile(r"\r\n?")
NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def clean(text: str) -> str:
    return _LINE_END.sub("\n", UNSTORABLE.sub("", text)).strip()


def one_line(text: str) -> str:
    return " ".join(clean(text).split())


def is_id(text: str) -> bool:
    """Whether it is a whole number that fits an id column."""
    return text.isascii() and text.isdigit() and len(text) < 19
