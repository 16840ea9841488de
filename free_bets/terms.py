"""Which terms can be offered, to whom, and what they could cost."""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta

from casino.operators.policy import Policy
from casino.players import accounts
from casino.players.models import Player
from casino.refusals import Conflict, Forbidden, Invalid, Meta
from free_bets.models import Terms
from games.engine.game import Bet
from games.models import RuleSet, Table
from wallets.money import MAX_AMOUNT

LONGEST = timedelta(days=366)


def slugs_of(names: Iterable[str]) -> list[str]:
    """The tables that a request names, in the one form that terms hold."""
    slugs = {it.lower(): it for it in Table.objects.values_list("slug", flat=True)}
    if unknown := [it for it in names if it.lower() not in slugs]:
        raise _no_such_table(unknown[0])
    return sorted({slugs[it.lower()] for it in names})


def tables_of(terms: Terms) -> list[Table]:
    return list(Table.objects.filter(slug__in=terms.tables).select_related("rule_set"))


def spots_for(rule_set: RuleSet, amount: int) -> list[str]:
    """The main spots on which this amount can be paid with no rounding."""
    return [it for it in rule_set.engine.MAIN_SPOTS if amount % rule_set.stake_steps[it] == 0]


def max_cost(terms: Terms, tables: Sequence[Table]) -> int:
    """What one player wins if every round is the best there is, under today's rules."""
    return terms.count * max(
        it.rule_set.engine.top_win(it.rule_set.rules, Bet(1, spot, terms.amount))
        for it in tables
        for spot in spots_for(it.rule_set, terms.amount)
    )


def require_allowed(policy: Policy) -> None:
    if not policy.free_bets:
        raise Conflict("free_bet_unavailable", "This brand's policy allows no free bets.")


def require_playable(terms: Terms, tables: Sequence[Table], now: datetime) -> None:
    require_allowed(terms.operator)
    terms.currency.require_offered_by(terms.operator)
    if terms.expires_at <= now:
        raise Invalid("min_value", "That expiry has passed.", "expires_at")
    if terms.expires_at > now + LONGEST:
        raise Invalid("max_value", f"Free bets last {LONGEST.days} days at most.", "expires_at")
    for table in tables:
        _require_taken_at(table, terms)
    if max_cost(terms, tables) > MAX_AMOUNT:
        raise Invalid("max_value", "So many could win more than a balance holds.", "count")


def require_eligible(player: Player, tables: Sequence[Table], now: datetime) -> None:
    accounts.require_good_standing(player, now)
    if not player.vip and (reserved := [it for it in tables if it.vip_only]):
        raise Forbidden("vip_only", f"{reserved[0]} is reserved for VIP players.")


def _require_taken_at(table: Table, terms: Terms) -> None:
    currency, amount = terms.currency, terms.amount
    if not terms.operator.offers_table(table.slug):
        raise _no_such_table(table.slug)
    if not (limit := table.tier.limits.filter(currency=currency).first()):
        raise Invalid("currency_not_offered", f"{table} takes no {currency}.", "currency")
    if not limit.minimum <= amount <= limit.maximum:
        code = "stake_below_minimum" if amount < limit.minimum else "stake_above_maximum"
        least, most = map(currency.format, (limit.minimum, limit.maximum))
        meta: Meta = {"minimum": least, "maximum": most}
        raise Invalid(code, f"{table} takes {limit}.", "amount", meta=meta)
    if not spots_for(table.rule_set, amount):
        step = min(table.rule_set.stake_steps[it] for it in table.rule_set.engine.MAIN_SPOTS)
        detail = f"{table} takes multiples of {currency.format_with_code(step)}"
        raise Invalid("stake_off_step", f"{detail}, so that no payout is rounded.", "amount")


def _no_such_table(name: str) -> Invalid:
    return Invalid("does_not_exist", f"There is no table {name}.", "tables")
