"""CSV and similar files: cells separated by commas, semicolons, tabs or pipes."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from . import export_grid
from .column import Grid, is_heading_word, is_roll
from .draft import MAX_FILE_BYTES, DraftTable, Unreadable, trimmed
from .grid import read_grid
from .markdown_blocks import is_markdown
from .numbered_line import parse_all
from .numbered_text import is_numbered
from .numbering import weight
from .rolls import header_dice
from .source import Source

_SEPARATORS = "\t|;,"
_EXCEL_HINT = re.compile(r'\A"?sep=(.)"?[,;]*\n')
_SAMPLE_ROWS = 200

csv.field_size_limit(MAX_FILE_BYTES)


def is_exported(text: str) -> bool:
    return bool(re.search(rf'(?m)^[",;\t ]*{export_grid.MARK}"? ?[,;\t|]', text[:2_000]))


def has_only_comments(text: str) -> bool:
    """Whether the lines that look like Markdown headings are the `# comments` at the top of a CSV file."""
    rest = re.sub(r"\A(?>#.*\n|\n)++", "", text)
    is_note = is_markdown(rest) or rest.startswith(("- ", "* "))
    return rest != text and not is_note and bool(separator_of(rest))


def separator_of(text: str, filename: str = "") -> str | None:
    """The cell separator, or None for text whose commas and tabs are only punctuation."""
    if hint := _EXCEL_HINT.match(text):
        return hint[1] if hint[1] in _SEPARATORS else None
    sample = text[:200_000]
    named_csv = filename.lower().endswith((".csv", ".tsv"))
    scores = {each: _score(sample, each, named_csv) for each in _SEPARATORS if each in sample}
    best = max(scores, key=lambda each: scores[each], default=None)
    if best and scores[best]:
        return best
    # A single column, with quotes around the results that hold a comma.
    quoted = re.findall(r'(?m)^"((?>[^"]|"")*+)"$', sample)
    if quoted and (named_csv or all(re.search(r'[,;"\n]', cell) for cell in quoted)):
        return "\t"
    return None


def _score(sample: str, separator: str, named_csv: bool) -> float:
    """How likely it is that this separator splits the cells; 0 if it does not."""
    rows = [cells for cells in islice(_rows(sample, separator), _SAMPLE_ROWS) if any(map(str.strip, cells))]
    if any(
        trimmed(cells)[:1] == (export_grid.MARK,) or cells[1:2] == [export_grid.MARK] for cells in rows[:20]
    ):
        return 3
    start = next((index for index, cells in enumerate(rows[:8]) if len(cells) > 1), None)
    if start is None:
        return 0
    wide = [cells for cells in rows if len(cells) > 1]
    share = len(wide) / len(rows[start:])
    filled = [[cell.strip() for cell in cells if cell.strip()] for cells in wide]
    numbered = sum(len(cells) > 1 and (is_roll(cells[0]) or weight(cells[0]) is not None) for cells in filled)
    width, alike = Counter(map(len, wide)).most_common(1)[0]
    if separator == "\t" and width == 2 and '\t"' not in sample and _has_loose_lines(rows[start:]):
        return 0
    if separator == "," and (all(map(_lists_two_rolls, wide)) or _are_thousands(wide)):
        return 0
    if numbered >= max(len(wide) / 2, len(rows) / 3):
        return 1 + numbered / len(rows)
    lines = sample.split("\n", _SAMPLE_ROWS)[:_SAMPLE_ROWS]
    is_too_narrow = share < (0.6 if separator in "\t|" else 0.75) or len(wide) < 2
    if is_too_narrow or is_numbered(lines, parse_all(lines)):
        return 0
    if separator in "\t|":
        return share
    # A comma in a sentence has a space after it; a spreadsheet's has none.
    spaced = sample.count(f"{separator} ") > sample.count(separator) / 2
    headed = any(is_heading_word(cell) or header_dice(cell) for cell in filled[0])
    weighted = all(weight(cells[-1]) is not None for cells in filled[1:])
    regular = alike >= len(wide) * 0.9
    quoted = f'"{separator}' in sample or f'{separator}"' in sample
    is_plainly_csv = named_csv and alike == len(rows)
    if weighted or (headed and len(filled[0]) > 1) or not spaced or (regular and quoted) or is_plainly_csv:
        return share * alike / len(wide) * 0.9
    return 0


def _lists_two_rolls(cells: list[str]) -> bool:
    """`3,4 Elm` is a line of text for the rolls 3 and 4."""
    return bool(re.fullmatch(r"[0-9]{1,4}", cells[0]) and re.match(rf"{int(cells[0]) + 1}[.:)]? ", cells[1]))


def _are_thousands(rows: Grid) -> bool:
    groups = [re.match(r"[0-9]{3}\b", cells[1]) for cells in rows]
    return all(groups) and any(found and found[0] == "000" for found in groups)


def _has_loose_lines(rows: Grid) -> bool:
    """A paste whose rows wrap, or are numbered in several styles, is better read as plain text."""
    return any(len(cells) == 1 for cells in rows[1:]) and sum(is_roll(cells[0].strip()) for cells in rows) > 1


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    if separator == "|":  # a pipe inside {{Table|Column}}, or after a backslash, is no separator
        text = re.sub(r"\\\||(\{\{[^{}|\n]{1,200})\|(?=[^{}|\n]{1,200}\}\})", "\\1\x00", text)
    if _uses_csv_quoting(text, separator):
        return csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    return csv.reader(io.StringIO(text), delimiter=separator, quoting=csv.QUOTE_NONE)


def _uses_csv_quoting(text: str, separator: str) -> bool:
    """A result such as `"Halt!" cries the escape_formula` has quotes that are text, not CSV quoting."""
    if '"' not in text:
        return True
    edge = re.escape(separator)
    ends = [
        found[1] is not None
        for found in re.finditer(rf'(?m)(?:^|(?<={edge})) *+"(?>[^"]|"")*+(" *(?={edge}|$))?', text)
    ]
    return (
        all(ends)
        or (len(text) >= 200_000 and all(ends[:-1]))
        or (separator in ",;" and sum(ends) > len(ends) / 2)
    )


def read(text: str, source: Source, title: str = "") -> list[DraftTable]:
    separator = separator_of(text, source.filename) or ","
    text = _EXCEL_HINT.sub("", text)
    try:
        grid = list(_rows(text, separator))
    except csv.Error as error:
        raise Unreadable(f"The CSV is damaged: {error}.") from error
    if separator == "|":
        grid = [[cell.replace("\x00", "|") for cell in cells] for cells in grid]
    if separator in ",;" and '"' not in text and f"{separator} " in text:
        grid = _split_outside_sentences(text, separator) or grid
    return read_grid(grid, source, title)


def _split_outside_sentences(text: str, separator: str) -> Grid | None:
    """A typed file has no quotes, so `3,Cold, wet fog` has more cells than its neighbours."""
    lines = text.split("\n")
    widths = Counter(line.count(separator) for line in lines if separator in line)
    if len(widths) == 1:
        return None
    tight = re.compile(f"{separator}(?! )")
    if sum(bool(tight.search(line)) for line in lines) > widths.total() / 2:
        return [tight.split(line) for line in lines]
    return [line.split(separator, min(widths)) for line in lines]


def write(tables: Sequence[DraftTable]) -> str:
    out = io.StringIO()
    out.write("\ufeff")  # without this mark, Excel reads UTF-8 as a Windows code page
    # Every cell is quoted, so that a spreadsheet which splits cells at semicolons finds no formula in one.
    writer = csv.writer(out, quoting=csv.QUOTE_ALL)
    for index, table in enumerate(tables):
        header, *body = export_grid.to_grid(table)
        # With an en dash, no spreadsheet takes 1–3 for a date; with a true minus, −2 is no formula.
        rows = [[re.sub(r"(?<=\d)-", "–", roll).replace("-", "−"), *cells] for roll, *cells in body]
        if index:
            writer.writerow([])
        lines = [[export_grid.MARK, table.name], *export_grid.metadata_rows(table), header, *rows]
        writer.writerows([export_grid.escape_formula(cell) for cell in cells] for cells in lines)
    return out.getvalue()
