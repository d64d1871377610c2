"""A form that is sent twice is carried out once, and both times leads to the same page.

Every form carries a random `key`. A view shows that it carried the form out by redirecting, and needs no
code of its own for this. Commands do not use this: a `Step` stores their key, in the same transaction.
"""

import hashlib
import time
from collections.abc import Callable
from datetime import timedelta
from http import HTTPStatus
from typing import Any, TypeVar
from uuid import UUID

from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.deprecation import MiddlewareMixin

from campaigns.models import Receipt
from config import heavy
from config.errors import problem

LIFETIME = timedelta(days=7)
# A receipt that is still open after this long was left by a server that was killed.
ABANDONED_AFTER = timedelta(minutes=5)
# How long a repeat waits for the first to finish.
WAIT_SECONDS = 20
POLL_SECONDS = 0.1

View = TypeVar("View", bound=Callable[..., Any])
Response = TypeVar("Response", bound=HttpResponseBase)


def checks_own_key(view: View) -> View:
    vars(view)["checks_own_key"] = True
    return view


class ReceiptMiddleware(MiddlewareMixin):
    def process_view(self, request: HttpRequest, view: Any, args: Any, kwargs: Any) -> HttpResponse | None:
        # What htmx posts is a preview or a roll, and leads to no page.
        if request.method != "POST" or "HX-Request" in request.headers or hasattr(view, "checks_own_key"):
            return None
        if heavy.is_handed_over(request):  # the server holds its receipt
            return None
        # Signing in must happen again if its answer, which holds the session, was lost.
        if not getattr(view, "login_required", True) or not (key := _key(request)):
            return None
        digest = _digest(request)
        _drop_old_receipts()
        for _ in range(round(WAIT_SECONDS / POLL_SECONDS)):
            receipt, is_new = Receipt.objects.get_or_create(key=key, defaults={"digest": digest})
            if is_new:
                vars(request)["receipt"] = receipt
                return None
            if not receipt.location:
                time.sleep(POLL_SECONDS)
            elif receipt.digest == digest:
                messages.info(request, "That was sent twice, and done once.")
                return _name_as_done(redirect(receipt.location), key)
            else:  # the player went back to the form, and filled it in for something else
                Receipt.objects.filter(key=key, digest=receipt.digest).delete()
        return problem(request, 503, "Still at work", "Lonefire is still busy with that. Reload in a moment.")

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if receipt := vars(request).get("receipt"):
            stored = Receipt.objects.filter(key=receipt.key)
            if response.status_code == HTTPStatus.FOUND:
                stored.update(location=response["Location"])
                return _name_as_done(response, receipt.key)
            stored.delete()
        return response


def _key(request: HttpRequest) -> UUID | None:
    try:
        return UUID(request.POST.get("key", ""))
    except ValueError:
        return None


def _digest(request: HttpRequest) -> str:
    """An HMAC, since a form may hold a password. The CSRF token differs each time that the page is loaded."""
    values = sorted(each for each in request.POST.lists() if each[0] != "csrfmiddlewaretoken")
    files = hashlib.sha256()
    for _, uploads in request.FILES.lists():
        for upload in uploads:
            for chunk in upload.chunks():
                files.update(chunk)
            upload.seek(0)
    sent = repr((request.user.pk, request.get_full_path(), values, files.digest()))
    return salted_hmac(__name__, sent, algorithm="sha256").hexdigest()


def _drop_old_receipts() -> None:
    now = timezone.now()
    abandoned = Q(location="", created_at__lt=now - ABANDONED_AFTER)
    Receipt.objects.filter(Q(created_at__lt=now - LIFETIME) | abandoned).delete()


def _name_as_done(response: Response, key: UUID) -> Response:
    """For static/js/drafts.js, which then drops the form's draft."""
    response.set_cookie("lonefire_done", str(key), samesite="Lax")
    return response
