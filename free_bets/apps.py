from django.apps import AppConfig


class FreeBetsConfig(AppConfig):
    name = "free_bets"
    verbose_name = "Free bets"
