from importlib import import_module

from django.apps import AppConfig


class TracksConfig(AppConfig):
    name = "campaigns.tracks"

    def ready(self) -> None:
        # Each of these registers what it defines.
        for module in ("commands.keeping", "commands.playing", "verbs", "armour", "between_scenes", "screen"):
            import_module(f"{self.name}.{module}")
