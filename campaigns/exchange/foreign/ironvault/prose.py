"""Finds Iron Vault's notations within a text."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from campaigns.exchange.foreign.comments import CODE_SPAN
from campaigns.exchange.foreign.fences import FENCE, closes

BLOCK, OLD_BLOCK = "iron-vault-mechanics", "mechanics"
_SCHEMES = "datasworn|id|move|oracle|asset|truth|npc|oracle_rollable|oracle_collection|move_category"
_GAME_LINK = re.compile(rf"\[([^\[\]\n]{{0,300}})\]\(((?:{_SCHEMES})[a-z._]{{0,40}}:[^()\s]{{1,300}})\)")
_WIDGET = re.compile(r"!\[\[([^\[\]|\n]{1,600})\|(?:iv|iron-vault)-embed\]\]")
MARKS = re.compile(rf"`iv-|-embed\]\]|(?:```|~~~) *(?:iron-vault-)?mechanics|\]\((?:{_SCHEMES})")
# They mark a journal, since other notes hold only oracles.
MOVES = re.compile(r'`iv-(?:move|noroll|progress):|move "\[[^\[\]\n]{1,100}\]\((?:datasworn:|move:|id:)')
_INLINE = re.compile(rf"\\.|(?<!`)`(?P<code>iv-[a-z-]{{1,30}}:[^`\n]*+)`|{CODE_SPAN}")
_MARGIN = re.compile(r"[ \t>]*+")
_QUOTES = re.compile(r"(?> {0,3}> ?)*+")
_ITEM = re.compile(r"[ \t>]*+(?:(?:[-*+]|\d+[.)]) +)?")
_GOES_ON = re.compile(r"[ *_]*+(?:[,;)’”]|\.(?!\.)|[?!]|(?P<letter>[^\W\d_]))")


class Fenced(NamedTuple):
    language: str
    source: str
    written: str
    quotes: str


class Inline(NamedTuple):
    code: str
    # It stands for words, so the sentence or the table would be broken without it.
    is_within: bool
    quotes: str


def pieces(text: str) -> Iterator[str | Fenced | Inline]:
    """The strings are the prose between the others, with its line ends."""
    lines = iter(text.splitlines(keepends=True))
    for line in lines:
        margin = _start(_MARGIN, line)
        if not (opened := FENCE.fullmatch(line[len(margin) :].rstrip())):
            yield from _inline_pieces(line) if "`iv-" in line else [line]
            continue
        written, source = [line], []
        for inner in lines:
            written.append(inner)
            rest = inner[len(_start(_MARGIN, inner)) :] if margin else inner
            if closes(opened[1], rest):
                break
            source.append(rest)
        if (language := opened[2].strip()) in (BLOCK, OLD_BLOCK):
            yield Fenced(language, "".join(source), "".join(written), _start(_QUOTES, line))
        else:
            yield "".join(written)


def _inline_pieces(line: str) -> Iterator[str | Inline]:
    start, quotes, opening = 0, _start(_QUOTES, line), len(_start(_ITEM, line))
    is_row, is_open = line.startswith("|", opening), False
    for found in (each for each in _INLINE.finditer(line) if each["code"]):
        if words := line[max(start, opening) : found.start()].rstrip(" *_"):
            is_open = words[-1].isalnum() or words[-1] in ",(]“"
        following = _GOES_ON.match(line, found.end())
        goes_on = bool(following and (following["letter"] or "a").islower())
        yield line[start : found.start()]
        yield Inline(found["code"], is_row or (is_open and goes_on), quotes)
        start = found.end()
    yield line[start:]


def _start(pattern: re.Pattern[str], line: str) -> str:
    return found[0] if (found := pattern.match(line)) else ""


def game_links(text: str) -> list[str]:
    """The targets of its links into a game's rules."""
    return [found[2] for found in _GAME_LINK.finditer(text)]


def unlinked(text: str) -> str:
    """Without the links that only the plug-in can follow."""
    return _WIDGET.sub(r"[[\1]]", _GAME_LINK.sub(r"\1", text))


def name_and_file(written: str, path: str = "") -> tuple[str, str]:
    """Of "[[Progress/Get home.md|Get home]]" or a plain name. The file's has no folder, and may be empty."""
    if written.startswith("[[") and written.find("]]") == len(written) - 2:
        path, _, written = written[2:-2].partition("|")
    file = path.rpartition("/")[2].removesuffix(".md").strip()
    return written.strip() or file, file
