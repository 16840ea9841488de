"""Deposit, wager and loss limits. They are checked under the player's lock, before money moves."""

from datetime import datetime, timedelta
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Max, Q, QuerySet
from django.utils import timezone

from casino import outbox
from casino.database import plain_sql
from casino.event_log import events
from casino.players import accounts
from casino.players.models import Player
from casino.refusals import Forbidden
from wallets.chain import FREE_BETS
from wallets.models import Currency, Kind, Limit, Wallet

PERIODS = {"day": timedelta(days=1), "week": timedelta(days=7), "month": timedelta(days=30)}
COOLING_OFF = timedelta(hours=24)
# A deal's limit check still counts every stake if the clock was put back by up to this much. A
# longer overlap would make each deal's query read more entries.
OVERLAP = timedelta(hours=2)

# For each limit on a wallet, WINDOWS finds the last entry before the limit's period. Every entry
# holds the wallet's running totals, so the amount used in the period is the wallet's current total
# minus that entry's total.
#
# If the clock was ever put back, the entries' dates are not in the order of their numbers. So the
# query finds the latest entry dated before the period, moves forward by number to the first entry
# dated inside the period, and takes the entry before that one. Entries with lower numbers may still
# be dated inside the period. `misdated_total` adds up those that are dated no later than `until`.
#
# COALESCE(:day, pending_at) is there only to tell PostgreSQL that the parameter is a timestamp.
# IS TRUE stops both databases from using the index on dates, so they use the index on numbers.
WINDOWS = f"""
    SELECT l.*, e.number, e.staked, e.paid, e.deposited, (
        SELECT SUM(ABS(amount)) FROM wallets_entry
        WHERE wallet_id = e.wallet_id AND number <= e.number
            AND created_at > l.start AND created_at <= l.until AND house_account <> '{FREE_BETS}'
            AND kind = CASE l.kind WHEN 'deposit' THEN 'deposit' ELSE 'stake' END) AS misdated_total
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

# WINDOW lists the columns that `window` reads, when WINDOWS is a subquery called `lim`.
LIMIT = plain_sql.Columns(
    Limit, "lim", "id kind period amount pending_amount pending_at carried carried_until"
)
WINDOW = f"{LIMIT}, lim.staked, lim.paid, lim.deposited, lim.misdated_total"
OF_KIND = f"SELECT {WINDOW} FROM ({WINDOWS}) lim WHERE lim.kind = :kind"


class Window(NamedTuple):
    """A limit, and how much of each of the wallet's running totals lies outside its period."""

    limit: Limit
    staked: int
    paid: int
    deposited: int

    def used(self, wallet: Wallet, now: datetime) -> int:
        """Below zero for a loss limit, while the player is ahead."""
        limit, wagered = self.limit, wallet.staked - self.staked
        own = {
            "deposit": wallet.deposited - self.deposited,
            "wager": wagered,
            "loss": wagered - (wallet.paid - self.paid),
        }
        return own[limit.kind] + limit.carried_at(now)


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
) -> bool:
    """Set a limit, or lift it with None, and return whether that changed anything.

    The player's limit and the house's are separate rows.
    """
    set_by = Limit.Setter.PLAYER if by == events.PLAYER else Limit.Setter.HOUSE
    which = {"currency": currency, "kind": kind, "period": period, "set_by": set_by}
    with accounts.locked(player_id) as player:
        accounts.require_not_erased(player)
        now = timezone.now()
        limit = player.limits.filter(**which).first() or Limit(player=player, **which)
        current = limit.in_force(now)
        # This also keeps a retry of the same request from restarting the cooling-off period.
        if amount == (limit.pending_amount if limit.is_pending(now) else current):
            return False
        loosens = current is not None and (amount is None or amount > current)

        effective_at = None
        if current is not None and loosens and set_by == Limit.Setter.PLAYER:
            limit.amount, limit.pending_amount = current, amount
            limit.pending_at = effective_at = now + COOLING_OFF
            limit.save()
        elif amount is not None:
            limit.amount, limit.pending_amount, limit.pending_at = amount, None, None
            limit.save()
        else:
            limit.delete()
        _announce(limit, current, amount, effective_at, by=by, reason=reason)
    return True


def carry_over(erased: Player, player: Player, *, reason: str) -> None:
    """Copy an erased player's limits to a new one, with what is pending and what has been used.

    The new wallet lacks the old entries, so the use counts whole until the last of them is out of
    the period.
    """
    now = timezone.now()
    for limit in of_player(erased.id, now).order_by("id"):
        carried, until = limit.carried_at(now), limit.carried_until or now
        kind = Kind.DEPOSIT if limit.kind == Limit.Kind.DEPOSIT else Kind.STAKE
        if wallet := erased.wallets.filter(currency=limit.currency).first():
            found = {it.limit: it for it in windows(wallet, limit.kind, now)}
            carried = found[limit].used(wallet, now)
            own = wallet.entries.filter(kind=kind).exclude(house_account=FREE_BETS)
            last = own.aggregate(at=Max("created_at"))["at"]
            until = max(until, last + PERIODS[limit.period]) if last else until
        limit.pk, limit.player = None, player
        limit.carried, limit.carried_until = max(carried, 0), until
        limit.save()
        _announce(limit, None, limit.in_force(now), None, by=events.SYSTEM, reason=reason)


def _announce(
    limit: Limit,
    was: int | None,
    amount: int | None,
    later: datetime | None,
    *,
    by: str,
    reason: str,
) -> None:
    currency = limit.currency
    after: dict[str, Any] = {"amount": amount and currency.format_with_code(amount)}
    if later:
        after["effective_at"] = later
    events.record(
        "limit_set",
        by=by,
        player_id=limit.player_id,
        subject=str(limit),
        reason=reason,
        before={"amount": was and currency.format_with_code(was)},
        after=after,
    )
    outbox.publish(
        outbox.Type.PLAYER_LIMIT_CHANGED,
        limit.player_id,
        currency=currency.code,
        kind=limit.kind,
        period=limit.period,
        set_by=limit.set_by,
        amount=None if amount is None else currency.format(amount),
        effective_at=later or timezone.now(),
    )


def starts(now: datetime, *, overlap: timedelta = OVERLAP) -> dict[str, datetime]:
    """The parameters of WINDOWS, besides the player and the currency."""
    first = {period: now - length for period, length in PERIODS.items()}
    return first | {f"{period}_until": min(start + overlap, now) for period, start in first.items()}


def window(row: plain_sql.Row, *, taken_back: int = 0) -> Window:
    """Build a Window from a row that has the columns in WINDOW.

    `taken_back` is the total of payouts that were made before the period and voided during it. The
    voids lowered the wallet's `paid`, which would otherwise count as a loss in the period.
    """
    limit = LIMIT.read(row)
    staked, paid, deposited, misdated_total = (
        int(row[name] or 0) for name in ("staked", "paid", "deposited", "misdated_total")
    )
    if limit.kind == Limit.Kind.DEPOSIT:
        return Window(limit, staked, paid, deposited - misdated_total)
    return Window(limit, staked - misdated_total, paid - taken_back, deposited)


def windows(wallet: Wallet, kind: str, now: datetime) -> list[Window]:
    """A deal has a query of its own, which also sees open rounds and voids."""
    # This is rare, so it can afford to look for misdated entries in the whole period.
    times = starts(now, overlap=max(PERIODS.values()))
    whose = {"player": wallet.player_id, "currency": wallet.currency_id}
    return [window(row) for row in plain_sql.run(OF_KIND, kind=kind, **whose, **times)]


def require_deposit_allowed(wallet: Wallet, amount: int, now: datetime) -> None:
    for each in windows(wallet, Limit.Kind.DEPOSIT, now):
        require_within(each, wallet, amount, now)


def require_within(
    window: Window, wallet: Wallet, amount: int, now: datetime, *, committed: int = 0
) -> None:
    """Refuse an amount that would exceed the limit.

    `committed` also counts as used. It is what the player's open rounds may still stake, plus what
    they staked before the period began.
    """
    limit, used = window.limit, committed + window.used(wallet, now)
    most, currency = limit.in_force(now), wallet.currency
    if most is not None and used + amount > most:
        left = max(most - used, 0)
        raise Forbidden(
            "limit_reached",
            f"The {limit} is {currency.format_with_code(most)}, "
            f"and {currency.format_with_code(left)} of it is left. "
            f"This could take {currency.format_with_code(amount)}.",
            meta={
                "kind": limit.kind,
                "period": limit.period,
                "limit": currency.format(most),
                "left": currency.format(left),
                "needed": currency.format(amount),
            },
        )
