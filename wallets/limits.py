"""Deposit, wager and loss limits. They are judged under the player's lock, where money moves."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet, Sum
from django.utils import timezone

from casino.players import accounts, events
from casino.refusals import Forbidden
from wallets.models import Currency, Kind, Limit, Wallet

PERIODS = {"day": timedelta(days=1), "week": timedelta(days=7), "month": timedelta(days=30)}
COOLING_OFF = timedelta(hours=24)


def of_player(player_id: UUID, now: datetime) -> QuerySet[Limit]:
    lifted = Q(pending_at__lte=now, pending_amount=None)
    return Limit.objects.filter(player=player_id).exclude(lifted).select_related("currency")


def set_limit(
    player_id: UUID,
    currency: Currency,
    *,
    kind: str,
    period: str,
    amount: int | None,
    by: str,
    reason: str = "",
) -> None:
    """Set a limit, or lift it with None. The player's own and the house's are kept apart."""
    set_by = Limit.Setter.PLAYER if by == events.PLAYER else Limit.Setter.HOUSE
    which = {"currency": currency, "kind": kind, "period": period, "set_by": set_by}
    with accounts.locked(player_id) as player:
        now = timezone.now()
        limit = player.limits.filter(**which).first() or Limit(player=player, **which)
        current = limit.in_force(now)
        loosens = current is not None and (amount is None or amount > current)

        after: dict[str, Any] = {"amount": amount and currency.spell(amount)}
        if current is not None and loosens and set_by == Limit.Setter.PLAYER:
            if not (limit.is_pending(now) and limit.pending_amount == amount):  # Not a retry.
                limit.amount, limit.pending_amount, limit.pending_at = (
                    current,
                    amount,
                    now + COOLING_OFF,
                )
                limit.save()
            after["effective_at"] = limit.pending_at
        elif amount is not None:
            limit.amount, limit.pending_amount, limit.pending_at = amount, None, None
            limit.save()
        elif limit.pk:
            limit.delete()

        before = {"amount": current and currency.spell(current)}
        events.record(
            "limit_set",
            by=by,
            player_id=player_id,
            subject=str(limit),
            reason=reason,
            before=before,
            after=after,
        )


def require_deposit_allowed(wallet: Wallet, amount: int, now: datetime) -> None:
    for limit in of_player(wallet.player_id, now).filter(currency=wallet.currency, kind="deposit"):
        _, _, deposited = _totals_at(wallet, now - PERIODS[limit.period])
        _require(limit, used=wallet.deposited - deposited, amount=amount, now=now)


def require_wager_allowed(
    wallet: Wallet, amount: int, now: datetime, *, open_rounds: Sequence[UUID], to_come: int
) -> None:
    """Count as wagered and lost: `amount`, the open rounds' stakes, and raises `to_come`."""
    limits = of_player(wallet.player_id, now).filter(currency=wallet.currency)
    for limit in limits.exclude(kind="deposit"):
        start = now - PERIODS[limit.period]
        staked, paid, _ = _totals_at(wallet, start)
        used = wallet.staked - staked + to_come
        if open_rounds:  # They count even if they were dealt before the period began.
            stakes = wallet.entries.filter(
                round__in=open_rounds, kind=Kind.STAKE, created_at__lte=start
            )
            used -= stakes.aggregate(sum=Sum("amount", default=0))["sum"]
        if limit.kind == Limit.Kind.LOSS:
            used -= wallet.paid - paid
        _require(limit, used=used, amount=amount, now=now)


def _totals_at(wallet: Wallet, moment: datetime) -> tuple[int, int, int]:
    earlier = wallet.entries.filter(created_at__lte=moment).order_by("created_at", "number")
    return earlier.values_list("staked", "paid", "deposited").last() or (0, 0, 0)


def _require(limit: Limit, *, used: int, amount: int, now: datetime) -> None:
    most, spell = limit.in_force(now), limit.currency.spell
    if most is not None and used + amount > most:
        raise Forbidden(
            "limit_reached",
            f"The {limit} is {spell(most)}, and {spell(max(most - used, 0))} of it is left. "
            f"This could take {spell(amount)}.",
        )
