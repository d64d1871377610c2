"""Replacing a table so that it can be taken back, and saying what a replacement changes."""

from typing import NamedTuple
from uuid import UUID

from django.db import transaction

from config.merging import Difference, difference
from config.plurals import counted
from oracles.formats.draft import DraftRow, DraftTable
from oracles.models import Table, TableVersion

from .references import save_with_references

KEPT = 5
LINE = 120
DETAILS = ("dice", "columns", "description", "credit", "licence")


class Changes(NamedTuple):
    summary: str  # empty where nothing changes
    differences: list[Difference]


def replace_table(table: Table, draft: DraftTable, batch: UUID) -> TableVersion | None:
    """Gives the version that it kept. There is none where the table already held the draft."""
    before = table.as_draft()
    if before == draft:
        return None
    version = TableVersion(table=table, batch=batch, content=TableVersion.content_of(before))
    with transaction.atomic():
        version.save()
        save_with_references(table, draft)
        table.versions.filter(pk__in=list(table.versions.values_list("pk", flat=True)[KEPT:])).delete()
    return version


@transaction.atomic
def bring_back(version: TableVersion, batch: UUID) -> None:
    """What it displaces becomes a version in its turn."""
    draft = version.as_draft()
    version.delete()
    replace_table(version.table, draft, batch)


def changes(old: DraftTable, new: DraftTable) -> Changes:
    going, coming = _absent_from(new, old), _absent_from(old, new)
    altered = set(new.rows) - set(old.rows) - set(coming)
    counts = {"lost": going, "added": coming, "with another roll or effect": altered}
    phrases = [f"{counted(len(rows), 'row')} {what}" for what, rows in counts.items() if rows]
    differences = [difference("rows", _lines(going), _lines(coming))] if going or coming else []
    for name in DETAILS:
        if getattr(old, name) != getattr(new, name):
            phrases.append(f"a change of {name}")
            differences.append(difference(name, getattr(old, name), getattr(new, name)))
    return Changes(", ".join(phrases) or "fewer rows" * (len(old.rows) > len(new.rows)), differences)


def _absent_from(other: DraftTable, table: DraftTable) -> list[DraftRow]:
    """By their text, so that one new row does not make all those below it look changed."""
    known = {row.cells for row in other.rows}
    return [row for row in table.rows if row.cells not in known]


def _lines(rows: list[DraftRow]) -> list[str]:
    return [f"{row.rolls} | {_shortened(row.text)}" for row in rows]


def _shortened(text: str) -> str:
    return " ".join(text[:LINE].split()) + "…" * (len(text) > LINE)
