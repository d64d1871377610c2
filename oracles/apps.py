from typing import Any

from django.apps import AppConfig
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.models.signals import post_migrate


class OraclesConfig(AppConfig):
    name = "oracles"
    verbose_name = "Tables and rules"

    def ready(self) -> None:
        post_migrate.connect(load_initial_data, sender=self)


def load_initial_data(**kwargs: Any) -> None:
    from .built_ins import SHIPPED, load_built_ins
    from .keepers import grant_to_keepers
    from .models import Row

    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        return  # migrated only part of the way, so the models do not fit the database
    load_built_ins()
    grant_to_keepers(Row, *SHIPPED)
