"""The tables and oracles that ship with Lonefire, and how they reach the database."""

import hashlib
import json
import tomllib
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from django.db import transaction

from .formats.draft import DraftRow, DraftTable
from .models import Oracle, Table
from .models.built_in import BuiltIn

DATA = Path(__file__).parent / "data"


def sections_in(folder: str) -> dict[str, dict[str, Any]]:
    """Each of its files has a section for each key, and at the top what those share."""
    sections: dict[str, dict[str, Any]] = {}
    for path in sorted((DATA / folder).glob("*.toml")):
        file = tomllib.loads(path.read_text(encoding="utf-8"))
        shared = {name: value for name, value in file.items() if not isinstance(value, dict)}
        sections |= {key: shared | file[key] for key in file if key not in shared}
    return sections


@cache
def shipped_tables() -> dict[str, DraftTable]:
    return {key: _draft(**section) for key, section in sections_in("tables").items()}


@cache
def shipped_oracles() -> dict[str, dict[str, Any]]:
    file = tomllib.loads((DATA / "oracles.toml").read_text(encoding="utf-8"))
    return {key: Oracle(**fields).as_draft() for key, fields in file.items()}


# For each model, what is shipped by key. Other apps add their own models, in their built_ins.py.
SHIPPED: dict[type[BuiltIn], Callable[[], Mapping[str, Any]]] = {
    Table: shipped_tables,
    Oracle: shipped_oracles,
}


def load_built_ins() -> None:
    """Add what is missing, and update what nobody has edited."""
    outdated = []
    for model, shipped in SHIPPED.items():
        stored = {row.key: row for row in model._default_manager.exclude(key=None)}
        for key, content in shipped().items():
            row = stored.get(key) or model(key=key)
            if not row.pk or (row.shipped_hash != fingerprint(content) and not is_edited(row)):
                outdated.append(row)
    if outdated:
        with transaction.atomic():
            for row in outdated:
                reset(row)


def reset(row: BuiltIn) -> None:
    """Restore a built-in to its shipped content."""
    content = SHIPPED[type(row)]()[row.key or ""]
    row.shipped_hash = fingerprint(content)
    row.save_draft(content)


def can_reset(row: BuiltIn) -> bool:
    return row.key in SHIPPED[type(row)]()


def is_edited(row: BuiltIn) -> bool:
    """Of a built-in, or a table from the library."""
    return bool(row.shipped_hash) and fingerprint(row.as_draft()) != row.shipped_hash


def _draft(rows: list[Any], columns: list[str] | None = None, **details: str) -> DraftTable:
    """A row is `[low, high, a cell for each column, effect]`, or just its text or its cells.

    Rows without rolls share the dice equally, and a table without dice gets some that fit its rows.
    """
    width = len(columns or [""])
    dice, rolls = _fitting_dice(len(rows)) if "dice" not in details else ("", range(1, len(rows) + 1))
    share = len(rolls) // len(rows)
    listed: Iterable[list[Any]] = ([row] if isinstance(row, str) else row for row in rows)
    numbered: Iterable[list[Any]] = (
        [rolls[n * share], rolls[(n + 1) * share - 1], *row] if isinstance(row[0], str) else row
        for n, row in enumerate(listed)
    )
    drafted = (DraftRow(row[0], row[1], tuple(row[2 : 2 + width]), *row[2 + width :]) for row in numbered)
    details = {"dice": dice} | details
    return DraftTable(rows=tuple(drafted), columns=tuple(columns or ()), **details)


def _fitting_dice(rows: int) -> tuple[str, Sequence[int]]:
    """With their rolls. Where it can, it picks dice that a player has on the table."""
    if rows in (18, 36):
        return "d66", [10 * tens + ones for tens in range(1, 7) for ones in range(1, 7)]
    sides = 100 if rows == 50 else rows
    return f"1d{sides}", range(1, sides + 1)


def fingerprint(content: DraftTable | dict[str, Any]) -> str:
    if isinstance(content, DraftTable):
        # The fields are listed, so that adding one to DraftTable does not make every built-in look edited.
        rows = [(row.low, row.high, row.cells, row.effect) for row in content.rows]
        fields = ("name", "dice", "columns", "collection", "description", "credit", "licence")
        content = {field: getattr(content, field) for field in fields} | {"rows": rows}
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()
