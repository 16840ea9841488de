"""The wallet's protocol names a free bet's amount by a level: its place in a table's list."""

from casino.operators.models import Operator
from free_bets import terms
from games.models import Table
from seamless import protocol
from wallets.models import Currency

ROUND_AMOUNTS = [step * 10**power for power in range(16) for step in (1, 2, 5)]


def of(table: Table, operator: Operator) -> dict[Currency, dict[int, int]]:
    """The amount of each level, from 1, in each currency that the operator can issue here."""
    levels = {}
    for limit in table.tier.limits.all():
        if can_issue(limit.currency, operator):
            higher = (it for it in ROUND_AMOUNTS if limit.minimum < it <= limit.maximum)
            # A level that would round is left out, so that a tier's tables number theirs alike.
            numbered = enumerate([limit.minimum, *higher], start=1)
            levels[limit.currency] = {
                level: it for level, it in numbered if terms.spots_for(table.rule_set, it)
            }
    return levels


def can_issue(currency: Currency, operator: Operator) -> bool:
    is_carried = not currency.play_money and protocol.CURRENCY.fullmatch(currency.code)
    return bool(is_carried) and operator.offers_currency(currency.code)
