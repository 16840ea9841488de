"""Creates a batch of players, as `grants.enrol` does one, with their balances and exclusions."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from typing import Any
from uuid import UUID

from django.contrib.auth.hashers import make_password
from django.utils import timezone

from casino.event_log.models import Event
from casino.operators.models import HOUSE
from casino.players import accounts, protection_log
from casino.players.models import Player
from integrations.importing.roster import Record
from wallets import grants, ledger
from wallets.chain import Movement
from wallets.models import Currency, Entry, Kind, Wallet

IMPORT = "import"  # The actor of its events. Never change it: a later import looks for it.


def reference(player_id: UUID, currency: str) -> str:
    """An opening balance's reference. Entries are never erased, so it has no personal data."""
    return f"opening:{player_id}:{currency}"


def create_players(new: Sequence[Record], operator: str, offered: Mapping[str, Currency]) -> None:
    """Call it in a transaction. The players need no lock, because no other can see them yet."""
    now, no_password = timezone.now(), make_password(None)
    players = Player.objects.bulk_create(_player(it, operator, no_password, now) for it in new)
    wallets = [
        wallet
        for record, player in zip(new, players, strict=True)
        for wallet in _wallets(record, player, offered)
    ]
    entries = ledger.open_wallets(wallets, now=now)
    Event.objects.bulk_create(_events(players, entries, now))
    for player in players:
        if player.excluded_until or player.status == Player.Status.BLOCKED:
            protection_log.write(player)
    grants.carry_over(operator, players)


def _player(record: Record, operator: str, password: str, now: datetime) -> Player:
    username = record.get("username") or accounts.made_up_username()
    until = record.get("excluded_until", now)
    return Player(
        operator_id=operator,
        username=username,
        username_key=accounts.username_key(username),
        password=password,
        external_id=record.external_id,
        vip=record.get("vip", False),
        test=record.get("test", False),
        status=record.get("status", Player.Status.ACTIVE),
        excluded_until=until if until > now else None,
        created_at=now,
    )


def _wallets(
    record: Record, player: Player, offered: Mapping[str, Currency]
) -> Iterator[tuple[Wallet, Movement]]:
    for code, currency in offered.items():
        if cell := record.balances.get(code):
            cause = reference(player.id, code)
            first = Movement(Kind.ADJUSTMENT, cell.value, ledger.ADJUSTMENTS, reference=cause)
        elif player.operator_id == HOUSE:
            first = Movement(Kind.GRANT, currency.allowance, ledger.PLAY_MONEY)
        else:
            continue
        yield Wallet(player=player, currency=currency), first


def _events(players: Sequence[Player], entries: Sequence[Entry], now: datetime) -> Iterator[Event]:
    def event(action: str, player: Player, **facts: Any) -> Event:
        whose = {"operator_id": player.operator_id, "player_id": player.id}
        return Event(created_at=now, action=action, actor=IMPORT, **whose, **facts)

    for player in players:
        details = {"vip": player.vip, "test": player.test, "status": player.status}
        yield event("player_created", player, after=details)
        if until := player.excluded_until:
            yield event("exclusion", player, before={"until": None}, after={"until": until})
    for entry in entries:
        if entry.kind == Kind.ADJUSTMENT:
            amount = entry.currency.format_with_code(entry.amount)
            yield event(
                entry.kind,
                entry.wallet.player,
                subject=entry.reference,
                reason="Opening balance",
                before={"balance": entry.currency.format_with_code(0)},
                after={"balance": amount, "amount": amount, "entry": entry.id},
            )
