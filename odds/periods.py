"""The tallies of a period, which are read in place of its rounds."""

from datetime import datetime, timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from casino.api.times import DAY, floor, whole_days
from casino.operators import isolation
from casino.refusals import Conflict, Invalid
from odds.models import QUARTER_HOUR, Bookmark, PeriodTally
from wallets import sealer
from wallets.models import Seal

# A round is counted within a minute or two. A period that is not over may lack this much.
LONGEST_LAG = timedelta(minutes=10)


def tallies(start: datetime, end: datetime) -> QuerySet[PeriodTally]:
    """Those of its whole UTC days, and of the quarter hours at each end."""
    for attr, moment in (("from", start), ("to", end)):
        if moment != floor(moment, QUARTER_HOUR):
            detail = "Returns are counted by the quarter hour. Give a time such as 18:00 or 18:15."
            raise Invalid("invalid", detail, attr)
    now = timezone.now()
    _require_counted(end if end <= now else now - LONGEST_LAG)
    first, last = whole_days(start, end)
    return PeriodTally.objects.filter(
        Q(length=QUARTER_HOUR, start__gte=start, start__lt=first)
        | Q(length=DAY, start__gte=first, start__lt=last)
        | Q(length=QUARTER_HOUR, start__gte=last, start__lt=end)
    )


@isolation.unconfined()
def _require_counted(until: datetime) -> None:
    bookmark = Bookmark.objects.first() or Bookmark()
    sealed = Seal.objects.filter(position=bookmark.position + 1)
    unsealed = sealer.unsealed(sealer.current()).order_by("id")
    waiting_since = (
        sealed.values_list("entry__created_at", flat=True).first()
        or unsealed.values_list("created_at", flat=True).first()
    )
    if bookmark.backlog or (waiting_since and waiting_since < until):
        detail = "The jobs have yet to count this period's rounds. Ask again when they have."
        raise Conflict("not_counted_yet", detail)
