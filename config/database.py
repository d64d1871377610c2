"""Brings the database to this version of Lonefire, or says plainly why it cannot."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.files import locks
from django.core.management import CommandError, call_command
from django.db import Error, connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

from config import postgres_note, signals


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

    if unknown := unknown_migration(executor.loader.applied_migrations):
        raise CommandError(
            f"This database was written by a newer Lonefire (it has migration {unknown}). "
            "Upgrade Lonefire, or use a copy from before the upgrade."
        )
    return executor


def unknown_migration(applied: Iterable[tuple[str, str]]) -> str:
    """The name of one that this Lonefire does not have, or ""."""
    loader = MigrationLoader(None, load=False)
    loader.load_disk()
    replaced = {key for migration in loader.disk_migrations.values() for key in migration.replaces}
    return ".".join(min(set(applied) - loader.disk_migrations.keys() - replaced, default=()))


def prepare(*, serving: bool = False) -> None:
    with start_lock():
        executor = check()
        postgres_note.leave(serving=serving)
        pending = executor.migration_plan(executor.loader.graph.leaf_nodes())
        if pending and executor.loader.applied_migrations:
            print("Upgrading the database…", file=sys.stderr)
            signals.before_migrate.send(sender=None)
        if pending or serving:
            # The built-in data is loaded after every `migrate`, even one with nothing to do.
            call_command("migrate", interactive=False, verbosity=0)


def described() -> str:
    """For a message, so without the user or the password."""
    kind = "Postgres" if connection.vendor == "postgresql" else "SQLite"
    return f"the {kind} database {connection.settings_dict['NAME']}"


def disconnect() -> None:
    """A connection, or a pool's threads, must not be carried across a fork or left running at exit."""
    connection.close()
    if close_pool := getattr(connection, "close_pool", None):
        close_pool()


def refresh_statistics(*models: type[Model]) -> None:
    """After a bulk load. Until its own next look, Postgres plans as if the new rows were not there."""
    if connection.vendor == "postgresql":
        tables = ", ".join(connection.ops.quote_name(model._meta.db_table) for model in models)
        with connection.cursor() as cursor:
            cursor.execute(f"ANALYZE (SKIP_LOCKED) {tables}")
