"""Free bets as the wallet's protocol has them. It calls a grant an issue of freespins."""

from collections import defaultdict
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone
from rest_framework import serializers

from casino.api.fields import Items, Name, Text
from casino.operators.models import Operator
from free_bets import cancelling, granting, levels, terms
from free_bets.api.fields import Expiry
from free_bets.api.grants import MAX_TABLES
from free_bets.models import MAX_COUNT, Grant
from games.api.tables import offered_by
from seamless import launch
from seamless.api.signed import Account, Refused, SignedView
from seamless.models import MAX_ID_LENGTH
from wallets.models import Currency

LONGEST = timedelta(days=31, hours=1)  # The protocol's month, and room for a clock that is ahead.


class Filters(serializers.Serializer[Any]):
    games = serializers.ListField(child=Text(allow_blank=True), required=False, allow_null=True)
    currencies = serializers.ListField(
        child=Text(allow_blank=True), required=False, allow_null=True
    )


class Cancellation(serializers.Serializer[Any]):
    # The wallet must get it back exactly as it sent it.
    issue_id = Text(max_length=MAX_ID_LENGTH, trim_whitespace=False)


class Issue(Cancellation):
    account = Account()
    freespins_quantity = serializers.IntegerField(min_value=1, max_value=MAX_COUNT)
    bet_level = serializers.IntegerField()
    games = Items(Name(), most=MAX_TABLES)
    valid_until = Expiry()


class BetLevels(SignedView):
    shape = Filters

    def answer(self, operator: Operator, fields: dict[str, Any]) -> dict[str, Any]:
        def is_wanted(name: str, field: str) -> bool:
            return not fields.get(field) or name.lower() in map(str.lower, fields[field])

        alike = defaultdict(list)
        for table in offered_by(operator).order_by("id") if operator.free_bets else ():
            offer = tuple(
                (currency, tuple(amounts.items()))
                for currency, amounts in levels.of(table, operator).items()
                if amounts and is_wanted(currency.code, "currencies")
            )
            if offer and is_wanted(table.slug, "games"):
                alike[offer].append(table.slug)
        groups = [
            {"games": slugs, "currencies": [_levels(*it) for it in offer]}
            for offer, slugs in alike.items()
        ]
        return {"bet_levels": groups}


class Issues(SignedView):
    shape = Issue
    api_codes = SignedView.api_codes | {
        "free_bet_unavailable": "406",
        "grant_cancelled": "605",
        "idempotency_conflict": "610",
        "tables": "405",
        "games": "602",
        "valid_until": "603",
        "expires_at": "603",
    }

    @transaction.atomic  # So an issue that is refused leaves no new player.
    def answer(self, operator: Operator, fields: dict[str, Any]) -> dict[str, Any]:
        asked = Grant(
            operator=operator,
            reference=fields["issue_id"],
            currency=Currency.named(fields["account"]["currency"]),
            count=fields["freespins_quantity"],
            tables=terms.slugs_of(fields["games"]),
            expires_at=fields["valid_until"],
            bet_level=fields["bet_level"],
        )
        # A retry keeps its amount, even if the table has other levels by now.
        earlier = Grant.objects.filter(operator=operator, reference=asked.reference).first()
        if earlier and earlier.bet_level != asked.bet_level:
            raise granting.other_terms()
        asked.amount = earlier.amount if earlier else _amount_of_new(asked)
        by = _actor(operator)
        asked.player = launch.player_of(operator, fields["account"]["id"], by=by)
        granting.grant(asked, by=by)
        return {}


class Cancellations(SignedView):
    shape = Cancellation
    api_codes = {"expires_at": "611", "free_bet_unavailable": "620"}

    def answer(self, operator: Operator, fields: dict[str, Any]) -> dict[str, Any]:
        cancelling.forfeit(operator.slug, fields["issue_id"], by=_actor(operator))
        return {}


def _levels(currency: Currency, amounts: tuple[tuple[int, int], ...]) -> dict[str, Any]:
    listed = [{"bet_level": level, "amount": currency.format(it)} for level, it in amounts]
    return {"currency": currency.code, "bet_levels": listed}


def _amount_of_new(asked: Grant) -> int:
    """The amount that its level stands for, if the protocol allows this issue."""
    operator, currency, level = asked.operator, asked.currency, asked.bet_level or 0
    terms.require_allowed(operator)
    if asked.expires_at > timezone.now() + LONGEST:
        raise Refused("603", "valid_until: Send a time at most one month ahead.")
    if not levels.can_issue(currency, operator):
        raise Refused("154", f"{currency} is not a currency of this operator's wallet.")
    amounts = set()
    for table in terms.tables_of(asked):
        if not operator.offers_table(table.slug):
            raise Refused("405", f"There is no table {table}.")
        if not (amount := levels.of(table, operator).get(currency, {}).get(level)):
            raise Refused("601", f"{table} has no level {level} in {currency}.")
        amounts.add(amount)
    if len(amounts) > 1:
        raise Refused("601", f"Level {level} differs between these games. Issue each group apart.")
    return amounts.pop()


def _actor(operator: Operator) -> str:
    return f"operator:{operator.slug} (freespins)"
