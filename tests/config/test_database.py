from unittest.mock import Mock

import pytest
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from config import database, signals


@pytest.mark.django_db
def test_apps_are_warned_before_an_upgrade_and_at_no_other_start(monkeypatch):
    events = Mock()
    monkeypatch.setattr(database, "call_command", events.migrate)
    monkeypatch.setattr(signals.before_migrate, "send", events.warn)

    database.prepare()
    assert events.mock_calls == []

    MigrationRecorder(connection).record_unapplied("sessions", "0001_initial")
    database.prepare()
    assert [name for name, *_ in events.mock_calls] == ["warn", "migrate"]
