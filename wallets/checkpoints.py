"""Signs checkpoints, which state the ledger's hash and the house's balances at a position.

The hash covers every entry up to that position. So a copy of one checkpoint, kept outside the
database, is enough to detect a later change to any of those entries.
"""

import hashlib
from datetime import UTC
from typing import Any

from django.db import transaction
from django.utils import timezone

from casino import signing
from wallets.models import Checkpoint, Seal, Sealer

PURPOSE = "casino checkpoint 1"
BATCH = 20_000


class LedgerState:
    """The ledger's running hash and the house's balances, from a checkpoint onwards."""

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
    """Sign a checkpoint over up to BATCH newly sealed entries, and return how many it adds."""
    last = latest()
    state = LedgerState(last)
    start = state.position
    seals = Seal.objects.filter(position__gt=start, position__lte=start + BATCH)
    fields = ("entry__hash", "entry__wallet__currency", "entry__house_account", "entry__amount")
    for position, *entry in seals.order_by("position").values_list("position", "entry", *fields):
        state.add(*entry)
        # Use the seal's position even if an entry is missing. The audit reports the gap.
        state.position = position
    if state.position == start:
        return 0

    checkpoint = Checkpoint(
        number=last.number + 1 if last else 1,
        position=state.position,
        ledger_hash=state.ledger_hash,
        house_balances=state.house_balances,
        previous=hash_of(last) if last else "",
        created_at=timezone.now(),
    )
    checkpoint.signature = signing.sign(PURPOSE, signed_part(checkpoint))
    with transaction.atomic():
        Sealer.objects.select_for_update().get()
        if latest() == last:  # Save only if no other job has saved a checkpoint meanwhile.
            checkpoint.save(force_insert=True)
    return state.position - start


def signed_part(checkpoint: Checkpoint) -> dict[str, Any]:
    """The fields that the signature covers. Never change them: saved checkpoints depend on them."""
    return {
        "number": checkpoint.number,
        "position": checkpoint.position,
        "ledger_hash": checkpoint.ledger_hash,
        # Balances are strings, because tools that re-save JSON round large numbers.
        "house_balances": {
            currency: {account: str(units) for account, units in accounts.items()}
            for currency, accounts in checkpoint.house_balances.items()
        },
        "previous": checkpoint.previous,
        "created_at": f"{checkpoint.created_at.astimezone(UTC):%Y-%m-%dT%H:%M:%S.%fZ}",
    }


def hash_of(checkpoint: Checkpoint) -> str:
    return hashlib.sha256(signing.canonical(signed_part(checkpoint))).hexdigest()
