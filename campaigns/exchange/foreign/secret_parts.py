"""The headings, labels and tags with which a writer says that a part of a text is not for readers."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from .blocks import HEADING
from .comments import HIDING
from .draft import Draft
from .fences import FENCE, closes

# The word alone, with any numbers, emphasis or emoji around it; or last, as in "The plan (GM only)".
TITLE = re.compile(rf"(?:[\W\d_]*+|.*\(){HIDING}[\W_]*+")
# "**Secret:** …", or Dataview's "secret:: …".
_LABELLED = re.compile(rf"[\s*_+-]*+({HIDING})[*_\s]*+:[:*_\s]*+\S")
# "Secrets:" or "**Secrets**" on a line of its own, above what it hides.
_LABEL = re.compile(rf"[\s*_+-]*+({HIDING})(?=\s?[:*_])[:*_\s]*+")
TAG = re.compile(rf"(?<!\S)#(?:[\w-]++/)*?{HIDING}(?![\w-])")
_PLAYER_SPEAKS = re.compile(r"(?i)[*_]*+(player|pc|me)[*_]*+:")
_FOUND = "These words mark secrets, which readers will not see"


def is_dialogue(lines: Iterable[str]) -> bool:
    """Where "Player:" or "Me:" speaks, "GM:" is the other speaker and hides nothing."""
    spoken = Counter(found[1].lower() for found in map(_PLAYER_SPEAKS.match, lines) if found)
    return any(count > 1 for count in spoken.values())  # a lone "PC: Mara" only says who plays


def as_callouts(lines: Iterable[str], draft: Draft | None = None, *, gm_speaks: bool) -> Iterator[str]:
    """The lines, with each such part as a secret callout. The preview of `draft` names the words."""
    level, fence = 0, ""  # the level is that of the secret section's heading
    label, is_waiting = "", False  # the last secret line, and whether what it heads is still to come
    for line in lines:
        heading, words = None if fence else HEADING.fullmatch(line), ""
        if heading and len(heading[1]) <= level:
            level = 0
        if label and not fence and (heading or not (is_waiting or _continues(label, line))):
            label = ""
            yield ""
        if level or label:
            is_waiting &= not line.strip()
            yield f"> {line}"
        elif heading and (TITLE.fullmatch(heading[2] or "") or TAG.search(line)):
            level, words = len(heading[1]), heading[2]
            yield from ("", f"> [!secret] {line}")
        elif not fence and (words := _mark_in(line, gm_speaks)):
            label, is_waiting = line, _heads_a_block(line)
            yield f"> [!secret] {line.strip()}"
        else:
            yield line
        if draft and words:
            draft.leave_out(_FOUND, words)
        if fence:
            fence = "" if closes(fence, line) else fence
        elif opened := FENCE.fullmatch(line):
            fence = opened[1]


def _mark_in(line: str, gm_speaks: bool) -> str:
    label = _LABELLED.match(line) or _LABEL.fullmatch(line)
    if label and not (gm_speaks and label[1].upper() in ("GM", "DM")):
        return label[1]
    tag = TAG.search(line)
    return tag[0] if tag else ""


def _continues(label: str, line: str) -> bool:
    """A secret line takes along what is indented under it, and a label alone its paragraph or list."""
    if label.startswith(">"):  # or the rest of a secret callout would fall out of it
        return bool(line.strip())
    return bool(line.strip()) and (_heads_a_block(label) or _indent(line) > _indent(label))


def _heads_a_block(line: str) -> bool:
    return bool(_LABEL.fullmatch(line)) and not line.lstrip().startswith(("- ", "* ", "+ "))


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
