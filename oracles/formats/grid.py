"""Finds the tables in a grid of cells: a CSV file, a sheet or a Markdown table.

This module parts a grid into blocks and names them; `layout` works out what each column of a block means.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import pairwise

from . import exported
from .column import Grid, heads_numbers, is_heading_word, is_roll, roll_column
from .dates import date_ranges
from .draft import MAX_COLUMNS, DraftTable, TooLarge, trimmed
from .layout import read_block
from .markup import from_plain
from .numbering import weight
from .rolls import header_dice, is_die_size, spans, split_title
from .source import Source, fact, take_facts


@dataclass(slots=True)
class _Block:
    lead: Grid = field(default_factory=list)  # titles, notes and the header
    body: Grid = field(default_factory=list)
    strays: Grid = field(default_factory=list)


def read_grid(grid: Grid, source: Source, title: str = "") -> list[DraftTable]:
    """The tables of a spreadsheet's cells, among whatever titles, notes and empty rows surround them."""
    grid = tidy(grid)
    if exported.is_exported(grid):
        return exported.from_grid(grid, source)
    if not any(grid):
        return []
    tables = []
    for part in _side_by_side(grid):
        column = roll_column([cells for cells in part if cells])
        blocks = [_unnumbered_block(part)] if column is None else _numbered_blocks(part, column)
        for block in blocks:
            tables += _read(block, column is not None, source, title)
    return tables


def tidy(grid: Grid) -> Grid:
    """Without padding, or empty columns on the left. An empty row stays, as an empty list."""
    rows = [list(trimmed(cells)) for cells in grid]
    margin = min((next(i for i, cell in enumerate(cells) if cell) for cells in rows if cells), default=0)
    if max(map(len, rows), default=0) - margin > MAX_COLUMNS:
        raise TooLarge(f"The table has too many columns: the limit is {MAX_COLUMNS}.")
    return [cells[margin:] for cells in rows] if margin else rows


def _side_by_side(grid: Grid) -> list[Grid]:
    """Tables that stand next to each other with an empty column between, each under its own title."""
    used = {index for cells in grid for index, cell in enumerate(cells) if cell}
    edges = [-1, *(index for index in range(max(used)) if index not in used), max(used) + 1]
    parts = [tidy([cells[a + 1 : b] for cells in grid]) for a, b in pairwise(edges) if b > a + 1]
    if len(parts) > 1 and all(_starts_at_the_bottom(part) for part in parts):
        return parts
    return [grid]


def _starts_at_the_bottom(grid: Grid) -> bool:
    firsts = (listed[0][0] for cells in grid if len(cells) > 1 and (listed := spans(cells[0])))
    return (next(firsts, 99) or 0) <= 3


def _numbered_blocks(grid: Grid, column: int) -> list[_Block]:
    """A new block starts where the numbering starts again after a title, a header or an empty row."""
    blocks = [_Block()]
    between: Grid = []
    for cells in grid:
        block = blocks[-1]
        is_row = len(cells) > column and (is_roll(cells[column]) or weight(cells[column]) is not None)
        if not is_row or (not block.body and _is_title(cells)):
            between.append(cells)
            continue
        if not block.body:
            block.lead = [each for each in between if each]
        elif between and _starts_again(block.body, cells, column, titled=any(between)):
            blocks.append(block := _Block([each for each in between if each]))
        else:
            _place_between(block, between, column)
        block.body.append(cells)
        between = []
    last = next((index for index, cells in enumerate(between) if not cells), len(between))
    _place_between(blocks[-1], between[:last], column)
    blocks[-1].strays += [cells for cells in between[last:] if cells]
    return blocks


def _is_title(cells: list[str]) -> bool:
    """A date or a year above the table is no roll."""
    listed = spans(cells[0])
    return len(cells) == 1 and (not listed or (listed[0][0] or 0) > 111)


def _starts_again(body: Grid, cells: list[str], column: int, titled: bool) -> bool:
    start, end, low = (_lowest(each[column]) for each in (body[0], body[-1], cells))
    if start is None or end is None or low is None:
        return False
    return start <= end and 0 != low <= end if titled else low == start < end


def _lowest(cell: str) -> int | None:
    listed = date_ranges(cell) or spans(cell)
    return (listed[0][0] or 0) if listed else None


def _place_between(block: _Block, between: Grid, column: int) -> None:
    for cells in between:
        if not cells or cells in block.lead:  # a header printed again on each page
            continue
        if len(cells) == 1 and cells[0][0].islower() and len(block.body[-1][-1]) < 10_000:
            block.body[-1][-1] += f" {cells[0]}"  # a row that wrapped
            continue
        has_result = any(cell for index, cell in enumerate(cells) if index != column)
        is_note = _is_note(cells)
        (block.body if has_result and not is_note else block.strays).append(cells)


def _is_note(cells: list[str]) -> bool:
    """A credit, a total or a row of units."""
    is_units = len(cells) > 1 and all(cell[0] + cell[-1] in ("()", "[]", "--") for cell in cells if cell)
    return is_units or bool(fact(" ".join(cells).strip())) or cells[0].lower().rstrip(":") in ("total", "sum")


def _unnumbered_block(grid: Grid) -> _Block:
    start = _start_of_table(grid)
    block = _Block([cells for cells in grid[:start] if cells])
    for cells in filter(None, grid[start:]):
        (block.strays if _is_note(cells) else block.body).append(cells)
    return block


def _start_of_table(grid: Grid) -> int:
    """Where the titles end: at a known header, at the first wide row, or after a few lines set apart."""
    filled = [index for index, cells in enumerate(grid) if cells]
    is_wide = sum(len(cells) > 1 for cells in grid) > len(filled) / 2
    top = [index for index in filled[:8][:-1] if not is_wide or sum(map(bool, grid[index])) > 1]
    if is_wide and (headers := [index for index in top[:3] if any(map(heads_numbers, grid[index]))]):
        return headers[0]
    for index in top:
        is_set_apart = index == filled[0] or not grid[index - 1] or grid[index - 1][0].startswith("#")
        if is_set_apart and is_heading_word(grid[index][0]):
            return index
    after_gaps = [index for index in filled[1:] if not grid[index - 1]]
    if not is_wide and len(after_gaps) == 1 and after_gaps[0] == filled[1] and len(filled) > 3:
        return filled[1]
    return top[0] if top else filled[0]


def _read(block: _Block, numbered: bool, source: Source, title: str) -> list[DraftTable]:
    header = _numbered_header(block) if numbered else _unnumbered_header(block, source)
    facts, titles = take_facts(
        [" ".join(cell for cell in cells if cell).lstrip("# ") for cells in block.lead]
    )
    more_facts, strays = take_facts([" ".join(cell for cell in cells if cell) for cells in block.strays])
    name, dice = split_title(titles[0]) if titles else ("", "")
    dice = dice or next((found for line in titles[1:] if (found := split_title(line)[1])), "")
    if not numbered and not header and len(block.body) < 2:
        return []
    tables = read_named(header, block.body, name or title, dice or split_title(title)[1], source)
    if tables:
        source.left_out(tables[0].name, strays, "not a row")
    details = {"description": "\n".join(titles[1:])} | more_facts | facts
    return [table.described(details) for table in tables]


def read_named(
    header: list[str],
    body: Grid,
    name: str,
    dice: str,
    source: Source,
    clean: Callable[[str], str] = from_plain,
) -> list[DraftTable]:
    """One block's tables. Without a name, a lone result column's heading serves, or else the file's name."""
    return read_block(header, body, name or column_name(header), dice, source, clean) if body else []


def column_name(header: list[str]) -> str:
    named = {
        cell for cell in header if cell and not header_dice(cell) and not is_heading_word(cell, generic=True)
    }
    others = [cell for cell in header if cell in named or is_heading_word(cell, generic=True, of_rolls=False)]
    return split_title(named.pop())[0] if len(named) == 1 == len(set(others)) else ""


def _numbered_header(block: _Block) -> list[str]:
    if not block.lead or fact(" ".join(block.lead[-1])):
        return []
    last = block.lead[-1]
    return block.lead.pop() if len(last) > 1 or header_dice(last[0]) else []


def _unnumbered_header(block: _Block, source: Source) -> list[str]:
    if len(block.body) < 2 or source.header is False:
        return []
    first, count = block.body[0], len(block.body)
    if len(first) == 1 and split_title(first[0])[1] and not first[0][0].isdigit():
        block.lead.append(block.body.pop(0))
        return _unnumbered_header(block, source) if is_heading_word(block.body[0][0]) else []
    if source.header or any(is_heading_word(cell) or header_dice(cell) for cell in first[:2]):
        return block.body.pop(0)
    labels = all(0 < len(cell) <= 30 and cell[-1] not in ".!" and not is_roll(cell) for cell in first)
    over_numbers = any(
        not is_roll(cell) and all(is_roll("".join(cells[index : index + 1])) for cells in block.body[1:])
        for index, cell in enumerate(first)
    )
    if over_numbers:
        return block.body.pop(0)
    if labels and len(first) > 1 and not is_die_size(count):
        source.warn(f"The first row, “{', '.join(first)[:80]}”, was read as the columns' headings.")
        return block.body.pop(0)
    return []
