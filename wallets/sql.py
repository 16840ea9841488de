"""The SQL of the ledger: however many entries there are, two statements write them."""

from collections.abc import Sequence
from datetime import datetime

from casino.database import plain_sql
from wallets.chain import Movement, WalletState
from wallets.models import Currency, Wallet

CURRENCY = plain_sql.Columns(Currency, "c", "code digits large_win")
WALLET = plain_sql.Columns(
    Wallet, "w", "id player in_play clearing " + " ".join(WalletState._fields)
)

ENTRY = ", ".join(
    ["wallet_id", "created_at", "reference_owner", *Movement._fields, *WalletState._fields]
)
INSERT_ENTRIES = f"INSERT INTO wallets_entry ({ENTRY}) VALUES :rows"

UPDATE_WALLET = """
    UPDATE wallets_wallet SET number = :number, balance = :balance, in_play = :in_play,
        staked = :staked, paid = :paid, deposited = :deposited, hash = :hash
    WHERE id = :id"""


def read_wallet(row: plain_sql.Row) -> Wallet:
    """Build a wallet and its currency from a row that has the columns CURRENCY and WALLET."""
    wallet = WALLET.read(row)
    wallet.currency = CURRENCY.read(row)
    return wallet


def append(wallet: Wallet, entries: Sequence[tuple[Movement, WalletState]], now: datetime) -> None:
    if entries:
        rows = [
            (wallet.id, now, movement.reference and wallet.player.operator_id, *movement, *state)
            for movement, state in entries
        ]
        plain_sql.write(INSERT_ENTRIES, rows)
    plain_sql.write(UPDATE_WALLET, **vars(wallet))
