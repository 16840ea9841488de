"""Settings with a safeguard switched off, to show that the harness would notice.

Being settings, they reach every process of the casino: Celery and the scheduler too.
"""

import os
from contextlib import nullcontext

from django.apps import AppConfig

from casino.settings import *  # noqa: F403

INSTALLED_APPS = [*INSTALLED_APPS, f"{__name__}.Weakened"]  # noqa: F405


class Weakened(AppConfig):
    name = "tests.faults"

    def ready(self):
        from casino.database import deadlines
        from games import play
        from hosting.server.pool import Pool
        from seamless import books, transfers
        from seamless.models import State

        def forget(bet, exchange=None, **_):
            transfers.move(bet, State.ROLLED_BACK, exchange)

        match os.environ["FAULTS_WITHOUT"]:
            case "keys":
                deal = play.deal
                play.deal = lambda player_id, order: deal(player_id, order._replace(key=None))
            case "durability":
                deadlines.DURABLE = "off"
            case "deadlines":
                deadlines.within = lambda limits: nullcontext()
            case "turns":
                submit = Pool.submit
                Pool.submit = lambda pool, operator, work: submit(pool, "all", work)
            case "rollbacks":
                books.abandon = forget
