"""Splits a Markdown note into pipe tables, lists and bare lines, each with the heading and prose above it.

markdown-it is not used: it finds no table that lacks the rule row or has blank lines between its rows.
"""

import re
from dataclasses import dataclass, field

from .column import Grid
from .documents import front_matter
from .grid import trim_grid

MARK = "<!-- Lonefire table -->"

_RULE_ROW = re.compile(r"[|+ \t]*+:?-++:?[-:|+ \t]*+")
# Pandoc's grid tables have a border around every row.
_BORDER = re.compile(r"(?m)^ {0,3}\+[-=:]{2}[-=:+]*\+ *$\n?")
_DIE_CELL = re.compile(r"\|? *\**[0-9]?[dD][0-9%]+\** *\|")
_HEADING = re.compile(r"#{1,6}[ \t]+(.*)")
_ITEM = re.compile(r"(?:[-*+]|[0-9]{1,9}[.)])[ \t]+\S")
_BLOCK_ID = re.compile(r"(?:^|(?<=[ |]))\^([a-zA-Z][\w-]*|(?=\w*[a-z])\w{6})[ |]{0,9}$")
_CELL = re.compile(
    r"(?>\\.|\[\[[^\[\]]{0,300}\]\]|\{[^{}|]{1,80}(?:\|[^{}| ][^{}|]{0,80}){1,9}\}|`dice[^`]{0,300}`|[^|])*+"
)


@dataclass(slots=True)
class NoteBlock:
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
    def is_grid_or_list(self) -> bool:
        return bool(self.grid) or self.is_list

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
    if _BORDER.search(text):
        return True
    if re.search(r"(?m)^\|+[^|\n].*\n+\|+[^|\n]|^\*\*[^*\n]+\*\*:?\n+(?:1\.|[-*]) ", text):
        return True
    # Roll Table Importer's text has one `### description` line under its title.
    headings = re.findall(r"(?m)^(#{1,6}) \S", text)
    return (bool(headings) and (headings != ["###"] or text.lstrip().startswith("###"))) or bool(
        re.search(r"(?m)^\^[\w-]+$", text)
    )


def split_note(text: str) -> list[NoteBlock]:
    sections: list[tuple[str, list[str]]] = [("", [])]
    for line in _content_lines(text):
        stripped, above = line.strip(), sections[-1][1]
        if found := _HEADING.match(stripped):
            sections.append((re.sub(r" #+$", "", found[1]), []))
        elif stripped.startswith("===") and not stripped.strip("=") and any(above[-1:]):
            sections.append((above.pop().strip(), []))
        else:
            above.append(line)
    return [block for number, section in enumerate(sections) for block in _section_blocks(number, *section)]


def _section_blocks(section: int, heading: str, lines: list[str]) -> list[NoteBlock]:
    blocks: list[NoteBlock] = []
    prose: list[str] = []
    index = 0
    while index < len(lines):
        line, end = lines[index].strip(), index + 1
        if _starts_grid(lines, index) or _ITEM.match(line):
            block = NoteBlock(section, heading, [each for each in prose if each], is_first=not blocks)
            end = _fill(block, lines, index)
            blocks.append(block)
            prose = []
        elif not (found := _BLOCK_ID.match(line)):
            prose.append("" if re.fullmatch(r"[-*_ ]{3,}", line) else line)
        elif blocks and not any(prose):
            blocks[-1].id = found[1]
        index = end
    if not blocks:
        return [NoteBlock(section, heading, [], is_first=True, lines=prose)] if any(prose) else []
    blocks[-1].after = [each for each in prose if each]
    return blocks


def _starts_grid(lines: list[str], index: int) -> bool:
    if "|" not in lines[index]:
        return False
    following = next(filter(None, map(str.strip, lines[index + 1 : index + 3])), "")
    return _is_rule_row(following) or lines[index].lstrip()[0] == "|" == following[:1]


def _fill(block: NoteBlock, lines: list[str], start: int) -> int:
    """Give the block the table or list that starts here, and return where that ends."""
    if _starts_grid(lines, start):
        end = _end_of_grid(lines, start)
        rows, block.id = _without_id([each.strip() for each in lines[start:end] if each.strip()])
        block.grid = trim_grid(
            [_cells(each) for place, each in enumerate(rows) if place != 1 or not _is_rule_row(each)]
        )
    else:
        end = _end_of_list(lines, start)
        block.lines, block.id = _without_id(_items(lines[start:end]))
        block.is_list = True
    return end


def _content_lines(text: str) -> list[str]:
    """Without comments, code fences or the marks of quotations and callouts."""
    if "%%" in text or "<!--" in text:
        text = re.sub(r"(?ms)^(?:%%.{0,5000}?%%|<!--(?! Lonefire).{0,5000}?-->)[ \t]*$", "", text, count=500)
    lines = [
        re.sub(r"^(?: {0,3}>(?![=0-9]) ?)+(?:\[!\w+\][-+]? ?)?", "", line) if ">" in line[:4] else line
        for line in _BORDER.sub("", text).split("\n")
    ]
    return ["" if line.startswith(("```", "~~~")) else line for line in lines]


def _is_rule_row(line: str) -> bool:
    return "|" in line and bool(_RULE_ROW.fullmatch(line))


def _end_of_grid(lines: list[str], start: int) -> int:
    """Past the last row. An empty line inside is allowed, unless a new table's header follows it."""
    end = start + 1
    for index in range(start + 1, len(lines)):
        line = lines[index].strip()
        if not line:
            continue
        following = lines[index + 1].strip() if index + 1 < len(lines) else ""
        is_set_apart = index > end or "---" in following or _DIE_CELL.match(line)
        is_header = index > start + 1 and _is_rule_row(following) and is_set_apart
        restarts = index > end and re.match(r"\|? *\**(1\b|d\d|dice)", line) and end > start + 3
        if "|" not in line or is_header or restarts or (index > end and line[0] != "|"):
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
    # Markdown renumbers a list whose items are all numbered 1.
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
    if not any(mark in line for mark in ("\\", "[[", "{", "`")):
        return line.split("|")
    cells, position = [], 0
    while position <= len(line) and (found := _CELL.match(line, position)):
        cells.append(found[0])
        position = found.end() + 1
    return cells
