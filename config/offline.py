"""What lets Lonefire open from a phone's home screen with no connection."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache


@login_not_required
@never_cache
def service_worker(request: HttpRequest) -> HttpResponse:
    """Served from the root, since a worker controls only the paths below its own."""
    return HttpResponse(render_to_string("offline/worker.js"), content_type="text/javascript")


@login_not_required
def page(request: HttpRequest) -> HttpResponse:
    # Without the request: the browser keeps this page, so it must hold nothing of one user's.
    return HttpResponse(render_to_string("offline/page.html"))
