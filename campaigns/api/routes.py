"""The API's own URL map, which `views.gateway` loads on first use."""

from typing import Any

from django.http import HttpRequest, JsonResponse
from django.urls import path

from campaigns.api import campaigns, export, odds, tables
from campaigns.api.base import api

PREFIX = "/api/v1/"

for module in (campaigns, export, tables, odds):
    api.add_router("", module.router)


def document() -> dict[str, Any]:
    return api.get_openapi_schema(path_prefix=PREFIX)


def openapi(request: HttpRequest) -> JsonResponse:
    return JsonResponse(document())


urlpatterns = [path("api/v1/openapi.json", openapi), path("api/v1/", api.urls)]
