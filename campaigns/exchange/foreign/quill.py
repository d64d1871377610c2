"""Rich text from the Quill editor, as Markdown."""

import json
import re
from itertools import groupby
from typing import Any
from urllib.parse import quote

from oracles.formats.decoding import storable
from oracles.formats.values import as_dict, as_text, as_whole

_MARKS = {"italic": "*", "bold": "**", "strike": "~~"}
_INLINE_MARKUP = re.compile(r"[\\*`]|~(?=~)|\[(?=\[)|(?<=\])\(|(?<!\w)_|_(?!\w)|&(?=#?\w+;)")
_LINE_MARKUP = re.compile(r"^(\d+(?=[.)] )|(?=#+ |>|[-+] |[-=]+$))")
_LINK = re.compile(r"(https?://|mailto:)", re.IGNORECASE)

Run = tuple[str, dict[str, Any]]


def as_markdown(text: str) -> str:
    """Text that holds no Quill delta is plain, and stays as it is."""
    try:
        delta = json.loads(text, strict=False)
    except (ValueError, RecursionError):
        return text
    if not (delta and isinstance(delta, list) and all("insert" in as_dict(each) for each in delta)):
        return text
    lines: list[str] = []
    runs: list[Run] = []
    for operation in [*delta, {"insert": "\n"}]:
        if not isinstance(operation["insert"], str):
            continue
        attributes = as_dict(operation.get("attributes"))
        *ended, rest = storable(operation["insert"]).split("\n")
        for piece in ended:  # a line's format sits on the newline that ends it
            lines.append(_line([*runs, (piece, attributes)], attributes))
            runs = []
        runs.append((rest, attributes))
    # Without a blank line, what follows a list would join its last item.
    blocks = (
        "\n".join(block) for _, block in groupby(lines, key=lambda line: line.startswith(("- ", "1. ")))
    )
    return re.sub(r"\n{3,}", "\n\n", "\n\n".join(blocks)).strip()


def _line(runs: list[Run], attributes: dict[str, Any]) -> str:
    alike = groupby((run for run in runs if run[0]), key=lambda run: _style(run[1]))
    text = "".join(_styled("".join(text for text, _ in group), *style) for style, group in alike).strip()
    if not text:
        return ""
    if level := as_whole(attributes.get("header")):
        return f"\n{'#' * max(1, min(level, 6))} {text}\n"
    text = _LINE_MARKUP.sub(r"\1\\", text)
    if kind := attributes.get("list"):
        return f"1. {text}" if kind == "ordered" else f"- {text}"
    return f"> {text}\n" if attributes.get("blockquote") else text


def _style(attributes: dict[str, Any]) -> tuple[list[str], str]:
    return [mark for name, mark in _MARKS.items() if attributes.get(name)], as_text(attributes.get("link"))


def _styled(text: str, marks: list[str], link: str) -> str:
    # Markdown's marks must touch the words.
    words = text.strip()
    if not words:
        return text
    before, _, after = text.partition(words)
    words = _INLINE_MARKUP.sub(r"\\\g<0>", words)
    for mark in marks:
        words = f"{mark}{words}{mark}"
    if _LINK.match(link):
        words = f"[{words}]({quote(link, safe=':/?#@!$&+,;=%~')})"
    elif link:
        words = f"{words} ({link})"
    return f"{before}{words}{after}"
