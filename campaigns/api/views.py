"""The way in to the API, and its page. Neither loads django-ninja until the API is first called."""

from importlib.util import find_spec
from pathlib import Path

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.urls import Resolver404, resolve
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe

from config.errors import problem

ROUTES = "campaigns.api.routes"
DOCS_FILES = {"swagger-ui-bundle.js": "text/javascript", "swagger-ui.css": "text/css"}
# Only a token opens the API, never a cookie, so a plug-in in any page may call it.
CROSS_ORIGIN = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Allow-Headers": "Authorization, Content-Type",
    "Access-Control-Expose-Headers": "Content-Disposition, Retry-After",
}


@login_not_required
@csrf_exempt
@never_cache
def gateway(request: HttpRequest) -> HttpResponseBase:
    response = _answer(request)
    for name, value in CROSS_ORIGIN.items():
        response[name] = value
    return response


def _answer(request: HttpRequest) -> HttpResponseBase:
    try:
        route = resolve(request.path_info.removesuffix("/"), ROUTES)
    except Resolver404:
        return problem(request, 404, "", "The API has no such route. /api/v1/docs lists them.")
    if request.method == "OPTIONS" and "Access-Control-Request-Method" in request.headers:
        return HttpResponse(status=204)
    response: HttpResponseBase = route.func(request, **route.kwargs)
    if response.status_code == 405:
        allowed = response["Allow"]
        response = problem(request, 405, "", f"This route takes only {allowed}.")
        response["Allow"] = allowed
    return response


@login_not_required
@require_safe
def docs(request: HttpRequest) -> HttpResponse:
    return render(request, "api/docs.html")


@login_not_required
@require_safe
@cache_control(max_age=24 * 60 * 60)
def docs_file(request: HttpRequest, name: str) -> HttpResponse:
    """Swagger UI, from django-ninja's package. As an installed app it would add 8 MB to collect at start."""
    package = find_spec("ninja")
    if name not in DOCS_FILES or not (package and package.origin):
        raise Http404
    content = (Path(package.origin).parent / "static" / "ninja" / name).read_bytes()
    return HttpResponse(content, content_type=f"{DOCS_FILES[name]}; charset=utf-8")
