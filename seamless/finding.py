"""Finds transfers by an index, for the lists that staff and operators read."""

from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet

from casino.ids import as_id
from casino.operators import isolation
from seamless.models import UNSETTLED, Transfer


def having(*conditions: Q, **which: Any) -> Q:
    """Put a selective condition in a subquery, so that the database uses its index.

    Beside a filter on the operator, SQLite might scan all that operator's transfers instead.
    """
    with isolation.unconfined():
        return Q(id__in=Transfer.objects.filter(*conditions, **which).values("id"))


def by_id(text: str) -> Q:
    """Match a transfer's id or its round's. A round that was never dealt has only transfers."""
    ids = [as_id(text)]
    return having(Q(id_provider__in=ids) | Q(round__in=ids))


def of_round(id: UUID) -> QuerySet[Transfer]:
    """In the order in which they are sent."""
    return Transfer.objects.filter(having(round=id)).prefetch_related("currency").order_by("id")


def unsettled() -> Q:
    return having(settled_at=None)


def in_state(state: str) -> Q:
    return Q(state=state) & unsettled() if state in UNSETTLED else Q(state=state)
