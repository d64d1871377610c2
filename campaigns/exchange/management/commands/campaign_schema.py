import json
from typing import Any

from django.core.management.base import BaseCommand

from campaigns.exchange.native.layout import json_schema


class Command(BaseCommand):
    help = "Print the JSON Schema of a campaign's JSON export."
    requires_system_checks: list[str] = []

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(json.dumps(json_schema(), indent=1))
