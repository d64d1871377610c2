"""Error responses: a page for a browser, a line of text for htmx, or JSON for the API."""

import sys
from contextlib import suppress

from django.conf import settings
from django.core.exceptions import (
    BadRequest,
    DisallowedHost,
    PermissionDenied,
    RequestDataTooBig,
    SuspiciousOperation,
    TooManyFieldsSent,
    TooManyFilesSent,
)
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.http.multipartparser import MultiPartParserError
from django.template.loader import render_to_string

from config.files import NO_ROOM

DISK_FULL = "The server's disk is full, so nothing can be saved."
WRITTEN_FIELDS = ("line", "text", "interpretation", "summary", "notes", "setting")


class NotAllowed(PermissionDenied):
    """A 403 whose message is shown to the user, unlike that of Django's `PermissionDenied`."""


def problem(
    request: HttpRequest, status: int, title: str, message: str, *, echo: bool = True
) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": message}, status=status)
    if request.headers.get("HX-Request"):
        # Marks an error as Lonefire's own. The outbox retries any other, such as a proxy's.
        headers = {"Content-Type": "text/plain; charset=utf-8", "Lonefire-Problem": "true"}
        return HttpResponse(message, status=status, headers=headers)
    # The request's context processors query the database, which may be what has failed.
    context_from = request if status < 500 else None
    context = {"title": title, "message": message, "unsaved": _unsaved_text(request) if echo else ""}
    page = render_to_string("unsaved.html" if context["unsaved"] else "error.html", context, context_from)
    return HttpResponse(page, status=status)


def _unsaved_text(request: HttpRequest) -> str:
    """The posted text, to show back to a player without JavaScript."""
    # Until a view is found, neither the form's size nor its origin has been checked.
    if request.resolver_match:
        with suppress(BadRequest, MultiPartParserError, OSError, SuspiciousOperation):
            return "\n\n".join(filter(None, map(request.POST.get, WRITTEN_FIELDS)))
    return ""


def too_large(request: HttpRequest, reason: str) -> HttpResponse:
    return problem(request, 413, "Too much at once", f"{reason} Nothing was saved.")


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    match exception:
        case RequestDataTooBig():
            megabytes = settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 2**20
            return too_large(request, f"That is over {megabytes} MB of text, too much to send at once.")
        case TooManyFieldsSent():
            fields = settings.DATA_UPLOAD_MAX_NUMBER_FIELDS
            return too_large(request, f"That form has over {fields:,} fields.")
        case TooManyFilesSent():
            return too_large(request, f"That is over {settings.DATA_UPLOAD_MAX_NUMBER_FILES} files.")
        case DisallowedHost():
            message = "Lonefire does not answer to this name. If the server is yours, set LONEFIRE_URL to it."
            return problem(request, 400, "Unknown address", message)
    return problem(request, 400, "Bad request", "Lonefire could not make sense of that request.")


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = (
        str(exception) if isinstance(exception, NotAllowed) else "Your account is not allowed to do that."
    )
    return problem(request, 403, "Not allowed", message)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    if reason.startswith(("Origin checking failed", "Referer checking failed")):
        # Another site may have written the form, so its text is not shown as the player's.
        return problem(request, 403, "Wrong address", _wrong_origin(request), echo=False)
    message = (
        "That page was out of date, so nothing was saved. Reload it and try again, with cookies allowed."
    )
    if settings.PUBLIC_URL:
        message += f" Lonefire's address is {settings.PUBLIC_URL}."
    return problem(request, 403, "Please try again", message)


def _wrong_origin(request: HttpRequest) -> str:
    own = settings.PUBLIC_URL or f"{request.scheme}://{request.get_host()}"
    origin = request.headers.get("Origin", "null")
    if origin == "null":
        return (
            f"Nothing was saved, since that form's Origin or Referer header did not show it came from {own}."
        )
    return (
        f"Nothing was saved, since that form came from {origin[:100]}, and Lonefire takes its own address "
        f"to be {own}. If the server is yours, set LONEFIRE_URL to the address at which you open it."
    )


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = "There is nothing at this address. The link may be mistyped, expired or withdrawn."
    if request.path.startswith("/read/"):
        message += " A story that is shared with your account opens only while you are signed in."
    return problem(request, 404, "Nothing here", message)


def server_error(request: HttpRequest) -> HttpResponse:
    """Outages are detected here, since middleware would miss one that happens while the session loads."""
    if cause := outage(sys.exception()):
        response = problem(request, 503, "Back soon", f"{cause} Try again in a moment.")
        response["Retry-After"] = "5"
        return response
    message = "Something went wrong inside Lonefire. The server's log has the details."
    return problem(request, 500, "Something went wrong", message)


def outage(error: BaseException | None) -> str:
    """A message for the player if the disk or the database has failed; otherwise ""."""
    # SQLite raises OperationalError for invalid SQL too.
    is_lost = isinstance(error, OperationalError | InterfaceError) and _code(error) != "SQLITE_ERROR"
    return disk_fault(error) or ("Lonefire cannot reach its database just now." if is_lost else "")


def disk_fault(error: BaseException | None) -> str:
    is_full = isinstance(error, OSError) and error.errno in NO_ROOM
    if is_full or _code(error) in {"SQLITE_FULL", "53100"}:
        return DISK_FULL
    if _code(error).startswith(("SQLITE_IOERR", "SQLITE_READONLY")):
        return "The server cannot write to its disk, which may be full."
    return ""


def _code(error: BaseException | None) -> str:
    """The database's own code for the error that Django has wrapped."""
    cause = error.__cause__ if error else None
    return getattr(cause, "sqlite_errorname", None) or getattr(cause, "sqlstate", None) or ""
