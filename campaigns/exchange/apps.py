import threading
from typing import Any

from django.apps import AppConfig
from django.db import connection

from config.signals import server_starting


class ExchangeConfig(AppConfig):
    name = "campaigns.exchange"

    def ready(self) -> None:
        server_starting.connect(_start_sweeping)


def _start_sweeping(**_: Any) -> None:
    threading.Thread(target=_sweep, daemon=True).start()


def _sweep() -> None:
    from campaigns.exchange.importing import sweep

    try:
        sweep()
    finally:
        connection.close()
