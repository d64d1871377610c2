"""The group whose members keep the house tables and oracles in the admin."""

from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission
from django.contrib.contenttypes.models import ContentType
from django.db.models import Model

KEEPERS = "Table keepers"


def entrust_to_keepers(*models: type[Model]) -> None:
    """Let the group view, add, change and delete these. Whatever else it has been given stays."""
    # Django's own post_migrate handler, which makes the permissions, may run after the caller's.
    for app in {model._meta.app_config for model in models}:
        create_permissions(app, verbosity=0)
    types = ContentType.objects.get_for_models(*models).values()
    group, _ = Group.objects.get_or_create(name=KEEPERS)
    group.permissions.add(*Permission.objects.filter(content_type__in=types))
