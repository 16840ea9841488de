"""Sums over the whole ledger, read from the daily totals so that few entries are scanned."""

from collections import Counter
from datetime import date

from casino import database
from wallets import sealer
from wallets.models import DayTotal


def by_day(since: date = date.min) -> Counter[sealer.TotalKey]:
    """Sum the amounts by UTC day, currency, house account and kind, unsealed entries included.

    A sum is positive when the players gained money.
    """
    with database.snapshot():
        totals = sealer.add_up(
            sealer.unsealed(sealer.current()).values_list(*sealer.SUMMED).iterator()
        )
        for total in DayTotal.objects.filter(day__gte=since):
            totals[total.day, total.currency_id, total.house_account, total.kind] += total.amount
    return Counter({key: amount for key, amount in totals.items() if key[0] >= since})
