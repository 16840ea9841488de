"""The job that delivers events to webhooks, one batch at a time for each.

A node leases the webhook by setting `busy_until`, makes the calls with no transaction open, and
then records what happened. If it dies first, the lease expires and the batch is sent again.
A delivered event needs no row: the webhook's `position` moves past it. Any other event of the
batch gets a `Retry`, whether it failed or was not reached.

A webhook's circuit breaker is its `rests_until`. It is in the row, so that all nodes respect it.
"""

import logging
import time
from concurrent.futures import Future
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import chain, zip_longest
from threading import Lock
from typing import Any

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet

from casino import encryption
from casino.jobs.models import Job
from casino.outbound import calls
from casino.outbound.backoff import Backoff
from casino.outbox import OperatorEvent
from integrations import feed
from integrations.models import Retry, Webhook
from integrations.webhooks import sending

logger = logging.getLogger(__name__)

BATCH_SIZE = 500
CONCURRENCY = 16
MAX_SCANNED = 20_000  # How far a batch looks along the feed for events of the webhook's types.
POLL_SECONDS = 0.25  # Lets events gather, so that a busy webhook does not cost a write for each.
LEASE = timedelta(seconds=sending.START_SECONDS + sending.CALL_SECONDS + 5)
BACKOFF = Backoff(
    share=1,
    min_wait=timedelta(seconds=5),
    max_wait=timedelta(hours=1),
    give_up_after=timedelta(days=3),
)
RETIRED = "It answered with status 410, so it is retired. A replay starts it again."


@dataclass
class Batch:
    webhook: Webhook  # As it was leased.
    retries: list[Retry]
    fresh: list[OperatorEvent]
    end: int  # The webhook's position after `fresh`.
    outcome: Future[sending.Outcome]


# Batches outlast a run of the job, or each run would wait for the slowest endpoint.
_in_flight: list[Batch] = []
_one_thread = Lock()


def poll() -> bool:
    """Record the batches that have ended and start those that are due. True while any remain."""
    with _one_thread:
        for batch in [it for it in _in_flight if it.outcome.done()]:
            _in_flight.remove(batch)
            _finish(batch, batch.outcome.result())
        for webhook in _due(Job.now()):
            if _take_lease(webhook) and (started := _start(webhook)):
                _in_flight.append(started)
    if _in_flight:
        time.sleep(POLL_SECONDS)
    return bool(_in_flight)


def _due(now: datetime) -> QuerySet[Webhook]:
    # A lease that ends too far ahead, or a failure in the future, means the clock was put back.
    free = Q(busy_until=None) | Q(busy_until__lte=now) | Q(busy_until__gt=now + 2 * LEASE)
    not_paused = Q(rests_until=None) | Q(rests_until__lte=now) | Q(failed_at__gt=now)
    fresh = OperatorEvent.objects.filter(
        operator=OuterRef("operator"), position__gt=OuterRef("position")
    )
    retries = Retry.objects.filter(webhook=OuterRef("id"))
    waiting = (
        Exists(fresh)
        | Exists(retries.filter(due_at__lte=now))
        | Exists(retries.filter(due_at=None))
    )
    return Webhook.objects.filter(free, not_paused, waiting, retired_at=None)


def _unchanged(webhook: Webhook) -> QuerySet[Webhook]:
    """The webhook's row, unless it has since been leased, replayed or removed."""
    return Webhook.objects.filter(
        id=webhook.id, position=webhook.position, busy_until=webhook.busy_until
    )


def _take_lease(webhook: Webhook) -> bool:
    row = _unchanged(webhook)
    webhook.busy_until = Job.now() + LEASE
    return bool(row.update(busy_until=webhook.busy_until))


def _start(webhook: Webhook) -> Batch | None:
    now = Job.now()
    try:
        url, secret = webhook.whole_url(), encryption.decrypt(webhook.secret)
    except encryption.KeyMissing as fault:
        # The fault is ours, so it counts as no event's failure. The lease is left to expire.
        logger.error("Nothing was sent to the webhook %s. %s", webhook.id, fault)
        _unchanged(webhook).update(answering=False, failed_at=now, failure=str(fault))
        return None

    # Until it answers, an endpoint gets one socket and a small batch, so dead ones cost little.
    limit, concurrency = (
        (BATCH_SIZE, CONCURRENCY) if webhook.answering else (sending.FAILURE_THRESHOLD, 1)
    )
    failed = webhook.retries.filter(due_at__lte=now)
    due_retries = list(failed.order_by("due_at", "event")[:limit])
    # What the last batch did not reach goes before anything newer, to keep each player's order.
    unreached = webhook.retries.filter(due_at=None).order_by("event__position")
    left = list(unreached[:limit])
    fresh, end = _next_events(webhook, limit - len(left))

    # Retries and first tries alternate, so that neither kind can starve the other.
    waiting = OperatorEvent.objects.filter(id__in=[it.event_id for it in due_retries + left])
    by_id = {event.id: event for event in feed.to_show(waiting)}
    retries, firsts = ([by_id[it.event_id] for it in rows] for rows in (due_retries, left))
    # A retry goes first only after a pause, since one that hangs would use up the batch's time.
    kinds = (retries, firsts + fresh) if webhook.rests_until else (firsts + fresh, retries)
    mixed = chain.from_iterable(zip_longest(*kinds))
    events = [feed.show(event) for event in mixed if event]
    outcome = calls.start(sending.send_all(url, secret, events, concurrency))
    return Batch(webhook, due_retries + left, fresh, end, outcome)


def _next_events(webhook: Webhook, limit: int) -> tuple[list[OperatorEvent], int]:
    """The next events of the webhook's types, and its position after them."""
    end = min(feed.last_position(webhook.operator_id), webhook.position + MAX_SCANNED)
    ahead = feed.after(webhook.operator_id, webhook.position).filter(position__lte=end)
    fresh = list(
        feed.to_show(ahead.filter(type__in=webhook.types) if webhook.types else ahead)[:limit]
    )
    if len(fresh) == limit:
        end = fresh[-1].position if fresh else webhook.position
    return fresh, end


@transaction.atomic
def _finish(batch: Batch, outcome: sending.Outcome) -> None:
    webhook, now = batch.webhook, Job.now()
    changes: dict[str, Any] = {"position": batch.end, "busy_until": None, "rests_until": None}
    if outcome.tried or outcome.gone:
        is_overloaded = 2 * outcome.overloads > len(outcome.tried)
        changes["answering"] = not (is_overloaded or outcome.pause_seconds or outcome.gone)
    if failures := list(filter(None, outcome.tried.values())):
        changes |= {"failed_at": now, "failure": failures[-1]}
    if outcome.pause_seconds:
        pause = min(outcome.pause_seconds, BACKOFF.max_wait.total_seconds())
        changes["rests_until"] = now + timedelta(seconds=pause)
    if outcome.gone:
        changes |= {"retired_at": now, "failed_at": now, "failure": RETIRED}
    if _unchanged(webhook).update(**changes):
        _schedule_retries(batch, outcome.tried, now)


def _schedule_retries(batch: Batch, tried: dict[int, str], now: datetime) -> None:
    webhook = batch.webhook
    earlier = {retry.event_id: retry.first_failed_at for retry in batch.retries}
    webhook.retries.filter(event__in=earlier.keys() & tried.keys()).delete()
    failed = {event: earlier.get(event) or now for event, failure in tried.items() if failure}
    kept = [
        Retry(webhook=webhook, event_id=event, first_failed_at=first, due_at=_next_try(first, now))
        for event, first in failed.items()
        if now - first < BACKOFF.give_up_after
    ]
    left = [Retry(webhook=webhook, event=it) for it in batch.fresh if it.id not in tried]
    Retry.objects.bulk_create(kept + left)
    if lost := len(failed) - len(kept):
        logger.warning("Gave up on %d events for the webhook %s.", lost, webhook.id)
        Webhook.objects.filter(id=webhook.id).update(given_up=F("given_up") + lost)


def _next_try(first_failed_at: datetime, now: datetime) -> datetime:
    """The last try comes just as the time runs out."""
    return min(now + BACKOFF.wait(now - first_failed_at), first_failed_at + BACKOFF.give_up_after)
