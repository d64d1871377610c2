from collections.abc import Sequence

from django.http import Http404, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from oracles.formats import WRITERS
from oracles.models import Table


def download(tables: Sequence[Table], format: str) -> HttpResponse:
    """The tables as one file, named after the table or the collection."""
    if format not in WRITERS or not tables:
        raise Http404("There is nothing to export in that format.")
    writer = WRITERS[format]
    collections = {table.collection for table in tables}
    title = tables[0].name if len(tables) == 1 else collections.pop() if len(collections) == 1 else ""
    filename = f"{slugify(title, allow_unicode=True)[:80] or 'tables'}.{writer.extension}"
    return HttpResponse(
        writer.write([table.as_draft() for table in tables]),
        content_type=writer.media_type,
        headers={"Content-Disposition": content_disposition_header(True, filename)},
    )
