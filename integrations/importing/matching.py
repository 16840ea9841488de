"""Compares the players of a file with those whom the operator has already.

The import never changes a player who exists. So whatever the file says of one must be so now, or
must have been so when they were imported. Anything else is a fault. An erased player is left out.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple
from uuid import UUID

from django.utils import timezone

from casino.event_log.models import Event
from casino.players import accounts, erased
from casino.players.external_ids import canonical
from casino.players.models import Player
from integrations.importing import creating
from integrations.importing.roster import Record
from spreadsheets.faults import Faults, quoted
from wallets.models import Currency, Entry

UNPROTECTED = "This player was erased without this. To apply it, make them again by the API."


class Existing(NamedTuple):
    player: Player  # The latest with this id.
    imported_id: UUID  # An earlier player's id, if the imported one was erased and made again.
    imported_as: dict[str, Any] | None  # None for a player who was made in another way.


class Matched(NamedTuple):
    new: list[Record]
    present: int
    erased: int


def match(
    batch: Sequence[Record], operator: str, offered: Mapping[str, Currency], faults: Faults
) -> Matched:
    existing = _existing(batch, operator)
    references = [
        creating.reference(existing[it.external_id].imported_id, code)
        for it in batch
        if it.external_id in existing
        for code in it.balances
    ]
    entries = Entry.objects.filter(reference__in=references, reference_owner=operator)
    opened = dict(entries.values_list("reference", "amount"))
    for record in batch:
        if found := existing.get(record.external_id):
            for fault in _conflicting_details(record, found):
                faults.add(*fault)
            for code, (row, units) in record.balances.items():
                was = opened.get(creating.reference(found.imported_id, code), 0)
                if units != was:
                    faults.add(
                        row,
                        "balance",
                        _balance_conflict(found, offered[code].format_with_code(was)),
                    )

    new = [it for it in batch if it.external_id not in existing]
    _check_usernames(new, operator, faults)
    gone = sum(it.player.erased_at is not None for it in existing.values())
    return Matched(new, present=len(existing) - gone, erased=gone)


def _existing(batch: Sequence[Record], operator: str) -> dict[str, Existing]:
    ids = [it.external_id for it in batch]
    # In this order, a player who is erased between the two reads is found twice, and not missed.
    living, hashed = accounts.with_external_ids(operator, ids), erased.find(operator, ids)
    # A player who was only lost in a restore is imported again.
    holders = {id: gone for id in hashed if (gone := [it for it in hashed[id] if it.erased_at])}
    for id, player in living.items():
        holders.setdefault(id, []).append(player)
    everyone = [it.id for players in holders.values() for it in players]
    created = Event.objects.filter(player__in=everyone, action="player_created")
    imported = {
        player_id: after
        for player_id, actor, after in created.values_list("player", "actor", "after")
        if actor == creating.IMPORT
    }
    existing = {}
    for id, players in holders.items():
        first = next((it for it in players if it.id in imported), players[-1])
        existing[id] = Existing(players[-1], first.id, imported.get(first.id))
    return existing


def _conflicting_details(record: Record, existing: Existing) -> Iterator[tuple[int, str, str]]:
    player, imported_as = existing.player, existing.imported_as or {}
    for column, (row, value) in record.details.items():
        held = getattr(player, column)
        if column == "excluded_until":
            if value > timezone.now() and (held is None or held < value):
                advice = "Exclude them by the API or in the admin."
                problem = f"This player exists, and is not excluded so long. {advice}"
                yield row, column, UNPROTECTED if player.erased_at else problem
        elif player.erased_at:
            if value == Player.Status.BLOCKED and value not in (held, imported_as.get(column)):
                yield row, column, UNPROTECTED
        elif column == "username":
            if record.username_key != player.username_key:
                yield row, column, f"This player exists, as {quoted(held)}. Empty the cell."
        elif value not in (held, imported_as.get(column)):
            problem = f"This player exists, with {column} {str(held).lower()}."
            yield row, column, f"{problem} The import changes nobody, so empty the cell."


def _balance_conflict(existing: Existing, was: str) -> str:
    if existing.player.erased_at:
        return "This player has been erased, so this balance cannot be opened. Delete the row."
    origin = f"was imported with {was}" if existing.imported_as else "exists, and was not imported"
    return f"This player {origin}. Delete the row, and pay what is due as an adjustment."


def _check_usernames(new: Sequence[Record], operator: str, faults: Faults) -> None:
    named = {key: it for it in new if (key := it.username_key)}
    holders = Player.objects.filter(operator=operator, username_key__in=named)
    for key, id in holders.values_list("username_key", "external_key"):
        # Another import may have added this very player a moment ago.
        if id != canonical(named[key].external_id):
            row, name = named[key].details["username"]
            faults.add(row, f"username {quoted(name)}", "Another player has this name already.")
