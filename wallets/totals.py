"""Sums over the whole ledger, read from the daily totals so that few entries are scanned."""

from collections import Counter
from datetime import date
from typing import Any, TypeVar

from django.db.models import Exists, OuterRef, QuerySet, TextChoices

from casino import database
from casino.operators.isolation import Owned
from wallets import sealer
from wallets.models import DayTotal

M = TypeVar("M", bound=Owned)


class TestPlayers(TextChoices):
    """Whether a sum counts test players. It takes all of a player's money or none of it."""

    INCLUDE = "include", "Included"
    EXCLUDE = "exclude", "Left out"
    ONLY = "only", "Only these"

    def among(self, rows: QuerySet[M]) -> QuerySet[M]:
        """Filter the rows. The model that holds their operator must also hold a `test` flag."""
        if self is TestPlayers.INCLUDE:
            return rows
        wanted = self is TestPlayers.ONLY
        path = rows.model.path_to_operator.removesuffix("operator") + "test"
        step, _, rest = path.partition("__")
        if not rest:
            return rows.filter(**{step: wanted})
        # With a join, SQLite might start from the players, and read all that each has ever done.
        parent: Any = rows.model._meta.get_field(step).related_model
        of_test_player = Exists(QuerySet(parent).filter(pk=OuterRef(step), **{rest: True}))
        return rows.filter(of_test_player if wanted else ~of_test_player)

    def of_players(self, rows: QuerySet[M]) -> QuerySet[M]:
        """For rows that name their operator themselves, beside their player."""
        if self is TestPlayers.INCLUDE:
            return rows
        return rows.filter(player__test=self is TestPlayers.ONLY)


def by_day(
    since: date = date.min, test_players: TestPlayers = TestPlayers.INCLUDE
) -> Counter[sealer.TotalKey]:
    """Sum the amounts by UTC day, currency, house account and kind, unsealed entries included.

    A sum is positive when the players gained money.
    """
    totals: Counter[sealer.TotalKey] = Counter()
    with database.snapshot():
        unsealed = test_players.among(sealer.unsealed(sealer.current()))
        entries = unsealed.values_list(*sealer.SUMMED).iterator()
        for moment, currency, house_account, kind, amount in entries:
            totals[sealer.day_of(moment), currency, house_account, kind] += amount
        stored = test_players.among(DayTotal.objects.filter(day__gte=since))
        columns = "day", "currency", "house_account", "kind", "amount"
        for day, currency, house_account, kind, amount in stored.values_list(*columns):
            totals[day, currency, house_account, kind] += amount
    return Counter({key: amount for key, amount in totals.items() if key[0] >= since})
