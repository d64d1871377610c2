"""Reading a long form in little memory. Python 3.11 takes about 200 bytes for each %XX in one value."""

import re
from urllib.parse import unquote_to_bytes

from django.conf import settings
from django.core.exceptions import TooManyFieldsSent
from django.http import QueryDict

LONG = 200_000
# Each ends before a "%", so that no escape is cut in two.
_PIECE = re.compile(rb".{1,60000}[^%]*", re.DOTALL)


def read(body: bytes) -> QueryDict:
    """What `QueryDict(body)` gives."""
    if body.count(b"&") >= settings.DATA_UPLOAD_MAX_NUMBER_FIELDS:
        raise TooManyFieldsSent
    form = QueryDict(mutable=True)
    for field in filter(None, body.split(b"&")):
        name, _, value = field.partition(b"=")
        form.appendlist(_unquote(name), _unquote(value))
    return form


def _unquote(quoted: bytes) -> str:
    pieces = _PIECE.findall(quoted.replace(b"+", b" "))
    return b"".join(map(unquote_to_bytes, pieces)).decode(errors="replace")
