"""Settles what requests have left. It rolls back debits with no deal, and sends what is owed.

A node claims a transfer by putting off its `due_at`, and calls with no transaction open. If it
dies, the claim runs out. Sending twice does no harm, because the id is the same.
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
from seamless import books, calling, protocol, rest, transfers
from seamless.models import OWING, OperatorWallet, State, Transfer, due
from seamless.transfers import Exchange

# For each operator and kind, so that one that hangs holds up no other. First tries have places of
# their own, so that none waits behind transfers that keep failing.
FIRST_TRIES_AT_ONCE, RETRIES_AT_ONCE = 64, 16
CALL_SECONDS = 15  # As the protocol promises.
CLAIM = timedelta(seconds=CALL_SECONDS + 5)
BATCH = 200
PAUSE_SECONDS = 0.25

# Calls outlast a run of the job, or each run would wait for the slowest wallet.
_under_way: dict[Future[Exchange], Transfer] = {}
_one_thread = Lock()


def advance() -> bool:
    """Begin the calls that are due, and write down those that end. Say if more may follow."""
    with _one_thread:
        _abandon_overdue()
        _begin_due()
        if not _under_way:
            return False
        for called in wait(_under_way, PAUSE_SECONDS, FIRST_COMPLETED).done:
            transfers.note_delivery(_under_way.pop(called), called.result())
        return True


def _due(state: State) -> QuerySet[Transfer]:
    return Transfer.objects.filter(due(timezone.now()), settled_at=None, state=state)


def _abandon_overdue() -> None:
    for bet in _due(State.PENDING)[:BATCH]:
        with suppress(accounts.Busy), accounts.locked(bet.player_id, wait=False):
            books.abandon(bet)


def _begin_due() -> None:
    earlier = Transfer.objects.filter(
        round=OuterRef("round"), id__lt=OuterRef("id"), state__in=OWING
    )
    ready = _due(State.OWED).exclude(Exists(earlier)).annotate(is_first=Q(tries=0))
    busy = Counter((it.operator_id, it.kind, not it.tries) for it in _under_way.values())
    for operator, kind, is_first in ready.values_list("operator", "kind", "is_first").distinct():
        places = FIRST_TRIES_AT_ONCE if is_first else RETRIES_AT_ONCE
        places -= busy[operator, kind, is_first]
        if places <= 0 or not (is_first or rest.may_call(operator, kind)):
            continue
        line = ready.filter(operator=operator, kind=kind, is_first=is_first).order_by("due_at")
        wallet = OperatorWallet.objects.get(operator=operator)
        for transfer in line.select_related("player", "currency")[:places]:
            if _claim(transfer):
                _under_way[_begin(wallet, transfer)] = transfer


def _claim(transfer: Transfer) -> bool:
    unchanged = Transfer.objects.filter(id=transfer.id, state=State.OWED, due_at=transfer.due_at)
    transfer.due_at = timezone.now() + CLAIM
    with transaction.atomic():
        # A row that is locked is left for a later run, so that it holds up no other.
        is_free = bool(unchanged.select_for_update(skip_locked=True).values("id"))
        return is_free and bool(unchanged.update(due_at=transfer.due_at))


def _begin(wallet: OperatorWallet, transfer: Transfer) -> Future[Exchange]:
    request = protocol.request_for(transfer, str(transfer.player.external_id))
    until = time.monotonic() + CALL_SECONDS
    return calling.start(wallet, transfer.kind, request, until=until)
