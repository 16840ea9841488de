"""The SQL of the ledger: however many entries there are, two statements write them."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from casino.database import bulk, plain_sql
from wallets.chain import Movement, WalletState
from wallets.models import Currency, Entry, Wallet

CURRENCY = plain_sql.Columns(Currency, "c", "code digits large_win")
WALLET = plain_sql.Columns(
    Wallet, "w", "id player in_play clearing " + " ".join(WalletState._fields)
)

ENTRY = ("wallet_id", "created_at", "reference_owner", *Movement._fields, *WalletState._fields)
INSERT_ENTRIES = bulk.insert(Entry, " ".join(ENTRY))
UPDATE_WALLETS = bulk.update(Wallet, "in_play " + " ".join(WalletState._fields), where="id")


class Posting(NamedTuple):
    """Entries that are ready to be written, and their wallet as it will stand after them."""

    wallet: Wallet
    entries: Sequence[tuple[Movement, WalletState]]
    now: datetime
    is_empty: bool


def read_wallet(row: plain_sql.Row) -> Wallet:
    """Build a wallet and its currency from a row that has the columns CURRENCY and WALLET."""
    wallet = WALLET.read(row)
    wallet.currency = CURRENCY.read(row)
    return wallet


def append(postings: Sequence[Posting]) -> None:
    """Each posting must be of a different wallet."""
    entries = [
        (wallet.id, now, movement.reference and wallet.player.operator_id, *movement, *state)
        for wallet, made, now, _ in postings
        for movement, state in made
    ]
    plain_sql.write_bulk(INSERT_ENTRIES, [dict(zip(ENTRY, it, strict=True)) for it in entries])
    plain_sql.write_bulk(UPDATE_WALLETS, [vars(it.wallet) for it in postings])
