"""The SQL that a seamless move adds to that of play."""

import json
from typing import Any, NamedTuple
from uuid import UUID

from casino.database import plain_sql
from seamless.models import Kind, OperatorWallet, Transfer

WALLET = plain_sql.Columns(OperatorWallet, "w", "operator url secret old_secret old_secret_until")
ACCOUNT = f"""
    SELECT {WALLET}, p.external_id, EXISTS (
        SELECT 1 FROM seamless_transfer
        WHERE player_id = :player AND settled_at IS NULL AND kind <> 'finish'
    ) AS has_unsettled
    FROM players_player p JOIN seamless_operatorwallet w ON w.operator_id = p.operator_id
    WHERE p.id = :player"""

COLUMNS = [field.attname for field in Transfer._meta.fields if not field.primary_key]
INSERT = f"""INSERT INTO seamless_transfer ({", ".join(COLUMNS)})
    VALUES ({", ".join(f":{name}" for name in COLUMNS)}) RETURNING id"""

UPDATE = """
    UPDATE seamless_transfer SET state = :state, booked = :booked, balance = :balance,
        id_operator = :id_operator, round_operator = :round_operator, tries = :tries,
        calls = :calls, due_at = :due_at, settled_at = :settled_at
    WHERE id = :id AND state = :state_before AND tries = :tries_before RETURNING id"""


class Account(NamedTuple):
    """A player as the operator's wallet knows them."""

    id: str  # The external id. It is empty once the player has been erased.
    wallet: OperatorWallet
    unsettled: list[Transfer]  # Oldest first. Finishes stop no play and may pile up: none is here.


def read_account(player_id: UUID) -> Account:
    (row,) = plain_sql.run(ACCOUNT, player=player_id)
    unsettled: list[Transfer] = []
    if row["has_unsettled"]:
        found = Transfer.objects.filter(player=player_id, settled_at=None).exclude(kind=Kind.FINISH)
        # Sorted here, or the database might read all the player's transfers in order.
        unsettled = sorted(found.select_related("currency"), key=lambda it: it.id)
    return Account(row["external_id"] or "", WALLET.read(row), unsettled)


def insert(transfer: Transfer) -> Transfer:
    transfer.id = plain_sql.run(INSERT, **_values(vars(transfer)))[0]["id"]
    return transfer


def update(transfer: Transfer, changes: dict[str, Any]) -> bool:
    """Write the changes, unless the row has been changed since `transfer` was read."""
    before = {"state_before": transfer.state, "tries_before": transfer.tries}
    if not plain_sql.run(UPDATE, **_values(vars(transfer) | changes), **before):
        return False
    for name, value in changes.items():
        setattr(transfer, name, value)
    return True


def _values(fields: dict[str, Any]) -> dict[str, Any]:
    return fields | {"calls": json.dumps(fields["calls"])}
