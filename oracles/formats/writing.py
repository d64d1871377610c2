"""The formats that tables are exported in. Each imports again to the same tables."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from . import delimited, foundry, markdown, native
from .draft import DraftTable


@dataclass(frozen=True, slots=True)
class Writer:
    label: str
    extension: str  # without the dot
    media_type: str
    write: Callable[[Sequence[DraftTable]], str]


WRITERS = {
    "csv": Writer("CSV", "csv", "text/csv; charset=utf-8", delimited.write),
    "markdown": Writer("Markdown", "md", "text/markdown; charset=utf-8", markdown.write),
    "foundry": Writer("Foundry VTT", "json", "application/json", foundry.write),
    "json": Writer("Lonefire JSON", "json", "application/json", native.write),
}
