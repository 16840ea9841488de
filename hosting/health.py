"""The liveness and readiness checks for a load balancer: /healthz and /readyz."""

import shutil

from django.conf import settings
from django.db import Error, connection, transaction
from django.http import HttpRequest, HttpResponse, JsonResponse

from casino import database, guards
from casino.api import errors
from casino.players import erased
from casino.players.models import Player
from casino.refusals import Unavailable
from games import seeds
from games.models import Bet, NextSeed, Round
from wallets.models import Entry, Wallet

WRITTEN_BY_A_DEAL = (Player, Round, Bet, NextSeed, Entry, Wallet)
SPARE_BYTES = 1024 * 1024


def alive(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"status": "alive"})


def ready(request: HttpRequest) -> HttpResponse:
    try:
        require_set_up()
        require_writable()
    except Unavailable as refusal:
        return errors.refuse(refusal)
    except Error as fault:
        return errors.refuse(errors.database_away(fault))
    return JsonResponse({"status": "ready"})


def require_set_up() -> None:
    """Refuse for faults that waiting cannot fix: a missing migration, guard or seed key."""
    database.require_migrated()
    if missing := guards.missing():
        raise Unavailable("guard_missing", f"The database lacks its guards: {', '.join(missing)}.")
    seeds.require_keys(Round.objects.filter(ended_at=None))
    erased.require_key()


def require_writable() -> None:
    """Check that a deal could commit, by making a write that leaves nothing behind."""
    with transaction.atomic(), connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            tables = ", ".join(model._meta.db_table for model in WRITTEN_BY_A_DEAL)
            # Take the same table locks that a deal's writes take.
            cursor.execute(f"LOCK TABLE {tables} IN ROW EXCLUSIVE MODE")
            cursor.execute("CREATE TEMPORARY TABLE readiness ON COMMIT DROP AS SELECT 1")
            return
        # SQLite reuses its write-ahead log, so a small write can succeed on a full disk.
        if shutil.disk_usage(settings.DATA_DIR).free < SPARE_BYTES:
            raise Unavailable("database_unavailable", "The database's disk is full.")
        (version,) = cursor.execute("PRAGMA user_version").fetchone()
        cursor.execute(f"PRAGMA user_version = {version}")
