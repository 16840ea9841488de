"""The SQL that a seamless move adds to that of play."""

from collections.abc import Sequence
from typing import Any, NamedTuple
from uuid import UUID

from casino.database import bulk, plain_sql
from casino.database.shared_transaction import SharedTransaction
from casino.players.models import Player
from seamless.models import Kind, OperatorWallet, Transfer

WALLET = plain_sql.Columns(OperatorWallet, "w", "operator url secret old_secret old_secret_until")
PLAYER = plain_sql.Columns(Player, "p", "id operator external_id")
ACCOUNT = bulk.select(
    f"""SELECT {WALLET}, {PLAYER}, EXISTS (
        SELECT 1 FROM seamless_transfer
        WHERE player_id = :player AND settled_at IS NULL AND kind <> 'finish'
    ) AS has_unsettled
    FROM players_player p JOIN seamless_operatorwallet w ON w.operator_id = p.operator_id
    WHERE p.id = :player""",
    player="uuid",
)

# "BETWEEN x AND x" makes PostgreSQL use the player's index, and not walk back through all ids.
LAST_BALANCE = """SELECT balance FROM seamless_transfer
    WHERE player_id BETWEEN :player AND :player AND currency_id = :currency
    ORDER BY player_id DESC, id DESC LIMIT 1"""

COLUMNS = " ".join(field.name for field in Transfer._meta.fields if not field.primary_key)
INSERT = bulk.insert(Transfer, COLUMNS, "RETURNING id")
UPDATE = bulk.update(
    Transfer,
    "state booked balance id_operator round_operator tries calls due_at settled_at",
    where="id state tries",
    returning=True,
)


class Account(NamedTuple):
    """A player as the operator's wallet knows them."""

    player: Player
    wallet: OperatorWallet
    unsettled: list[Transfer]  # Oldest first. Finishes stop no play and may pile up: none is here.

    @property
    def id(self) -> str:
        """The external id. It is empty once the player has been erased."""
        return self.player.external_id or ""


class Change(NamedTuple):
    """New values for a transfer. They are written only if its row is still as it was read."""

    transfer: Transfer
    values: dict[str, Any]


def read_account(player_id: UUID) -> Account:
    ((rows,),) = plain_sql.run_bulk((ACCOUNT, [{"player": player_id}]))
    return account_in(rows[0])


def account_in(row: plain_sql.Row) -> Account:
    player = PLAYER.read(row)
    unsettled: list[Transfer] = []
    if row["has_unsettled"]:
        found = Transfer.objects.filter(player=player, settled_at=None).exclude(kind=Kind.FINISH)
        # Sorted here, or the database might read all the player's transfers in order.
        unsettled = sorted(found.select_related("currency"), key=lambda it: it.id)
    return Account(player, WALLET.read(row), unsettled)


def write(new: Sequence[Transfer], changes: Sequence[Change]) -> list[bool]:
    """Insert the new transfers, and return whether each change was written."""
    changed = [
        vars(it) | values | {"old_state": it.state, "old_tries": it.tries} for it, values in changes
    ]
    inserted, updated = plain_sql.run_bulk((INSERT, [vars(it) for it in new]), (UPDATE, changed))
    for transfer, (row,) in zip(new, inserted, strict=True):
        transfer.id = row["id"]
    return [bool(rows) for rows in updated]


def insert(transfer: Transfer) -> Transfer:
    write([transfer], [])
    return transfer


update = SharedTransaction[Change, bool](
    for_all=lambda changes: write([], changes), for_one=lambda change: write([], [change])[0]
).run
