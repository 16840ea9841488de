from django.apps import AppConfig
from django.core.checks import register

from hosting import checks


class HostingConfig(AppConfig):
    name = "hosting"
    label = "operations"

    def ready(self) -> None:
        register(checks.postgresql, deploy=True)
