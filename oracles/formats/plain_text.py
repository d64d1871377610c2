"""Typed or pasted text: one result a line, with or without rolls, under an optional title."""

import re
from dataclasses import replace
from fractions import Fraction
from itertools import groupby

from . import numbered_text
from .columns import is_heading_word
from .coverage import totals_or_none
from .draft import MAX_ROWS, DraftTable, check_row_count
from .markup import from_plain
from .numbering import Cells, from_column, from_list, from_weights
from .rolls import DICE_IN_TEXT, header_dice, split_title
from .source import Source, fact, take_facts

_RULE = re.compile(r"[-=_*~ ]{3,}")
_BULLET = re.compile(r"[-*+•◦▪●■‣–] +(?:\[[ xX]\] )?|[•◦▪●■‣]")
_WEIGHT = re.compile(r" \^([0-9]{1,6})$")


def read(text: str, source: Source, title: str = "", dice: str = "") -> list[DraftTable]:
    """`title` and `dice` are what a Markdown heading says of the lines under it."""
    lines = [line.replace("\xa0", " ").strip(" \t\u200b") for line in text.split("\n")]
    lines = ["" if _RULE.fullmatch(line) else line for line in lines]
    if len(lines) > MAX_ROWS and "" not in lines[3:-3] and not DICE_IN_TEXT.search(text, 200):
        check_row_count(title or source.stem or "The table", len(lines) if len(lines) > 5 * MAX_ROWS else 0)
    tables = []
    for part in _parts(lines):
        parsed = [numbered_text.parse(line) if line else None for line in part]
        chosen = source.first_column
        if chosen != "text" and any(parsed) and (chosen or numbered_text.is_numbered(part, parsed)):
            for section in _sections(part, parsed, chosen):
                tables.append(_numbered(section, source, title, dice))
        else:
            tables += [
                _unnumbered(lead, results, source, title, dice)
                for lead, results in _lists(part, source, bool(title))
            ]
    return tables


def _sections(
    lines: list[str], parsed: list[numbered_text.Line | None], chosen: str
) -> list[numbered_text.Section]:
    found = [line for line in parsed if line]
    lone = all(line.low == line.high for line in found)
    # Weights are in no order, so a low number starts no new table.
    unordered = (
        lone and sum(b.low == a.low + 1 for a, b in zip(found, found[1:], strict=False)) < len(found) / 3
    )
    first = parsed.index(found[0])
    if chosen == "weights" or (
        unordered and len(found) == sum(map(bool, lines[first:])) and len({n.mark for n in found}) == 1
    ):
        strays = [text for text, line in zip(lines[first:], parsed[first:], strict=True) if text and not line]
        return [numbered_text.Section([text for text in lines[:first] if text], found, strays)]
    return numbered_text.sections(lines, parsed)


def _parts(lines: list[str]) -> list[list[str]]:
    """The text, with each paragraph that is a whole unnumbered table under its die set apart."""
    parts: list[list[str]] = [[]]
    for filled, group in groupby(lines, bool):
        paragraph = list(group)
        dice = _title_dice(paragraph[0]) if filled and len(paragraph) > 2 else ""
        whole = dice and len(totals_or_none(dice)) == len(paragraph) - 1
        if (
            whole
            and any(map(numbered_text.parse, lines[:50] + lines[-50:]))
            and not any(map(numbered_text.parse, paragraph[1:3]))
        ):
            parts += [paragraph, []]
        else:
            parts[-1] += paragraph
    return [part for part in parts if any(part)]


def _title_dice(line: str) -> str:
    """The die of a line that reads as a title, unlike the result `2d6 wolves` or `A pit (d6 damage)`."""
    found = DICE_IN_TEXT.search(line) if len(line) < 300 else None
    if not found:
        return ""
    before, after = line[: found.start()], line[found.end() :]
    leads = not before.strip("#*( ") and (found[1][0] in "dD" or not after.lstrip(" )")[:1].islower())
    trails = not after.strip(")]:*. ") or before.lower().startswith("roll")
    return split_title(line)[1] if leads or trails else ""


def _heading(lead: list[str], title: str, dice: str) -> tuple[str, str, dict[str, str]]:
    """The name, the dice and the other facts in the lines above the rows."""
    described = [line[4:] for line in lead[1:] if line.startswith("### ")]
    facts, rest = take_facts(
        [line.lstrip("# ") for line in lead if line[4:] not in described or line[:4] != "### "]
    )
    titles = [split_title(line.replace("\t", " ")) for line in rest]
    dice = next((found for _, found in reversed(titles) if found), dice)
    names = [
        name
        for name, _ in titles
        if name and not all(is_heading_word(word, generic=True) for word in name.split())
    ]
    name = title or next((each for each in names if len(each) <= 100), "")
    notes = [
        line
        for line, (each, found) in zip(rest, titles, strict=True)
        if each != name and each in names and not (found and len(each) < 30)
    ]
    return name, dice, {"description": "\n".join(notes + described)} | facts


def _cells(text: str) -> Cells:
    if "\t" in text or "###" in text or " | " in text:
        return tuple(map(from_plain, re.split(r"\t+|###| \| ", text)))
    return (from_plain(text),)


def _numbered(section: numbered_text.Section, source: Source, title: str, dice: str) -> DraftTable:
    name, dice, facts = _heading(section.lead, title, dice)
    name = source.claim_name(name)
    check_row_count(name, len(section.rows))
    for row in section.rows:
        row.text = numbered_text.joined([row.text, *row.more]) if row.more else row.text
    if source.first_column in ("", "rolls") and (
        parted := numbered_text.part_run_together(section.rows, dice)
    ):
        source.warn(f"“{name}”: rows that had run into others ({parted:,}) were set apart. Check them.")
        section.rows.sort(key=lambda row: row.low)
    more_facts, strays = take_facts(section.strays)
    source.left_out(name, strays, "not a row")
    table = from_column(name, dice, [(row.roll, _cells(row.text)) for row in section.rows], source)
    return replace(table, **more_facts | facts)  # type: ignore[arg-type]


def _lists(lines: list[str], source: Source, titled: bool) -> list[tuple[list[str], list[str]]]:
    """Unnumbered tables, each as the lines above its results and the results."""
    paragraphs = [list(group) for filled, group in groupby(lines, bool) if filled]
    if source.header is False:
        return [([], [line for line in lines if line])]
    if source.header and len(paragraphs) == 1 and len(paragraphs[0]) > 1:
        return [(paragraphs[0][:1], paragraphs[0][1:])]
    each_has_a_title = len(paragraphs) > 1 and all(map(_starts_with_title, paragraphs))
    lists: list[tuple[list[str], list[str]]] = [([], [])]
    wanted = 0  # how many results the current list's die asks for
    for number, paragraph in enumerate(paragraphs):
        for index, line in enumerate(paragraph):
            lead, results = lists[-1]
            dice = _title_dice(line)
            is_last = index == len(paragraph) - 1 and number == len(paragraphs) - 1
            if not results:
                stands_apart = (
                    not titled
                    and number == 0
                    and len(paragraph) <= 2 < len(paragraphs[-1])
                    and len(paragraphs) == 2
                )
                announces = (
                    dice
                    and not wanted
                    and (line[0] in "dD" or not titled)
                    and _is_a_title(line, dice, paragraphs)
                )
                is_lead = announces or (not lead and (stands_apart or each_has_a_title or line.endswith(":")))
                is_lead = (
                    is_lead
                    or stands_apart
                    or fact(line)
                    or line.startswith("#")
                    or _is_column_header(line, titled)
                )
                starts = False
            else:
                full = 0 < wanted <= len(results)
                starts = bool(dice and (full or (index == 0 and len(paragraph) > 2)))
                starts = starts or (
                    index == 0 and len(paragraph) > 1 and (each_has_a_title or full or line.endswith(":"))
                )
                starts = starts or (
                    full
                    and index == 0
                    and number + 1 < len(paragraphs)
                    and bool(_title_dice(paragraphs[number + 1][0]))
                )
                is_lead = starts or (
                    fact(line) and (full or (number > 0 and len(paragraph) <= 3) or line[0] == "©")
                )
            if is_last and not fact(line):
                starts = is_lead = False
            if starts:
                lists.append(([], []))
                wanted = 0
            lists[-1][0 if is_lead else 1].append(line)
            if is_lead and dice:
                wanted = len(totals_or_none(dice))
    return [(lead, results) for lead, results in lists if results]


def _starts_with_title(paragraph: list[str]) -> bool:
    first = paragraph[0]
    return len(paragraph) > 2 and bool(
        _title_dice(first)
        or first.endswith(":")
        or (len(first.split()) <= 3 and first[0].isupper() and first[-1].isalpha())
    )


def _is_column_header(line: str, titled: bool) -> bool:
    return bool(header_dice(line) and line[0] in "dD") or (
        not titled
        and is_heading_word(line)
        and line.lower() in ("result", "results", "name", "names", "entry", "text", "item")
    )


def _is_a_title(line: str, dice: str, paragraphs: list[list[str]]) -> bool:
    """In a list of `d6 rats` and `d4 bats`, the first line is a result like the others."""
    if len(totals_or_none(dice)) in (len(paragraphs[0]) - 1, sum(map(len, paragraphs)) - 1):
        return True
    others = sum(bool(_title_dice(each)) for each in paragraphs[0][:50] if each != line)
    return others < 0.25 * min(len(paragraphs[0]), 50) or (
        split_title(line)[0][:1].isupper() and line[0] in "dD"
    )


def _unnumbered(lead: list[str], lines: list[str], source: Source, title: str, dice: str) -> DraftTable:
    name, dice, facts = _heading(lead, title, dice)
    name = source.claim_name(name)
    results = _unwrapped(lines, len(totals_or_none(dice)))
    if len(results) < len(lines):
        source.warn(
            f"“{name}”: lines that carry on a result ({len(lines) - len(results):,}) were joined to it."
        )
    if lead and not dice and not title and not lead[0].endswith(":") and name == split_title(lead[0])[0]:
        source.warn(f"The line “{name}” was read as a title, not as a result.")
    source.first_column_read = source.first_column_read or "text"
    weights = [_WEIGHT.search(result) for result in results]
    if any(weights):
        shares = [Fraction(int(found[1]) if found else 1) for found in weights]
        cells = [_cells(_WEIGHT.sub("", result)) for result in results]
        table = from_weights(name, list(zip(shares, cells, strict=True)), source)
    else:
        table = from_list(name, dice, [_cells(result) for result in results])
    return replace(table, **facts)  # type: ignore[arg-type]


def _unwrapped(lines: list[str], wanted: int) -> list[str]:
    """The results. A line carries on the one above if it lacks the others' bullet, or starts in mid-sentence."""
    bullets = [_BULLET.match(line) for line in lines]
    if (bullets[0] and sum(map(bool, bullets)) > 1) or all(bullets):
        starts = [bool(found) for found in bullets]
        lines = [line[found.end() :] if found else line for line, found in zip(lines, bullets, strict=True)]
    elif len(lines) == wanted or lines[0][0].islower():
        return lines
    else:
        long = 0 if wanted else 30
        starts = [
            not (line[0].islower() and len(above) > long and above[-1] not in ".!?")
            for above, line in zip([".", *lines], lines, strict=False)
        ]
        if wanted and sum(starts) != wanted:
            starts = [above[-1] in ".!?" for above in [".", *lines[:-1]]]
            if sum(starts) != wanted:
                return lines
    results: list[list[str]] = []
    for line, is_start in zip(lines, starts, strict=True):
        if is_start:
            results.append([])
        results[-1].append(line)
    return [numbered_text.joined(each) for each in results]
