"""The exposure that tables make: real money that can be staked under unusual rules."""

from collections.abc import Iterator
from fractions import Fraction

from casino.changes.exposure import Exposure
from games.engine import odds
from games.engine.game import Bet
from games.models import RuleSet, Table, TierLimit

# Seeing five poker hands is worth about half of this. The rest is room for other pay tables.
THIN_EDGE = Fraction(1, 100)


def unusual_tables() -> Iterator[Exposure]:
    for table, limit in unusual_offers():
        rule_set, interval = table.rule_set, table.min_deal_interval
        who = "VIPs, whom staff can name," if table.vip_only else "anyone"
        pace = f" every {interval} s" if interval else ""
        yield Exposure(
            ("table", table.slug, rule_set.id, limit.currency_id),
            (limit.maximum, -limit.minimum, not table.vip_only, -interval),
            f"At {table}, {who} could stake {limit} a bet{pace} under rule set {rule_set.id}, "
            f'"{rule_set}". {" ".join(concerns(rule_set))}',
        )


def unusual_offers() -> Iterator[tuple[Table, TierLimit]]:
    """Each table that is dealing under unusual rules, with each of its limits in real money."""
    real = TierLimit.objects.filter(currency__play_money=False).select_related("currency")
    limits = list(real)
    for table in Table.objects.filter(open=True).select_related("rule_set").order_by("slug"):
        own = [limit for limit in limits if limit.tier_id == table.tier_id]
        if own and concerns(table.rule_set) and table.is_dealing:
            yield from ((table, limit) for limit in own)


def concerns(rule_set: RuleSet) -> list[str]:
    """Why these rules are unusual. It uses the stored edges, since an edit's lock is held."""
    edges = rule_set.house_edge.items()
    return [*(it for edge in edges for it in odds.edge_warnings(*edge)), *thin_edges(rule_set)]


def thin_edges(rule_set: RuleSet) -> list[str]:
    """The exact odds are for one box, but a player who sees several hands decides better."""
    game = rule_set.engine
    return [
        f"{spot.upper()} has an edge of only {float(edge):.4%}: "
        f"a player who sees {game.BOXES} hands may beat it."
        for spot, edge in rule_set.house_edge.items()
        if 0 < edge < THIN_EDGE and game.BOXES > 1 and game.follow_up(Bet(1, spot, 1))
    ]
