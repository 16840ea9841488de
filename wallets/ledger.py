"""The only code that moves money. Everything here needs the player's lock: `accounts.locked`."""

import hashlib
import json
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import NamedTuple
from uuid import UUID

from django.db import connection

from casino.players.models import Player
from casino.refusals import Conflict
from wallets.models import STANDING, Currency, Entry, Kind, Wallet
from wallets.money import MAX_AMOUNT

CASHIER = "cashier"
PLAY_MONEY = "play_money"

MAX_TOTAL = 2**62  # Half of what the running totals can hold; the rest is for open rounds.


class Movement(NamedTuple):
    """An entry to be. The amount is signed as the player sees it."""

    kind: Kind
    amount: int
    house_account: str
    round: UUID | None = None
    box: int | None = None
    spot: str | None = None
    reference: str | None = None
    reverses: Entry | None = None


def reversal_of(entry: Entry) -> Movement:
    cause = entry.round, entry.box, entry.spot, entry.reference
    return Movement(Kind.REVERSAL, -entry.amount, entry.house_account, *cause, reverses=entry)


def wallet_of(player: Player, currency: Currency) -> Wallet:
    wallet, _ = Wallet.objects.get_or_create(player=player, currency=currency)
    wallet.currency = currency
    return wallet


def require_funds(wallet: Wallet, amount: int) -> None:
    if amount > wallet.balance:
        spell = wallet.currency.spell
        raise Conflict(
            "insufficient_funds",
            f"This needs {spell(amount)} and the balance is {spell(wallet.balance)}: "
            f"{spell(amount - wallet.balance)} short.",
        )


def require_room(wallet: Wallet, amount: int, *, attr: str) -> None:
    """Refuse what could bring in more than the wallet can hold."""
    if wallet.balance + amount > MAX_AMOUNT:
        detail = f"This could take the balance past {wallet.currency.spell(MAX_AMOUNT)}."
        raise Conflict("balance_too_large", detail, attr)
    if max(wallet.staked, wallet.paid, wallet.deposited) + amount > MAX_TOTAL:
        raise Conflict("balance_too_large", "This wallet's lifetime totals are full.", attr)


def post(
    wallet: Wallet, movements: Sequence[Movement], *, now: datetime, in_play: int = 0
) -> list[Entry]:
    """Write the movements in order, and add `in_play` to the wallet's unsettled stakes."""
    if not connection.in_atomic_block:
        raise RuntimeError("Money moves only under the player's lock.")
    entries = []
    for movement in movements:
        require_funds(wallet, -movement.amount)
        wallet.number += 1
        wallet.balance += movement.amount
        _add_to_totals(wallet, movement)
        standing = {field: getattr(wallet, field) for field in STANDING}
        entry = Entry(wallet=wallet, created_at=now, **movement._asdict(), **standing)
        entry.hash = wallet.hash = entry_hash(entry, previous=wallet.hash)
        entries.append(entry)
    wallet.in_play += in_play
    Entry.objects.bulk_create(entries)
    wallet.save(update_fields=[*STANDING, "in_play"])
    return entries


def _add_to_totals(wallet: Wallet, movement: Movement) -> None:
    counts_as = movement.reverses.kind if movement.reverses else movement.kind
    if counts_as == Kind.STAKE:
        wallet.staked -= movement.amount
    elif counts_as == Kind.PAYOUT:
        wallet.paid += movement.amount
    elif movement.kind == Kind.DEPOSIT:
        wallet.deposited += movement.amount


def entry_hash(entry: Entry, *, previous: str) -> str:
    """The entry's link in its wallet's chain. Stored hashes depend on this: never change it."""
    fields = [
        previous,
        str(entry.wallet.player_id),
        entry.wallet.currency_id,
        entry.number,
        entry.kind,
        entry.amount,
        entry.balance,
        entry.staked,
        entry.paid,
        entry.deposited,
        entry.house_account,
        entry.round and str(entry.round),
        entry.box,
        entry.spot,
        entry.reference,
        entry.reverses_id,
        entry.created_at.astimezone(UTC).isoformat(timespec="microseconds"),
    ]
    return hashlib.sha256(json.dumps(fields, separators=(",", ":")).encode()).hexdigest()
