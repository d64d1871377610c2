"""Restoring a backup: recreate the schema that it was made with, load its rows, then migrate."""

import shutil
from collections.abc import Collection
from pathlib import Path
from typing import IO
from zipfile import ZipFile

from django.apps import apps
from django.conf import settings
from django.contrib.contenttypes.models import ContentType
from django.core.exceptions import ValidationError
from django.core.management import CommandError, call_command
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, ProgrammingError, connection, transaction
from django.db.migrations.executor import MigrationExecutor

from campaigns.backup import archive, db_tables
from campaigns.backup.writing import file_names
from config.files import atomic_write

# Raised by a row that was edited in the backup file, or that only the other kind of database accepts.
BAD_ROW = (DataError, IntegrityError, ProgrammingError, ValidationError, ValueError, TypeError, LookupError)


def restore(path: Path, manifest: archive.Manifest) -> None:
    """All or nothing, since both databases can roll back a schema change."""
    replaced_files = file_names()
    # SQLite changes a schema within a transaction only if its checks were turned off before it began.
    with ZipFile(path) as file, connection.constraint_checks_disabled(), transaction.atomic():
        _drop_tables()
        models = _create_tables(manifest.migrations)
        _defer_constraints()
        for name, table in manifest.tables.items():
            _load_table(file, name, table, models.get(name))
        try:
            connection.check_constraints()
        except IntegrityError as error:
            raise CommandError("The backup is damaged: a row refers to one that it lacks.") from error
        for name in manifest.files:
            with file.open(archive.MEDIA + name) as source:
                _write_file(Path(settings.MEDIA_ROOT, name), source)
    upgrade()
    for name in replaced_files - set(manifest.files):
        Path(settings.MEDIA_ROOT, name).unlink(missing_ok=True)


def upgrade() -> None:
    """Apply any later migrations, and bring the built-in rows and permissions up to date."""
    ContentType.objects.clear_cache()
    call_command("migrate", interactive=False, verbosity=0)


def _drop_tables() -> None:
    cascade = "CASCADE" if connection.vendor == "postgresql" else ""
    with connection.cursor() as cursor:
        for name in [*db_tables.models_of(apps), "django_migrations"]:
            cursor.execute(f"DROP TABLE IF EXISTS {connection.ops.quote_name(name)} {cascade}")


def _create_tables(migrations: Collection[tuple[str, str]]) -> dict[str, db_tables.Model]:
    """Empty tables as these migrations leave them, with the models of that time."""
    executor = MigrationExecutor(connection)
    whole_plan = executor.migration_plan(executor.loader.graph.leaf_nodes())
    plan = [step for step in whole_plan if (step[0].app_label, step[0].name) in migrations]
    models = db_tables.models_of(executor.migrate([], plan).apps)
    # A migration may add rows, which the backup holds too.
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), list(models)))
    return models


def _defer_constraints() -> None:
    """Tables load in any order. On Postgres, a foreign key that a migration adds starts out immediate."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SET CONSTRAINTS ALL DEFERRED")


def _load_table(file: ZipFile, name: str, table: archive.TableDump, model: db_tables.Model | None) -> None:
    if model is None or set(table.columns) != set(db_tables.fields(model)):
        raise CommandError(f"The backup's table {name} does not fit the migrations that it names.")
    try:
        with file.open(archive.member(name)) as lines:
            count = db_tables.load(model, table.columns, lines)
    except BAD_ROW as error:
        reason = str(error).partition("\n")[0]
        raise CommandError(f"A row of the backup's table {name} cannot be restored: {reason}") from error
    if count != table.rows:
        raise CommandError(f"The backup is damaged: {name} has {count:,} rows, not {table.rows:,}.")
    db_tables.set_last_id(model, table.last_id)


def _write_file(path: Path, source: IO[bytes]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with atomic_write(path) as partial, partial.open("wb") as target:
        shutil.copyfileobj(source, target)
