"""The tables and oracles that ship with Lonefire, and how they reach the database."""

import hashlib
import json
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from django.db import transaction

from .formats.draft import DraftRow, DraftTable
from .models import Oracle, Table

DATA = Path(__file__).parent / "data"
ORACLE_FIELDS = ("name", "description", "credit", "use", "engine", "parameters")


def load_built_ins() -> None:
    """Add what is missing, and bring up to date what nobody has edited."""
    _load(Table, shipped_tables())
    _load(Oracle, shipped_oracles())


def reset(row: Table | Oracle) -> None:
    """Put a built-in back as it is shipped today."""
    content = _shipped(row)
    row.shipped_hash = fingerprint(content)
    if isinstance(row, Table):
        row.become(content)
        return
    for field, value in content.items():
        setattr(row, field, value)
    if Oracle.objects.filter(name=row.name).exclude(pk=row.pk).exists():
        row.name += " (built in)"
    row.save()


def can_reset(row: Table | Oracle) -> bool:
    return _shipped(row) is not None


def is_edited(row: Table | Oracle) -> bool:
    content = row.as_draft() if isinstance(row, Table) else _oracle_content(row)
    return row.is_built_in and fingerprint(content) != row.shipped_hash


@cache
def shipped_tables() -> dict[str, DraftTable]:
    """Each file holds a collection: what its tables share at the top, then a section for each key."""
    tables: dict[str, DraftTable] = {}
    for path in sorted((DATA / "tables").glob("*.toml")):
        file = tomllib.loads(path.read_text(encoding="utf-8"))
        shared = {name: value for name, value in file.items() if not isinstance(value, dict)}
        tables |= {key: _draft(**shared | file[key]) for key in file if key not in shared}
    return tables


@cache
def shipped_oracles() -> dict[str, dict[str, Any]]:
    file = tomllib.loads((DATA / "oracles.toml").read_text(encoding="utf-8"))
    return {key: _oracle_content(Oracle(**fields)) for key, fields in file.items()}


def _load(model: type[Table] | type[Oracle], shipped: dict[str, Any]) -> None:
    stored = {row.key: row for row in model.objects.exclude(key=None)}
    outdated = [
        key for key in shipped if key not in stored or stored[key].shipped_hash != fingerprint(shipped[key])
    ]
    if not outdated:
        return
    with transaction.atomic():
        for key in outdated:
            if key not in stored:
                reset(model(key=key))
            elif not is_edited(stored[key]):
                reset(stored[key])


def _shipped(row: Table | Oracle) -> Any:
    return (shipped_tables() if isinstance(row, Table) else shipped_oracles()).get(row.key or "")


def _draft(rows: list[Any], columns: list[str] | None = None, **details: str) -> DraftTable:
    """A row is its text alone, numbered in order, or `[low, high, a cell for each column, effect]`."""
    width = len(columns or [""])
    drafted = (
        DraftRow(number, number, (row,))
        if isinstance(row, str)
        else DraftRow(row[0], row[1], tuple(row[2 : 2 + width]), *row[2 + width :])
        for number, row in enumerate(rows, start=1)
    )
    return DraftTable(rows=tuple(drafted), columns=tuple(columns or ()), **details)


def _oracle_content(oracle: Oracle) -> dict[str, Any]:
    return {field: getattr(oracle, field) for field in ORACLE_FIELDS}


def fingerprint(content: DraftTable | dict[str, Any]) -> str:
    if isinstance(content, DraftTable):
        # Spelt out, so that a new field of the drafts cannot make every built-in look edited.
        rows = [(row.low, row.high, row.cells, row.effect) for row in content.rows]
        fields = ("name", "dice", "columns", "collection", "description", "credit", "licence")
        content = {field: getattr(content, field) for field in fields} | {"rows": rows}
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()
