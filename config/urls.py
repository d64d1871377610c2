from django.contrib import admin
from django.urls import include, path

from config import errors, offline
from config.health import healthz

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("service-worker.js", offline.service_worker),
    path("offline/", offline.page, name="offline"),
    path("admin/", admin.site.urls),
    path("", include("oracles.urls")),
    path("", include("campaigns.urls")),
    path("", include("campaigns.accounts.urls")),
    path("", include("campaigns.scenes.urls")),
    path("", include("campaigns.tables.urls")),
    path("", include("campaigns.tracks.urls")),
    path("", include("campaigns.skirmish.urls")),
    path("", include("campaigns.memory.urls")),
    path("", include("campaigns.sharing.urls")),
    path("", include("campaigns.exchange.urls")),
    path("", include("campaigns.api.urls")),
    path("", include("campaigns.demo.urls")),
]
