"""Checks and migrates the database before a command uses it."""

import sys
import traceback
from typing import IO

from django.core.management import CommandError, call_command
from django.db import Error, connection
from django.db.migrations.executor import MigrationExecutor

from campaigns.backup import copies
from config import children, database, postgres_marker
from config.errors import disk_fault, outage


def prepare_database(*, serving: bool = False) -> None:
    with database.start_lock():
        executor = check_database()
        postgres_marker.write(serving=serving)
        pending = executor.migration_plan(executor.loader.graph.leaf_nodes())
        if pending and executor.loader.applied_migrations:
            print("Upgrading the database…", file=sys.stderr)
            copies.copy_before_upgrade()
        if pending and serving:
            # Migrating leaves about 40 MB behind, which a server would hold for as long as it runs.
            with children.capture(_migrate_and_report, limit_memory=False) as report:
                if fault := report.read().decode():
                    raise CommandError(fault)
        elif pending or serving:
            _migrate()


def _migrate() -> None:
    """The built-in data is loaded after every `migrate`, even one with nothing to do."""
    call_command("migrate", interactive=False, verbosity=0)


def _migrate_and_report(report: IO[bytes]) -> None:
    try:
        _migrate()
    except Exception as error:  # The child's own log would withhold the message, which the admin needs.
        report.write((outage(error) or traceback.format_exc()).encode())
    finally:
        connection.close()


def check_database() -> MigrationExecutor:
    """Refuse a database that cannot be opened, has the wrong encoding, or that a newer Lonefire wrote."""
    try:
        executor = MigrationExecutor(connection)
    except Error as error:
        where = "in DATABASE_URL" if connection.vendor == "postgresql" else connection.settings_dict["NAME"]
        reason = str(error).strip().partition("\n")[0].removeprefix("connection failed: ")
        raise CommandError(f"Cannot open the database {where}: {disk_fault(error) or reason}") from error

    if connection.vendor == "postgresql":
        _check_encoding(is_in_use=bool(executor.loader.applied_migrations))

    if unknown := database.unknown_migration(executor.loader.applied_migrations):
        raise CommandError(
            f"This database was written by a newer Lonefire (it has migration {unknown}). "
            "Upgrade Lonefire, or restore a backup from before the upgrade into an empty database."
        )
    return executor


def _check_encoding(*, is_in_use: bool) -> None:
    """0.1.0 ran on others than UTF8, except SQL_ASCII. Such a database opens, so that it can be moved."""
    encoding = connection.connection.info.parameter_status("server_encoding")
    if encoding == "UTF8":
        return
    fault = f"The database in DATABASE_URL has the encoding {encoding}, and Lonefire needs UTF8."
    create = "createdb --encoding UTF8 --locale C.UTF-8 --template template0 NAME"
    if encoding == "SQL_ASCII" or not is_in_use:
        raise CommandError(f"{fault} Make another: {create}")
    print(f"{fault} Make a backup, and restore it into another: {create}", file=sys.stderr)
