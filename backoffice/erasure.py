"""Erases a player, or one event's text. The books stay, and the log says that text was removed."""

import re
import secrets
from typing import Any
from uuid import UUID

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from backoffice.models import MoneyRequest
from casino import outbox
from casino.changes.models import ChangeRequest
from casino.event_log import events
from casino.event_log.models import FROM_AN_ADDRESS, TEXT_ERASED, Event
from casino.ids import as_id
from casino.operators.models import HOUSE
from casino.players import accounts, attempts, erased, protection_log
from casino.players.models import Player
from casino.refusals import Conflict
from free_bets import cancelling
from free_bets.models import Grant
from games.models import Void
from seamless.models import UNSETTLED, Transfer

BATCH = 500  # A player can have thousands of events.


def erase_player(player_id: UUID, *, by: str, reason: str = "") -> None:
    """Remove all that names a player, in one transaction.

    `reason` is kept, unless it names them. Run again, this removes only the text that has been
    written about them since.
    """
    with accounts.locked(player_id):
        player = accounts.find(player_id)  # The lock reads only the columns that play needs.
        protection_log.write(player, is_erased=True)
        if not player.erased_at:
            _require_nothing_owed(player)
            cancelling.cancel_all(player_id, reason="")
            reason = "" if _mentions(reason, player) else reason
            events.record("player_erased", by=by, player_id=player_id, reason=reason)
            _anonymise(player)
            outbox.publish(outbox.Type.PLAYER_ERASED, player_id)
        _erase_all_text(player, by)


def erase_text(chosen: QuerySet[Event], *, by: str, reason: str = "") -> int:
    """Erase these events' reasons and addresses, and return how many events lost some text.

    The same reason may also be in a void, a request, and that request's other events. Those
    copies go with it, in one transaction. It is safe to run again.
    """
    count = 0
    for event in chosen.order_by("id"):
        copies = Event.objects.filter(pk=event.pk)
        if event.reason and event.subject:
            same = {"player": event.player_id, "subject": event.subject, "reason": event.reason}
            copies = Event.objects.filter(**same)
        # The player's lock keeps an approval from copying the reason meanwhile.
        with accounts.locked(event.player_id) if event.player_id else transaction.atomic():
            for each in copies.select_for_update(no_key=True).order_by("id"):
                count += _erase(each, by, reason)
    return count


def _require_nothing_owed(player: Player) -> None:
    real = player.wallets.filter(currency__play_money=False, balance__gt=0).order_by("currency")
    if held := ", ".join(wallet.currency.format_with_code(wallet.balance) for wallet in real):
        raise Conflict("player_has_money", f"This player has {held}. Pay it out first.")
    if Transfer.objects.filter(player=player, state__in=UNSETTLED).exists():
        detail = "A transfer to the operator's wallet is not settled, and needs the external id."
        raise Conflict("player_has_money", detail)
    begun = Grant.objects.filter(player=player, ended_at=None, played__gt=0)
    if player.wallets.filter(clearing=True, currency__in=begun.values("currency")).exists():
        detail = "Free bets have a total to send to the operator's wallet. Cancel them first."
        raise Conflict("player_has_money", detail)
    if round := player.rounds.filter(ended_at=None).first():
        raise Conflict("round_in_progress", f"Round {round.id} is open. Let it end, or void it.")


def _mentions(text: str, player: Player) -> bool:
    names = [accounts.username_key(it) for it in (player.username, player.external_id) if it]
    text = accounts.username_key(text)
    return any(re.search(rf"(?<![^\W_]){re.escape(name)}(?![^\W_])", text) for name in names)


def _anonymise(player: Player) -> None:
    player.tokens.all().delete()
    if player.operator_id == HOUSE:  # Failed sign-ins are counted only for the house's names.
        attempts.PLAYER_SIGN_IN.reset(player.username_key)
    if player.external_id:
        player.external_id_hash = erased.mark(player.operator_id, player.external_id)
    # The new name is random, so that nobody can stop an erasure by registering the name first.
    player.username = player.username_key = f"erased-{secrets.token_hex(8)}"
    player.external_id, player.password = None, make_password(None)
    player.erased_at = timezone.now()
    player.save()


def _erase_all_text(player: Player, by: str) -> None:
    requests = MoneyRequest.objects.filter(player=player)
    if requests.filter(status=MoneyRequest.Status.WAITING).exists():
        raise Conflict("request_waiting", "A request for this player is waiting. Decide it first.")
    has_address = Q(action__in=FROM_AN_ADDRESS) & ~Q(subject="")
    with_text = player.events.filter(~Q(reason="") | has_address).exclude(action="player_erased")
    chosen = list(with_text.only("id", "player", "operator").order_by("id"))
    for start in range(0, len(chosen), BATCH):
        _clear_text(chosen[start : start + BATCH], by)
    Void.objects.filter(round__player=player).exclude(reason="").update(reason="")
    requests.exclude(reason="").update(reason="")


def _erase(event: Event, by: str, reason: str) -> bool:
    if not (event.reason or event.address):
        return False
    copies = _copies_of_reason(event)
    if any(rows.filter(status="waiting").exists() for rows in copies if rows.model is not Void):
        raise Conflict("request_waiting", "A request with this reason is waiting. Decide it first.")
    _clear_text([event], by, reason)
    for rows in copies:
        rows.update(reason="")
    return True


def _clear_text(chosen: list[Event], by: str, reason: str = "") -> None:
    # Log the erasure first: the guards allow the text to be cleared only then.
    facts = {"action": TEXT_ERASED, "actor": by, "reason": reason, "created_at": timezone.now()}
    Event.objects.bulk_create(
        Event(subject=it.label, player_id=it.player_id, operator_id=it.operator_id, **facts)
        for it in chosen
    )
    rows = Event.objects.filter(pk__in=[it.pk for it in chosen])
    rows.filter(action__in=FROM_AN_ADDRESS).update(reason="", subject="", salt=None)
    rows.exclude(action__in=FROM_AN_ADDRESS).update(reason="", salt=None)


def _copies_of_reason(event: Event) -> list[QuerySet[Any]]:
    if event.action == "change_requested":
        return [ChangeRequest.objects.filter(pk=event.after["request"])]
    # A request that was refused at once has its reason in no event, so it goes with any of them.
    refused_at_once = Q(status=MoneyRequest.Status.REFUSED, decided_by=None)
    requests = MoneyRequest.objects.filter(
        Q(reason=event.reason) | refused_at_once, player=event.player_id, subject=event.subject
    )
    if event.action == "void":
        return [requests, Void.objects.filter(round=as_id(event.subject))]
    return [requests]
