from django.apps import AppConfig


class TracksConfig(AppConfig):
    name = "campaigns.tracks"
