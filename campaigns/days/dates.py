"""Days as dates, and dates as days, under a calendar that the player wrote. It uses no Django."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple, Self

from config.plurals import counted
from oracles.folding import fold

MAX_NAMES = 60  # of months, and of weekdays
MAX_NAME = 40
MAX_MONTH, USUAL_MONTH = 1000, 30
GREGORIAN_MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
GREGORIAN_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
# Leap years repeat after this, so `datetime` serves for any year.
CYCLE_YEARS, CYCLE_DAYS = 400, 146_097

_MONTH = re.compile(r"(.*?)[\s:(]+([0-9]{1,9})(?: days?)?\)?", re.IGNORECASE)
_DAY = r"(?P<day>[0-9]{1,4})(?:st|nd|rd|th|\.)?"
_YEAR = r"(?: (?P<year>-?[0-9]{1,6}))?"
_ISO = re.compile(r"([0-9]{4})-([0-9]{2})-([0-9]{2})")


class BadDate(ValueError):
    """The message names the cause, in words for the player."""


class Date(NamedTuple):
    year: int
    month: int  # from 0
    day: int  # from 1


@dataclass(frozen=True)
class Dates:
    """Without months or weekdays, a day has only its number."""

    months: tuple[str, ...] = ()
    # Of each month. The Gregorian calendar has none, as its lengths depend on the year.
    lengths: tuple[int, ...] = ()
    weekdays: tuple[str, ...] = ()
    has_years: bool = False
    # What to add to a day's number, for its ordinal in the calendar and for its weekday's index.
    offset: int = 0
    weekday_offset: int = 0

    @classmethod
    def build(cls, months: str = "", weekdays: str = "", anchor: str = "", anchor_day: int = 1) -> Self:
        """`anchor` is the date of `anchor_day`. With a date but no months, the calendar is the Gregorian."""
        names, lengths = _read_months(months)
        dates = cls(names, lengths, _checked(_items(weekdays), "weekday"))
        if not names and dates._split_weekday(anchor)[1]:
            dates = replace(dates, months=GREGORIAN_MONTHS, weekdays=dates.weekdays or GREGORIAN_WEEKDAYS)
        weekday, rest = dates._split_weekday(anchor)
        year, month, day = dates._read(rest) if rest else (None, 0, 1)
        is_gregorian = dates.months and not lengths
        if is_gregorian and year is None:
            raise BadDate("Give the year too, as in “6 June 1944”, since it decides the leap days.")
        ordinal = dates._ordinal(Date(year or 0, month, day)) if dates.months else 0
        if weekday is None:
            weekday = ordinal if is_gregorian else 0
        return replace(
            dates,
            has_years=year is not None,
            offset=ordinal - anchor_day,
            weekday_offset=weekday - anchor_day,
        )

    def full(self, day: int) -> str:
        """ "Moonday, 12 Thaw 1024", or with no months "Day 12"."""
        words = f"{self.short(day)} {self._date(day).year}" if self.has_years else self.short(day)
        return f"{self._weekday(day)}, {words if self.months else words.lower()}" if self.weekdays else words

    def short(self, day: int) -> str:
        if not self.months:
            return f"Day {day}"
        _, month, number = self._date(day)
        is_feast = self.lengths and self.lengths[month] == 1
        return self.months[month] if is_feast else f"{number} {self.months[month]}"

    def beside_number(self, day: int) -> str:
        """What there is to say after "Day 12"."""
        return self.full(day) if self.months else self._weekday(day)

    def day_of(self, text: str, today: int, *, nearest: bool = False) -> int:
        """A weekday is the next one. A date without a year is today or the next such, or the `nearest`."""
        weekday, rest = self._split_weekday(text)
        if counted := re.fullmatch(r"(?:day )?([0-9]{1,18})", rest):
            return int(counted[1])
        if weekday is not None and not rest:
            return today + 1 + (weekday - today - 1 - self.weekday_offset) % len(self.weekdays)
        if not self.months:
            raise BadDate(f"“{text[:40]}” is no day. Give its number, as in “12”, or days from now: “+3”.")
        year, month, day = self._read(rest)
        if year is not None:
            return self._ordinal(Date(year, month, day)) - self.offset
        now = self._date(today)
        year = now.year + ((month, day) < (now.month, now.day))
        ahead = self._ordinal(Date(year, month, day)) - self.offset
        if not nearest:
            return ahead
        behind = ahead - self._ordinal(Date(year, month, 1)) + self._ordinal(Date(year - 1, month, 1))
        return behind if behind >= 1 and today - behind < ahead - today else ahead

    def _weekday(self, day: int) -> str:
        return self.weekdays[(day + self.weekday_offset) % len(self.weekdays)] if self.weekdays else ""

    def _split_weekday(self, text: str) -> tuple[int | None, str]:
        """The index of the weekday that it starts with, and the rest, folded."""
        words = _plain(text)
        for index, name in sorted(enumerate(map(_plain, self.weekdays)), key=lambda each: -len(each[1])):
            if f"{words} ".startswith(f"{name} "):
                return index, words[len(name) :].strip()
        return None, words

    def _read(self, words: str) -> tuple[int | None, int, int]:
        if (iso := _ISO.fullmatch(words)) and 1 <= int(iso[2]) <= len(self.months):
            return int(iso[1]), int(iso[2]) - 1, int(iso[3])
        for month, name in enumerate(map(re.escape, map(_plain, self.months))):
            forms = [f"(?:the )?{_DAY} (?:of )?{name}", f"{name} {_DAY}"]
            if self.lengths and self.lengths[month] == 1:
                forms.insert(0, f"(?P<day>){name}")
            for found in filter(None, (re.fullmatch(form + _YEAR, words) for form in forms)):
                return int(found["year"]) if found["year"] else None, month, int(found["day"] or 1)
        raise BadDate(
            f"“{words[:40]}” is no date in this calendar. Write a day and one of its months, and the year "
            f"if you like, as in “1 {self.months[0]} 1024”."
        )

    @cached_property
    def _starts(self) -> list[int]:
        """The days of a year before each month, and last the year's length."""
        return [0, *accumulate(self.lengths)]

    def _ordinal(self, when: Date) -> int:
        """In the Gregorian calendar, 0 is a Monday."""
        if self.lengths and 1 <= when.day <= self.lengths[when.month]:
            return when.year * self._starts[-1] + self._starts[when.month] + when.day - 1
        missing = BadDate(f"{self.months[when.month]} has no day {when.day}.")
        if self.lengths:
            raise missing
        cycles, year = divmod(when.year - 1, CYCLE_YEARS)
        try:
            return cycles * CYCLE_DAYS + date(year + 1, when.month + 1, when.day).toordinal() - 1
        except ValueError:
            raise missing from None

    def _date(self, day: int) -> Date:
        if not self.lengths:
            cycles, rest = divmod(day + self.offset, CYCLE_DAYS)
            found = date.fromordinal(rest + 1)
            return Date(found.year + cycles * CYCLE_YEARS, found.month - 1, found.day)
        year, rest = divmod(day + self.offset, self._starts[-1])
        month = bisect_right(self._starts, rest) - 1
        return Date(year, month, rest - self._starts[month] + 1)


def distance(days: int) -> str:
    """Empty for the same day and the next."""
    if days in (0, 1):
        return ""
    return f"{counted(abs(days), 'day')} {'later' if days > 0 else 'earlier'}"


def _plain(text: str) -> str:
    return " ".join(fold(text).replace(",", " ").split())


def _items(text: str) -> list[str]:
    return [" ".join(item.split()) for item in re.split(r"[\n,;]", text) if item.strip()]


def _read_months(text: str) -> tuple[tuple[str, ...], tuple[int, ...]]:
    names, lengths = [], []
    for item in _items(text):
        found = _MONTH.fullmatch(item) if len(item) <= 2 * MAX_NAME else None
        names.append(found[1] if found else item)
        lengths.append(int(found[2]) if found else USUAL_MONTH)
        if not 1 <= lengths[-1] <= MAX_MONTH:
            raise BadDate(f"“{names[-1]}” needs between 1 and {MAX_MONTH:,} days.")
    return _checked(names, "month"), tuple(lengths)


def _checked(names: Sequence[str], noun: str) -> tuple[str, ...]:
    if len(names) > MAX_NAMES:
        raise BadDate(f"A calendar can have {MAX_NAMES} {noun}s at most.")
    for index, name in enumerate(names):
        if len(name) > MAX_NAME:
            raise BadDate(
                f"“{name[:MAX_NAME]}…” is too long: a {noun}’s name has {MAX_NAME} letters at most."
            )
        if not _plain(name) or name.isdigit():
            raise BadDate(f"“{name}” is no name for a {noun}. Start each line with a name.")
        if _plain(name) in map(_plain, names[:index]):
            raise BadDate(f"Two {noun}s are called “{name}”, so a date could mean either.")
    return tuple(names)
