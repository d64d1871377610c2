from importlib import import_module

from django.apps import AppConfig


class SharingConfig(AppConfig):
    name = "campaigns.sharing"

    def ready(self) -> None:
        import_module(f"{self.name}.snapshots")  # registers its receiver
