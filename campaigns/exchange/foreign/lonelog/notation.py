"""What the lines of a log look like. The export uses this too, so that its prose is not taken for them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from campaigns.exchange.foreign.blocks import BANNER, HEADING
from campaigns.exchange.foreign.fences import FENCE

from .words import CHAOS, TYPES

PASSAGE_START, PASSAGE_END = "\\---", "---\\"
# It hides the one entry that follows it.
SECRET_NOTE = "(note: secret)"
# The type is a capital where one letter, such as "[p: 12]", could be anything.
_TYPE = "|".join(each.upper() if len(each) == 1 else f"(?i:{each})" for each in TYPES)
OPENING = re.compile(rf"(?<!\[)\[(#?)({_TYPE}|[nl])(?: ?:|(?= ?\|))")
TAG = re.compile(rf"{OPENING.pattern}([^\[\]]{{1,2000}})\](?!\((?:https?:|\S{{1,200}}\.md))")
ANY_TAG = re.compile(r"(?<![\[\\!])\[#?([A-Z][^\W\d]{0,20}) ?:[^\[\]]{1,2000}\](?![(\]])")
LEADING_TAGS = re.compile(rf"(?>{TAG.pattern}[ ,]*)++")

SYMBOL = re.compile(r"@(?=[ (])|\?(?=[ (])|->|=>|→|⇒|d ?:|D:(?= ?\d*d\d)|[Tt]bl ?:|gen ?:")
# Where a further symbol may start within a line.
SHARED_LINE = re.compile(r"(?<=[ \t])(?=(?:->|=>|→|⇒|d:|tbl:|gen:|[?@] ?[^\W\d]|@\())")
# French has one before a colon. One before a symbol is how our export keeps that from being read.
_NO_BREAK_SPACE = re.compile(r"[\xa0\u202f](?![-=]>|[→⇒@?]|d:|tbl:|gen:)")
_COMPACT = re.compile(r"[@?][^\W\d]")
_RESOLVED = re.compile(r" (?:->|=>|→|d:|tbl:)")
_SPELLINGS = {"→": "->", "⇒": "=>", "gen:": "tbl:"}
_WRAPPED = re.compile(r"(?:> ?){0,3}(?:[-*+] )?(`?)(.+?)\1")
_ESCAPED = re.compile(r"(?<=[-=])(?:\\>|&gt;)")

SCENE = re.compile(r"(?:\*\*)?((?:T\d+(?:\+T\d+)*-)?S\d+(?:\.\d+|[a-z])?)(?:\*\*)?(?:[ :.–—-]+(.*))?")
REMARK = re.compile(r"\(([^\W\d]{1,15}(?: [^\W\d]{1,15})?) ?: ?(.*)\)")
HEADER_ROW = re.compile(r"\[([A-Z][\w .]{1,30})\] +(\S.*)")
BLOCK = re.compile(r"\[(/?[A-Z][A-Z ]{4,30})\](?=$| [\[@?=])|--- ([^\W\d][\w /]{1,40}|/[A-Z ]{1,40}) ---$")
ROUND = re.compile(r"(Rd|Tn) ?(\d{1,3})\b((?: \w{1,20} ?)?:)?")
SPEECH = re.compile(r"(?:N|NPC|PC|PJ|PG)(?: ?\(([^()]{1,100})\))? ?: +(?=[\"“«'\[])")
# As on paper, without its brackets.
BARE_TAG = re.compile(r"(?:PC|PJ|PG|Wealth) ?:[^\"“«|\[\]]{1,100}\|[^\[\]]*|[Ss]tats? ?:[^\[\]\d]*\d[^\[\]]*")
_CHAOS = (
    rf"(?i:{CHAOS})(?: stays at| is now| now)?[ :=*]{{0,6}}"
    r"(?:(?:(?P<old>[1-9]) ?(?:->|=>|→|>|to) ?)?(?P<new>[1-9])(?:/9)?|(?P<by>[-+][1-8]))"
)
CHAOS_LINE = re.compile(rf"[\[(*]{{0,2}}{_CHAOS}[\])*.]{{0,2}}(?P<reason> (?:\(|[-–—] ).*)?")
CHAOS_TAG = re.compile(rf"[\[(]{_CHAOS}[\])]")


class Statement(NamedTuple):
    symbol: str
    text: str  # with any space after the symbol, which tells "@(Odo) Hides" from "@ (quietly) Hide"


def unwrapped(line: str) -> str:
    """Notation without the quotation, bullet, backticks or escapes that keep Markdown away from it."""
    line = _NO_BREAK_SPACE.sub(" ", line)
    wrapped = _WRAPPED.fullmatch(_ESCAPED.sub(">", line))
    return wrapped[2] if wrapped and SYMBOL.match(wrapped[2]) else line


def has_symbol(line: str, *, is_fenced: bool = False) -> bool:
    """Outside a fence, "@Sneak" needs a roll or a result on its line."""
    return bool(SYMBOL.match(line) or (_COMPACT.match(line) and (is_fenced or _RESOLVED.search(line))))


def statements(line: str) -> Iterator[Statement]:
    """Several symbols may share a line, unless it starts as a consequence. None counts within brackets."""
    first = line.partition("\n")[0]
    masked = re.sub(r"\[[^\[\]]*\]|\([^()]*\)", lambda found: found[0].replace(" ", "_"), first)
    last_result = max(map(masked.rfind, (" ->", " →", " d:", " tbl:")))
    symbol, start = _symbol_at(line, 0)
    for cut in () if symbol == "=>" else SHARED_LINE.finditer(masked):
        following, end = _symbol_at(line, cut.start())
        # French puts a space before a question mark, and an arrow after a result is part of it.
        is_punctuation = following == "?" and (symbol == "?" or cut.start() > last_result)
        is_arrow = following == "->" and (symbol in ("->", "=>") or symbol + line[end - 1] == "@→")
        if not (is_punctuation or is_arrow):
            yield Statement(symbol, line[start : cut.start()].rstrip())
            symbol, start = following, end
    yield Statement(symbol, line[start:].rstrip())


def _symbol_at(line: str, at: int) -> tuple[str, int]:
    """In its usual spelling, and where it ends."""
    written = found[0] if (found := SYMBOL.match(line, at)) else line[at]
    symbol = written.lower().replace(" ", "")
    return _SPELLINGS.get(symbol, symbol), at + len(written)


def is_notation(line: str) -> bool:
    """Whether a line, without its indentation, could be read as anything but prose."""
    starts = (SCENE, REMARK, BANNER, FENCE, HEADING, HEADER_ROW, BLOCK, ROUND, SPEECH, BARE_TAG, CHAOS_LINE)
    line = unwrapped(line)
    return (
        line in (PASSAGE_START, PASSAGE_END)
        or has_symbol(line)
        or any(pattern.match(line) for pattern in starts)
        or is_tag_line(line)
    )


def is_tag_line(line: str) -> bool:
    """Tags alone, or with an aside or a symbol after them."""
    tags = LEADING_TAGS.match(line)
    rest = line[tags.end() :] if tags else ""
    return bool(tags) and (not rest or has_symbol(rest) or bool(re.fullmatch(r"\([^()]*\)", rest)))
