import json
from argparse import ArgumentParser
from dataclasses import replace
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from config.arguments import user_named
from config.plurals import counted
from oracles.formats.draft import MAX_FILE_BYTES, DraftTable, Unreadable
from oracles.tables.checking import faults
from oracles.tables.importing import (
    ImportFile,
    IncomingTable,
    ParsedUpload,
    SavedTables,
    as_saved,
    parse_files,
)
from oracles.tables.versions import changes


class Command(BaseCommand):
    help = "Import the random tables in a file. Importing the same file again replaces its tables."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--user", metavar="NAME", help="make them this player's own, not house tables")
        parser.add_argument("--encoding", default="", metavar="NAME", help="such as cp1252 (default: detect)")
        parser.add_argument("--dry-run", action="store_true", help="read the file, and save nothing")
        parser.add_argument("--json", action="store_true", help="print the tables and warnings as JSON")
        parser.add_argument("--replace", action="store_true", help="also replace namesakes from other files")

    def handle(self, *args: Any, **options: Any) -> None:
        saved_tables = SavedTables(None if options["user"] is None else user_named(options["user"]))
        parsed = _read(options["file"], options["encoding"])
        valid, held_back = [], []
        for incoming in parsed.tables:
            if found := faults(incoming.draft):
                held_back.append(" ".join(found))
            else:
                valid.append(incoming)
        if not valid:
            raise CommandError(f"No table was imported. {' '.join(held_back)}")

        warnings = [*parsed.warnings, *(f"{each} The table was held back." for each in held_back)]
        lines = [self._import_table(saved_tables, incoming, warnings, options) for incoming in valid]
        saved_tables.link_up()
        warnings += saved_tables.remarks()
        if options["json"]:
            tables = [_as_json(incoming.draft) for incoming in valid]
            self.stdout.write(json.dumps({"tables": tables, "warnings": warnings}))
            return
        for warning in warnings:
            self.stderr.write(f"Warning: {warning}", self.style.WARNING)
        self.stdout.write("\n".join(lines))

    def _import_table(
        self, saved_tables: SavedTables, incoming: IncomingTable, warnings: list[str], options: dict[str, Any]
    ) -> str:
        """Saves one table, and returns a line of output about it."""
        draft, match = incoming.draft, saved_tables.match(incoming)
        old = match.table if match and (match.same or match.from_same_file or options["replace"]) else None
        size = counted(len(draft.rows), "row")
        change = ""
        if match and old:
            change = f" The change: {changes(match.draft, as_saved(draft, old)).summary or 'none'}."
            if not match.same and not options["replace"]:
                warnings.append(
                    f"“{old}” came from a file of this name, but has few of these rows. If it was another "
                    "table, Earlier versions on its page brings it back once it is replaced."
                )
        if options["dry_run"]:
            return f"Would {'replace' if old else 'add'} “{draft.name}” ({draft.dice}, {size}).{change}"
        if old:  # keep any name or collection that it has been given since
            draft = replace(draft, name=old.name, collection=old.collection)
        table = saved_tables.save(incoming, draft, replacing=old)
        if match and not old:
            warnings.append(
                f"There is already a different “{draft.name}”, so this one is “{table}”. "
                "With --replace it would have taken that table's place."
            )
        return f"{'Replaced' if old else 'Added'} “{table}” ({table.dice}, {size}).{change}"


def _read(path: Path, encoding: str) -> ParsedUpload:
    try:
        with path.open("rb") as file:
            # One byte past the limit is enough for the reader to refuse it.
            return parse_files([ImportFile(path.name, file.read(MAX_FILE_BYTES + 1))], encoding=encoding)
    except OSError as error:
        raise CommandError(f"{path} cannot be read: {error.strerror}.") from None
    except Unreadable as error:
        raise CommandError(f"{path.name}: {error}") from None


def _as_json(draft: DraftTable) -> dict[str, Any]:
    rows = [{"low": row.low, "high": row.high, "text": row.text} for row in draft.rows]
    return {"name": draft.name, "dice": draft.dice, "rows": rows}
