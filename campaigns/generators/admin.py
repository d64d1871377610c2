from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from campaigns.core.owned_admin import OwnedAdmin
from campaigns.generators import files
from campaigns.generators.forms import GeneratorForm
from campaigns.generators.models import Generator
from campaigns.generators.trial import trial
from config.plurals import counted
from oracles.admin.built_in import OriginFilter


@admin.register(Generator)
class GeneratorAdmin(OwnedAdmin):
    form = GeneratorForm
    fields = [*GeneratorForm.Meta.fields, "sample"]
    readonly_fields = ["sample"]
    list_display = ["name", "genre", "keep", "origin", "description"]
    list_filter = ["genre", "keep", OriginFilter]
    search_fields = ["name", "parts"]
    actions = ["duplicate", "export", "reset_built_ins"]

    def deletion_warnings(self, rows: list[Generator]) -> list[str]:
        counts = {row: row.pins.filter(deleted=False, campaign__deleted=False).count() for row in rows}
        return [
            f"“{row}” is in use. {counted(count, 'campaign')} will lose its pin."
            for row, count in counts.items()
            if count
        ]

    def deleted_with(self, objs: Any, request: HttpRequest) -> tuple[Any, Any, Any, Any]:
        """Django would list the pins too, and ask for the right to delete them."""
        protected = [f"{row} (built in)" for row in objs if row.is_built_in]
        return list(map(str, objs)), {"generators": len(objs)}, set(), protected

    @admin.display(description="A roll of it, as saved")
    def sample(self, row: Generator) -> str:
        return render_to_string("generators/trial.html", {"trial": trial(row, None)}) if row.pk else ""

    @admin.action(description="Export selected generators")
    def export(self, request: HttpRequest, queryset: QuerySet[Generator]) -> HttpResponse:
        return files.download(list(queryset))
