"""Text in a line or two: without its Markdown, cut around the words looked for, and with those marked."""

import re
from collections.abc import Sequence
from itertools import groupby

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString

from campaigns.core.prose import PICTURE_KEY
from campaigns.links import unbracketed
from campaigns.scenes import kinds
from campaigns.scenes.acts import whole_sentences
from campaigns.scenes.models import Entry
from campaigns.scenes.names import Linked, linked_parts, without_links
from campaigns.scenes.parts import Role
from oracles.folding import fold

LENGTH = 220
CHUNK = 500
_PICTURE = re.compile(rf"!\[([^\[\]\n]{{0,200}})\]\(picture:{PICTURE_KEY}\)")
_EMPHASIS = re.compile(r"(\*{1,3})(?=\S)([^*\n]{1,500})(?<=\S)\1")
_LINE_MARK = re.compile(r"^(?:#{1,6}|>|[-*]) ", re.MULTILINE)
# Its head, the line of dashes, and its rows.
_TABLE = re.compile(r"^(?=.*\|)(.*+)\n(?=.*\|)[ |:]*+-[ |:-]*+$((?>\n(?=.*\|).*+)*+)", re.MULTILINE)


def plain(text: str, linked: Linked | None = None) -> str:
    text = _PICTURE.sub(lambda match: f"[{match[1] or 'picture'}]", text)
    text = _EMPHASIS.sub(r"\2", _LINE_MARK.sub("", text))
    text = unbracketed(without_links(text, linked or {}))
    return " ".join((_TABLE.sub(_table_in_words, text) if "|" in text else text).split())


def _table_in_words(table: re.Match[str]) -> str:
    rows = (re.split(r"(?<!\\)\|", row) for row in (table[1], *table[2].split("\n")))
    return _join(" · ", *(_join(", ", *map(str.strip, cells)) for cells in rows)).replace("\\|", "|")


def results(entry: Entry) -> list[str]:
    """The results of an entry's rolls and records, as plain text."""
    lines = []
    for part in whole_sentences(linked_parts(entry)):
        outcome = _join(" ", part.name, plain(part.text))
        # These say nothing without their label: "Dead: Ash", and not just "Ash".
        is_labelled = part.role in (Role.RECORD, Role.RESULT)
        lines.append(_join(": ", part.source, outcome or plain(part.detail)) if is_labelled else outcome)
    return list(filter(None, lines))


def entry_line(entry: Entry) -> str:
    """All that an entry says, as one line."""
    opening = ""
    if entry.adventure:
        opening = entry.adventure.title
    elif entry.is_heading and entry.scene:
        opening = entry.scene.heading if entry.kind == kinds.SCENE else entry.scene.summary
    line = _join(" · ", plain(opening, entry.names), plain(entry.text, entry.names), *results(entry))
    return f"{line} ⇒ {plain(entry.interpretation, entry.names)}" if entry.interpretation else line


def excerpt(text: str, words: Sequence[str] = (), length: int = LENGTH) -> SafeString:
    """`words` are folded. The excerpt starts a little before the first of them."""
    first, lead = _first_match(text, words), length // 4
    start = 0 if first < length // 2 else text.find(" ", first - lead, first) + 1 or first - lead
    end = len(text) if len(text) <= start + length else _word_end(text, start + length)
    return format_html("{}{}{}", "…" * (start > 0), marked(text[start:end], words), "…" * (end < len(text)))


def ending(text: str, length: int = LENGTH) -> str:
    """The last words of a plain text."""
    if len(text) <= length:
        return text
    return "…" + (text[-length:].partition(" ")[2] or text[-length:])


def marked(text: str, words: Sequence[str]) -> SafeString:
    found = _matching(text, words)
    runs = groupby(enumerate(text), key=lambda letter: letter[0] in found)
    pieces = ((is_found, escape("".join(letter for _, letter in run))) for is_found, run in runs)
    return SafeString("".join(f"<mark>{piece}</mark>" if is_found else piece for is_found, piece in pieces))


def _join(separator: str, *texts: str) -> str:
    return separator.join(filter(None, texts))


def _word_end(text: str, near: int) -> int:
    return max(text.rfind(" ", near - 20, near), 0) or near


def _first_match(text: str, words: Sequence[str]) -> int:
    # Folding letter by letter is slow, so it is done only for the stretch that holds a match.
    for start in range(0, len(text) if words else 0, CHUNK):
        stretch = text[start : start + 2 * CHUNK]
        if any(map(fold(stretch).__contains__, words)):
            return start + min(_matching(stretch, words), default=0)
    return 0


def _matching(text: str, words: Sequence[str]) -> set[int]:
    """Which letters belong to a match. Folding changes lengths: "ß" is "ss", and an accent is nothing."""
    letters = [fold(letter) for letter in text] if words else []
    origins = [index for index, letter in enumerate(letters) for _ in letter] + [len(text)]
    found: set[int] = set()
    for word in words:
        for match in re.finditer(re.escape(word), "".join(letters)):
            start, end = match.span()
            found.update(range(origins[start], max(origins[end], origins[end - 1] + 1)))
    return found
