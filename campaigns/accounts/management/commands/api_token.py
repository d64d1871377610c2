from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from campaigns.accounts.forms import ApiTokenForm
from campaigns.accounts.models import ApiToken
from config.arguments import user_named


class Command(BaseCommand):
    help = "Make an API token for a user and print it, once. The user's profile can revoke it."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", metavar="NAME", help="The username.")
        parser.add_argument("--label", default="Command line", help="What the profile calls the token.")
        parser.add_argument("--read-only", action="store_true")

    def handle(self, *args: Any, name: str, label: str, read_only: bool, **options: Any) -> None:
        user = user_named(name)
        if not user.is_active:
            raise CommandError(f"The account {name!r} is switched off, so its token would not work.")
        form = ApiTokenForm({"label": label, "read_only": read_only})
        if not form.is_valid():
            raise CommandError(f"--label: {form.errors['label'][0]}")
        self.stdout.write(ApiToken.issue(user, **form.cleaned_data))
