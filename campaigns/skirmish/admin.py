from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse

from campaigns.skirmish import built_ins
from campaigns.skirmish.forms import ReactionSetForm
from campaigns.skirmish.models import ReactionSet


@admin.register(ReactionSet)
class ReactionSetAdmin(admin.ModelAdmin):
    """The house's sets. A player's own are private."""

    form = ReactionSetForm
    fields = ["name", "description"]
    list_display = ["name", "origin", "description"]
    actions = ["duplicate", "reset_built_ins"]
    save_on_top = True

    class Media:
        css = {"all": ["css/reaction-set.css"]}

    def get_queryset(self, request: HttpRequest) -> QuerySet[ReactionSet]:
        return super().get_queryset(request).filter(owner=None)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return super().has_delete_permission(request, obj) and not (obj and obj.is_built_in)

    @admin.display(ordering="key")
    def origin(self, row: ReactionSet) -> str:
        if not row.is_built_in:
            return "House"
        return "Built in, edited" if built_ins.is_edited(row) else "Built in"

    @admin.action(description="Duplicate selected reaction sets", permissions=["add"])
    def duplicate(self, request: HttpRequest, queryset: QuerySet[ReactionSet]) -> None:
        for row in queryset:
            copy = row.copy_for(None)
            self.log_addition(request, copy, f"Duplicated from “{row}”.")
            self.message_user(request, f"Added “{copy}”.", messages.SUCCESS)

    @admin.action(description="Reset selected built-in reaction sets", permissions=["change"])
    def reset_built_ins(self, request: HttpRequest, queryset: QuerySet[ReactionSet]) -> HttpResponse | None:
        rows = [row for row in queryset if built_ins.can_reset(row)]
        if not rows:
            self.message_user(request, "Only a built-in can be reset.", messages.WARNING)
        elif "confirmed" not in request.POST:
            context = {"opts": self.opts, "rows": rows, "title": "Reset built-ins"}
            return TemplateResponse(
                request, "admin/oracles/reset.html", self.admin_site.each_context(request) | context
            )
        for row in rows:
            built_ins.reset(row)
            self.log_change(request, row, "Reset to what Lonefire ships.")
            self.message_user(request, f"Reset “{row}”.", messages.SUCCESS)
        return None
