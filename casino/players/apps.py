from django.apps import AppConfig
from django.core.checks import register

from casino.database import checks


class PlayersConfig(AppConfig):
    name = "casino.players"

    def ready(self) -> None:
        # `casino` is not itself a Django app, so this app registers the database checks for it.
        register(checks.database_settings, deploy=True)
