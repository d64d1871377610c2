import shutil
import sys
from pathlib import Path

import pytest
from django.apps import apps
from django.db.migrations.recorder import MigrationRecorder

from campaigns.backup import copies

RENAMING = """
from django.db import migrations

class Migration(migrations.Migration):
    dependencies = [("memory", {after!r})]
    operations = [migrations.RenameField("note", {old!r}, {new!r})]
"""


@pytest.fixture(autouse=True)
def _no_copies():
    shutil.rmtree(copies.folder())


@pytest.fixture
def later_version(transactional_db, settings, tmp_path, monkeypatch):
    """Call it for two more migrations: a note's `title` became `heading`, and then `title` again."""

    def install():
        package = tmp_path / "later_migrations"
        shutil.copytree(Path(apps.get_app_config("memory").path, "migrations"), package)
        last = max(package.glob("0*.py")).stem
        (package / "9001_then.py").write_text(RENAMING.format(after=last, old="title", new="heading"))
        (package / "9002_now.py").write_text(RENAMING.format(after="9001_then", old="heading", new="title"))
        monkeypatch.syspath_prepend(tmp_path)
        settings.MIGRATION_MODULES = {"memory": "later_migrations"}

    yield install
    MigrationRecorder.Migration.objects.filter(name__startswith="900").delete()
    for name in [name for name in sys.modules if name.startswith("later_migrations")]:
        del sys.modules[name]
