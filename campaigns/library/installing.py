"""Installs a package whole or not at all.

It is written in short transactions, so that play goes on, and stays hidden until the last one.
"""

import time
import zlib
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from django.db import transaction

from campaigns.accounts.models import User
from campaigns.assets.waiting import complete_cards
from campaigns.core import quotas
from campaigns.core.refusals import Refusal
from campaigns.core.services import BATCH_PAUSE
from campaigns.library import reading, removing
from campaigns.library.locking import ROWS_PER_TRANSACTION, writing
from campaigns.library.models import PackageFile
from campaigns.models import Campaign, TableLink
from campaigns.moves.installing import carry_over, save_game
from config.database import refresh_statistics
from config.plurals import counted
from oracles.built_ins import fingerprint
from oracles.formats import DraftTable, Unreadable
from oracles.models import Package, Row, Table
from oracles.tables.copying import path_of
from oracles.tables.importing import ImportFile

# What is being done, how much of it is done, and how much there is.
Progress = Callable[[str, int, int], None]


class Installed(NamedTuple):
    package: Package
    is_new: bool
    has_replaced: bool = False

    @property
    def warnings(self) -> list[str]:
        return self.package.warnings if self.is_new else []

    @property
    def summary(self) -> str:
        if not self.is_new:
            return f"“{self.package}” is in the library already, and nothing was changed."
        count = self.package.tables.count()
        verb = "Replaced" if self.has_replaced else "Added"
        return f"{verb} “{self.package}”, with {counted(count, 'table')}."


class OtherVersion(Refusal):
    def __init__(self, present: Package) -> None:
        super().__init__(f"“{present}” is in the library already, from a different file.")


def no_progress(step: str, done: int, total: int) -> None:
    pass


def install_file(name: str, content: bytes, owner: User | None = None) -> Installed:
    return install([ImportFile(name, content)], owner)


def install(
    files: Sequence[ImportFile],
    owner: User | None,
    progress: Progress = no_progress,
    *,
    replace: bool = False,
) -> Installed:
    """For the whole server, or for `owner` alone. Raises Refusal."""
    try:
        contents = reading.read(files, _installed_names(owner))
    except Unreadable as error:
        raise Refusal(str(error)) from error
    package = contents.package
    package.owner, package.ready = owner, False
    with writing():
        old = Package.objects.filter(owner=owner, key=package.key).first()
        if old and old.digest == package.digest:
            return Installed(old, is_new=False)
        if old and not replace:
            raise OtherVersion(old)
        size = quotas.COPIES * max(package.size, contents.characters)
        if owner and (refusal := quotas.refusal_for(owner, upload=size)):
            raise refusal
        package.save()
        if owner and contents.game:
            PackageFile.objects.create(package=package, compressed=zlib.compress(files[0].content))
        _save(contents, old, progress)
    refresh_statistics(Table, Row)
    if contents.game:
        complete_cards(Campaign.objects.filter(owner=owner) if owner else Campaign.objects.all())
    if owner:
        quotas.recount(owner)
    return Installed(package, is_new=True, has_replaced=old is not None)


def _installed_names(owner: User | None) -> dict[str, str]:
    """By source id, for an expansion's references to its game's tables."""
    tables = Table.objects.visible_to(owner).exclude(source_id="").only("source_id", "name", "collection")
    return {table.source_id: table.path for table in tables}


def _save(contents: reading.Contents, old: Package | None, progress: Progress) -> None:
    package = contents.package
    joining, new = _split(contents.tables, package, old)
    done = 0
    for batch in _batches(new):
        progress("Saving tables", done, len(new))
        with transaction.atomic():
            for draft in batch:
                _write(Table(owner=package.owner, package=package, ready=False), draft)
        done += len(batch)
        time.sleep(BATCH_PAUSE)
    if contents.game:
        progress("Saving the rest", done, len(new))
        save_game(package, contents.game)
    kept = set(removing.kept_tables(old)) if old else set()
    with transaction.atomic():
        for table, draft in joining.items():
            if table.package_id and table not in kept and table.shipped_hash != fingerprint(draft):
                _write(table, draft)
            Table.objects.filter(pk=table.pk).update(package=package, source_id=draft.source_id)
        if old:
            carry_over(old, package)
            removing.hide(old, kept.difference(joining))
        Table.with_unready.filter(package=package).update(ready=True)
        package.ready = True
        package.save()


def _split(
    drafts: list[DraftTable], package: Package, old: Package | None
) -> tuple[dict[Table, DraftTable], list[DraftTable]]:
    """Those that the owner has already, which keep their ids and so their pins, and the rest.

    They are tables that were imported from the same file, that outlived a removal, or of the old version.
    """
    present = list(Table.objects.filter(owner=package.owner, package=None, key=None))
    if old:
        # Rewriting a table holds the write lock, so one that nobody would miss is saved anew.
        linked = old.tables.filter(pk__in=TableLink.objects.values("table"))
        same = old.tables.filter(shipped_hash__in=set(map(fingerprint, drafts)))
        present += {*linked, *same, *removing.kept_tables(old)}
    by_path = {table.folded_path: table for table in present}
    by_id = {table.source_id: table for table in present if table.source_id}
    joining: dict[Table, DraftTable] = {}
    new = []
    for draft in drafts:
        table = by_id.get(draft.source_id) or by_path.get(path_of(draft))
        if table and table not in joining:
            joining[table] = draft
        else:
            new.append(draft)
    return joining, new


def _write(table: Table, draft: DraftTable) -> None:
    table.source_id, table.shipped_hash = draft.source_id, fingerprint(draft)
    table.save_draft(draft)


def _batches(drafts: list[DraftTable]) -> Iterator[list[DraftTable]]:
    batch: list[DraftTable] = []
    size = 0
    for draft in drafts:
        batch.append(draft)
        size += len(draft.rows) + 20  # a table costs about as much as 20 rows
        if size >= ROWS_PER_TRANSACTION:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
