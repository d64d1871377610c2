from django.apps import AppConfig


class SharingConfig(AppConfig):
    name = "campaigns.sharing"

    def ready(self) -> None:
        from campaigns.sharing import snapshots  # noqa: F401
