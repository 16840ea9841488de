"""Writes new players with their wallets, exclusions and events: `grants.enrol`, for a batch."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from typing import Any
from uuid import UUID

from django.contrib.auth.hashers import make_password
from django.utils import timezone

from casino.event_log.models import Event
from casino.operators.models import HOUSE
from casino.players import accounts
from casino.players.models import Player
from integrations.importing.roster import Listed
from wallets import grants, ledger
from wallets.chain import Movement
from wallets.models import Currency, Entry, Kind, Wallet

IMPORT = "import"  # The actor of its events. Never change it: a later import looks for it.


def reference(player_id: UUID, currency: str) -> str:
    """Of an opening balance. The ledger is for ever, so this holds nothing that must be erased."""
    return f"opening:{player_id}:{currency}"


def admit(new: Sequence[Listed], operator: str, offered: Mapping[str, Currency]) -> None:
    """Call it in a transaction. The players need no lock, because no other can see them yet."""
    now, no_password = timezone.now(), make_password(None)
    players = Player.objects.bulk_create(_player(it, operator, no_password, now) for it in new)
    wallets = [
        wallet
        for listed, player in zip(new, players, strict=True)
        for wallet in _wallets(listed, player, offered)
    ]
    entries = ledger.open_wallets(wallets, now=now)
    Event.objects.bulk_create(_events(players, entries, now))
    grants.carry_over(operator, players)


def _player(listed: Listed, operator: str, password: str, now: datetime) -> Player:
    username = listed.get("username") or accounts.made_up_username()
    until = listed.get("excluded_until", now)
    return Player(
        operator_id=operator,
        username=username,
        username_key=accounts.username_key(username),
        password=password,
        external_id=listed.external_id,
        vip=listed.get("vip", False),
        test=listed.get("test", False),
        status=listed.get("status", Player.Status.ACTIVE),
        excluded_until=until if until > now else None,
        created_at=now,
    )


def _wallets(
    listed: Listed, player: Player, offered: Mapping[str, Currency]
) -> Iterator[tuple[Wallet, Movement]]:
    for code, currency in offered.items():
        if cell := listed.balances.get(code):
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
