"""Rolling a table: its re-rolls, and the dice and other tables that its cells call for."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import zip_longest
from typing import Any, NamedTuple, Protocol

from oracles.engines import Dice, Die, Expression, Outcome
from oracles.folding import fold_name
from oracles.formats.markup import REFERENCE, beside_roll_twice

from .effect import Effect

MAX_DEPTH = 20
MAX_ROLLS = 1_000
MAX_REROLLS = 100
MAX_DICE = 10_000
MAX_CHARACTERS = 100_000
MAX_EFFECTS = 10

_HAS_DICE = re.compile(r"[dw]\s*[\d%f]", re.IGNORECASE)
# The letters of 0.1.0's notation. Dice with any others were then free to be names, and may still be.
_FIRST_NOTATION = re.compile(r"(?:[^a-z#]|d\s*f|[dk]\s*[hl]|[dkx]|r\s*[or])*", re.IGNORECASE)
# Headers too generic to show when a table has only one further column.
_GENERIC_HEADERS = {"meaning", "description", "detail", "details", "effect", "result", "text", "notes"}


class RollableRow(Protocol):
    @property
    def effect(self) -> str: ...

    @property
    def cells(self) -> Sequence[str]: ...


class Rollable(Protocol):
    """What a roll needs of a table."""

    dice: str
    columns: Any
    collection: str
    owner_id: int | None

    @property
    def own_lookup(self) -> "Lookup | None": ...

    @property
    def attribution(self) -> str: ...

    def row_at(self, total: int, modifier: int = 0) -> RollableRow: ...


Lookup = Callable[[str], Rollable | None]


class BrokenTable(ValueError):
    """A table that cannot answer a roll. The message names it."""


class _LimitExceeded(Exception):
    """Nested references have exceeded a limit."""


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
    # The text before and after "roll twice", in a row that says so.
    lead: str = ""
    note: str = ""
    # Each row with an effect: its own first, then those that references led to.
    effects: tuple[RolledRow, ...] = ()
    credits: tuple[str, ...] = ()  # of every table that it drew on

    @property
    def text(self) -> str:
        return _after(self.lead, "; ".join(row.text for row in self.rows))

    @property
    def detail(self) -> str:
        *first, last = [each for each in (*(row.detail for row in self.rows), self.note) if each] or [""]
        return " ".join([*(each if each.endswith((".", "!", "?")) else f"{each};" for each in first), last])


class _Drawn(NamedTuple):
    rows: list[tuple[int, RollableRow]]  # each with its total
    lead: str = ""
    note: str = ""


def dice_in(reference: str) -> Expression | None:
    """The dice that `{{reference}}` rolls, or None where it can only name a table."""
    try:
        return Expression(reference) if _HAS_DICE.search(reference) else None
    except ValueError:
        return None


def is_only_dice(reference: str) -> bool:
    """Whether it is dice even if something has that name: `2d6` is, but `W20` and `d6 T1` are not."""
    return dice_in(reference) is not None and _FIRST_NOTATION.fullmatch(reference) is not None


def spellings(name: str) -> tuple[str, str]:
    """The name as written, and with spaces for - and _, since Markdown notes link to `angel-arms`."""
    return name, re.sub("[-_]", " ", name)


def referred_table(lookup: Lookup, origin: Rollable | None, name: str) -> Rollable | None:
    """If an owner has several tables with this name, prefer the one in `origin`'s collection."""
    name = next((each for each in spellings(name) if lookup(each)), name)
    found = lookup(name)
    if found is None or origin is None or found.collection == origin.collection:
        return found
    sibling = lookup(f"{origin.collection}/{name}")
    return sibling if sibling and sibling.owner_id == found.owner_id else found


class TableRoll:
    """One roll, with its re-rolls and nested rolls, which all count toward the same limits."""

    def __init__(self, dice: Dice, lookup: Lookup) -> None:
        self.dice = dice
        self.lookup = cache(lookup)
        self.drawn: list[Die] = []
        self.rolls = 0
        self.characters = 0
        self.referred_effects: list[RolledRow] = []
        self.credits: dict[str, None] = {}
        self.shared_rows: dict[Rollable, _Drawn] = {}

    def result(self, table: Rollable, modifier: int) -> TableResult:
        return self._result(table, self._draw(table, modifier))

    def chosen(self, table: Rollable, total: int, row: RollableRow) -> TableResult:
        """A row that the player picked. Its own dice and references are still rolled."""
        return self._result(table, _Drawn([(total, row)]))

    def column(self, table: Rollable, index: int) -> TableResult:
        """A roll that reads one column, and leaves the others out."""
        return self._result(table, self._draw(table), slice(index, index + 1))

    def filled(self, text: str) -> str:
        """Rolls the references in a text of no table. Those to one table's columns share a row."""
        return REFERENCE.sub(partial(self._expand, None), text)

    def _result(self, table: Rollable, drawn: _Drawn, columns: slice = slice(None)) -> TableResult:
        self.credits[table.attribution] = None
        expanded = partial(REFERENCE.sub, partial(self._expand, table))
        lead, rows = expanded(drawn.lead), []
        for total, row in drawn.rows:
            text, *further = map(expanded, row.cells[columns] or [""])
            rows.append(RolledRow(total, text, _one_line(table.columns[1:], further), row.effect))
        note = expanded(drawn.note)
        effects = [row for row in (*rows, *self.referred_effects) if row.effect][:MAX_EFFECTS]
        credits = tuple(filter(None, self.credits))
        return TableResult(tuple(self.drawn), tuple(rows), lead, note, tuple(effects), credits)

    def _draw(self, table: Rollable, modifier: int = 0) -> _Drawn:
        try:
            expression = Expression(table.dice, for_table=True)
        except ValueError as error:
            raise BrokenTable(f"The table “{table}” has dice that cannot be rolled. {error}") from error
        wanted = 1
        found = []
        own_words = ("", "")
        for _ in range(MAX_REROLLS):
            total = int(self._roll(expression)) + modifier
            row = table.row_at(total, modifier)
            if row.effect == Effect.ROLL_TWICE:
                own_words = beside_roll_twice(row.cells[0]) if wanted == 1 and row.cells else own_words
                wanted = 2
            elif row.effect != Effect.ROLL_AGAIN:
                found.append((total, row))
            if len(found) == wanted or self._exceeded_limit():
                break
        # Where every roll says "roll again", that row is the answer.
        return _Drawn(found, *own_words) if found else _Drawn([(total, row)])

    def _roll(self, expression: Expression) -> Outcome:
        result = expression.roll(self.dice)
        self.rolls += 1
        self.drawn += result.dice
        return result.outcome

    def _exceeded_limit(self) -> str:
        if self.rolls >= MAX_ROLLS:
            return f"it takes more than {MAX_ROLLS:,} rolls"
        if len(self.drawn) >= MAX_DICE or self.characters >= MAX_CHARACTERS:
            return "the result grows too long"
        return ""

    def _expand(self, origin: Rollable | None, match: re.Match[str]) -> str:
        try:
            return self._resolve(origin, match[1], depth=1)
        except _LimitExceeded as limit:
            return f"[“{match[1].strip()}” was stopped: {limit}]"

    def _resolve(self, origin: Rollable | None, reference: str, depth: int) -> str:
        if depth > MAX_DEPTH:
            raise _LimitExceeded(f"its references loop, or go more than {MAX_DEPTH} deep")
        if reason := self._exceeded_limit():
            raise _LimitExceeded(reason)
        name, _, header = (part.strip() for part in reference.partition("|"))
        lookup = (origin and origin.own_lookup) or self.lookup
        table = None if is_only_dice(reference) else referred_table(lookup, origin, name)
        if table is None and (expression := dice_in(reference)):
            return str(self._roll(expression))
        if table is None:
            self.rolls += 1  # a search costs as much as a roll
            return f"[no table named “{name}”]"
        headers = [fold_name(each) for each in table.columns]
        if header and fold_name(header) not in headers:
            return f"[“{table}” has no column “{header}”]"
        column = headers.index(fold_name(header)) if header else 0
        shared = self.shared_rows if header and origin is None else {}
        drawn = shared[table] = shared.get(table) or self._draw(table)
        self.credits[table.attribution] = None

        def expanded(cell: str) -> str:
            self.characters += len(cell)
            return REFERENCE.sub(lambda match: self._resolve(table, match[1], depth + 1), cell)

        lead, texts = expanded(drawn.lead), []
        for total, row in drawn.rows:
            if column < len(row.cells):
                texts.append(expanded(row.cells[column]))
                if row.effect:
                    self.referred_effects.append(RolledRow(total, texts[-1], effect=row.effect))
        return _after(lead, " and ".join(texts)) + (f" ({expanded(drawn.note)})" if drawn.note else "")


def _after(lead: str, text: str) -> str:
    return f"{lead}: {text}" if lead else text


def _one_line(headers: Sequence[str], cells: Sequence[str]) -> str:
    if len(headers) == len(cells) == 1 and fold_name(headers[0]) in _GENERIC_HEADERS:
        return cells[0]
    pairs = zip_longest(headers, cells, fillvalue="")
    return " · ".join(f"{header}: {cell}" if header else cell for header, cell in pairs if cell)
