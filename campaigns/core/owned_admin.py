from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest

from oracles.admin.built_in import BuiltInAdmin


class OwnedAdmin(BuiltInAdmin):
    """The house's rows of an `Owned` model. A player's own are private."""

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return self.model.objects.visible_to(None)

    @admin.action(description="Duplicate selected %(verbose_name_plural)s", permissions=["add"])
    def duplicate(self, request: HttpRequest, queryset: QuerySet[Any]) -> None:
        for row in queryset:
            copy = row.copy_for(None)
            self.log_addition(request, copy, f"Duplicated from “{row}”.")
            self.message_user(request, f"Added “{copy}”.", messages.SUCCESS)
