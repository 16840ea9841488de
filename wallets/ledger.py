"""Writes ledger entries and updates their wallet. All money moves through this module.

The caller must hold the player's lock (`accounts.locked`), and must have read the wallet under it.
The exception is a player who was created in the same transaction. `write` checks only that a
transaction is open, not that the lock is held. If the lock is forgotten and two writers race, the
database refuses the second, because an entry's number is unique in its wallet.
"""

from collections.abc import Sequence
from copy import copy
from datetime import datetime

from django.db import connection
from django.db.models import OuterRef, Subquery
from django.utils import timezone

from casino.operators.models import HOUSE
from casino.players.models import Player
from casino.refusals import Conflict, Invalid
from wallets import sql
from wallets.chain import Movement, WalletState
from wallets.models import Currency, Entry, Kind, Wallet
from wallets.money import MAX_AMOUNT
from wallets.sql import Posting

ADJUSTMENTS = "adjustments"
CASHIER = "cashier"
PLAY_MONEY = "play_money"
SEAMLESS = "seamless"

# The cap on a wallet's lifetime totals is half of what their columns hold, which leaves room to
# finish open rounds.
MAX_TOTAL = 2**62


def reversal_of(entry: Entry) -> Movement:
    bet = entry.round, entry.box, entry.spot
    return Movement(
        Kind.REVERSAL,
        -entry.amount,
        entry.house_account,
        *bet,
        reference=entry.reference,
        reverses_id=entry.id,
    )


def wallet_of(player: Player, currency: Currency) -> Wallet:
    wallet = Wallet.objects.filter(player=player, currency=currency).first()
    if wallet is None:
        # Only a launch opens a clearing wallet, since the operator knows an account's currency.
        if is_held_by_operator(player, currency):
            detail = f"The operator has not launched this player in {currency}."
            raise Invalid("currency_not_offered", detail, "currency")
        wallet, _ = Wallet.objects.get_or_create(player=player, currency=currency)
    wallet.player, wallet.currency = player, currency
    return wallet


def open_clearing_wallet(player: Player, currency: Currency) -> None:
    """Open the wallet through which money passes that the player's operator holds."""
    Wallet.objects.get_or_create(player=player, currency=currency, defaults={"clearing": True})


def is_held_by_operator(player: Player, currency: Currency) -> bool:
    return player.operator_id != HOUSE and player.operator.seamless and not currency.play_money


def require_funds(wallet: Wallet, amount: int) -> None:
    if amount > wallet.balance:
        money = wallet.currency.format_with_code
        raise Conflict(
            "insufficient_funds",
            f"This needs {money(amount)} and the balance is {money(wallet.balance)}: "
            f"{money(amount - wallet.balance)} short.",
            meta={"shortfall": wallet.currency.format(amount - wallet.balance)},
        )


def require_room(wallet: Wallet, amount: int, *, attr: str) -> None:
    """Refuse an amount that would take the balance or a lifetime total past its cap."""
    if wallet.balance + amount > MAX_AMOUNT:
        detail = f"This could take the balance past {wallet.currency.format_with_code(MAX_AMOUNT)}."
        raise Conflict("balance_too_large", detail, attr)
    if max(wallet.staked, wallet.paid, wallet.deposited) + amount > MAX_TOTAL:
        raise Conflict("balance_too_large", "This wallet's lifetime totals are full.", attr)


def prepare(
    wallet: Wallet, movements: Sequence[Movement], *, now: datetime, in_play: int = 0
) -> Posting:
    """Work out the entries for these movements, and add `in_play` to the unsettled stakes.

    This reads and writes nothing, and leaves `wallet` as it was.
    """
    owner, state = (wallet.player_id, wallet.currency_id), WalletState.of(wallet)
    after, entries = copy(wallet), []
    for movement in movements:
        require_funds(after, -movement.amount)
        state = state.after(movement, owner, now)
        state.copy_to(after)
        entries.append((movement, state))
    after.in_play += in_play
    return Posting(after, entries, now, is_empty=not entries and not in_play)


def write(postings: Sequence[Posting]) -> None:
    _require_transaction()
    sql.append([it for it in postings if not it.is_empty])


def post(wallet: Wallet, movements: Sequence[Movement], *, now: datetime, in_play: int = 0) -> None:
    """Prepare and write the movements, and bring `wallet` up to date."""
    posting = prepare(wallet, movements, now=now, in_play=in_play)
    write([posting])
    WalletState.of(posting.wallet).copy_to(wallet)
    wallet.in_play = posting.wallet.in_play


def post_one(wallet: Wallet, movement: Movement) -> Entry:
    post(wallet, [movement], now=timezone.now())
    return wallet.entries.get(number=wallet.number)


def open_wallets(openings: Sequence[tuple[Wallet, Movement]], *, now: datetime) -> list[Entry]:
    """Save many new wallets, each with its first movement. A movement of zero writes no entry."""
    _require_transaction()
    Wallet.objects.bulk_create(wallet for wallet, _ in openings)
    entries = []
    for wallet, movement in openings:
        if movement.amount:
            state = WalletState().after(movement, (wallet.player_id, wallet.currency_id), now)
            state.copy_to(wallet)
            owner = movement.reference and wallet.player.operator_id
            columns = movement._asdict() | state._asdict()
            entries.append(Entry(wallet=wallet, created_at=now, reference_owner=owner, **columns))
    Entry.objects.bulk_create(entries)
    first = Entry.objects.filter(wallet=OuterRef("id"), number=1)
    standing = {name: Subquery(first.values(name)) for name in WalletState._fields}
    Wallet.objects.filter(id__in=[it.wallet_id for it in entries]).update(**standing)
    return entries


def _require_transaction() -> None:
    if not connection.in_atomic_block:
        raise RuntimeError("No transaction is open. Move money under the player's lock.")
