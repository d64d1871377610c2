"""Tables refer to one another by name. This finds who does, and keeps them doing so through a rename."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import AbstractContextManager, ExitStack
from functools import cache

from django.db import transaction

from config.plurals import counted
from oracles.folding import fold_name
from oracles.formats.draft import DraftTable, abridged
from oracles.formats.markup import REFERENCE
from oracles.models import Row, Table
from oracles.models.rolling import Lookup, dice_in, referred_table, spellings

from .copying import path_of

# What would end a name inside {{ }}.
NOT_IN_REFERENCE = re.compile(r"[{}|]")

# For other things that name tables. Each is given the table as stored, and surrounds its rename.
AROUND_RENAME: list[Callable[[Table], AbstractContextManager[None]]] = []


def referring_to(tables: Collection[Table]) -> dict[Table, set[str]]:
    """The tables whose rows lead to one of these, of one owner, each with the names that it writes."""
    first = next(iter(tables))
    rows = Row.objects.filter(folded_text__contains="{{")
    if first.owner_id:
        rows = rows.filter(table__owner=first.owner_id)
    if len(tables) == 1:
        rows = rows.search(first.name)
    known = {name for table in tables for name in (table.folded_name, table.folded_path)}
    found = {}
    for other in Table.objects.filter(pk__in=rows.values("table")):
        lookup = _lookup_for(other)
        likely = (n for n in other.names_referred_to() if not known.isdisjoint(map(fold_name, spellings(n))))
        if names := {name for name in likely if referred_table(lookup, other, name) in tables}:
            found[other] = names
    return found


def listed(tables: Iterable[Table], owner_id: int | None) -> str:
    """The owner's tables by name. Anyone else's are private, and only counted."""
    tables = list(tables)
    names = [f"“{table}”" for table in tables if table.owner_id == owner_id]
    others = len(tables) - len(names)
    parts = [abridged(names, 10), counted(others, "private table") if others else ""]
    return " and ".join(filter(None, parts))


def save_with_references(table: Table, draft: DraftTable) -> list[Table]:
    """Saves the draft. Where that renames the table, gives those that it rewrote to use the new name."""
    stored = Table.objects.filter(pk=table.pk).exclude(folded_path=path_of(draft)).first()
    if stored is None:
        table.save_draft(draft)
        return []
    referring = referring_to([stored])
    with transaction.atomic(), ExitStack() as followers:
        for follow in AROUND_RENAME:
            followers.enter_context(follow(stored))
        table.save_draft(draft)
        others = {table if other == table else other: names for other, names in referring.items()}
        return [other for other, names in others.items() if point(other, dict.fromkeys(names, table))]


def point(origin: Table, targets: Mapping[str, Table]) -> bool:
    """Rewrites each of these names in `origin`'s rows that does not lead to its target. False if all do."""
    lookup = _lookup_for(origin)
    renamed = {
        name: name_for(target, origin, lookup)
        for name, target in targets.items()
        if referred_table(lookup, origin, name) != target
    }
    for row in origin.rows.filter(folded_text__contains="{{") if renamed else ():
        cells = tuple(with_names(cell, renamed) for cell in row.cells)
        if cells != row.cells:
            row.text, *row.further_columns = cells
            row.save()
    return bool(renamed)


def with_names(text: str, renamed: Mapping[str, str]) -> str:
    def rewritten(reference: re.Match[str]) -> str:
        name, bar, column = reference[1].partition("|")
        return f"{{{{{renamed[name.strip()]}{bar}{column}}}}}" if name.strip() in renamed else reference[0]

    return REFERENCE.sub(rewritten, text)


def namesake_note(table: Table) -> str:
    """Which of several house tables its name finds. Empty where it has no namesake."""
    namesakes = [] if table.owner_id else list(Table.objects.house().named(table.name))
    if len(namesakes) < 2:
        return ""
    if namesakes[0] != table:
        return f"The name “{table}” finds “{namesakes[0].path}”. To roll this table, write “{table.path}”."
    if not namesakes[-1].is_built_in:
        return ""
    return (
        f"The name “{table}” finds this table, and no longer the built-in “{namesakes[-1].path}”. "
        "Roles and other built-in tables still use that one."
    )


def _lookup_for(origin: Table) -> Lookup:
    return cache(Table.objects.visible_to(origin.owner_id).find)


def name_for(target: Table, origin: Table | None, lookup: Lookup) -> str:
    is_enough = not dice_in(target.name) and referred_table(lookup, origin, target.name) == target
    return target.name if is_enough else target.path
