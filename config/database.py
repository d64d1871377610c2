"""Brings the database to this version of Lonefire, or says plainly why it cannot."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.files import locks
from django.core.management import CommandError, call_command
from django.db import Error, connection
from django.db.migrations.executor import MigrationExecutor

from config import signals


@contextmanager
def start_lock() -> Iterator[None]:
    """Lets the processes that share a data folder set it up one at a time."""
    with (settings.DATA_DIR / "start.lock").open("a") as file:
        locks.lock(file, locks.LOCK_EX)
        yield


def check() -> MigrationExecutor:
    """Refuse a database that cannot be opened, or that a newer Lonefire wrote."""
    try:
        if connection.vendor == "postgresql":
            # The pool would only time out, and never say why.
            connection.Database.connect(**connection.get_connection_params()).close()  # type: ignore[attr-defined]
        executor = MigrationExecutor(connection)
    except (Error, connection.Database.Error) as error:  # type: ignore[attr-defined]
        where = "in DATABASE_URL" if connection.vendor == "postgresql" else connection.settings_dict["NAME"]
        reason = str(error).strip().partition("\n")[0].removeprefix("connection failed: ")
        raise CommandError(f"Cannot open the database {where}: {reason}") from error

    loader = executor.loader
    replaced = {key for migration in loader.disk_migrations.values() for key in migration.replaces}
    if unknown := sorted(loader.applied_migrations.keys() - loader.disk_migrations.keys() - replaced):
        raise CommandError(
            f"This database was written by a newer Lonefire (it has migration {'.'.join(unknown[0])}). "
            "Upgrade Lonefire, or use a copy from before the upgrade."
        )
    return executor


def prepare(*, reload_built_ins: bool = False) -> None:
    with start_lock():
        executor = check()
        pending = executor.migration_plan(executor.loader.graph.leaf_nodes())
        if pending and executor.loader.applied_migrations:
            print("Upgrading the database…", file=sys.stderr)
            signals.before_migrate.send(sender=None)
        if pending or reload_built_ins:
            # The built-in data is loaded after every `migrate`, even one with nothing to do.
            call_command("migrate", interactive=False, verbosity=0)


def disconnect() -> None:
    """A connection, or a pool's threads, must not be carried across a fork or left running at exit."""
    connection.close()
    if close_pool := getattr(connection, "close_pool", None):
        close_pool()
