"""Making tables for tests."""

from oracles.formats.draft import DraftRow, DraftTable
from oracles.models import Table


def make_table(name, *rows, dice=None, owner=None, effects=None, **details):
    """A row is its text, numbered in order, or `(low, high, *cells)`. `effects` goes by a row's text."""
    numbered = [(n, n, row) if isinstance(row, str) else row for n, row in enumerate(rows, start=1)]
    drafted = [
        DraftRow(low, high, tuple(cells), (effects or {}).get(cells[0], "")) for low, high, *cells in numbered
    ]
    table = Table(owner=owner)
    table.become(DraftTable(name, dice or f"1d{len(rows)}", tuple(drafted), **details))
    return table


def texts(table):
    return [row.text for row in table.rows.all()]
