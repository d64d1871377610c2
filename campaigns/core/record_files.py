"""What the JSON files of sheet templates and of generators share."""

import json
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from campaigns.core import access
from campaigns.core.http import Request, posted
from oracles.formats import TooLarge, Unreadable
from oracles.formats.decoding import decode
from oracles.formats.documents import load_json, without_code_fence
from oracles.formats.values import as_dict

VERSION = 1
MAX_BYTES = 2 * 2**20

Record = dict[str, Any]


def write(format: str, key: str, records: list[Record]) -> bytes:
    document = {"format": format, "version": VERSION, key: records}
    return json.dumps(document, ensure_ascii=False, indent=1).encode() + b"\n"


def download(content: bytes, names: Sequence[str], several: str, suffix: str) -> HttpResponse:
    """The file is named after its one record, or else `several`."""
    name = slugify(names[0], allow_unicode=True)[:60] if len(names) == 1 else ""
    disposition = content_disposition_header(True, f"{name or several}.{suffix}.json")
    return HttpResponse(content, "application/json", headers={"Content-Disposition": disposition})


def load(content: bytes) -> dict[str, Any]:
    if len(content) > MAX_BYTES:
        raise TooLarge(f"The file is too large: the limit is {MAX_BYTES // 2**20} MB.")
    return as_dict(load_json(without_code_fence(decode(content))))


def listed(document: dict[str, Any], format: str, key: str, what: str) -> list[Any]:
    """Its records, not yet checked. `what` names them in a message."""
    version, records = document.get("version"), document.get(key)
    if document.get("format") != format:
        raise Unreadable(f"This is no file of {what}: its “format” is not “{format}”.")
    if type(version) is int and version > VERSION:
        raise Unreadable(
            f"This file has format version {version}, from a newer Lonefire. Upgrade to import it."
        )
    if version != VERSION or not (records and isinstance(records, list)):
        raise Unreadable(f"The file is damaged: it needs a “version” of {VERSION}, and a list of “{key}”.")
    return records


def each_checked(records: list[Any], checked: Callable[[Any], Record], noun: str) -> Iterator[Record]:
    for number, record in enumerate(records, start=1):
        try:
            yield checked(record)
        except ValueError as fault:
            raise Unreadable(f"{noun} {number} cannot be imported. {fault}") from None


class RecordFileForm(forms.Form):
    """A subclass gives these three, and describes the file."""

    model: Any
    plural: str
    read: Callable[[dict[str, Any]], list[Record]]

    file = forms.FileField()
    for_everyone = forms.BooleanField(label="Add them for everyone on this server", required=False)

    def __init__(self, request: Request) -> None:
        initial = {"for_everyone": "for_everyone" in request.GET}
        super().__init__(posted(request), request.FILES or None, initial=initial)
        if not access.may_add_to_house(request.user, self.model):
            del self.fields["for_everyone"]

    def clean_file(self) -> list[Record]:
        try:
            return self.read(load(self.cleaned_data["file"].read(MAX_BYTES + 1)))
        except Unreadable as fault:
            raise forms.ValidationError(str(fault)) from None


def import_page(
    request: Request, form_class: type[RecordFileForm], template: str, index: str
) -> HttpResponse:
    """It leads to the one row that was added, or else to the URL named `index`."""
    form = form_class(request)
    if not form.is_valid():
        return render(request, template, {"form": form, "title": f"Import {form.plural}", "button": "Import"})
    records = form.cleaned_data["file"]
    owner = None if form.cleaned_data.get("for_everyone") else request.user
    added = form.model.objects.add_missing(records, owner)
    known = f" Already here: {len(records) - len(added)}." if len(records) > len(added) else ""
    messages.success(request, f"{form.plural.capitalize()} added: {len(added)}.{known}")
    return redirect(added[0] if len(added) == 1 else index)
