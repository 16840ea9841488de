"""Whether an entry has been undone. An entry never changes, so its own row cannot say."""

from typing import Any

from django.db.models import Case, OuterRef, QuerySet, Subquery, Value, When

from backoffice.models import MoneyRequest
from wallets.models import Entry


def waiting_for(reference: Any, *, operator: Any) -> QuerySet[MoneyRequest]:
    """A payment's reversals that wait for approval. Another operator may use the same reference."""
    return MoneyRequest.objects.filter(
        status=MoneyRequest.Status.WAITING,
        kind=MoneyRequest.Kind.REVERSAL,
        subject=reference,
        player__operator=operator,
    )


def with_notes(entries: QuerySet[Entry]) -> QuerySet[Entry]:
    """Give each entry a `note`: "reversed", "reversal waiting" or nothing."""
    made = Entry.objects.filter(reverses=OuterRef("pk"))
    asked = waiting_for(OuterRef("reference"), operator=OuterRef("reference_owner"))
    # With EXISTS, PostgreSQL may read every reversal in the ledger to show one page.
    return entries.alias(
        made=Subquery(made.values("pk")), asked=Subquery(asked.values("pk")[:1])
    ).annotate(
        note=Case(
            When(made__isnull=False, then=Value("reversed")),
            When(asked__isnull=False, reverses=None, then=Value("reversal waiting")),
            default=Value(""),
        )
    )
