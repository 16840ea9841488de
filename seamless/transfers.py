"""Records what became of a transfer: its calls, and the state that they leave it in."""

from datetime import datetime
from functools import partial
from typing import Any, NamedTuple

from django.utils import timezone

from casino import pausing
from casino.event_log import events
from seamless import sql
from seamless.models import BACKOFF, UNSETTLED, State, Transfer
from seamless.protocol import Outcome, Reply

FIRST_CALLS_KEPT, LAST_CALLS_KEPT = 10, 40


class Call(NamedTuple):
    at: datetime
    ms: int
    reply: Reply

    def as_json(self) -> dict[str, Any]:
        reply = self.reply._asdict()
        kept = {name: reply[name] for name in ("outcome", "status", "api_code", "detail")}
        return {"at": self.at.isoformat(), "ms": self.ms} | kept


class Exchange(NamedTuple):
    """One request, and each call that was made with it."""

    calls: list[Call]

    @property
    def reply(self) -> Reply:
        return self.calls[-1].reply

    @property
    def was_repeated(self) -> bool:
        """Whether a call before the last may have arrived."""
        return any(call.reply.outcome == Outcome.UNKNOWN for call in self.calls[:-1])

    @property
    def outcome(self) -> Outcome:
        # A refusal says nothing of an earlier call, which may have been taken or may yet be.
        if self.reply.outcome == Outcome.REFUSED and self.was_repeated:
            return Outcome.UNKNOWN
        return self.reply.outcome


def move(transfer: Transfer, state: State, exchange: Exchange | None = None, **more: Any) -> bool:
    """Put an unsettled transfer in a state. Return False if someone else settled it first.

    The calls are recorded either way.
    """
    while True:
        is_open = transfer.settled_at is None
        if sql.update(made := change(transfer, state, exchange, **more)):
            vars(transfer).update(made.values)
            return is_open
        transfer.refresh_from_db()


def change(transfer: Transfer, state: State, exchange: Exchange | None, **more: Any) -> sql.Change:
    values = _with_calls(transfer, exchange) if exchange else {}
    if transfer.settled_at is None:
        settled_at = None if state in UNSETTLED else timezone.now()
        values |= {"state": state, "settled_at": settled_at} | more
    return sql.Change(transfer, values)


def note_delivery(
    transfer: Transfer, exchange: Exchange, *, is_first: bool = False, is_extra: bool = False
) -> None:
    """Record a try of an owed transfer. Even a refusal leaves it owed: the round has been played.

    `is_first` means that nobody has sent it before. Only then is the balance kept, since a wallet
    answers a repeated id with the balance of the first time. `is_extra` means that a later request
    made the try. That does not put off the job's next one, which has a longer timeout.
    """
    if exchange.outcome == Outcome.DONE:
        is_fresh = is_first and not exchange.was_repeated
        move(transfer, State.DONE, exchange, balance=exchange.reply.balance if is_fresh else None)
        if transfer.state == State.SETTLED_BY_HAND and transfer.amount:
            # Staff settled it during this call. The scheduled audit makes a finding of the event.
            pausing.alone(partial(_record_late_arrival, transfer))
        return
    now = timezone.now()
    age = now - transfer.created_at
    if is_extra:
        transfer.refresh_from_db(fields=["due_at"])  # The job may have leased it during the call.
    later = {} if is_extra else {"due_at": now + BACKOFF.wait(age)}
    move(transfer, State.OWED if age < BACKOFF.give_up_after else State.STUCK, exchange, **later)


def _record_late_arrival(transfer: Transfer) -> None:
    player, subject = transfer.player_id, str(transfer.id_provider)
    events.record("transfer_arrived_late", by=events.SYSTEM, player_id=player, subject=subject)


def _with_calls(transfer: Transfer, exchange: Exchange) -> dict[str, Any]:
    calls = transfer.calls + [call.as_json() for call in exchange.calls]
    del calls[FIRST_CALLS_KEPT:-LAST_CALLS_KEPT]
    return {
        "calls": calls,
        "tries": transfer.tries + len(exchange.calls),
        "id_operator": transfer.id_operator or exchange.reply.id_operator,
        "round_operator": transfer.round_operator or exchange.reply.round_operator,
    }
