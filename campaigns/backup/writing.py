"""Writing a backup while the server is running."""

import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from django.apps import apps
from django.core.files.storage import default_storage
from django.db import connection, models, transaction
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from campaigns.accounts.models import User
from campaigns.backup import archive, db_tables
from campaigns.models import Campaign
from config.files import atomic_write
from config.plurals import counted

# Apps and models with short-lived rows: sessions, failed sign-ins, import previews and forms' receipts.
EXCLUDED = {"sessions", "axes", "oracles.upload", "campaigns.receipt"}


def kept_tables() -> dict[str, db_tables.Model]:
    return {
        name: model
        for name, model in db_tables.models_of(apps).items()
        if EXCLUDED.isdisjoint({model._meta.app_label, model._meta.label_lower})
    }


def write_backup(path: Path) -> archive.Manifest:
    with atomic_write(path) as partial, partial.open("wb") as stream:
        return write_to(stream)


def write_to(stream: IO[bytes]) -> archive.Manifest:
    """The manifest comes last, so what is left by a failure cannot be restored by mistake."""
    with ZipFile(stream, "w", ZIP_DEFLATED, compresslevel=3) as file, _snapshot():
        manifest = archive.Manifest(
            format=archive.FORMAT,
            made_at=timezone.now().isoformat(timespec="seconds"),
            migrations=sorted(MigrationRecorder(connection).applied_migrations()),
            # Before the rows, since files lie outside the snapshot and can be deleted meanwhile.
            files=[name for name in sorted(file_names()) if _add_file(file, name)],
            tables={name: _add_table(file, model) for name, model in kept_tables().items()},
        )
        file.writestr(archive.MANIFEST, manifest.model_dump_json(indent=1))
    return manifest


def contents() -> str:
    """Counts of accounts and campaigns, by which an admin can recognise the database."""
    counts = {"account": User.objects.count(), "campaign": Campaign.objects.filter(ready=True).count()}
    return " and ".join(counted(count, noun) for noun, count in counts.items())


def file_names() -> set[str]:
    """The files that rows refer to."""
    return {
        name
        for model in kept_tables().values()
        for field in model._meta.fields
        if isinstance(field, models.FileField)
        for name in model._base_manager.values_list(field.attname, flat=True)
        if name
    }


@contextmanager
def _snapshot() -> Iterator[None]:
    """A read-only transaction that sees one consistent state and blocks no writer."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with transaction.atomic():
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
                yield
            return
        cursor.execute("BEGIN DEFERRED")  # `atomic` would take the one write lock.
        try:
            yield
        finally:
            connection.rollback()


def _add_file(file: ZipFile, name: str) -> bool:
    try:
        source = default_storage.open(name)
    except FileNotFoundError:
        print(f"Left out {name}, which is no longer in the data folder.", file=sys.stderr)
        return False
    # A bare ZipInfo is stored as it is: pictures are compressed already.
    with source, file.open(ZipInfo(archive.MEDIA + name), "w") as target:
        shutil.copyfileobj(source, target)
    return True


def _add_table(file: ZipFile, model: db_tables.Model) -> archive.TableDump:
    rows = 0
    with file.open(archive.member(model._meta.db_table), "w", force_zip64=True) as target:
        for line in db_tables.dump(model):
            target.write(line)
            rows += 1
    columns = list(db_tables.fields(model))
    return archive.TableDump(columns=columns, rows=rows, last_id=db_tables.last_id(model))
