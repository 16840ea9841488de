"""A chain of signed statements of what the ledger held. One that is kept pins all before it."""

import hashlib
from datetime import UTC
from typing import Any

from django.db import transaction
from django.utils import timezone

from casino import signing
from wallets.models import Checkpoint, Seal, Sealer

PURPOSE = "casino checkpoint 1"
BATCH = 20_000


class Tally:
    """The ledger's hash and the house's balances, carried on from a checkpoint entry by entry."""

    def __init__(self, start: Checkpoint | None) -> None:
        self.position = start.position if start else 0
        self.ledger_hash = start.ledger_hash if start else ""
        balances = start.house_balances if start else {}
        self.house_balances = {
            currency: {account: int(units) for account, units in accounts.items()}
            for currency, accounts in balances.items()
        }

    def add(self, id: int, hash: str, currency: str, house_account: str, amount: int) -> None:
        self.position += 1
        self.ledger_hash = hashlib.sha256(f"{self.ledger_hash}:{id}:{hash}".encode()).hexdigest()
        accounts = self.house_balances.setdefault(currency, {})
        accounts[house_account] = accounts.get(house_account, 0) - amount


def latest() -> Checkpoint | None:
    return Checkpoint.objects.order_by("number").last()


def sign_batch() -> int:
    """Sign a checkpoint over up to a batch of newly sealed entries, and say how many."""
    last = latest()
    tally = Tally(last)
    start = tally.position
    seals = Seal.objects.filter(position__gt=start, position__lte=start + BATCH).order_by(
        "position"
    )
    fields = (
        "entry",
        "entry__hash",
        "entry__wallet__currency",
        "entry__house_account",
        "entry__amount",
    )
    for position, *entry in seals.values_list("position", *fields):
        tally.add(*entry)
        tally.position = position  # Past a missing entry too: that is the audit's to name.
    if tally.position == start:
        return 0

    checkpoint = Checkpoint(
        number=last.number + 1 if last else 1,
        position=tally.position,
        ledger_hash=tally.ledger_hash,
        house_balances=tally.house_balances,
        previous=hash_of(last) if last else "",
        created_at=timezone.now(),
    )
    checkpoint.signature = signing.sign(PURPOSE, signed_part(checkpoint))
    with transaction.atomic():
        Sealer.objects.select_for_update().get()
        if latest() == last:  # Or else another job got there first.
            checkpoint.save(force_insert=True)
    return tally.position - start


def signed_part(checkpoint: Checkpoint) -> dict[str, Any]:
    """What the signature covers. Kept checkpoints depend on this: never change it."""
    return {
        "number": checkpoint.number,
        "position": checkpoint.position,
        "ledger_hash": checkpoint.ledger_hash,
        # As text, since tools that re-save JSON round large numbers.
        "house_balances": {
            currency: {account: str(units) for account, units in accounts.items()}
            for currency, accounts in checkpoint.house_balances.items()
        },
        "previous": checkpoint.previous,
        "created_at": f"{checkpoint.created_at.astimezone(UTC):%Y-%m-%dT%H:%M:%S.%fZ}",
    }


def hash_of(checkpoint: Checkpoint) -> str:
    return hashlib.sha256(signing.canonical(signed_part(checkpoint))).hexdigest()
