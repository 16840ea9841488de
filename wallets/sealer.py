"""Gives committed entries their positions, which the feed, checkpoints and audits all follow.

Ids will not do for that: an entry can commit after one with a higher id, and a reader that had
passed it would never see it.
"""

from collections import Counter
from datetime import UTC, date, datetime
from typing import Any

from django.db import connection, transaction
from django.db.models import Exists, OuterRef, QuerySet

from casino.database import plain_sql
from wallets.models import DayTotal, Entry, Seal, Sealer
from wallets.models.seals import new_epoch

BATCH = 5000
INSERT = "INSERT INTO wallets_seal (position, entry_id, fingerprint) VALUES :rows"

TotalKey = tuple[date, str, str, str]  # The day, currency, house account and kind.
SUMMED = ("created_at", "wallet__currency", "house_account", "kind", "amount")


def current() -> Sealer:
    return Sealer.objects.get()


def unsealed(sealer: Sealer) -> QuerySet[Entry]:
    sealed = Seal.objects.filter(entry=OuterRef("id"), entry__gt=sealer.floor)
    return Entry.objects.filter(~Exists(sealed), id__gt=sealer.floor)


def seal_batch() -> int:
    """Seal up to a batch of entries, and say how many."""
    with transaction.atomic():
        sealer = Sealer.objects.select_for_update().get()
        # Asked first: what had ended by then is sure to be visible to the next statement.
        ours, oldest_running = _transactions()
        rows = list(unsealed(sealer).order_by("id").values_list("id", "hash", *SUMMED)[:BATCH])
        if not rows and sealer.floor == sealer.highest:
            return 0

        seals = [
            (at, row[0], row[1][:16]) for at, row in enumerate(rows, start=sealer.position + 1)
        ]
        for start in range(0, len(seals), 300):  # The ORM would spend longer on this than play did.
            plain_sql.run(INSERT, seals[start : start + 300])
        sealer.position += len(rows)
        _roll_up(add_up(row[2:] for row in rows))
        _raise_floor(sealer, [row[0] for row in rows], ours=ours, oldest_running=oldest_running)
        sealer.save()
    return len(rows)


def start_new_epoch() -> None:
    """After a restore, when positions will be given again and transactions are numbered afresh."""
    Sealer.objects.update(epoch=new_epoch(), next_floor_after=0)


def add_up(rows: Any) -> Counter[TotalKey]:
    """Sum rows of the columns in SUMMED."""
    totals: Counter[TotalKey] = Counter()
    for created_at, currency, house_account, kind, amount in rows:
        totals[day_of(created_at), currency, house_account, kind] += amount
    return totals


def day_of(moment: datetime) -> date:
    return moment.astimezone(UTC).date()


def _roll_up(totals: Counter[TotalKey]) -> None:
    for (day, currency, house_account, kind), amount in totals.items():
        total, _ = DayTotal.objects.get_or_create(
            day=day,
            currency_id=currency,
            house_account=house_account,
            kind=kind,
            defaults={"amount": 0},
        )
        total.amount += amount
        total.save(update_fields=["amount"])


def _raise_floor(sealer: Sealer, ids: list[int], *, ours: int, oldest_running: int) -> None:
    """Stop searching below an id once no transaction that could hold a lower one is running.

    A writer gets its transaction number when it locks the player, before it takes any id. So
    whoever holds an id below `highest` was numbered before any sealer that came after it was seen.
    """
    if oldest_running >= sealer.next_floor_after:
        # A full batch may have left lower ids for the next one.
        sealer.floor = min(sealer.next_floor, ids[-1]) if len(ids) == BATCH else sealer.next_floor
        sealer.next_floor, sealer.next_floor_after = sealer.highest, ours
    sealer.highest = max(sealer.highest, *ids[-1:], 0)


def _transactions() -> tuple[int, int]:
    """The number of this transaction, and of the oldest one that is running."""
    if connection.vendor == "sqlite":
        return 0, 0  # Writers take turns, and it is ours.
    with connection.cursor() as cursor:
        cursor.execute("SELECT txid_current(), txid_snapshot_xmin(txid_current_snapshot())")
        ours, oldest_running = cursor.fetchone()
    return ours, oldest_running
