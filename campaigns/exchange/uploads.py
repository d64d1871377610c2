"""Imports from the browser. A small file is dealt with in the request, and a large one in a thread."""

import threading
from collections.abc import Callable
from contextlib import ExitStack, suppress
from io import BytesIO
from zipfile import BadZipFile, ZipFile

from django.core.files.uploadedfile import UploadedFile
from django.db import connection

from campaigns.accounts.models import User
from campaigns.exchange import importing
from campaigns.exchange.models import Import
from campaigns.exchange.unpacking import MAX_BYTES, too_large
from campaigns.text import one_line
from oracles.formats import Unreadable
from oracles.formats.archives import is_zip

SMALL = 200_000
OPEN_PREVIEWS = 3
# One at a time bounds the memory, and leaves the players most of the processor.
_turn = threading.Lock()


def receive(user: User, file: UploadedFile) -> Import:
    if (file.size or 0) > MAX_BYTES:
        raise too_large(file.size or 0)
    importing.sweep()
    own = Import.objects.filter(owner=user).order_by("-pk")
    if own.filter(state__in=Import.WORKING).count() >= OPEN_PREVIEWS:
        raise Unreadable("Your earlier imports are still running. Wait for one to end, and try again.")
    for old in own.filter(state=Import.State.PREVIEW)[OPEN_PREVIEWS - 1 :]:
        importing.discard(old)
    job = Import(owner=user, filename=one_line(file.name or "")[:255])
    with ExitStack() as lock:
        lock.enter_context(importing.locked(job))
        with job.upload.open("wb") as kept:
            kept.writelines(file.chunks())
        job.save()
        _run(job, importing.read_upload, lock)
    return job


def confirm(job: Import) -> None:
    """A second click, or one from another tab, does nothing."""
    with suppress(BlockingIOError), ExitStack() as lock:
        lock.enter_context(importing.locked(job))
        if job.move(Import.State.PREVIEW, Import.State.SAVING):
            _run(job, importing.save_upload, lock)


def cancel(job: Import) -> None:
    """Work that is under way finds out within a second, and clears up after itself."""
    if job.state not in Import.WORKING:
        if job.move(Import.State.PREVIEW, Import.State.FAILED):
            importing.discard(job)
    else:
        job.move(job.state, Import.State.FAILED, problem="The import was cancelled, and nothing was kept.")


def _run(job: Import, work: Callable[[Import], None], lock: ExitStack) -> None:
    if _is_small(job):
        work(job)
        return

    def beside(held: ExitStack) -> None:
        try:
            with held, _turn:
                work(job)
        finally:
            connection.close()

    threading.Thread(target=beside, args=[lock.pop_all()], daemon=True).start()


def _is_small(job: Import) -> bool:
    try:
        with job.upload.open("rb") as file:
            content = file.read(SMALL)
        return len(content) < SMALL and (not is_zip(content) or _unpacked_size(content) < SMALL)
    except (OSError, ValueError, NotImplementedError, BadZipFile):
        return True  # it will be refused at once


def _unpacked_size(content: bytes) -> int:
    return sum(member.file_size for member in ZipFile(BytesIO(content)).infolist())
