"""Sums over the whole ledger that cost no more as it grows."""

from collections import Counter
from datetime import date

from casino import database
from wallets import sealer
from wallets.models import DayTotal


def by_day(since: date = date.min) -> Counter[sealer.TotalKey]:
    """Amounts as players see them, by UTC day, currency, house account and kind. Up to date."""
    with database.snapshot():
        totals = sealer.add_up(
            sealer.unsealed(sealer.current()).values_list(*sealer.SUMMED).iterator()
        )
        for total in DayTotal.objects.filter(day__gte=since):
            totals[total.day, total.currency_id, total.house_account, total.kind] += total.amount
    return Counter({key: amount for key, amount in totals.items() if key[0] >= since})
