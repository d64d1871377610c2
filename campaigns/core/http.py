from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import URLPattern, URLResolver, include, path
from django.views.decorators.http import require_http_methods, require_safe
from django_htmx.middleware import HtmxDetails

from campaigns.accounts.models import User
from campaigns.core import access
from campaigns.text import is_id

Context = dict[str, Any]
PageView = Callable[..., Context | HttpResponse]

page_with_form = require_http_methods(["GET", "HEAD", "POST"])


class Request(HttpRequest):
    """A request as the middleware hands it to a view that needs a sign-in."""

    user: User
    htmx: HtmxDetails


def account_mark(user: User) -> str:
    """The browser's storage key for the user's drafts. Another database may reuse the id alone."""
    return f"{user.pk}-{user.date_joined.timestamp():.0f}"


def is_beside(request: Request) -> bool:
    """Whether the play screen wants this page, to show it beside the journal."""
    return request.htmx.target == "beside"


def posted(request: HttpRequest) -> QueryDict | None:
    """A form's data: none for a GET, and for a bare POST an empty form that is still to be checked."""
    return request.POST if request.method == "POST" else None


def number_in(data: Mapping[str, Any], name: str) -> int | None:
    """An id or a position from a query, a form or the cookies. None if it is absent or invalid."""
    text = data.get(name, "")
    return int(text) if is_id(text) else None


def campaign_urls(pages: Sequence[URLPattern] = (), dialogs: Sequence[URLPattern] = ()) -> list[URLResolver]:
    """An app's routes under a campaign. Dialogs also answer under sheets/, their address in release 0.1.0."""
    # `reverse` takes the last route with a name.
    groups = {"": pages, "sheets/": dialogs, "dialogs/": dialogs}
    return [path(f"campaigns/<int:campaign_id>/{at}", include(list(group))) for at, group in groups.items()]


def campaign_page(
    template: str, *, owner_only: bool = False
) -> Callable[[PageView], Callable[..., HttpResponse]]:
    """For a GET-only page or dialog. The view gets a player's campaign, and returns its context.

    The template's name may hold one of the route's arguments: "dialogs/{name}.html".
    """
    fetch = access.own_campaign if owner_only else access.played_campaign

    def decorate(view: PageView) -> Callable[..., HttpResponse]:
        @require_safe
        @wraps(view)
        def page(request: Request, campaign_id: int, **kwargs: Any) -> HttpResponse:
            campaign = fetch(request.user, campaign_id)
            result = view(request, campaign, **kwargs)
            if isinstance(result, HttpResponse):
                return result
            return render(request, template.format(**kwargs), {"campaign": campaign, **result})

        return page

    return decorate
