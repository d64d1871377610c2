from typing import Any

from django.contrib import admin
from django.contrib.admin.exceptions import NotRegistered
from django.contrib.contenttypes import views
from django.contrib.contenttypes.models import ContentType
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

# Each heading of the admin's menu, and the apps under it.
SECTIONS = {
    "Tables and rules": ("oracles", "generators", "sheets", "skirmish"),
    "Inside the library’s games": ("moves",),
    "Accounts": ("accounts", "auth"),
}


class AdminSite(admin.AdminSite):
    index_title = "Keep the house"

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        """By subject, since most apps have one model. An app that no section names comes last."""
        apps = {app["app_label"]: app for app in super().get_app_list(request, app_label)}
        sections = []
        for name, labels in SECTIONS.items():
            if found := [apps.pop(label) for label in labels if label in apps]:
                models = [model for app in found for model in app["models"]]
                sections.append(found[0] | {"name": name, "models": models})
        return [*sections, *apps.values()]


def view_on_site(request: HttpRequest, content_type_id: int, object_id: str) -> HttpResponse:
    """Django's view gives any staff member the URL of any row, and a share's URL holds its token."""
    model = get_object_or_404(ContentType, pk=content_type_id).model_class()
    try:
        model_admin = admin.site.get_model_admin(model)  # type: ignore[arg-type]
    except NotRegistered:
        raise Http404 from None
    if not (model_admin.has_view_permission(request) and model_admin.get_object(request, object_id)):
        raise Http404
    return views.shortcut(request, content_type_id, object_id)
