"""What a player can do with their play session: see it, answer its reminder, and limit it."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any, NamedTuple
from uuid import UUID

from django.utils import timezone

from casino import database, outbox
from casino.event_log import events
from casino.operators.models import Operator
from casino.players import accounts
from casino.players.models import Opening, PlaySession
from casino.refusals import Conflict
from games.models import Void
from play import limit_windows
from play.read import read_session, read_session_or_begin
from play.write import write_sessions
from wallets.chain import FREE_ACCOUNTS
from wallets.models import Currency, Entry, Kind, Wallet


class Total(NamedTuple):
    currency: Currency
    staked: int
    paid: int

    @property
    def net(self) -> int:
        return self.paid - self.staked


class Limits(NamedTuple):
    minutes: int
    currency: Currency
    loss: int


class Summary(NamedTuple):
    """Between sessions, it has only the first three."""

    now: datetime
    policy: Operator
    last_dealt_at: datetime | None
    started_at: datetime | None = None
    ends_at: datetime | None = None
    reminded_at: datetime | None = None
    reminder_due_at: datetime | None = None
    totals: Sequence[Total] = ()
    limits: Limits | None = None
    time_limit_at: datetime | None = None
    loss_left: str | None = None


@database.snapshot()
def summary(player_id: UUID) -> Summary:
    """An open page asks for this every few seconds, so its cost does not grow with the rounds."""
    session, _, last_dealt_at, now = read_session(player_id)
    policy = Operator.objects.get(players=player_id)
    if session is None:
        return Summary(now, policy, last_dealt_at)
    wallets, limits = _wallets(session), _limits(session)
    return Summary(
        now,
        policy,
        last_dealt_at,
        started_at=session.started_at,
        ends_at=session.ends_at(policy),
        reminded_at=session.reminded_at,
        reminder_due_at=session.reminder_due_at(policy, now),
        totals=list(_totals(session, wallets)),
        limits=limits,
        time_limit_at=session.time_limit_at,
        loss_left=limits and limits.currency.format(limits.loss - _lost(session, wallets, now)),
    )


def acknowledge(player_id: UUID) -> None:
    """Start the next interval between reminders, and tell the operator what the player was told."""
    with accounts.locked(player_id):
        session, *_, now = read_session(player_id)
        if session is None:  # It ended while the reminder was shown.
            return
        session.reminded_at = now
        write_sessions([session])
        totals = [
            {"currency": it.currency.code}
            | {name: it.currency.format(getattr(it, name)) for name in ("staked", "paid", "net")}
            for it in _totals(session, _wallets(session))
        ]
        reminded = outbox.Type.PLAYER_REMINDED
        outbox.publish(reminded, player_id, started_at=session.started_at, totals=totals)


def set_limits(player_id: UUID, wanted: Limits) -> None:
    """Both count from the start of the session. They can be tightened, and nothing else."""
    with accounts.locked(player_id) as player:
        wanted.currency.require_offered_to(player, player.operator)
        session = read_session_or_begin(player_id)
        if (before := _limits(session)) == wanted:
            return
        if before:
            _require_no_looser(wanted, before)
        else:  # Or new limits could lapse with their session, before the next deal.
            session.active_at = max(session.active_at, timezone.now())
        session.limit_minutes, session.limit_loss = wanted.minutes, wanted.loss
        session.limit_currency = wanted.currency.code
        write_sessions([session])
        events.record(
            "session_limits_set",
            by=events.PLAYER,
            player_id=player_id,
            before=before and _logged(before),
            after=_logged(wanted) | {"started_at": session.started_at},
        )


def _require_no_looser(wanted: Limits, before: Limits) -> None:
    for attr, is_looser in [
        ("currency", wanted.currency != before.currency),
        ("minutes", wanted.minutes > before.minutes),
        ("loss", wanted.loss > before.loss),
    ]:
        if is_looser:
            limits = "{minutes} minutes and a loss of {loss}".format_map(_logged(before))
            detail = f"This session is limited to {limits}. That can only be tightened."
            raise Conflict("session_limits_fixed", detail, attr)


def _limits(session: PlaySession) -> Limits | None:
    minutes, code, loss = session.limit_minutes, session.limit_currency, session.limit_loss
    return Limits(minutes, Currency.named(code), loss) if minutes and code and loss else None


def _logged(limits: Limits) -> dict[str, Any]:
    return {"minutes": limits.minutes, "loss": limits.currency.format_with_code(limits.loss)}


def _lost(session: PlaySession, wallets: list[Wallet], now: datetime) -> int:
    """How much of the loss limit the next deal would find used."""
    return sum(
        min(window.used(wallet, now) + in_open_rounds, window.limit.amount)
        for wallet in wallets
        for window, in_open_rounds in limit_windows.of_session(session, wallet)
    )


def _wallets(session: PlaySession) -> list[Wallet]:
    wallets = Wallet.objects.filter(player=session.player_id).select_related("currency")
    return list(wallets.order_by("id"))


def _totals(session: PlaySession, wallets: list[Wallet]) -> Iterator[Total]:
    """What each wallet has staked and been paid since its opening, void and free rounds apart."""
    voids = list(Void.objects.filter(player=session.player_id).values_list("round", flat=True))
    voided = list(Entry.objects.filter(round__in=voids).exclude(house_account__in=FREE_ACCOUNTS))
    for wallet in (it for it in wallets if it.currency_id in session.openings):
        opening = Opening(*session.openings[wallet.currency_id])
        staked, paid = wallet.staked - opening.staked, wallet.paid - opening.paid
        for entry in voided:
            if entry.wallet_id != wallet.id or entry.number <= opening.number:
                continue
            if entry.kind == Kind.STAKE:
                staked += entry.amount
            elif entry.kind == Kind.PAYOUT or entry.amount < 0:  # Or the reversal of a payout.
                paid -= entry.amount
        yield Total(wallet.currency, staked, paid)
