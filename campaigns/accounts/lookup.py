from django.core.management import CommandError

from campaigns.accounts.models import User


def user_named(name: str) -> User:
    """The user that a command's argument names."""
    try:
        return User.objects.get_by_natural_key(User.normalize_username(name))
    except User.DoesNotExist:
        raise CommandError(f"There is no user named {name!r}.") from None
