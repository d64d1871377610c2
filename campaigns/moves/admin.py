import json
from typing import Any

from django import forms
from django.contrib import admin
from django.db import models
from django.http import HttpRequest

from campaigns.moves.models import Article, Asset, Move, Rulebook, Truth
from oracles.models import Package


class IndentedJSON(forms.JSONField):
    def prepare_value(self, value: Any) -> Any:
        # Text is what was typed and could not be parsed.
        return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, indent=2)


class GameAdmin(admin.ModelAdmin):
    """The rows of the server's packages. Those of a player's own are private."""

    formfield_overrides = {models.JSONField: {"form_class": IndentedJSON}}

    def get_queryset(self, request: HttpRequest) -> models.QuerySet[Any]:
        return super().get_queryset(request).filter(package__owner=None, package__ready=True)

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        obj.edited = obj.edited or not change or form.has_changed()
        super().save_model(request, obj, form, change)

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name == "package":  # without the links to add or change one, which only the library does
            return db_field.formfield(queryset=Package.objects.filter(owner=None))
        return super().formfield_for_dbfield(db_field, request, **kwargs)


class PackageFilter(admin.SimpleListFilter):
    title = parameter_name = "game"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return list(Package.objects.filter(owner=None, rulebook__isnull=False).values_list("key", "title"))

    def queryset(self, request: HttpRequest, queryset: models.QuerySet[Any]) -> models.QuerySet[Any]:
        return queryset.filter(package__key=self.value()) if self.value() else queryset


@admin.register(Move, Asset, Truth, Article)
class ItemAdmin(GameAdmin):
    list_display = ["name", "category", "package", "licence", "changes"]
    list_filter = [PackageFilter]
    search_fields = ["name", "text"]
    save_as = True

    @admin.display(ordering="edited")
    def changes(self, item: Any) -> str:
        """In words, because Django's red cross for False looks like a fault."""
        return "Edited" if item.edited else ""


admin.site.register(Rulebook, GameAdmin)
