from collections.abc import Mapping
from typing import Any

from django_htmx.middleware import HtmxDetails

from campaigns.accounts.requests import SignedInRequest


class Request(SignedInRequest):
    """A request as the middleware hands it to a view that needs a sign-in."""

    htmx: HtmxDetails


def number_in(data: Mapping[str, Any], name: str) -> int | None:
    """An id or a position from a query, a form or the cookies. None where it is absent, or no such number."""
    text = data.get(name, "")
    return int(text) if text.isascii() and text.isdigit() and len(text) < 19 else None
