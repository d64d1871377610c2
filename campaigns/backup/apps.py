from django.apps import AppConfig

from config import signals


class BackupConfig(AppConfig):
    name = "campaigns.backup"

    def ready(self) -> None:
        from campaigns.backup import copies

        signals.before_migrate.connect(copies.copy_before_upgrade)
        signals.server_starting.connect(copies.start_daily_copies)
