"""Delivers events in turns. In a turn, one node sends one batch to one webhook.

A node claims the webhook by setting `busy_until`, makes the calls with no transaction open, and
then writes down what happened. If it dies first, the claim runs out and the batch is sent again.
A delivered event needs no row: the webhook's `position` moves past it. Any other event of the
batch gets a `Retry`, whether it failed or was not reached.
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
from casino.outbox import OperatorEvent
from integrations import feed
from integrations.models import Retry, Webhook
from integrations.webhooks import sending

logger = logging.getLogger(__name__)

BATCH = 500
AT_ONCE = 16
SEARCHED = 20_000  # How far a turn looks along the feed for events of the webhook's types.
PAUSE_SECONDS = 0.25  # Lets events gather, so that a busy webhook does not cost a write for each.
CLAIM = timedelta(seconds=sending.START_SECONDS + sending.CALL_SECONDS + 5)
SHORTEST_WAIT, LONGEST_WAIT = timedelta(seconds=5), timedelta(hours=1)
GIVE_UP_AFTER = timedelta(days=3)
RETIRED = "It answered with status 410, so it is retired. A replay starts it again."


@dataclass
class Turn:
    webhook: Webhook  # As it was claimed.
    retries: list[Retry]
    fresh: list[OperatorEvent]
    end: int  # The webhook's position after `fresh`.
    outcome: Future[sending.Outcome]


# Turns outlast a run of the job, or each run would wait for the slowest endpoint.
_under_way: list[Turn] = []
_one_thread = Lock()


def advance() -> bool:
    """Finish the turns that have ended and begin those that are due. Say if any is under way."""
    with _one_thread:
        for turn in [it for it in _under_way if it.outcome.done()]:
            _under_way.remove(turn)
            _finish(turn, turn.outcome.result())
        for webhook in _due(Job.now()):
            if _claim(webhook) and (begun := _begin(webhook)):
                _under_way.append(begun)
    if _under_way:
        time.sleep(PAUSE_SECONDS)
    return bool(_under_way)


def _due(now: datetime) -> QuerySet[Webhook]:
    # A claim that ends too far ahead, or a failure that is ahead, means a clock that was put back.
    free = Q(busy_until=None) | Q(busy_until__lte=now) | Q(busy_until__gt=now + 2 * CLAIM)
    rested = Q(rests_until=None) | Q(rests_until__lte=now) | Q(failed_at__gt=now)
    fresh = OperatorEvent.objects.filter(
        operator=OuterRef("operator"), position__gt=OuterRef("position")
    )
    retries = Retry.objects.filter(webhook=OuterRef("id"))
    waiting = (
        Exists(fresh)
        | Exists(retries.filter(due_at__lte=now))
        | Exists(retries.filter(due_at=None))
    )
    return Webhook.objects.filter(free, rested, waiting, retired_at=None)


def _unchanged(webhook: Webhook) -> QuerySet[Webhook]:
    """The webhook's row, unless it has since been claimed, replayed or removed."""
    return Webhook.objects.filter(
        id=webhook.id, position=webhook.position, busy_until=webhook.busy_until
    )


def _claim(webhook: Webhook) -> bool:
    row = _unchanged(webhook)
    webhook.busy_until = Job.now() + CLAIM
    return bool(row.update(busy_until=webhook.busy_until))


def _begin(webhook: Webhook) -> Turn | None:
    now = Job.now()
    try:
        url, secret = webhook.whole_url(), encryption.decrypt(webhook.secret)
    except encryption.KeyMissing as fault:
        # The fault is ours, so no event's three days begin. The claim is left to run out.
        logger.error("Nothing was sent to the webhook %s. %s", webhook.id, fault)
        _unchanged(webhook).update(answering=False, failed_at=now, failure=str(fault))
        return None

    # Until it keeps up, an endpoint gets one socket and a small batch, so dead ones cost little.
    most, at_once = (BATCH, AT_ONCE) if webhook.answering else (sending.MOST_FAILURES, 1)
    failed = webhook.retries.filter(due_at__lte=now)
    again = list(failed.order_by("due_at", "event")[:most])
    # What the last turn did not reach goes before anything newer, to keep each player's order.
    unreached = webhook.retries.filter(due_at=None).order_by("event__position")
    left = list(unreached[:most])
    fresh, end = _ahead(webhook, most - len(left))

    # Second tries and first ones alternate, so that neither kind can starve the other.
    waiting = OperatorEvent.objects.filter(id__in=[it.event_id for it in again + left])
    by_id = {event.id: event for event in feed.to_show(waiting)}
    seconds, firsts = ([by_id[it.event_id] for it in rows] for rows in (again, left))
    # Only after a rest does a second try lead: one that hangs would take the whole turn.
    kinds = (seconds, firsts + fresh) if webhook.rests_until else (firsts + fresh, seconds)
    mixed = chain.from_iterable(zip_longest(*kinds))
    events = [feed.show(event) for event in mixed if event]
    outcome = calls.start(sending.send_all(url, secret, events, at_once))
    return Turn(webhook, again + left, fresh, end, outcome)


def _ahead(webhook: Webhook, most: int) -> tuple[list[OperatorEvent], int]:
    """The next events of the webhook's types, and its position after them."""
    end = min(feed.last_position(webhook.operator_id), webhook.position + SEARCHED)
    ahead = feed.after(webhook.operator_id, webhook.position).filter(position__lte=end)
    fresh = list(
        feed.to_show(ahead.filter(type__in=webhook.types) if webhook.types else ahead)[:most]
    )
    if len(fresh) == most:
        end = fresh[-1].position if fresh else webhook.position
    return fresh, end


@transaction.atomic
def _finish(turn: Turn, outcome: sending.Outcome) -> None:
    webhook, now = turn.webhook, Job.now()
    changes: dict[str, Any] = {"position": turn.end, "busy_until": None, "rests_until": None}
    if outcome.tried or outcome.gone:
        is_strained = 2 * outcome.strains > len(outcome.tried)
        changes["answering"] = not (is_strained or outcome.rest or outcome.gone)
    if failures := list(filter(None, outcome.tried.values())):
        changes |= {"failed_at": now, "failure": failures[-1]}
    if outcome.rest:
        rest = timedelta(seconds=min(outcome.rest, LONGEST_WAIT.total_seconds()))
        changes["rests_until"] = now + rest
    if outcome.gone:
        changes |= {"retired_at": now, "failed_at": now, "failure": RETIRED}
    if _unchanged(webhook).update(**changes):
        _schedule_retries(turn, outcome.tried, now)


def _schedule_retries(turn: Turn, tried: dict[int, str], now: datetime) -> None:
    webhook = turn.webhook
    earlier = {retry.event_id: retry.first_failed_at for retry in turn.retries}
    webhook.retries.filter(event__in=earlier.keys() & tried.keys()).delete()
    failed = {event: earlier.get(event) or now for event, failure in tried.items() if failure}
    kept = [
        Retry(webhook=webhook, event_id=event, first_failed_at=first, due_at=_next_try(first, now))
        for event, first in failed.items()
        if now - first < GIVE_UP_AFTER
    ]
    left = [Retry(webhook=webhook, event=it) for it in turn.fresh if it.id not in tried]
    Retry.objects.bulk_create(kept + left)
    if lost := len(failed) - len(kept):
        logger.warning("Gave up on %d events for the webhook %s.", lost, webhook.id)
        Webhook.objects.filter(id=webhook.id).update(given_up=F("given_up") + lost)


def _next_try(first_failed_at: datetime, now: datetime) -> datetime:
    """Wait as long again as the event has been failing, so that the waits double."""
    wait = min(max(now - first_failed_at, SHORTEST_WAIT), LONGEST_WAIT)
    return min(now + wait, first_failed_at + GIVE_UP_AFTER)
