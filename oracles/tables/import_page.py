"""The import page, which the app and the admin share."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any
from urllib.parse import urlencode
from uuid import UUID, uuid4

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.html import format_html

from config import heavy
from config.plurals import counted
from oracles.models import Table, Upload

from .import_forms import CollectionForm, UploadForm
from .import_preview import MAX_CHARACTERS, ImportPreview
from .importing import ImportFile, SavedTables
from .sizes import is_large_import, is_large_upload

UPLOAD_LIFETIME = timedelta(days=2)
MAX_REMARKS = 5


def import_page(
    request: HttpRequest,
    owner: Any,
    template: str,
    after_saving: Callable[[list[Table]], str],
    versions_url: str,
    context: dict[str, Any],
) -> HttpResponseBase:
    """With no `owner` it imports house tables. `after_saving` gives the URL to redirect to."""
    if "upload" not in request.GET:
        if is_large_upload(request):
            return heavy.respond(request)
        form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
        if not form.is_valid():
            return render(request, template, context | {"upload_form": form})
        return redirect(f"{request.path}?upload={_store(request.user, form.cleaned_data['uploads'])}")

    uploads = _stored(request.user, batch := request.GET["upload"])
    if not uploads.exists():
        messages.info(request, "That preview is closed: it was imported, or left for too long.")
        return redirect(request.path)
    if is_large_import(uploads, request.POST):
        return heavy.respond(request)
    files = [ImportFile(upload.filename, bytes(upload.content)) for upload in uploads]
    preview, collection_form = (
        ImportPreview(files, owner, request.GET, request.POST),
        CollectionForm(request.POST),
    )
    if "reread" in request.POST:
        preview.reread(request.POST)
    elif "import" in request.POST and preview.forms and collection_form.is_valid():
        if saved := preview.save(collection_form.cleaned_data["collection"]):
            _report(request, saved, preview.saved_tables, versions_url)
        next_url = after_saving(saved)
        if not preview.forms:
            uploads.delete()
            return redirect(next_url)
        messages.warning(
            request, f"{counted(len(preview.forms), 'table')} held back: mend below, or leave out."
        )
    pasted = "".join(file.content.decode() for file in files if not file.name)
    upload_form = UploadForm(initial={"text": pasted if len(pasted) <= MAX_CHARACTERS else ""})
    forms = {"upload_form": upload_form, "collection_form": collection_form}
    url = f"{request.path}?{urlencode({'upload': batch} | preview.options)}"
    return render(request, template, context | forms | {"preview": preview, "preview_url": url})


def _report(request: HttpRequest, saved: list[Table], tables: SavedTables, versions_url: str) -> None:
    message = f"Imported {f'“{saved[0]}”' if len(saved) == 1 else counted(len(saved), 'table')}"
    if tables.replaced:
        link = format_html('<a href="{}?batch={}">Review or take back</a>', versions_url, tables.batch)
        messages.success(
            request,
            format_html("{}, replacing {}. {}", message, counted(len(tables.replaced), "table"), link),
        )
    else:
        messages.success(request, f"{message}.")
    for remark in tables.remarks()[:MAX_REMARKS]:
        messages.warning(request, remark)


def _store(user: Any, files: list[ImportFile]) -> UUID:
    Upload.objects.filter(created_at__lt=timezone.now() - UPLOAD_LIFETIME).delete()
    batch = uuid4()
    Upload.objects.bulk_create(
        Upload(user=user, batch=batch, filename=name, content=data) for name, data in files
    )
    return batch


def _stored(user: Any, batch: str) -> QuerySet[Upload]:
    try:
        return Upload.objects.filter(user=user, batch=UUID(batch))
    except ValueError:
        return Upload.objects.none()
