"""Finds the transfers of a period, without reading an operator's others."""

from collections.abc import Iterator
from datetime import datetime
from uuid import UUID

from django.db.models import F, Max, Min, QuerySet

from casino.operators import isolation
from seamless.models import Transfer


def made_between(start: datetime, end: datetime) -> QuerySet[Transfer]:
    return _within(start, end).filter(id__range=_ids(start, end))


def ids_of(operator: str, start: datetime, end: datetime, size: int) -> Iterator[list[UUID]]:
    """Each `id_provider` of the operator's period, a batch at a time."""
    first, last = _ids(start, end)
    made = _within(start, end).filter(operator=operator).order_by("id")
    rows = made.values_list("id", "id_provider")
    while batch := list(rows.filter(id__range=(first, last))[:size]):
        yield [id for _, id in batch]
        first = batch[-1][0] + 1


@isolation.unconfined()
def first_time(start: datetime, end: datetime) -> datetime | None:
    """When the period's first transfer was made, by any operator."""
    return _within(start, end).order_by("created_at").values_list("created_at", flat=True).first()


@isolation.unconfined()
def _ids(start: datetime, end: datetime) -> tuple[int, int]:
    """The period's range of ids. No index has operator and time, but one has operator and id."""
    id = F("id") + 0  # Adding zero keeps the database off the index on ids.
    ends = _within(start, end).aggregate(first=Min(id, default=1), last=Max(id, default=0))
    return ends["first"], ends["last"]


def _within(start: datetime, end: datetime) -> QuerySet[Transfer]:
    return Transfer.objects.filter(created_at__gte=start, created_at__lt=end)
