"""Deposit, wager and loss limits. They are judged under the player's lock, where money moves."""

from datetime import datetime, timedelta
from typing import Any, NamedTuple, cast
from uuid import UUID

from django.db.models import Q, QuerySet
from django.utils import timezone

from casino import sql
from casino.players import accounts, events
from casino.refusals import Forbidden
from wallets.models import Currency, Limit, Wallet

PERIODS = {"day": timedelta(days=1), "week": timedelta(days=7), "month": timedelta(days=30)}
COOLING_OFF = timedelta(hours=24)

LIMIT = sql.Columns(Limit, "l", "id kind period amount pending_amount pending_at")

# Each limit on a wallet, with the wallet's running totals when its period began. The COALESCE
# only tells PostgreSQL that the parameters are times.
WINDOWS = f"""
    SELECT {LIMIT}, l.start, e.staked, e.paid, e.deposited
    FROM (
        SELECT *, CASE period WHEN 'day' THEN COALESCE(:day, pending_at)
            WHEN 'week' THEN :week ELSE :month END AS start
        FROM wallets_limit WHERE player_id = :player AND currency_id = :currency) l
    LEFT JOIN wallets_entry e ON e.id = (
        SELECT id FROM wallets_entry
        WHERE created_at <= l.start AND wallet_id = (
            SELECT id FROM wallets_wallet WHERE player_id = :player AND currency_id = :currency)
        ORDER BY created_at DESC, number DESC LIMIT 1)"""


class Window(NamedTuple):
    limit: Limit
    staked: int
    paid: int
    deposited: int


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


def starts(now: datetime) -> dict[str, datetime]:
    """The parameters of WINDOWS, besides the player and the currency."""
    return {period: now - length for period, length in PERIODS.items()}


def window(row: sql.Row) -> Window:
    values = iter(row)
    limit = cast(Limit, LIMIT.take(values))
    _start, staked, paid, deposited = values
    return Window(limit, staked or 0, paid or 0, deposited or 0)


def require_deposit_allowed(wallet: Wallet, amount: int, now: datetime) -> None:
    rows = sql.run(WINDOWS, player=wallet.player_id, currency=wallet.currency_id, **starts(now))
    for each in map(window, rows):
        if each.limit.kind == Limit.Kind.DEPOSIT:
            require_within(each, wallet, amount, now)


def require_within(
    window: Window, wallet: Wallet, amount: int, now: datetime, *, committed: int = 0
) -> None:
    """`committed` counts as used, although the window's entries do not show it."""
    wagered = wallet.staked - window.staked
    used = (
        committed
        + {
            "deposit": wallet.deposited - window.deposited,
            "wager": wagered,
            "loss": wagered - (wallet.paid - window.paid),
        }[window.limit.kind]
    )
    most, spell = window.limit.in_force(now), wallet.currency.spell
    if most is not None and used + amount > most:
        raise Forbidden(
            "limit_reached",
            f"The {window.limit} is {spell(most)}, and {spell(max(most - used, 0))} of it is left. "
            f"This could take {spell(amount)}.",
        )
