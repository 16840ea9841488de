"""What a reconciliation found."""

from collections.abc import Iterator
from typing import NamedTuple

from backoffice.reports.queries import Params
from casino.refusals import Conflict
from seamless.reconciling.models import Reconciliation

BATCH = 1000


class DifferenceRow(NamedTuple):
    id: int
    verdict: str
    detail: str


def differences(query: Params) -> Iterator[DifferenceRow]:
    upload: Reconciliation = query["reconciliation"]
    last, rows = int(query.get("cursor", 0)), upload.differences.order_by("number")
    same_run = Reconciliation.objects.filter(pk=upload.pk, run=upload.run)
    while True:
        batch = list(rows.filter(number__gt=last).values_list("number", "verdict", "text")[:BATCH])
        # A part of the list must not pass for all of it.
        if upload.is_under_way or not upload.summary or not same_run.exists():
            raise Conflict(
                "not_counted_yet", "The comparison has not ended. Ask again when it has."
            )
        yield from map(DifferenceRow._make, batch)
        if len(batch) < BATCH:
            return
        last = batch[-1][0]
