from django.apps import AppConfig


class SkirmishConfig(AppConfig):
    name = "campaigns.skirmish"
    verbose_name = "Skirmishes"
