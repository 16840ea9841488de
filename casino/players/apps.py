from django.apps import AppConfig
from django.core.checks import register

from casino.database import checks


class PlayersConfig(AppConfig):
    name = "casino.players"

    def ready(self) -> None:
        # `casino` is not itself an app, so the first of its apps registers its checks.
        register(checks.database_settings, deploy=True)
