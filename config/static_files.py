"""Static files are named by content, compressed, and kept in the data folder."""

import hashlib
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.management import call_command
from whitenoise.storage import CompressedManifestStaticFilesStorage


class Storage(CompressedManifestStaticFilesStorage):
    # Our scripts import one another by content too. Django's switch for that would also take in other
    # packages' scripts, whose imports are not files.
    patterns = (
        *CompressedManifestStaticFilesStorage.patterns,
        ("js/*.js", CompressedManifestStaticFilesStorage._js_module_import_aggregation_patterns[1]),
    )

    def stored_name(self, name: str) -> str:
        try:
            return super().stored_name(name)
        except ValueError:
            # Only `serve` collects, and other commands render templates too.
            return name


def collect() -> None:
    """Collect the static files, unless those in the data folder are up to date."""
    stamp = Path(str(settings.STATIC_ROOT), ".fingerprint")
    fingerprint = _fingerprint()
    if not (stamp.exists() and stamp.read_text() == fingerprint):
        stamp.unlink(missing_ok=True)
        call_command("collectstatic", interactive=False, clear=stamp.parent.exists(), verbosity=0)
        stamp.write_text(fingerprint)


def _fingerprint() -> str:
    files = {
        name: storage.path(name) for finder in finders.get_finders() for name, storage in finder.list([])
    }
    digest = hashlib.sha256()
    for name, path in sorted(files.items()):
        digest.update(name.encode() + Path(path).read_bytes())
    return digest.hexdigest()
