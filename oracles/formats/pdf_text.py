"""Repairs text copied from a PDF: hyphenated words, and rows or columns that have merged."""

import re
from collections.abc import Sequence

from .coverage import totals_or_empty
from .numbered_line import NumberedLine, parse, successors
from .rolls import DICE_IN_TEXT, spans

# Words that keep their hyphen when a line ends after them.
_COMPOUND_START = re.compile("self|half|well|non|one|two|three|ill|all|long", re.IGNORECASE)
_SHORT_LIST = re.compile(r"(?>[^,;:.\d]{1,25}[,;]){3,}+[^,;:.\d]{1,25}")
_ITEM = re.compile(r"([ \t]*+)([0-9]{1,3})[.)] ")
_WIDE_GAP = re.compile(" {2,}")
_UNFINISHED = re.compile(r"(?:,| (?:an?|the|of|to|and|or|by|with|from|for|in|on|at))$")
_MAX_SUBLIST = 30
_INNER_NUMBER = re.compile(r"(?<=\s)\(?0{0,2}([0-9]{1,5})")


def breaks_off(line: str) -> bool:
    """Whether it ends where no result would, so that the next line must carry it on."""
    return bool(_UNFINISHED.search(line[-10:]))


def join_wrapped(lines: list[str]) -> str:
    """Joins wrapped lines, and the words that were hyphenated at their ends."""
    text = "\n".join(line for line in lines if line)
    if "\n" not in text:
        return text
    text = re.sub(r"-?\xad\n", "", text)
    return re.sub(r"(?<!\w)(\w{1,30})[-‐]\n(?=(\S{1,20}))", _rejoin_word, text).replace("\n", " ")


def _rejoin_word(found: re.Match[str]) -> str:
    start, rest = found[1], found[2]
    in_a_compound = "-" in rest or found.string[found.start() - 1] == "-" or _COMPOUND_START.fullmatch(start)
    return start if start.isalpha() and rest[0].islower() and not in_a_compound else f"{start}-"


def expand_inline_lists(lines: list[str]) -> list[str]:
    """A table on one line after its die, `d4 Trees: Ash, Elm, Oak, Yew`, as a title and its rows."""
    if len(filled := [line for line in lines if line]) == 1:
        title, colon, rest = filled[0].rpartition(": ")
        if _SHORT_LIST.fullmatch(rest.removesuffix(".")):
            results = [each.strip() for each in re.split("[,;]", rest.removesuffix("."))]
            return [f"{title}:", *results] if colon else results
    opened = []
    for line in lines:
        title, colon, rest = line.partition(": ")
        dice = DICE_IN_TEXT.search(title) if colon and len(title) < 80 and not title[0:1].isdigit() else None
        results = [each.strip() for each in rest.split(";" if ";" in rest else ",")] if dice else []
        if dice and re.match(r"\(?1[-–.:) ].* \(?[2-9]", rest):
            opened += [title, rest]
        elif dice and len(results) > 2 and dice[1].lower() in (f"d{len(results)}", f"1d{len(results)}"):
            opened += ["", title, *results, ""]
        else:
            opened.append(line)
    return opened


def fold_sublists(lines: list[str]) -> list[str]:
    """A list that counts from 1 under a numbered row is part of that row."""
    lines = _fold_indented_sublists(lines)
    folded: list[str] = []
    index = 0
    while index < len(lines):
        opens = folded and lines[index].startswith(("1.", "1)", "1 "))
        items = _sublist(folded[-2:], lines[index : index + _MAX_SUBLIST]) if opens else []
        if items:
            folded[-1] += "".join(f" ({item.roll}) {item.text.strip()}" for item in items)
        else:
            folded.append(lines[index])
        index += len(items) or 1
    return folded


def _sublist(above: list[str], below: list[str]) -> list[NumberedLine]:
    """An unindented sublist follows a row that ends in a colon, or the table's numbering resumes after it."""
    *earlier, row = (parse(line.strip()) for line in above)
    if row is None or not row.text:
        return []
    items: list[NumberedLine] = []
    following = None
    for following in (parse(line.strip()) for line in below):
        if not following or following.roll != str(len(items) + 1):
            break
        if items and following.mark != items[0].mark:
            break
        items.append(following)
    resumes = following is not None and following not in items and following.low in successors(row.high)
    if len(items) < 2:
        return []
    if not row.text.endswith(":"):
        in_step = any(each and row.low in successors(each.high) for each in earlier)
        return items if resumes and in_step else []
    if resumes or len(items) <= row.high:
        return items
    # The list is as long as the row's number, so its count runs on into the table's.
    return items[: row.high] if row.high > 1 and items[0].mark == row.mark and any(earlier) else []


def _fold_indented_sublists(lines: list[str]) -> list[str]:
    folded: list[list[str]] = []
    depth = None  # of the last row that was not folded
    for line in lines:
        item = _ITEM.match(line)
        indent = len(item[1].expandtabs()) if item else 0
        if item and depth is not None and indent > depth + 1 and (item[2] == "1" or len(folded[-1]) > 1):
            folded[-1].append(f"({item[2]}) {line[item.end() :].strip()}")
        else:
            folded.append([line])
            depth = indent if item else None
    return [" ".join(parts) for parts in folded]


def pair_rolls_with_results(lines: list[str]) -> list[str]:
    """A paste that gave the whole column of rolls, and then the whole column of results."""
    filled = [line for line in lines if line]
    start = next((index for index, line in enumerate(filled[:4]) if spans(line)), None)
    if start is None:
        return lines
    end = next((index for index in range(start, len(filled)) if not spans(filled[index])), start)
    rolls, results = filled[start:end], filled[end:]
    if len(results) == len(rolls) + 1 and start:  # the second column's heading
        results = results[1:]
    if len(rolls) < 3 or len(rolls) != len(results):
        return lines
    return [*filled[:start], *map("\t".join, zip(rolls, results, strict=True))]


def split_spaced_columns(rows: list[NumberedLine], header: str) -> tuple[str, ...]:
    """Puts tabs between columns that only spaces separate, and returns their headings, if any."""
    headings = tuple(_WIDE_GAP.split(header))
    cells = [_WIDE_GAP.split(row.text) for row in rows]
    if len(headings) < 2 and len(header.split()) > 2:  # single spaces: each cell must be one capitalised word
        headings, cells = tuple(header.split()), [row.text.split(" ") for row in rows]
        words = [*headings, *(word for each in cells for word in each)]
        if not all(word[:1].isupper() and word != "The" and "\t" not in word for word in words):
            return ()
    if len(headings) < 2 or len(rows) < 3 or any(len(each) != len(headings) for each in cells):
        return ()
    for row, each in zip(rows, cells, strict=True):
        row.text = "\t".join(each)
    return headings


def holds_more_rows(first: NumberedLine) -> bool:
    second = _split_at(first, first.high + 1) if first.low == 1 else None
    return bool(second and _split_at(second[1], second[1].high + 1))


def split_merged_rows(rows: list[NumberedLine], dice: str) -> int:
    """Splits rows that share a line, adds them to `rows`, and returns how many."""
    count, rolled = len(rows), totals_or_empty(dice)
    _split_inline_rows(rows, rolled)
    column = sorted(rows, key=lambda row: row.low)
    while len(column) > 1 and not (rolled and column[-1].high >= rolled[-1]):
        column = _split_next_column(column, rolled)
        rows += column
    return len(rows) - count


def _split_inline_rows(rows: list[NumberedLine], rolled: Sequence[int]) -> None:
    """`2 Elm 3 Oak`, where no line starts with 3."""
    taken = {row.low for row in rows}
    top = rolled[-1] if rolled else 1_000 if holds_more_rows(rows[0]) else max(taken)
    for row in rows:  # grows as rows are split off
        wanted = row.high + 1
        if wanted not in taken and wanted <= top and (split := _split_at(row, wanted)):
            row.text = split[0]
            rows.append(split[1])
            taken.add(wanted)


def _split_next_column(column: list[NumberedLine], rolled: Sequence[int]) -> list[NumberedLine]:
    """`1 Ash 11 Oak`, where the second printed column continues from the end of the first."""
    splits, last = [], column[-1].high
    for row in column:
        wanted = next((each for each in successors(last) if each in rolled), last + 1)
        if not (split := _split_at(row, wanted, any_case=bool(rolled))):
            break
        splits.append((row, *split))
        last = split[1].high
    if len(splits) < max(2, len(column) - 2):
        return []
    for row, text, _ in splits:
        row.text = text
    return [new for _, _, new in splits]


def _split_at(row: NumberedLine, wanted: int, *, any_case: bool = False) -> tuple[str, NumberedLine] | None:
    """The row's text before the roll `wanted`, and the row that starts there."""
    for found in _INNER_NUMBER.finditer(row.text, 0, 2_000):
        if int(found[1]) == wanted or (wanted == 100 and found[0] == "00"):
            line = parse(row.text[found.start() :])
            is_row = line and line.text and line.mark == row.mark
            if line and is_row and (row.mark or any_case or not line.text[0].islower()):
                return row.text[: found.start()].rstrip(" \t,;"), line
    return None
