"""All that is kept of one player, as one JSON document that is read and sent a batch at a time.

Each field is listed by name, so a secret that is added to a model later stays out. No member of
staff is named. The operator's feed is left out, since it only repeats what is here.
"""

import json
from collections.abc import Callable, Iterator, Sequence
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.http import StreamingHttpResponse
from django.utils import timezone

from backoffice.models import MoneyRequest
from casino import database
from casino.encoding import UnescapedJSON
from casino.event_log import events
from casino.event_log.models import Event
from casino.players import accounts
from casino.players.models import Player, PlaySession
from free_bets.api.grants import GrantSerializer
from free_bets.models import Grant
from games.api.rounds import rounds_to_show
from games.api.serializers import show_round
from games.models import Round
from seamless.api.transfers import TransferSerializer
from seamless.models import Transfer
from wallets.api.serializers import EntrySerializer
from wallets.models import Currency, Limit, Wallet

BATCH = 500

Shown = dict[str, Any]
Batches = Iterator[Sequence[Any]]


def download(player_id: UUID, *, by: str, reason: str = "") -> StreamingHttpResponse:
    player = accounts.find(player_id)
    events.record("player_exported", by=by, player_id=player.id, reason=reason)
    return StreamingHttpResponse(
        _document(player, with_notes=by != events.PLAYER),
        content_type="application/json",
        headers={"Content-Disposition": f'attachment; filename="player_{player.id}.json"'},
    )


def _document(player: Player, *, with_notes: bool) -> Iterator[str]:
    """Staff's notes are free text, which may name others. So a player's own copy has none."""
    head = {
        "exported_at": timezone.now(),
        "player": _fields(player, "id operator username external_id vip test status")
        | _fields(player, "excluded_until reminder_minutes demo_currency created_at erased_at"),
        "play_session": next(map(_session, PlaySession.objects.filter(player=player)), None),
    }
    yield _json(head).removesuffix("}")

    def of_player(rows: QuerySet[Any], show: Callable[[Any], Shown]) -> Batches:
        return ([*map(show, batch)] for batch in _batches(rows.filter(player=player), "id"))

    def note(row: Any) -> Shown:
        return {"reason": row.reason} if with_notes else {}

    wallets = list(player.wallets.select_related("currency").order_by("currency"))
    requests = MoneyRequest.objects.select_related("currency")
    lists: dict[str, Batches] = {
        "wallets": iter([[*map(_wallet, wallets)]]),
        "limits": of_player(player.limits.select_related("currency"), _limit),
        "sign_ins": of_player(
            player.tokens.all(), lambda it: _fields(it, "kind created_at expires_at")
        ),
        "free_bets": of_player(
            Grant.objects.select_related("currency"), lambda it: GrantSerializer(it).data
        ),
        "money_requests": of_player(requests, lambda it: _request(it) | note(it)),
        "events": of_player(Event.objects.all(), lambda it: _event(it) | note(it)),
        "rounds": of_player(rounds_to_show(), _round),
        "entries": (batch for wallet in wallets for batch in _entries(wallet)),
        "transfers": _transfers(player),
    }
    for name, batches in lists.items():
        yield f',\n"{name}": ['
        separator = "\n"
        for batch in filter(None, batches):
            yield separator + ",\n".join(map(_json, batch))
            separator = ",\n"
        yield "]"
    yield "}\n"


def _batches(rows: QuerySet[Any], key: str) -> Batches:
    rest = rows = rows.order_by(key)
    while True:
        with database.snapshot():  # A round and its bets take two queries.
            batch = list(rest[:BATCH])
        if not batch:
            return
        yield batch
        rest = rows.filter(**{f"{key}__gt": getattr(batch[-1], key)})


def _entries(wallet: Wallet) -> Batches:
    """Up to the one that left the balance shown, so that they add up to it during play too."""
    for batch in _batches(wallet.entries.filter(number__lte=wallet.number), "number"):
        yield list(EntrySerializer(batch, many=True).data)


def _transfers(player: Player) -> Batches:
    transfers = Transfer.objects.filter(player=player).select_related("currency", "player")
    show = TransferSerializer().to_representation
    for batch in _batches(transfers, "id"):
        shown = map(show, batch)
        # The session stands for the player at the operator's wallet, and the calls describe that.
        yield [{name: it[name] for name in it if name not in ("session", "calls")} for it in shown]


def _wallet(wallet: Wallet) -> Shown:
    amounts = _amounts(wallet, "balance in_play staked paid deposited", wallet.currency)
    return _fields(wallet, "currency clearing") | amounts


def _limit(limit: Limit) -> Shown:
    amounts = _amounts(limit, "amount pending_amount carried", limit.currency)
    return _fields(limit, "currency kind period set_by pending_at carried_until") | amounts


def _session(session: PlaySession) -> Shown:
    shown = _fields(session, "started_at active_at reminded_at limit_minutes limit_currency")
    currency = Currency.objects.filter(code=session.limit_currency).first()
    return shown | (_amounts(session, "limit_loss", currency) if currency else {})


def _request(request: MoneyRequest) -> Shown:
    shown = _fields(request, "id kind currency subject status created_at decided_at")
    return shown | _amounts(request, "amount", request.currency)


def _event(event: Event) -> Shown:
    by = event.actor.partition(":")[0]  # Such as "staff", without the name.
    return _fields(event, "id created_at action subject before after") | {"by": by}


def _round(round: Round) -> Shown:
    shown = show_round(round, list(round.bets.all()), round.status)
    return shown | {"decisions": round.decisions}


def _fields(row: Any, names: str) -> Shown:
    return {name: row.serializable_value(name) for name in names.split()}


def _amounts(row: Any, names: str, currency: Currency) -> Shown:
    units = _fields(row, names)
    return {name: None if it is None else currency.format(it) for name, it in units.items()}


def _json(value: Any) -> str:
    return json.dumps(value, cls=UnescapedJSON)
