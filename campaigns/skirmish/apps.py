from importlib import import_module
from typing import Any

from django.apps import AppConfig
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.models.signals import post_migrate


class SkirmishConfig(AppConfig):
    name = "campaigns.skirmish"
    verbose_name = "Skirmishes"

    def ready(self) -> None:
        from campaigns.scenes.kinds import KINDS
        from campaigns.skirmish import report

        KINDS.update(report.KINDS)
        # Each of these registers what it defines.
        for module in ("commands", "ending", "stage"):
            import_module(f"{self.name}.{module}")
        post_migrate.connect(stock_database, sender=self)


def stock_database(**kwargs: Any) -> None:
    from campaigns.skirmish.built_ins import load_built_ins
    from campaigns.skirmish.models import ReactionSet
    from oracles.keepers import entrust_to_keepers

    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        return  # migrated only part of the way, so the models do not fit the database
    load_built_ins()
    entrust_to_keepers(ReactionSet)
