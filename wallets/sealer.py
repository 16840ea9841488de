"""Seals ledger entries: gives each committed entry a position in one order that has no gaps.

To seal an entry is to write a `Seal` row with the next position (1, 2, 3, ...), and to add the
entry's amount to its `DayTotal`. The feed, the checkpoints and the audits read entries in order of
position. `seal_batch` runs under a lock, and keeps its place in the one `Sealer` row.

Entry ids cannot serve as that order, because an id is taken at the INSERT but the row becomes
visible only at the COMMIT. Suppose that transaction A inserts entry 8, and transaction B inserts
entry 9 and commits first. A reader that sees 9, and then asks for the ids above 9, never sees 8.
The sealer gives 9 the next position, and gives 8 a later one once A has committed.

So the sealer must look for unsealed entries among ids that it has already passed. Four fields of
the `Sealer` row save it from searching the whole ledger each time:

- `highest` is the highest entry id that has been sealed. A lower id may still be uncommitted.
- `floor` is where the search starts. Every entry with this id or a lower one is sealed.
- `next_floor` is an earlier value of `highest`, which is waiting to become the floor.
- `next_floor_after` is the PostgreSQL transaction id (txid) of the run that set `next_floor`.
  The wait is over when every transaction with a lower txid has ended.

In the example, A has txid 100, and `floor` and `next_floor` start at 7:

1. A run seals entry 9, and sets `highest` to 9.
2. The next run has txid 103. It sets `next_floor` to 9 and `next_floor_after` to 103.
3. While A is running, the oldest running txid is 100. That is below 103, so `floor` stays at 7.
4. A commits. The next run finds no running txid below 103, seals entry 8, and sets `floor` to 9.

Raising the floor is safe because entry ids and txids are both issued in rising order:

- A writer has its txid before it takes an entry id, because it first locks or inserts a row.
- Every id up to 9 had been taken by step 1, so its writer has a lower txid than the run in step 2.
  A run gets its txid only after the run before it has committed.
- Once those writers have all ended, each id up to 9 is either visible or rolled back for good.
  The run in step 4 seals the visible ones in the same transaction that raises the floor.

SQLite lets one transaction write at a time, so no entry commits late, and every txid is taken as 0.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import UTC, date, datetime
from typing import Any

from django.db import connection, transaction
from django.db.models import Exists, OuterRef, QuerySet

from casino import database
from casino.database import bulk, plain_sql
from casino.operators import isolation
from wallets.models import DayTotal, Entry, Log, Seal, Sealer
from wallets.models.log import new_origin
from wallets.models.seals import new_epoch

BATCH = 5000
FINGERPRINT_LENGTH = 16  # A seal keeps this many characters from the start of its entry's hash.
INSERT = bulk.insert(Seal, "position entry fingerprint")

TotalKey = tuple[date, str, str, str]  # The day, currency, house account and kind.
SUMMED = ("created_at", "wallet__currency", "house_account", "kind", "amount")
OwnedKey = tuple[str, bool, *TotalKey]  # First the operator, and whether it is for test players.
OWNER = ("wallet__player__operator", "wallet__player__test")


def current() -> Sealer:
    return Sealer.objects.get()


def unsealed(sealer: Sealer) -> QuerySet[Entry]:
    sealed = Seal.objects.filter(entry=OuterRef("id"), entry__gt=sealer.floor)
    return Entry.objects.filter(~Exists(sealed), id__gt=sealer.floor)


@isolation.unconfined()
def seal_batch() -> int:
    """Seal up to BATCH entries, and return how many were sealed."""
    with transaction.atomic():
        # Wait on an advisory lock first. Waiting for the row would assign the txid too early.
        database.advisory_lock("sealer")
        sealer = Sealer.objects.select_for_update().get()
        # Read the txids before the entries. In the other order, a writer could commit between the
        # two queries and count as ended, and the floor could rise past its unread entry.
        ours, oldest_running = _transactions()
        waiting = unsealed(sealer).order_by("id")
        rows = list(waiting.values_list("id", "hash", *OWNER, *SUMMED)[:BATCH])
        if not rows and sealer.floor == sealer.highest:
            return 0

        ids = [entry_id for entry_id, *_ in rows]
        seals = [
            {"position": position, "entry_id": id, "fingerprint": hash[:FINGERPRINT_LENGTH]}
            for position, (id, hash, *_) in enumerate(rows, start=sealer.position + 1)
        ]
        plain_sql.write_bulk(INSERT, seals)  # The ORM is too slow for this many rows.
        sealer.position += len(rows)
        _add_to_day_totals(summed for _id, _hash, *summed in rows)
        _raise_floor(sealer, ids, ours=ours, oldest_running=oldest_running)
        sealer.save()
    return len(rows)


def start_new_epoch() -> None:
    """Expire the feed's cursors, rename the log and forget the stored txid, after a restore.

    Positions that were given after the backup will be given again, to other entries. The restored
    server's txids may also be lower than `next_floor_after`, which would hold the floor down.
    """
    Sealer.objects.update(epoch=new_epoch(), next_floor_after=0)
    Log.objects.update(origin=new_origin())


def day_of(moment: datetime) -> date:
    return moment.astimezone(UTC).date()


def _add_to_day_totals(rows: Iterable[Sequence[Any]]) -> None:
    totals: Counter[OwnedKey] = Counter()
    for operator, test, created_at, currency, house_account, kind, amount in rows:
        totals[operator, test, day_of(created_at), currency, house_account, kind] += amount
    for (operator, test, day, currency, house_account, kind), amount in totals.items():
        total, _ = DayTotal.objects.get_or_create(
            operator_id=operator,
            test=test,
            day=day,
            currency_id=currency,
            house_account=house_account,
            kind=kind,
            defaults={"amount": 0},
        )
        total.amount += amount
        total.save(update_fields=["amount"])


def _raise_floor(sealer: Sealer, ids: list[int], *, ours: int, oldest_running: int) -> None:
    """Raise `floor` to `next_floor` if its wait is over, and then choose a new `next_floor`.

    `ids` are the entries that this run sealed, in rising order. `highest` is updated last, because
    `next_floor` must be an id that was seen before this run got its txid, `ours`.
    """
    if oldest_running >= sealer.next_floor_after:
        # A full batch may leave unsealed entries up to `next_floor`, so stop at its last id.
        sealer.floor = min(sealer.next_floor, ids[-1]) if len(ids) == BATCH else sealer.next_floor
        sealer.next_floor, sealer.next_floor_after = sealer.highest, ours
    sealer.highest = max(sealer.highest, *ids[-1:], 0)


def _transactions() -> tuple[int, int]:
    """Return the txid of this transaction, and the lowest txid that is still running."""
    if connection.vendor == "sqlite":
        return 0, 0  # This transaction holds SQLite's one write lock, so no other is writing.
    with connection.cursor() as cursor:
        cursor.execute("SELECT txid_current(), txid_snapshot_xmin(txid_current_snapshot())")
        ours, oldest_running = cursor.fetchone()
    return ours, oldest_running
