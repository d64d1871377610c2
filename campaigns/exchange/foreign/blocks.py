"""Splits Markdown into headings and paragraphs, a line at a time, so that no file has to be held whole."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from unicodedata import normalize

from oracles.formats import documents

from .comments import Comment, separated
from .fences import FENCE, closes

# Text copied from a web page has no-break spaces in its headings and after Lonelog's symbols.
_NO_BREAK_SPACES = re.compile(r"(?m)^(?:#.*|(?:[?@]|[-=]>|d:|tbl:|gen:)\xa0)")
HEADING = re.compile(r" {0,3}(#{1,6})(?:[ \t]+(.*))?")
BANNER = re.compile(r"\s*+={2,}+ *+([^=]++)={2,}+\s*")
RULE = re.compile(r" {0,3}([-*_])(?: *\1){2,} *")
_UNDERLINE = re.compile(r" {0,3}(={2,}|-{3,})\s*")
# A sentence, or a line of a list, quotation or table: a row of dashes under it is meant as a break.
_NO_TITLE = re.compile(r"[-*+] |\d+[.)] |[>|!]|.*(?:[.!…\"”`]|\]\])[*_]*\s*$")
# Only in a file with no other headings: "Scene 4", "CHAPTER II: The ford".
_NUMBERED = re.compile(
    r"(?i:scene|chapter|session|episode|part|day) (\d+|[IVXL]+)(\s*[-–—:.].{0,100}|\s*)",
)
_CONTINUES = re.compile(r"\s|[-*+] |\d+[.)] ")


class Block(NamedTuple):
    level: int  # of a heading; 0 for a paragraph, a list, a quotation or fenced code
    text: str
    secret: bool = False


def blocks_of(lines: Iterable[str], numbered: bool = False) -> Iterator[Block]:
    """A comment becomes secret blocks, which follow the paragraph that held it."""
    splitter = _Splitter(numbered)
    for line in separated(lines):
        if isinstance(line, Comment):
            splitter.comments.append(line.text)
        else:
            yield from splitter.add(line)
    yield from splitter.flush()


def front_matter(text: str) -> tuple[dict[str, str], str, str]:
    """A journal may also open with a horizontal rule, so its front matter must start with a key."""
    properties, written, body = documents.front_matter(text)
    is_keyed = not written.strip() or ":" in written.strip().partition("\n")[0][:62]
    is_prose = written.startswith("\n") and any(" " in key for key in properties)
    return (properties, written, body) if is_keyed and not is_prose else ({}, "", text)


def heading_text(written: str | None) -> str:
    """Without closing hashes, or the emphasis that wraps the whole of it."""
    text = (written or "").strip()
    if text.rstrip("#").endswith(" "):
        text = text.rstrip("#").strip()
    for mark in ("**", "*", "_"):
        inner = text[len(mark) : -len(mark)]
        if inner and text == f"{mark}{inner}{mark}" and mark not in inner.replace(f"\\{mark}", ""):
            text = inner
    return unescaped(text)


def unescaped(text: str) -> str:
    return re.sub(r"\\([!-/:-@\[-`{-~])", r"\1", text).replace("&lt;", "<")


class _Splitter:
    def __init__(self, numbered: bool = False, *, secret: bool = False) -> None:
        self.numbered, self.secret = numbered, secret
        self.pending: list[str] = []
        self.comments: list[str] = []
        self.fence = ""

    def add(self, line: str) -> Iterator[Block]:
        pending = self.pending
        if self.fence:
            pending.append(line)
            if closes(self.fence, line):
                self.fence = ""
                yield from () if line[0].isspace() else self.flush()
        elif pending and pending[-1] and not any(pending[-2:-1]) and _underlines(pending[-1], line):
            title = pending.pop()
            yield from self.flush()
            yield Block(1 if "=" in line else 2, heading_text(title), self.secret)
        elif alone := self._heading(line) or (RULE.fullmatch(line) and Block(0, "---", self.secret)):
            yield from self.flush()
            yield alone
        else:
            line = line if line.strip() else ""
            self.fence = opened[1] if (opened := FENCE.fullmatch(line)) else ""
            # A list or an indented passage stays in one piece, whatever blank lines it has.
            after_gap = line and pending and not pending[-1]
            is_new = after_gap and not (_CONTINUES.match(line) and _CONTINUES.match(pending[0]))
            if is_new or (line and not pending) or (self.fence and not line[0].isspace()):
                yield from self.flush()
            if line or pending:
                pending.append(line)

    def flush(self) -> Iterator[Block]:
        if text := "\n".join(self.pending).strip():
            yield Block(0, text, self.secret)
        self.pending.clear()
        for comment in self.comments:
            inner = _Splitter(secret=True)
            for line in comment.split("\n"):
                yield from inner.add(line)
            yield from inner.flush()
        self.comments.clear()

    def _heading(self, line: str) -> Block | None:
        if found := HEADING.fullmatch(line):
            return Block(len(found[1]), heading_text(found[2]), self.secret)
        # Without a third sign or a space, it is ==highlighted==.
        if (found := BANNER.fullmatch(line)) and line.strip()[2] in "= ":
            return Block(2, found[1].strip(), self.secret)
        if self.numbered and _NUMBERED.fullmatch(title := heading_text(line)):
            return Block(2, title)
        return None


def _underlines(text: str, line: str) -> bool:
    return (
        bool(_UNDERLINE.fullmatch(line)) and len(text) <= 100 and not ("-" in line and _NO_TITLE.match(text))
    )


def tidied(text: str) -> str:
    text = normalize("NFC", text)
    return _NO_BREAK_SPACES.sub(lambda found: found[0].replace("\xa0", " "), text) if "\xa0" in text else text
