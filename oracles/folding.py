"""Text with its case and accents taken off, so that SQLite and Postgres match it alike."""

import re
import unicodedata

_ACCENTS = re.compile("[\u0300-\u036f\x00]")
# Letters whose stroke or ligature Unicode does not count as an accent.
_PLAIN = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "ı": "i", "’": "'"})


def fold(text: str) -> str:
    text = text.casefold()
    if not text.isascii() or "\x00" in text:
        text = _ACCENTS.sub("", unicodedata.normalize("NFKD", text)).translate(_PLAIN)
    return " ".join(text.split())
