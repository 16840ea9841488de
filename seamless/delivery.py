"""The job that settles transfers. It rolls back debits with no deal, and sends what is owed.

A node leases a transfer by putting off its `due_at`, and calls with no transaction open. If it
dies, the lease expires. Sending twice does no harm, because the id is the same.
"""

import time
from collections import Counter
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import suppress
from datetime import timedelta
from threading import Lock

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from casino.players import accounts
from seamless import books, calling, circuit_breaker, protocol, transfers
from seamless.models import OWING, OperatorWallet, State, Transfer, due
from seamless.transfers import Exchange

# Limits on calls in flight, for each operator and kind, so that one that hangs delays no other.
# First tries have a limit of their own, so that none waits behind transfers that keep failing.
MAX_FIRST_TRIES_IN_FLIGHT, MAX_RETRIES_IN_FLIGHT = 64, 16
CALL_SECONDS = 15  # As the protocol promises.
LEASE = timedelta(seconds=CALL_SECONDS + 5)
BATCH = 200
POLL_SECONDS = 0.25

# Calls outlast a run of the job, or each run would wait for the slowest wallet.
_in_flight: dict[Future[Exchange], Transfer] = {}
_one_thread = Lock()


def poll() -> bool:
    """Start the calls that are due, and record those that end. Return whether more may follow."""
    with _one_thread:
        _abandon_overdue()
        _start_due()
        if not _in_flight:
            return False
        for called in wait(_in_flight, POLL_SECONDS, FIRST_COMPLETED).done:
            transfers.note_delivery(_in_flight.pop(called), called.result())
        return True


def _due(state: State) -> QuerySet[Transfer]:
    return Transfer.objects.filter(due(timezone.now()), settled_at=None, state=state)


def _abandon_overdue() -> None:
    for bet in _due(State.PENDING)[:BATCH]:
        with suppress(accounts.Busy), accounts.locked(bet.player_id, wait=False):
            books.abandon(bet)


def _start_due() -> None:
    earlier = Transfer.objects.filter(
        round=OuterRef("round"), id__lt=OuterRef("id"), state__in=OWING
    )
    ready = _due(State.OWED).exclude(Exists(earlier)).annotate(is_first=Q(tries=0))
    busy = Counter((it.operator_id, it.kind, not it.tries) for it in _in_flight.values())
    for operator, kind, is_first in ready.values_list("operator", "kind", "is_first").distinct():
        slots = MAX_FIRST_TRIES_IN_FLIGHT if is_first else MAX_RETRIES_IN_FLIGHT
        slots -= busy[operator, kind, is_first]
        if slots <= 0 or not (is_first or circuit_breaker.may_call(operator, kind)):
            continue
        queue = ready.filter(operator=operator, kind=kind, is_first=is_first).order_by("due_at")
        wallet = OperatorWallet.objects.get(operator=operator)
        for transfer in queue.select_related("player", "currency")[:slots]:
            if _take_lease(transfer):
                _in_flight[_start(wallet, transfer)] = transfer


def _take_lease(transfer: Transfer) -> bool:
    unchanged = Transfer.objects.filter(id=transfer.id, state=State.OWED, due_at=transfer.due_at)
    transfer.due_at = timezone.now() + LEASE
    with transaction.atomic():
        # A row that is locked is left for a later run, so that it holds up no other.
        is_free = bool(unchanged.select_for_update(skip_locked=True).values("id"))
        return is_free and bool(unchanged.update(due_at=transfer.due_at))


def _start(wallet: OperatorWallet, transfer: Transfer) -> Future[Exchange]:
    request = protocol.request_for(transfer, str(transfer.player.external_id))
    until = time.monotonic() + CALL_SECONDS
    return calling.start(wallet, transfer.kind, request, until=until)
