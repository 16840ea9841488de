from django.apps import AppConfig
from django.core.checks import register

from operations import checks


class OperationsConfig(AppConfig):
    name = "operations"

    def ready(self) -> None:
        register(checks.service_role, deploy=True)
