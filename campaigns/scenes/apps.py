from django.apps import AppConfig


class ScenesConfig(AppConfig):
    name = "campaigns.scenes"
