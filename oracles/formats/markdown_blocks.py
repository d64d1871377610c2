"""Cuts a Markdown note into its pipe tables, lists and bare lines, each with the heading and prose above it."""

import re
from dataclasses import dataclass, field

from .columns import Grid
from .decoding import load_yaml
from .draft import Unreadable
from .grid import tidy

MARK = "<!-- Lonefire table -->"

_FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n(.{0,20000}?\n)??(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL)
_RULE_ROW = re.compile(r"[|+ \t]*+:?-++:?[-:|+ \t]*+")
_HEADING = re.compile(r"#{1,6}[ \t]+(.*)")
_ITEM = re.compile(r"(?:[-*+]|[0-9]{1,9}[.)])[ \t]+\S")
_BLOCK_ID = re.compile(r"(?:^|(?<=[ |]))\^([a-zA-Z][\w-]*|(?=\w*[a-z])\w{6})[ |]{0,9}$")
_CELL = re.compile(r"(?:\\.|\[\[[^\[\]]{0,300}\]\]|\{\{[^{}]{0,300}\}\}|`dice[^`]{0,300}`|[^|])*+")


@dataclass(slots=True)
class Block:
    section: int  # which heading it is under
    heading: str
    prose: list[str]
    is_first: bool  # under its heading
    grid: Grid = field(default_factory=list)  # a pipe table, header first
    lines: list[str] = field(default_factory=list)  # or else a list, or bare lines
    is_list: bool = False
    id: str = ""
    after: list[str] = field(default_factory=list)

    @property
    def is_exported(self) -> bool:
        return bool(self.grid) and MARK in self.prose

    @property
    def caption(self) -> str:
        """A short line just above, in bold or ending in a colon, that serves as a title."""
        line = self.prose[-1] if self.prose else ""
        is_bold = line.startswith("**") and line.rstrip(":").endswith("**")
        return line if len(line) <= 60 and (is_bold or (not self.heading and line[-1:] not in ".!>")) else ""


def is_markdown(text: str) -> bool:
    if front_matter(text)[0] or re.search(r"(?m)^[> \t]*+(?=[^\n]*\|)[| \t]*+:?-++:?[-:|+ \t]*+$", text):
        return True
    # Roll Table Importer's text has one `### description` line under its title.
    headings = re.findall(r"(?m)^(#{1,6}) \S", text)
    return (bool(headings) and (headings != ["###"] or text.lstrip().startswith("###"))) or bool(
        re.search(r"(?m)^\^[\w-]+$", text)
    )


def front_matter(text: str) -> tuple[dict[str, str], str]:
    """The note's properties, and the note without them."""
    found = _FRONT_MATTER.match(text)
    if not found:
        return {}, text
    try:
        properties = next(iter(load_yaml(found[1] or "")), {})
    except Unreadable:
        properties = dict(re.findall(r"(?m)^(\w+): *(.*)$", found[1]))
    if not isinstance(properties, dict):
        return {}, text
    flat = {
        str(key).lower(): ", ".join(map(str, value)) if isinstance(value, list) else value
        for key, value in properties.items()
    }
    return {key: value for key, value in flat.items() if isinstance(value, str)}, text[found.end() :]


def blocks_of(text: str) -> list[Block]:
    lines = _visible_lines(text)
    blocks: list[Block] = []
    section, heading, start = 0, "", 0  # `start` is where this section's blocks begin
    prose: list[str] = []

    def add(**content: object) -> None:
        blocks.append(
            Block(section, heading, [each for each in prose if each], len(blocks) == start, **content)
        )  # type: ignore[arg-type]
        prose.clear()

    def end_section() -> None:
        if len(blocks) > start:
            blocks[-1].after = [each for each in prose if each]
        elif any(prose):
            blocks.append(Block(section, heading, [], True, lines=prose[:]))
        prose.clear()

    index = 0
    while index < len(lines):
        line, end = lines[index].strip(), index + 1
        following = lines[end].strip() if end < len(lines) else ""
        underlined = line and following.startswith("===") and not following.strip("=")
        if (found := _HEADING.match(line)) or underlined:
            end_section()
            section, start, end = section + 1, len(blocks), end + (not found)
            heading = re.sub(r" #+$", "", found[1].strip()) if found else line
        elif "|" in line and (_is_rule_row(following) or (line[0] == "|" == following[:1])):
            end = _end_of_grid(lines, index)
            rows, block_id = _without_id([each.strip() for each in lines[index:end]])
            rows = [each for place, each in enumerate(rows) if place != 1 or not _is_rule_row(each)]
            add(grid=tidy([_cells(each) for each in rows]), id=block_id)
        elif _ITEM.match(line):
            end = _end_of_list(lines, index)
            items, block_id = _without_id(_items(lines[index:end]))
            add(lines=items, is_list=True, id=block_id)
        elif found := _BLOCK_ID.match(line):
            if blocks and not any(prose):
                blocks[-1].id = found[1]
        else:
            prose.append("" if re.fullmatch(r"[-*_ ]{3,}", line) else line)
        index = end
    end_section()
    return blocks


def _visible_lines(text: str) -> list[str]:
    """Without comments, code fences or the marks of quotations and callouts."""
    if "%%" in text or "<!--" in text:
        text = re.sub(r"(?ms)^(?:%%.{0,5000}?%%|<!--(?! Lonefire).{0,5000}?-->)[ \t]*$", "", text, count=500)
    lines = [
        re.sub(r"^(?: {0,3}>(?![=0-9]) ?)+(?:\[!\w+\][-+]? ?)?", "", line) if ">" in line[:4] else line
        for line in text.split("\n")
    ]
    return ["" if line.startswith(("```", "~~~")) else line for line in lines]


def _is_rule_row(line: str) -> bool:
    return "|" in line and bool(_RULE_ROW.fullmatch(line))


def _end_of_grid(lines: list[str], start: int) -> int:
    """Past the last row. An empty line inside is forgiven, unless a new table's header follows it."""
    end = start + 1
    for index in range(start + 1, len(lines)):
        line = lines[index].strip()
        if not line:
            continue
        following = lines[index + 1].strip() if index + 1 < len(lines) else ""
        is_header = index > start + 1 and _is_rule_row(following) and "---" in following
        restarts = index > end and re.match(r"\|? *\**(1\b|d\d|dice)", line) and end > start + 2
        if (
            "|" not in line
            or is_header
            or restarts
            or _HEADING.match(line)
            or (index > end and line[0] != "|")
        ):
            break
        end = index + 1
    return end


def _end_of_list(lines: list[str], start: int) -> int:
    end = start + 1
    is_numbered = lines[start].strip()[0].isdigit()
    for index in range(start + 1, len(lines)):
        line = lines[index]
        if not line.strip():
            continue
        is_item = _ITEM.match(line.strip()) and line.strip()[0].isdigit() == is_numbered
        restarts = (
            index > end and line.startswith(("1.", "1)")) and not lines[end - 1].startswith(("1.", "1)"))
        )
        runs_on = index == end and (line[0].islower() or (is_numbered and line[0].isdigit()))
        if restarts or not (is_item or line[0] in " \t" or runs_on):
            break
        end = index + 1
    return end


def _items(lines: list[str]) -> list[str]:
    """A list's lines, with what is nested under an item made part of it."""
    depth = len(lines[0]) - len(lines[0].lstrip())
    items: list[list[str]] = []
    for line in filter(str.strip, lines):
        text = line.strip()
        if len(line) - len(line.lstrip()) <= depth + 1 and line[depth] != "\t":
            items.append([text])
        else:
            items[-1].append(f"({text[2:].strip()})" if text[:2] in ("- ", "* ", "+ ") else text)
    joined = [" ".join(parts) for parts in items]
    # Markdown counts for the writer who numbers every item 1.
    if len(joined) > 1 and all(item.startswith("1. ") for item in joined):
        return [f"{number}. {item[3:]}" for number, item in enumerate(joined, 1)]
    return joined


def _without_id(lines: list[str]) -> tuple[list[str], str]:
    found = _BLOCK_ID.search(lines[-1])
    if not found:
        return lines, ""
    rest = lines[-1][: found.start()].rstrip()
    return [*lines[:-1], *([rest] if rest.strip("| ") else [])] or [""], found[1]


def _cells(line: str) -> list[str]:
    line = line.removeprefix("|")
    if not any(mark in line for mark in ("\\", "[[", "{{", "`")):
        return line.split("|")
    cells, position = [], 0
    while position <= len(line) and (found := _CELL.match(line, position)):
        cells.append(found[0])
        position = found.end() + 1
    return cells
