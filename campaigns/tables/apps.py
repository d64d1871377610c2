from django.apps import AppConfig


class TablesConfig(AppConfig):
    name = "campaigns.tables"
