from django.urls import path, re_path

from campaigns.api import views

urlpatterns = [
    path("api/v1/docs", views.docs, name="api-docs"),
    path("api/v1/docs/<str:name>", views.docs_file, name="api-docs-file"),
    re_path(r"^api/v1/", views.gateway, name="api"),
]
