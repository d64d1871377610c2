"""The group whose members keep the house tables and oracles in the admin."""

from typing import Any

from django.contrib.auth import get_user_model
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.db.models import Model, QuerySet

KEEPERS = "Table keepers"


def entrust_to_keepers(*models: type[Model]) -> None:
    """Let the group view, add, change and delete these. Whatever else it has been given stays."""
    # Django's own post_migrate handler, which makes the permissions, may run after the caller's.
    for app in {model._meta.app_config for model in models}:
        create_permissions(app, verbosity=0)
    types = ContentType.objects.get_for_models(*models).values()
    group, _ = Group.objects.get_or_create(name=KEEPERS)
    group.permissions.add(*Permission.objects.filter(content_type__in=types))


def keepers() -> QuerySet[Any]:
    """Staff status is what opens the admin, so a member without it keeps nothing."""
    return get_user_model().objects.filter(groups__name=KEEPERS, is_staff=True)


@transaction.atomic
def appoint(user: Any) -> None:
    user.groups.add(Group.objects.get_or_create(name=KEEPERS)[0])
    user.is_staff = True
    user.save(update_fields=["is_staff"])


@transaction.atomic
def dismiss(user: Any) -> None:
    """Whoever has other business in the admin stays staff."""
    user.groups.remove(*user.groups.filter(name=KEEPERS))
    if not (user.is_superuser or user.groups.exists() or user.user_permissions.exists()):
        user.is_staff = False
        user.save(update_fields=["is_staff"])
