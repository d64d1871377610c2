"""What is wrong with a table, and how likely each of its rows is."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate

from oracles import formats
from oracles.engines import Expression, TooCostly
from oracles.folding import fold_name
from oracles.formats.coverage import beyond_the_dice
from oracles.formats.draft import DraftTable
from oracles.models import Effect, Row, Table
from oracles.models.rolling import spellings
from oracles.models.table import LARGEST_ROLL, TableQuerySet
from oracles.percent import percent


def faults(draft: DraftTable) -> list[str]:
    """Why the table cannot be saved, in sentences that name it."""
    found = formats.faults(draft)
    for effect in sorted({row.effect for row in draft.rows} - {"", *Effect.values}):
        found.append(f"“{draft.name}” has an unknown effect, “{effect}”. Use {', '.join(Effect.values)}.")
    if any(abs(end or 0) >= LARGEST_ROLL for row in draft.rows for end in (row.low, row.high)):
        found.append(f"“{draft.name}” has a roll beyond {LARGEST_ROLL - 1:,}.")
    return found


def editing_faults(draft: DraftTable) -> list[str]:
    """An import forgives a die with one side too many. In an edit, that is a row that went missing."""
    found, fitting = faults(draft), formats.fitted(draft).dice
    if not found and fitting != draft.dice:
        top = draft.dice.rpartition("d")[2]
        return [f"“{draft.name}” has a gap: no row for {top} on {draft.dice}. Add one, or roll {fitting}."]
    return found


def unreached(draft: DraftTable) -> str:
    """A sentence on the rows that the dice alone never roll, if there are any."""
    rolls = beyond_the_dice(draft)
    listed = ", ".join(rolls[:5]) + (" and more" if len(rolls) > 5 else "")
    return f"{draft.dice} reaches {listed} only with a modifier." if rolls else ""


def missing_references(table: Table, among: TableQuerySet) -> list[str]:
    """The names that the table's rows refer to, and that no table has."""
    names = table.names_referred_to()
    if not names:
        return []
    known = {name for pair in among.values_list("folded_name", "folded_path") for name in pair}
    return sorted(name for name in names if known.isdisjoint(map(fold_name, spellings(name))))


def chance_of(row: Row, dice: str) -> Fraction | None:
    """A row's exact chance, or None where the odds cannot be worked out."""
    at_most = _distribution(dice)
    if at_most is None:
        return None
    return (Fraction(1) if row.high is None else at_most(row.high)) - (
        0 if row.low is None else at_most(row.low - 1)
    )


def sheet(table: Table, rows: Iterable[Row]) -> dict[str, object]:
    """What templates/tables/rows.html draws."""
    chances = [(row, chance_of(row, table.dice)) for row in rows]
    width = max([len(table.columns), 1, *(len(row.cells) for row, _ in chances)])

    def padded(cells: Iterable[str]) -> list[str]:
        return [*cells, *[""] * width][:width]

    first, *further = padded(table.columns)
    return {
        "dice": table.dice,
        "headers": [first or "Result", *(header or "Detail" for header in further)],
        "lines": [{"row": row, "cells": padded(row.cells), **_shown(chance)} for row, chance in chances],
        "caveat": _caveat(table.dice),
    }


def _shown(chance: Fraction | None) -> dict[str, str]:
    """A percentage, and the fraction too where that is rounded."""
    if chance is None:
        return {}
    rounded = (chance * 1000).denominator > 1
    return {
        "percent": percent(chance),
        "fraction": str(chance) if rounded and chance.denominator < 10**9 else "",
    }


def _caveat(dice: str) -> str:
    if _distribution(dice) is None:
        return "The exact odds of these dice would take too long to work out."
    return Expression(dice, for_table=True).caveat


@lru_cache(maxsize=8)
def _distribution(dice: str) -> Callable[[int], Fraction] | None:
    """The chance of rolling a given total or less."""
    if one_die := re.fullmatch(r"1d([1-9]\d*)", dice):  # it may have a million sides
        sides = int(one_die[1])
        return lambda total: Fraction(max(0, min(total, sides)), sides)
    try:
        chances = Expression(dice, for_table=True).chances()
    except (TooCostly, ValueError):
        return None
    totals = sorted(chances)
    running = list(accumulate((chances[total] for total in totals), initial=Fraction(0)))
    return lambda total: running[bisect_right(totals, total)]
