import tempfile

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.db import Error
from django.db.migrations.recorder import MigrationRecorder
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

# About what one command adds to SQLite's log.
PROBE = bytes(64 * 1024)


@login_not_required
@never_cache
@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    fault = _fault()
    return HttpResponse(f"{fault or 'ok'}\n", status=503 if fault else 200, content_type="text/plain")


def _fault() -> str:
    try:
        with tempfile.TemporaryFile(dir=settings.DATA_DIR) as file:
            file.write(PROBE)
    except OSError:
        return "The data folder is full or cannot be written."
    try:
        MigrationRecorder.Migration.objects.exists()
    except Error:
        return "The database cannot be reached."
    return ""
