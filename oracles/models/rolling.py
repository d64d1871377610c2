"""Rolling a table: its re-rolls, and the dice and other tables that its cells call for."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import zip_longest
from typing import TYPE_CHECKING

from oracles.engines import Dice, Die, Expression
from oracles.folding import fold_name

from .effect import Effect

if TYPE_CHECKING:
    from .table import Row, Table

Lookup = Callable[[str], "Table | None"]

MAX_DEPTH = 20
MAX_ROLLS = 1_000
MAX_REROLLS = 100
MAX_DICE = 10_000
MAX_CHARACTERS = 100_000

REFERENCE = re.compile(r"\{\{([^{}]+)\}\}")
_HAS_DICE = re.compile(r"d\s*[\d%f]", re.IGNORECASE)
# Headers that add nothing to the only further column.
_PLAIN_HEADERS = {"meaning", "description", "detail", "details", "effect", "result", "text", "notes"}


class BrokenTable(ValueError):
    """A table that cannot answer a roll. The message names it."""


class _Runaway(Exception):
    """References have passed a limit."""


@dataclass(frozen=True, slots=True)
class RolledRow:
    total: int
    text: str
    detail: str = ""
    effect: str = ""


@dataclass(frozen=True, slots=True)
class TableResult:
    dice: tuple[Die, ...]
    rows: tuple[RolledRow, ...]

    @property
    def text(self) -> str:
        return "; ".join(row.text for row in self.rows)


def dice_in(reference: str) -> Expression | None:
    """The dice that `{{reference}}` rolls, or None where it names a table."""
    try:
        return Expression(reference) if _HAS_DICE.search(reference) else None
    except ValueError:
        return None


def spellings(name: str) -> tuple[str, str]:
    """A name as written, and as the title that a note's `angel-arms` or `angel_arms` stands for."""
    return name, re.sub("[-_]", " ", name)


class TableRoll:
    """One roll with all that follows from it, which shares the limits."""

    def __init__(self, dice: Dice, lookup: Lookup) -> None:
        self.dice = dice
        self.lookup = cache(lookup)
        self.drawn: list[Die] = []
        self.rolls = 0
        self.characters = 0

    def result(self, table: "Table", modifier: int) -> TableResult:
        rows = []
        for total, row in self._rows(table, modifier):
            text, *further = (REFERENCE.sub(partial(self._outermost, table), cell) for cell in row.cells)
            rows.append(RolledRow(total, text, _one_line(table.columns[1:], further), row.effect))
        return TableResult(tuple(self.drawn), tuple(rows))

    def _rows(self, table: "Table", modifier: int = 0) -> list[tuple[int, "Row"]]:
        try:
            expression = Expression(table.dice, for_table=True)
        except ValueError as error:
            raise BrokenTable(f"The table “{table}” has dice that cannot be rolled. {error}") from error
        wanted = 1
        found = []
        for _ in range(MAX_REROLLS):
            total = self._total(expression) + modifier
            row = table.row_at(total, modifier)
            if row.effect == Effect.ROLL_TWICE:
                wanted = 2
            elif row.effect != Effect.ROLL_AGAIN:
                found.append((total, row))
            if len(found) == wanted or self._spent():
                break
        # Where every roll says "roll again", that row is the answer.
        return found or [(total, row)]

    def _total(self, expression: Expression) -> int:
        result = expression.roll(self.dice)
        self.rolls += 1
        self.drawn += result.dice
        return int(result.outcome)

    def _spent(self) -> str:
        if self.rolls >= MAX_ROLLS:
            return f"it takes more than {MAX_ROLLS:,} rolls"
        if len(self.drawn) >= MAX_DICE or self.characters >= MAX_CHARACTERS:
            return "the result grows too long"
        return ""

    def _outermost(self, origin: "Table", match: re.Match[str]) -> str:
        try:
            return self._resolve(origin, match[1], depth=1)
        except _Runaway as limit:
            return f"[“{match[1].strip()}” was stopped: {limit}]"

    def _resolve(self, origin: "Table", reference: str, depth: int) -> str:
        if depth > MAX_DEPTH:
            raise _Runaway(f"its references loop, or go more than {MAX_DEPTH} deep")
        if reason := self._spent():
            raise _Runaway(reason)
        if expression := dice_in(reference):
            return str(self._total(expression))

        name, _, header = (part.strip() for part in reference.partition("|"))
        table = self._find(origin, name)
        if table is None:
            self.rolls += 1  # a search costs as much as a roll
            return f"[no table named “{name}”]"
        headers = [fold_name(each) for each in table.columns]
        if header and fold_name(header) not in headers:
            return f"[“{table}” has no column “{header}”]"
        column = headers.index(fold_name(header)) if header else 0
        cells = [row.cells[column] for _, row in self._rows(table) if column < len(row.cells)]
        self.characters += sum(map(len, cells))
        return " and ".join(
            REFERENCE.sub(lambda match: self._resolve(table, match[1], depth + 1), cell) for cell in cells
        )

    def _find(self, origin: "Table", name: str) -> "Table | None":
        """Of one owner's tables with this name, a row means the one in its own collection."""
        name = next((each for each in spellings(name) if self.lookup(each)), name)
        found = self.lookup(name)
        if found is None or found.collection == origin.collection:
            return found
        sibling = self.lookup(f"{origin.collection}/{name}")
        return sibling if sibling and sibling.owner_id == found.owner_id else found


def _one_line(headers: Sequence[str], cells: Sequence[str]) -> str:
    if len(headers) == len(cells) == 1 and fold_name(headers[0]) in _PLAIN_HEADERS:
        return cells[0]
    pairs = zip_longest(headers, cells, fillvalue="")
    return " · ".join(f"{header}: {cell}" if header else cell for header, cell in pairs if cell)
