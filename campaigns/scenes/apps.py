from importlib import import_module

from django.apps import AppConfig


class ScenesConfig(AppConfig):
    name = "campaigns.scenes"

    def ready(self) -> None:
        # Each of these registers what it defines.
        for module in ("commands", "verbs", "screen", "names", "revisions"):
            import_module(f"{self.name}.{module}")
