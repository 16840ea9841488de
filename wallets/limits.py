"""Deposit, wager and loss limits. They are judged under the player's lock, where money moves."""

from datetime import datetime, timedelta
from typing import Any, NamedTuple, cast
from uuid import UUID

from django.db.models import Q, QuerySet
from django.utils import timezone

from casino.database import plain_sql
from casino.players import accounts, events
from casino.refusals import Forbidden
from wallets.models import Currency, Limit, Wallet

PERIODS = {"day": timedelta(days=1), "week": timedelta(days=7), "month": timedelta(days=30)}
COOLING_OFF = timedelta(hours=24)
OVERLAP = timedelta(hours=2)  # Each deal under a limit passes over this much of an index.

LIMIT = plain_sql.Columns(Limit, "l", "id kind period amount pending_amount pending_at")

# Each limit on a wallet, with the last entry before its period, and the running totals there.
#
# Once the clock has been put back, the order of dates is not that of numbers. So the entry found by
# date is only where the search starts: it goes on by number, up to the first one in the period. And
# `passed_over` adds up what that leaves behind though it is dated in the period, up to `until`.
#
# COALESCE(:day, ...) tells PostgreSQL that the parameters are times. IS TRUE keeps both databases
# to the index of numbers.
WINDOWS = f"""
    SELECT {LIMIT}, l.start, e.number, e.staked, e.paid, e.deposited, (
        SELECT SUM(ABS(amount)) FROM wallets_entry
        WHERE wallet_id = e.wallet_id AND number <= e.number
            AND created_at > l.start AND created_at <= l.until
            AND kind = CASE l.kind WHEN 'deposit' THEN 'deposit' ELSE 'stake' END) AS passed_over
    FROM (
        SELECT *,
            CASE period WHEN 'day' THEN COALESCE(:day, pending_at)
                WHEN 'week' THEN :week ELSE :month END AS start,
            CASE period WHEN 'day' THEN COALESCE(:day_until, pending_at)
                WHEN 'week' THEN :week_until ELSE :month_until END AS until
        FROM wallets_limit WHERE player_id = :player AND currency_id = :currency) l
    JOIN wallets_wallet lw ON lw.player_id = :player AND lw.currency_id = :currency
    LEFT JOIN wallets_entry e ON e.wallet_id = lw.id AND e.number = COALESCE((
        SELECT number - 1 FROM wallets_entry
        WHERE wallet_id = lw.id AND (created_at > l.start) IS TRUE AND number > COALESCE((
            SELECT number FROM wallets_entry WHERE wallet_id = lw.id AND created_at <= l.start
            ORDER BY created_at DESC, number DESC LIMIT 1), 0)
        ORDER BY number LIMIT 1), lw.number)"""


class Window(NamedTuple):
    """A limit, and how much of each of the wallet's running totals lies outside its period."""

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


def starts(now: datetime, *, overlap: timedelta = OVERLAP) -> dict[str, datetime]:
    """The parameters of WINDOWS, besides the player and the currency."""
    first = {period: now - length for period, length in PERIODS.items()}
    return first | {f"{period}_until": min(start + overlap, now) for period, start in first.items()}


def window(row: plain_sql.Row, *, taken_back: int = 0) -> Window:
    """`taken_back` is what voids in the period took back of payouts from before it.

    That lowered the wallet's `paid`, but the period never counted those payouts.
    """
    values = iter(row)
    limit = cast(Limit, LIMIT.take(values))
    _start, _number, *figures = values
    staked, paid, deposited, passed_over = (int(figure or 0) for figure in figures)
    if limit.kind == Limit.Kind.DEPOSIT:
        return Window(limit, staked, paid, deposited - passed_over)
    return Window(limit, staked - passed_over, paid - taken_back, deposited)


def require_deposit_allowed(wallet: Wallet, amount: int, now: datetime) -> None:
    times = starts(now, overlap=max(PERIODS.values()))  # A deposit can afford to look at it all.
    rows = plain_sql.run(WINDOWS, player=wallet.player_id, currency=wallet.currency_id, **times)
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
