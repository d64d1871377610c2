from importlib import import_module

from django.apps import AppConfig


class SkirmishConfig(AppConfig):
    name = "campaigns.skirmish"
    verbose_name = "Skirmishes"

    def ready(self) -> None:
        from campaigns.scenes.kinds import KINDS
        from campaigns.skirmish import built_ins, report
        from campaigns.skirmish.models import ReactionSet
        from oracles.built_ins import SHIPPED

        KINDS.update(report.KINDS)
        SHIPPED[ReactionSet] = built_ins.shipped_sets
        # Each of these registers what it defines.
        for module in ("commands", "ending", "stage"):
            import_module(f"{self.name}.{module}")
