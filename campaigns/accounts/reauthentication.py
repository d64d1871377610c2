"""A user without a password confirms a dangerous action by signing in with the provider again."""

import time

from django.http import HttpRequest

from campaigns.core.http import Request

SESSION_KEY = "vouched_at"
FRESH_SECONDS = 10 * 60


def record(request: HttpRequest) -> None:
    """The provider has just authenticated the session's user."""
    request.session[SESSION_KEY] = time.time()


def is_needed(request: Request) -> bool:
    is_fresh = time.time() - request.session.get(SESSION_KEY, 0) < FRESH_SECONDS
    return not (request.user.has_usable_password() or is_fresh)
