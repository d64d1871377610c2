from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from campaigns.core.owned_admin import OwnedAdmin
from campaigns.sheets import files
from campaigns.sheets.forms import TemplateForm
from campaigns.sheets.models import SheetTemplate
from oracles.admin.built_in import OriginFilter


@admin.register(SheetTemplate)
class SheetTemplateAdmin(OwnedAdmin):
    form = TemplateForm
    fields = ["name", "use", "description", "credit", "lines"]
    list_display = ["name", "use", "origin", "description"]
    list_filter = ["use", OriginFilter]
    search_fields = ["name"]
    actions = ["duplicate", "export", "reset_built_ins"]

    @admin.action(description="Export selected sheet templates")
    def export(self, request: HttpRequest, queryset: QuerySet[SheetTemplate]) -> HttpResponse:
        return files.download(list(queryset))
