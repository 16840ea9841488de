"""The risk at tables: the real money that can be staked under each one's rules."""

from collections.abc import Iterator

from casino.changes.exposure import Risk
from games.models import Table, TierLimit


def tables() -> Iterator[Risk]:
    """A closed table counts too, so that one member alone can reopen an ordinary one."""
    real = list(TierLimit.objects.filter(currency__play_money=False).select_related("currency"))
    for table in Table.objects.select_related("rule_set").order_by("slug"):
        rule_set, interval = table.rule_set, table.min_deal_interval
        edges = rule_set.house_edge.items()  # Stored, so no odds are computed under the lock.
        warnings = rule_set.warnings()
        usual = [f"{spot.upper()} has an edge of {float(edge):.4%}." for spot, edge in edges]
        who = "VIPs, whom staff can name," if table.vip_only else "anyone"
        pace = f" every {interval} s" if interval else ""
        for limit in (it for it in real if it.tier_id == table.tier_id):
            offer = (table.slug, rule_set.id, limit.currency_id)
            side = limit.maximum_of_side_bet if rule_set.side_bets else limit.maximum
            money = limit.currency.format_with_code
            lower = f" (side bets to {money(side)})" if side < limit.maximum else ""
            words = (
                f"At {table}, {who} could stake {limit} a bet{lower}{pace} under "
                f'rule set {rule_set.id}, "{rule_set}". {" ".join(warnings or usual)}'
            )
            yield Risk(("stake", *offer), (limit.maximum, side), words)
            if warnings and table.is_dealing:  # Then any more play is a risk too.
                reach = (-limit.minimum, not table.vip_only, -interval)
                yield Risk(("play", *offer), reach, words)
