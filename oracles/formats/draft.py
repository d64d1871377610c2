"""A table as a file holds it, before it is saved. Every reader makes these and every writer takes them."""

from dataclasses import dataclass, field


class Unreadable(ValueError):
    """A file that gives no table. The message names the cause."""


@dataclass(frozen=True, slots=True)
class DraftRow:
    low: int | None  # None is an open end
    high: int | None
    cells: tuple[str, ...]
    effect: str = ""


@dataclass(frozen=True, slots=True)
class DraftTable:
    name: str
    dice: str
    rows: tuple[DraftRow, ...]
    columns: tuple[str, ...] = ()
    collection: str = ""
    description: str = ""
    credit: str = ""
    licence: str = ""


@dataclass(slots=True)
class Reading:
    tables: list[DraftTable] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
