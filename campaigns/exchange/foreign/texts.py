"""Chooses the reader for one file of Markdown or plain text."""

from collections.abc import Iterable

from campaigns.exchange.zipping import zipped
from oracles.formats.archives import Archive

from . import journal, lonelog, own_book
from .blocks import front_matter, tidied
from .draft import Draft
from .vault.reading import Limits, Vault


def read(pieces: Iterable[str], name: str, limits: Limits) -> Draft:
    """`pieces` are runs of whole lines, and can be gone through several times."""
    first = tidied(next(iter(pieces)))
    # Such a note is no story but a sheet or a track, so it is read as a vault of one note.
    if "iron-vault-kind" in front_matter(first)[0]:
        content = b"".join(zipped([(f"{name}.md", map(str.encode, pieces))]))
        return Vault(Archive(content, max_unpacked=limits.size), name, "", {}, limits).read()
    # The story in our own Markdown may have lines that look like Lonelog.
    if lonelog.matches(first) and not own_book.matches(pieces):
        return lonelog.read("".join(map(tidied, pieces)), name)
    return journal.read(lambda: map(tidied, pieces), name)
