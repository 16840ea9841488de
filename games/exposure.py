"""The risk at tables: the real money that can be staked under each one's rules."""

from collections.abc import Iterator

from casino.changes.exposure import Risk
from games.engine.odds import edge_warnings
from games.models import Table, TierLimit


def tables() -> Iterator[Risk]:
    """A closed table counts too, so that one member alone can reopen an ordinary one."""
    real = list(TierLimit.objects.filter(currency__play_money=False).select_related("currency"))
    for table in Table.objects.select_related("rule_set").order_by("slug"):
        rule_set, interval = table.rule_set, table.min_deal_interval
        edges = rule_set.house_edge.items()  # Stored, so no odds are computed under the lock.
        warnings = [it for edge in edges for it in edge_warnings(rule_set.engine, *edge)]
        usual = [f"{spot.upper()} has an edge of {float(edge):.4%}." for spot, edge in edges]
        who = "VIPs, whom staff can name," if table.vip_only else "anyone"
        pace = f" every {interval} s" if interval else ""
        for limit in (it for it in real if it.tier_id == table.tier_id):
            offer = (table.slug, rule_set.id, limit.currency_id)
            words = (
                f"At {table}, {who} could stake {limit} a bet{pace} under rule set {rule_set.id}, "
                f'"{rule_set}". {" ".join(warnings or usual)}'
            )
            yield Risk(("stake", *offer), (limit.maximum,), words)
            if warnings and table.is_dealing:  # Then any more play is a risk too.
                reach = (-limit.minimum, not table.vip_only, -interval)
                yield Risk(("play", *offer), reach, words)
