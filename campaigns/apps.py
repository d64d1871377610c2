from importlib import import_module

from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        import_module("campaigns.core.undo")
        # As with admin.py, an app's modules of these names register what they define.
        autodiscover_modules("content", "commands", "verbs", "finder", "built_ins", "references", "markers")
        autodiscover_modules("panels")  # the menu's panel watches what its items depend on
