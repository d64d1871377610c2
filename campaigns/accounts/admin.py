from typing import Any

from django.contrib import admin
from django.contrib.admin.utils import unquote
from django.contrib.auth import admin as auth
from django.contrib.auth.forms import UserChangeForm
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from campaigns.accounts.models import Identity, User
from campaigns.core import services, usage
from campaigns.models import Seat
from config.forms import MergingForm


class UserForm(MergingForm, UserChangeForm):
    pass


class IdentityInline(admin.TabularInline):
    """An admin can take a link away. Only the person can make one, by signing in to both."""

    model = Identity
    fields = readonly_fields = ("issuer", "subject", "created_at")

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(User)
class UserAdmin(auth.UserAdmin):
    form = UserForm
    list_display = ["username", "display_name", "is_active", "is_superuser", "last_login"]
    search_fields = ["username", "display_name"]
    readonly_fields = ["last_login", "date_joined"]
    fieldsets = [
        (None, {"fields": ["username", "password", "display_name", "last_login", "date_joined"]}),
        ("Permissions", {"fields": ["is_active", "is_staff", "is_superuser", "groups", "user_permissions"]}),
    ]

    def get_inlines(self, request: HttpRequest, obj: User | None) -> list[Any]:
        return [IdentityInline] if obj and obj.identities.exists() else []

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> tuple[Any, Any, Any, Any]:
        """Only counts. Django would list every table, scene and entry by its text, secrets included."""
        people = list(objs)
        counts = {rows.model._meta.verbose_name_plural: rows.count() for rows in usage.rows_of(*people)}
        guests = Seat.objects.filter(campaign__owner__in=people, playing=True).exclude(user__in=people)
        counts["campaigns in which others play too"] = guests.values("campaign").distinct().count()
        summary = {"people": len(people)} | {name: count for name, count in counts.items() if count}
        return [str(person) for person in people], summary, set(), []

    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        # Ahead of Django's transaction, which would hold the write lock for as long as the campaigns take.
        person = self.get_object(request, unquote(object_id))
        if request.POST and person and self.has_delete_permission(request, person):
            services.empty_account(person)
        return super().delete_view(request, object_id, extra_context)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        for person in queryset:
            services.erase_account(person)
