"""Obsidian's %%comments%% and HTML's, which their writer expects no reader to see."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .fences import FENCE, closes, with_callouts

# What a callout, a folder, a tag or a heading is called when it is not for readers.
_THEIRS = r"(?:['’]s)?[\s_-]?(?:only|notes?|secrets?|info)"
HIDING = (
    rf"(?i:secrets?|spoilers?|private|[gd]m(?:{_THEIRS}|['’]s)?"
    rf"|(?:storyteller|keeper|referee|(?:game|dungeon)[\s_-]?master){_THEIRS})"
)
CODE_SPAN = r"(?<!`)(?P<ticks>`{1,3}+)(?!`)[^\n]{1,1000}?(?<!`)(?P=ticks)(?!`)"
_OPENING = re.compile(rf"\\.|{CODE_SPAN}|(?P<mark>%%|<!--)")
_CLOSING = {"%%": "%%", "<!--": "-->"}
_SECRET_CALLOUT = re.compile(
    r"(?:\s*+[-*+] )?((?:\s*+>){1,20})\s*+\[!"
    rf"(?:{HIDING}(?:\|[^\]]*+)?\][-+]? *+|[^\]]*+\][-+]? *+(?=\W*+{HIDING}\W*+$))(.*)"
)
# A line that carries on a quotation's paragraph needs no mark of its own.
_CARRIES_ON = re.compile(r"\s*+(?![>#]|[-*+] |\d+[.)] |```|~~~|---)(?=\S)")
_ONLY_MARKS = re.compile(r"[\s>]*+(?:[-*+]|#++)?\s*+")


class Comment(NamedTuple):
    text: str


def separated(lines: Iterable[str]) -> Iterator[str | Comment]:
    """Each line without its comments, and then those. A comment that is never closed runs to the end."""
    lines, fence, line = with_callouts(lines), "", None
    while (line := next(lines, None) if line is None else line) is not None:
        following = None
        if fence:
            fence = "" if closes(fence, line) else fence
            yield line
        elif opened := FENCE.fullmatch(line):
            fence = opened[1]
            yield line
        elif callout := _SECRET_CALLOUT.fullmatch(line):
            hidden, quotes = [callout[2]], re.compile(rf"(?:\s*+>){{{callout[1].count('>')}}} ?")
            while (following := next(lines, None)) and (
                quoted := quotes.match(following) or _CARRIES_ON.match(following)
            ):
                hidden.append(following[quoted.end() :])
            yield Comment("\n".join(hidden).strip())
        elif "%%" in line or "<!--" in line:
            yield from _cut(line, lines)
        else:
            yield line
        line = following


def split(text: str) -> tuple[str, str]:
    """A text without its comments, and those."""
    pieces = list(separated(text.split("\n")))
    public = "\n".join(each for each in pieces if isinstance(each, str))
    return public, "\n\n".join(each.text for each in pieces if isinstance(each, Comment))


def _cut(line: str, following: Iterator[str]) -> Iterator[str | Comment]:
    public, comments, start, at = [], [], 0, 0
    while found := _OPENING.search(line, at):
        at = found.end()
        if not found["mark"]:
            continue
        public.append(line[start : found.start()].rstrip(" "))
        closing, hidden = _CLOSING[found["mark"]], []
        while (end := line.find(closing, at)) < 0:
            hidden.append(line[at:])
            line, at = next(following, closing), 0
        comments.append(Comment("\n".join([*hidden, line[at:end]]).strip()))
        start = at = end + len(closing)
    rest = _joined([*public, line[start:]])
    if not (comments and _ONLY_MARKS.fullmatch(rest)):
        yield rest
    yield from (each for each in comments if any(map(str.isalnum, each.text)))


def _joined(pieces: list[str]) -> str:
    """With one space where a comment stood between words, and none before a stop."""
    first, *rest = pieces
    text = first + "".join(f" {each}" if each[:1].isalnum() else each for each in rest)
    return text if first else text.lstrip()
