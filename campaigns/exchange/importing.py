"""Runs a campaign import. It is all or nothing, even if its process is killed half-way."""

import logging
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import timedelta
from typing import IO, Any

from django.core.files import locks
from django.db import transaction
from django.utils import timezone

from campaigns.accounts.models import User
from campaigns.assets.waiting import complete_cards
from campaigns.core import quotas
from campaigns.core.access import may_add_to_house
from campaigns.core.services import erase
from campaigns.exchange import own_packages, own_sets
from campaigns.exchange.models import Import, folder
from campaigns.exchange.parsed_file import ParsedFile
from campaigns.exchange.preview import preview
from campaigns.exchange.progress import Advance, Progress, no_progress
from campaigns.exchange.saving import Saver
from campaigns.exchange.shared_objects import add_own_tables
from campaigns.exchange.unpacking import unpack
from campaigns.generators.models import Generator
from campaigns.library import removing
from campaigns.models import Campaign, SheetField
from campaigns.scenes.models import Entry, Mention, Scene
from campaigns.sheets.models import SheetTemplate
from config import children
from config.database import refresh_statistics
from config.errors import outage
from oracles.formats import Unreadable
from oracles.models import Oracle

PREVIEW_LIFETIME = timedelta(days=1)
# For work whose lock cannot be seen from here, as on another machine that shares the database.
ABANDONED_AFTER = timedelta(minutes=30)
# Saving a record takes about this many times as long as checking it.
SAVING_COST = 5
INTERRUPTED = "The import was interrupted when the server stopped, and nothing was kept. Try again."
SERVER_ERROR = "Something went wrong on the server, and nothing was kept. Its log says more."

logger = logging.getLogger(__name__)


class Cancelled(Exception):
    pass


def import_file(
    user: User,
    file: IO[bytes],
    name: str,
    progress: Progress = no_progress,
    encoding: str = "",
    folders: Mapping[str, str] | None = None,
) -> tuple[list[Campaign], dict[str, Any]]:
    """For the command, which has no size limit and may add house oracles. Also returns the preview."""
    job = Import(owner=user, filename=name[:255], state=Import.State.SAVING)
    with locked(job):
        job.save()
        try:
            with unpack(file, name, encoding, folders, own_export_at_any_size=True) as parsed:
                advance = _counter(job, parsed, progress, passes=1 + SAVING_COST)
                found = preview(parsed, advance, may_add_oracles=True)
                saved = _save(job, parsed, lambda count: advance(SAVING_COST * count), may_add_oracles=True)
                return saved, found
        finally:
            discard(job)


def read_upload(job: Import) -> None:
    with _recording_failure(job):
        found, problem = {}, ""
        try:
            with _unpack_upload(job) as parsed:
                may_add = may_add_to_house(job.owner, Oracle)
                found = preview(parsed, _counter(job, parsed), may_add_oracles=may_add)
        except Unreadable as error:
            if not (job.encoding or job.folders):
                raise
            # The preview stays open, so that the choice can be changed.
            found, problem = {"folders": job.preview.get("folders", [])}, str(error)
        if not job.move(Import.State.READING, Import.State.PREVIEW, preview=found, problem=problem):
            raise Cancelled


def save_upload(job: Import) -> None:
    with _recording_failure(job), _unpack_upload(job) as parsed:
        _save(job, parsed, _counter(job, parsed), may_add_oracles=may_add_to_house(job.owner, Oracle))
    job.upload.unlink(missing_ok=True)


def run_in_child(job: Import, work: Callable[[Import], None]) -> None:
    with _recording_failure(job):
        children.run(work, job)


@contextmanager
def _unpack_upload(job: Import) -> Iterator[ParsedFile]:
    with job.upload.open("rb") as file, unpack(file, job.filename, job.encoding, job.folders) as parsed:
        yield parsed


def _save(job: Import, parsed_file: ParsedFile, advance: Advance, *, may_add_oracles: bool) -> list[Campaign]:
    rights = {"may_add_oracles": may_add_oracles, "may_shadow_house": bool(parsed_file.tables)}
    savers = [Saver(job, parsed, **rights) for parsed in parsed_file.campaigns]
    for saver in savers:
        saver.save(advance)
    add_own_tables(parsed_file.tables, job.owner, job.remember)
    own_sets.add(parsed_file.reaction_sets, job.owner, job.remember)
    own_packages.add(parsed_file.packages, job.owner, job.remember)  # which the edited tables join
    quotas.recount(job.owner)  # A zip can hold far more than its size let on.
    refresh_statistics(Scene, Entry, Mention)
    with transaction.atomic():
        if not job.move(Import.State.SAVING, Import.State.DONE):
            raise Cancelled
        SheetTemplate.objects.add_missing(parsed_file.sheet_templates, job.owner)
        Generator.objects.add_missing(parsed_file.generators, job.owner)
        for saver in savers:
            saver.finish()
    campaigns = [saver.campaign for saver in savers]
    complete_cards(
        Campaign.objects.filter(pk__in=[each.pk for each in campaigns if each.has_used(SheetField)])
    )
    return campaigns


def discard(job: Import) -> None:
    """Deletes an import and, unless it finished, the rows that it created."""
    if Import.objects.filter(pk=job.pk).exclude(state=Import.State.DONE).exists():
        _delete_created_rows(job)
    job.upload.unlink(missing_ok=True)
    Import.objects.filter(pk=job.pk).delete()
    with suppress(OSError):
        job.lock.unlink()


def _fail(job: Import, problem: str) -> None:
    Import.objects.filter(pk=job.pk).update(state=Import.State.FAILED, problem=problem)
    _delete_created_rows(job)
    job.upload.unlink(missing_ok=True)


def _delete_created_rows(job: Import) -> None:
    for campaign in job.campaigns.filter(ready=False):
        erase(campaign)
    for package in job.packages.all():
        removing.remove(package)
    for row in (*job.tables.all(), *job.reaction_sets.all()):
        row.delete()


@contextmanager
def locked(job: Import) -> Iterator[None]:
    """Marks the import as running in this process. Raises `BlockingIOError` if it runs in another."""
    folder().mkdir(exist_ok=True)
    with job.lock.open("a") as file:
        if not locks.lock(file, locks.LOCK_EX | locks.LOCK_NB):
            raise BlockingIOError
        yield
    with suppress(OSError):
        job.lock.unlink()


def sweep() -> None:
    """Deletes what killed processes left half done, and expired previews."""
    now = timezone.now()
    unfinished = Import.objects.filter(state__in=[*Import.WORKING, Import.State.FAILED])
    for job in unfinished:
        if job.lock.exists() or job.updated_at < now - ABANDONED_AFTER:
            with suppress(BlockingIOError), locked(job):
                if unfinished.filter(pk=job.pk).exists():  # it may have finished before we got the lock
                    _fail(job, job.problem or INTERRUPTED)
    for job in Import.objects.filter(updated_at__lt=now - PREVIEW_LIFETIME).exclude(state__in=Import.WORKING):
        discard(job)
    # These have no import: the demo was interrupted, or the import's user was deleted.
    hidden = Campaign.objects.filter(ready=False, played_at__lt=now - ABANDONED_AFTER)
    for campaign in hidden.exclude(pk__in=Import.campaigns.through.objects.values("campaign")):
        erase(campaign)
    known = {str(key) for key in Import.objects.values_list("key", flat=True)}
    for path in folder().glob("*"):
        with suppress(OSError):
            if path.stem not in known and path.stat().st_mtime < (now - ABANDONED_AFTER).timestamp():
                path.unlink()


@contextmanager
def _recording_failure(job: Import) -> Iterator[None]:
    """The work may outlast its request, so an error is stored on the import for the status page to show."""
    try:
        yield
    except Cancelled:
        discard(job)
    except Unreadable as error:
        _fail(job, str(error))
    except children.TooMuchMemory as error:
        _fail(job, f"{error} Split the file, or ask the admin to run import_campaign on it.")
    except Exception as error:
        logger.exception("An import failed")
        _fail(job, outage(error) or SERVER_ERROR)


def _counter(job: Import, parsed: ParsedFile, progress: Progress = no_progress, passes: int = 1) -> Advance:
    """Counts records. Once a second it stores the progress, and raises if the import was cancelled."""
    total = passes * sum(each.size - 1 for each in parsed.campaigns)
    done, due = 0, time.monotonic() + 1

    def advance(count: int) -> None:
        nonlocal done, due
        done += count
        if time.monotonic() >= due:
            progress(done, total)
            still_wanted = Import.objects.filter(pk=job.pk, state__in=Import.WORKING)
            if not still_wanted.update(percent=100 * done // total, updated_at=timezone.now()):
                raise Cancelled
            due = time.monotonic() + 1

    return advance
