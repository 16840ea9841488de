"""Each operator's events, in one order that has no gaps.

An id cannot give that order, since a lower one may commit later. So an event is written with no
position, and is given the next one after it has committed. A lock keeps two callers apart.
"""

from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet
from rest_framework.fields import DateTimeField

from casino import database
from casino.database import plain_sql
from casino.outbox import OperatorEvent

BATCH = 5000

# The COALESCE keeps the last line off the index of events with no position. PostgreSQL expects that
# index to be empty, and would read the whole batch again for each event in it.
NUMBER = f"""UPDATE players_operatorevent SET position = :last + waiting.place
    FROM (
        SELECT id AS event, ROW_NUMBER() OVER (ORDER BY id) AS place FROM (
            SELECT id FROM players_operatorevent
            WHERE position IS NULL AND operator_id = :operator ORDER BY id LIMIT {BATCH}) batch
    ) waiting
    WHERE id = waiting.event AND COALESCE(position, 0) = 0 RETURNING 1"""


def number_all() -> bool:
    """Number a batch of each operator's events, and say whether more may be waiting."""
    waiting = unnumbered().values_list("operator", flat=True)
    return BATCH in [number(operator) for operator in waiting.distinct()]


def number(operator: str) -> int:
    """Give positions to a batch of the operator's events, and return how many."""
    if not unnumbered().filter(operator=operator).exists():
        return 0  # On SQLite, a transaction would make play wait.
    with transaction.atomic():
        database.advisory_lock(f"events of {operator}")
        return len(plain_sql.run(NUMBER, operator=operator, last=last_position(operator)))


def unnumbered() -> QuerySet[OperatorEvent]:
    return OperatorEvent.objects.filter(position=None)


def last_position(operator: str) -> int:
    return after(operator, 0).values_list("position", flat=True).last() or 0


def after(operator: str, position: int) -> QuerySet[OperatorEvent]:
    events = OperatorEvent.objects.filter(operator=operator, position__gt=position)
    return events.order_by("position")


def to_show(events: QuerySet[OperatorEvent]) -> QuerySet[Any]:
    """Add each player's external id. It is not stored in events, so an erasure leaves no copy."""
    return events.annotate(external_id=F("player__external_id"))


def show(event: Any) -> dict[str, Any]:
    """An event from `to_show`, as the feed and webhooks send it. See `api/event_schemas.py`."""
    return {
        "id": str(event.id),
        "type": event.type,
        "timestamp": DateTimeField().to_representation(event.created_at),
        "data": {"player": str(event.player_id), "external_id": event.external_id} | event.data,
    }
