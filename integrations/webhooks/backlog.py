"""Measures the events that webhooks have yet to take, in one query for all webhooks."""

from typing import Any

from django.db.models import IntegerField, OuterRef, Q, QuerySet, Subquery, TextField, Value
from django.db.models.functions import Cast, Coalesce, Concat, Least
from django.db.models.lookups import Contains, IsNull

from casino.outbox import OperatorEvent
from integrations import feed
from integrations.models import Retry, Webhook

MOST_COUNTED = 100_000  # A dead endpoint's backlog keeps growing, so the count is capped.


class RowCount(Subquery):
    template = "(SELECT COUNT(*) FROM (%(subquery)s) counted)"
    output_field = IntegerField()


def counted(webhooks: QuerySet[Webhook]) -> QuerySet[Any]:
    """Annotate each with its `backlog`, up to MOST_COUNTED."""
    waiting: list[QuerySet[Any]] = [_retries(), *_untried()]
    retried, numbered, new = (
        RowCount(rows.order_by().values("id")[:MOST_COUNTED]) for rows in waiting
    )
    return webhooks.annotate(backlog=Least(retried + numbered + new, MOST_COUNTED))


def dated(webhooks: QuerySet[Webhook]) -> QuerySet[Any]:
    """Annotate each with `waiting_since`: the time of the first event that it has yet to take."""
    retried = _retries().order_by("event_id").values("event__created_at")
    firsts = [retried, *(events.values("created_at") for events in _untried())]
    return webhooks.annotate(waiting_since=Coalesce(*(Subquery(it[:1]) for it in firsts)))


def _retries() -> QuerySet[Retry]:
    return Retry.objects.filter(webhook=OuterRef("id"))


def _untried() -> list[QuerySet[OperatorEvent]]:
    """The numbered events and the unnumbered, as two queries so that each can use its index."""
    # SQLite cannot ask a JSON list what it holds, so both databases search its text.
    types, quoted = Cast(OuterRef("types"), TextField()), Concat(Value('"'), "type", Value('"'))
    wanted = Q(IsNull(types, True)) | Q(Contains(types, quoted)), Q(operator=OuterRef("operator"))
    numbered = OperatorEvent.objects.filter(*wanted, position__gt=OuterRef("position"))
    return [numbered.order_by("position"), feed.unnumbered().filter(*wanted).order_by("id")]
