"""Deposit, wager and loss limits. They are checked under the player's lock, before money moves."""

from datetime import datetime, timedelta
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Q, QuerySet
from django.utils import timezone

from casino.database import plain_sql
from casino.players import accounts, events, outbox
from casino.refusals import Forbidden
from wallets.models import Currency, Limit, Wallet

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
# be dated inside the period. `passed_over` adds up those that are dated no later than `until`.
#
# COALESCE(:day, pending_at) is there only to tell PostgreSQL that the parameter is a timestamp.
# IS TRUE stops both databases from using the index on dates, so they use the index on numbers.
WINDOWS = """
    SELECT l.*, e.number, e.staked, e.paid, e.deposited, (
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

# WINDOW lists the columns that `window` reads, when WINDOWS is a subquery called `lim`.
LIMIT = plain_sql.Columns(Limit, "lim", "id kind period amount pending_amount pending_at")
WINDOW = f"{LIMIT}, lim.staked, lim.paid, lim.deposited, lim.passed_over"
DEPOSIT_WINDOWS = f"SELECT {WINDOW} FROM ({WINDOWS}) lim WHERE lim.kind = 'deposit'"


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

        after: dict[str, Any] = {"amount": amount and currency.spell(amount)}
        if current is not None and loosens and set_by == Limit.Setter.PLAYER:
            limit.amount, limit.pending_amount = current, amount
            limit.pending_at = now + COOLING_OFF
            limit.save()
            after["effective_at"] = limit.pending_at
        elif amount is not None:
            limit.amount, limit.pending_amount, limit.pending_at = amount, None, None
            limit.save()
        else:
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
        outbox.publish(
            outbox.Type.PLAYER_LIMIT_CHANGED,
            player_id,
            **which | {"currency": currency.code},
            amount=None if amount is None else currency.show(amount),
            effective_at=after.get("effective_at", now),
        )
    return True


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
    staked, paid, deposited, passed_over = (
        int(row[name] or 0) for name in ("staked", "paid", "deposited", "passed_over")
    )
    if limit.kind == Limit.Kind.DEPOSIT:
        return Window(limit, staked, paid, deposited - passed_over)
    return Window(limit, staked - passed_over, paid - taken_back, deposited)


def require_deposit_allowed(wallet: Wallet, amount: int, now: datetime) -> None:
    # Deposits are rare, so their query can afford to look for misdated entries in the whole period.
    times = starts(now, overlap=max(PERIODS.values()))
    whose = {"player": wallet.player_id, "currency": wallet.currency_id}
    for row in plain_sql.run(DEPOSIT_WINDOWS, **whose, **times):
        require_within(window(row), wallet, amount, now)


def require_within(
    window: Window, wallet: Wallet, amount: int, now: datetime, *, committed: int = 0
) -> None:
    """Refuse an amount that would exceed the limit.

    `committed` also counts as used. It is what the player's open rounds may still stake, plus what
    they staked before the period began.
    """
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
            meta={"left": wallet.currency.show(max(most - used, 0))},
        )
