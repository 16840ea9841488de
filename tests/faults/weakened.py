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
        from hosting.server.fair_pool import FairPool
        from play import moves
        from play.orders import Deal
        from seamless import books, transfers
        from seamless.models import State

        def forget(bet, exchange=None, **_):
            transfers.move(bet, State.ROLLED_BACK, exchange)

        def without_key(order):
            return order._replace(idempotency_key=None) if isinstance(order, Deal) else order

        match os.environ["FAULTS_WITHOUT"]:
            case "keys":
                make = moves.make
                moves.make = lambda player_id, order: make(player_id, without_key(order))
            case "durability":
                deadlines.DURABLE = "off"
            case "deadlines":
                deadlines.within = lambda limits: nullcontext()
            case "turns":
                submit = FairPool.submit
                FairPool.submit = lambda pool, operator, work: submit(pool, "all", work)
            case "rollbacks":
                books.abandon = forget
