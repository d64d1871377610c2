"""Text whose rows start with their rolls, with the damage that copying from a PDF or a web page does."""

import re
from collections import Counter
from dataclasses import dataclass, field

from .coverage import totals_or_none
from .rolls import DASHES, LEADING_ROLL, spans, split_title

_ROW = re.compile(
    rf"(?:[-*•] )?[(\[*#]{{0,2}}(?P<roll>{LEADING_ROLL})"
    rf"(?P<mark>[.:)\]*]{{1,3}}(?![0-9])|\t| ?[{DASHES}=|:] |[—–](?=[^\W\d])|%? |$)\s*(?:[{DASHES}:] )?(?P<text>.*)"
)
_PAGE_NUMBER = re.compile(r"(?:page|p\.) ?\d+(?: of \d+)?|- ?\d+ ?-", re.IGNORECASE)


@dataclass(slots=True)
class Line:
    """A line that starts with a number, which may or may not be its roll."""

    roll: str
    mark: str  # what parts the number from the text; empty for a bare space
    text: str
    low: int
    high: int
    more: list[str] = field(default_factory=list)  # the lines that the row wraps onto

    @property
    def is_plain(self) -> bool:
        """Whether it could as well be a count, as in `3 goblins`."""
        return not self.mark and self.roll.isdigit()


@dataclass(slots=True)
class Section:
    lead: list[str] = field(default_factory=list)
    rows: list[Line] = field(default_factory=list)
    strays: list[str] = field(default_factory=list)


def parse(line: str) -> Line | None:
    found = _ROW.match(line)
    listed = spans(found["roll"]) if found else None
    if not found or not listed:
        return None
    low, high = listed[0][0], listed[-1][1]
    if found["roll"] == "00":
        low = high = 100
    mark = found["mark"].strip(" ")
    return Line(
        found["roll"],
        mark,
        found["text"],
        (high if low is None else low) or 0,
        (low if high is None else high) or 0,
    )


def _successors(high: int) -> tuple[int, ...]:
    """What may follow a roll: the next number, the next of a d66 or d666, or the 0 that stands for 10."""
    if high in (9, 100):
        return (high + 1, 0 if high == 9 else 1)
    return (high + 1, high + 5, high + 45) if high % 10 == 6 and high > 10 else (high + 1,)


def is_numbered(lines: list[str], parsed: list[Line | None]) -> bool:
    """Numbers are rolls only where they form a sequence: a result may itself begin with one."""
    found = [line for line in parsed if line]
    filled = sum(map(bool, lines))
    if not found:
        return False
    lows = {line.low for line in found}
    links = sum(any(low in lows for low in _successors(line.high)) for line in found)
    if len(found) >= filled - 2 and len(found) > filled / 2:
        rising = all(a.low < b.low for a, b in zip(found, found[1:], strict=False))
        if all(line.mark for line in found) or (rising and _mostly_capitals(found)):
            return True
        if links >= (len(found) - 1) * 0.6 and links and (min(lows) <= 1 or len(found) >= max(5, filled - 1)):
            return True
    if links < max(1, (len(found) - 1) / 2):
        return _mostly_capitals(found) and _run_together(found[0])
    sure = _mostly_capitals(found) or not all(line.is_plain for line in found)
    return (sure and (min(lows) <= 3 or links >= 3)) or (links >= 3 and min(lows) == 1)


def _mostly_capitals(found: list[Line]) -> bool:
    return sum(not line.text[:1].islower() for line in found) > len(found) / 2


def _run_together(first: Line) -> bool:
    second = _find_roll(first.text, first.high + 1, first.mark) if first.low == 1 else None
    return bool(second and _find_roll(second[1].text, second[1].high + 1, first.mark))


def sections(lines: list[str], parsed: list[Line | None]) -> list[Section]:
    """The tables of the text. One ends where the numbering starts again."""
    found = [Section()]
    between: list[str] = []
    numbered = [line for line in parsed if line]
    place = _Neighbours(numbered)
    for text, line in zip(lines, parsed, strict=True):
        section = found[-1]
        if line and not section.rows and place.is_preamble(line):
            line = None
        if line and section.rows and place.starts_again(line, section.rows, between):
            lead = _take_lead(between)
            _continue(section, between, at_end=True)
            found.append(section := Section())
            between = lead
        elif line and section.rows and place.is_wrapped(line, section.rows[-1]):
            if not line.text and (section.rows[-1].text or any(between)):
                section.strays.append(text)  # a page number
                continue
            line = None
        if not line:
            between.append(text)
            continue
        if section.rows:
            _continue(section, between, at_end=False)
        else:
            section.lead = [each for each in between if each]
        section.rows.append(line)
        between = []
    _continue(found[-1], between, at_end=True)
    return [section for section in found if section.rows]


class _Neighbours:
    """Judges a numbered line by the numbered lines that follow it."""

    def __init__(self, numbered: list[Line]) -> None:
        self.numbered = numbered
        self.places = {id(line): index for index, line in enumerate(numbered)}
        self.lows = Counter(line.low for line in numbered)
        self.highs = {line.high for line in numbered}
        self.capitals = _mostly_capitals(numbered)

    def after(self, line: Line, count: int = 3) -> list[Line]:
        index = self.places[id(line)] + 1
        return self.numbered[index : index + count]

    def is_preamble(self, line: Line) -> bool:
        """A title such as `100 Trinkets`, or a page number, before the first row."""
        following = self.after(line, 1)
        if not following or following[0].low > 1 or line.roll in ("0", "00"):
            return False
        return (
            line.low > 2
            and (line.is_plain or line.mark != following[0].mark)
            and (line.mark != following[0].mark or self.lows[line.low] > 1 or line.low - 1 not in self.highs)
        )

    def starts_again(self, line: Line, rows: list[Line], between: list[str]) -> bool:
        last = rows[-1]
        if line.low > last.low or line.low in _successors(last.high) or rows[0].low > last.low:
            return False
        following = self.after(line, 1)
        carries_on = bool(following) and following[0].low in _successors(line.high)
        if carries_on and following[0].low in _successors(last.high):
            return False
        titled = any(split_title(text)[1] and text[0] in "dD" for text in between[-2:] if text)
        if not carries_on:
            return titled and line.low <= 3
        return line.low <= max(rows[0].low, 1) or (bool(between) and line.low in (2, 3, 11))

    def is_wrapped(self, line: Line, last: Line) -> bool:
        """Whether the number belongs to the sentence that the line carries on."""
        expected = _successors(last.high)
        unlike = (line.text[:1].islower() and self.capitals) or (not line.mark and bool(last.mark))
        rivals = [each for each in self.after(line) if each.low in expected]
        if line.low in expected:
            return unlike and any(
                not each.text[:1].islower() and each is self.after(line, 1)[0] for each in rivals
            )
        if not line.text and last.text:
            return line.low - 1 not in self.highs or self.lows[line.low] > 1
        if line.mark == last.mark != "" and line.text:
            return False
        if unlike:
            return bool(rivals) or line.high + 1 not in self.lows or line.low <= last.high
        if not line.is_plain or line.low == last.low:
            return False
        # Two printed columns give 1, 11, 2, 12: out of step, but each number has its own place.
        has_a_place = self.lows[line.low] == 1 and (line.low - 1 in self.highs or line.high + 1 in self.lows)
        return not has_a_place and (bool(rivals) or not line.text)


def _take_lead(between: list[str]) -> list[str]:
    """Of the lines between two tables, remove and return those that head the second."""
    first = next((index for index, text in enumerate(between) if text), len(between))
    if "" in between[:first] and sum(map(bool, between)) <= 2 and (between[-1] or first == len(between) - 2):
        cut = first
    elif "" in between[first:-1]:
        cut = between.index("", first)
    elif "" in between[:first]:
        cut = first
    else:
        filled = [text for text in between if text]
        cut = len(filled)
        while (
            cut and len(filled) - cut < 2 and not filled[cut - 1][0].islower() | filled[cut - 1].endswith(".")
        ):
            cut -= 1
        dice_at = [index for index, text in enumerate(filled) if text[0] in "dD" and split_title(text)[1]]
        if dice_at and dice_at[-1] < cut:
            cut = dice_at[-1]
            cut -= cut > 0 and filled[cut - 1][0].isupper() and not filled[cut - 1].endswith(".")
    lead = between[cut:]
    del between[cut:]
    return lead


def _continue(section: Section, between: list[str], at_end: bool) -> None:
    if not section.rows:
        return
    row, apart = section.rows[-1], False
    for text in between:
        if not text:
            apart = bool(row.text or row.more)
        elif text in section.lead:  # the header again, at the top of a page
            continue
        elif _PAGE_NUMBER.fullmatch(text) or (
            at_end and ((apart and not text[0].islower()) or _is_credit(text))
        ):
            section.strays.append(text)
        else:
            row.more.append(text)


def _is_credit(text: str) -> bool:
    return text.lower().startswith(("credit:", "source:", "licence:", "license:", "author:", "©"))


def joined(lines: list[str]) -> str:
    """Wrapped lines as one, with the words that a line end broke made whole."""
    text = "\n".join(line for line in lines if line)
    if "\n" not in text:
        return text
    text = re.sub(r"-?\xad\n", "", text)
    text = re.sub(r"(?<![^\W\d])([^\W\d]{1,30})[-‐]\n(?=[^\W\d]|(\d))", _unbroken, text)
    return text.replace("\n", " ")


def _unbroken(found: re.Match[str]) -> str:
    following = found.string[found.end() : found.end() + 12]
    compound = found[1].lower() in (
        "self",
        "half",
        "well",
        "non",
        "one",
        "two",
        "three",
        "ill",
        "all",
        "long",
    )
    keeps = (
        compound
        or not following[0].islower()
        or "-" in following.split()[0]
        or found.string[found.start() - 1] == "-"
    )
    return found[1] + ("-" if keeps else "")


def part_run_together(rows: list[Line], dice: str) -> int:
    """Split off the rows that a paste ran into their neighbours, as in `1 Ash 11 Oak`. Returns how many."""
    rolled = totals_or_none(dice)
    taken = {row.low for row in rows}
    top = max(row.high for row in rows)
    ceiling = rolled[-1] if rolled else None
    added = 0
    # A row swallowed by the one before it.
    for row in rows:  # grows as rows are split off
        wanted = row.high + 1
        if wanted not in taken and (wanted < top or wanted <= (ceiling or 0) or _run_together(row) or added):
            if (ceiling is None or wanted <= ceiling) and (split := _find_roll(row.text, wanted, row.mark)):
                row.text = split[0]
                rows.append(split[1])
                taken.add(wanted)
                added += 1
    # Printed columns, each carrying on from the foot of the one before.
    column = sorted(rows, key=lambda row: row.low)
    while len(column) > 1 and (ceiling is None or column[-1].high < ceiling):
        splits, wanted = [], column[-1].high + 1
        for row in column:
            if rolled and wanted not in rolled:
                wanted = next((each for each in _successors(wanted - 1) if each in rolled), wanted)
            if not (split := _find_roll(row.text, wanted, row.mark, any_case=bool(rolled))):
                break
            splits.append((row, *split))
            wanted = split[1].high + 1
        if len(splits) < max(2, len(column) - 2):
            break
        for row, text, _ in splits:
            row.text = text
        column = [new for _, _, new in splits]
        rows += column
        added += len(column)
    return added


_INNER_NUMBER = re.compile(r"(?<=\s)\(?0{0,2}([0-9]{1,5})")


def _find_roll(text: str, wanted: int, mark: str, any_case: bool = False) -> tuple[str, Line] | None:
    for found in _INNER_NUMBER.finditer(text, 0, 2_000):
        if int(found[1]) == wanted or (wanted == 100 and found[0] == "00"):
            line = parse(text[found.start() :])
            if line and line.text and line.mark == mark and (mark or any_case or not line.text[0].islower()):
                return text[: found.start()].rstrip(" \t,;"), line
    return None
