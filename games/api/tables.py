from datetime import timedelta
from typing import Any

from django.db.models import Prefetch, Q, QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from casino.api.paging import PageQuery, page_of, rows_of_page
from casino.api.views import find
from casino.operators.models import Operator
from casino.players.api.access import OfferView
from casino.players.models import Player
from games.api.serializers import GameField, HouseEdge
from games.api.shapes import PerGame
from games.models import Round, Table, Tier, TierLimit
from wallets.api.fields import Money
from wallets.models import Currency


class Minutes(serializers.IntegerField):
    def to_representation(self, value: Any) -> int:
        return int(value // timedelta(minutes=1))


class TableLimitSerializer(serializers.Serializer[TierLimit]):
    currency = serializers.CharField(source="currency_id")
    digits = serializers.IntegerField(source="currency.digits")
    minimum = Money()
    maximum = Money()
    side_maximum = Money(source="maximum_of_side_bet", help_text="For a table's `side_bets`.")
    chips = serializers.ListField(
        child=serializers.CharField(),
        source="currency.chip_amounts",
        help_text="The currency's own chips, lowest first. If it has none, the page chooses.",
    )


class TableSerializer(serializers.Serializer[Table]):
    slug = serializers.CharField()
    name = serializers.CharField(source="display_name")
    game = GameField(source="rule_set.game")
    tier = serializers.CharField(source="tier.slug")
    limits = TableLimitSerializer(many=True, source="tier.limits")
    boxes = serializers.IntegerField(source="rule_set.engine.BOXES")
    main_spots = serializers.ListField(
        child=serializers.CharField(),
        source="rule_set.engine.MAIN_SPOTS",
        help_text="Those that take a free bet.",
    )
    side_bets = serializers.DictField(
        child=serializers.CharField(allow_null=True),
        source="rule_set.side_bets",
        help_text="The spots that `side_maximum` binds, each with any that it needs on its box.",
    )
    open = serializers.BooleanField(source="is_dealing")
    vip_only = serializers.BooleanField()
    min_deal_interval = serializers.IntegerField(help_text="In seconds.")
    time_limit = Minutes(help_text="How long a round may stay open, in minutes.")
    rule_set = serializers.IntegerField(
        source="rule_set_id", help_text="The id of its rules. Send it with a deal."
    )
    rules = PerGame("Rules", source="rule_set.rules")
    house_edge = HouseEdge(source="rule_set.house_edge")
    stake_steps = serializers.DictField(
        child=serializers.IntegerField(),
        source="rule_set.stake_steps",
        help_text="By opening spot: a stake must be a multiple of this many minor units.",
    )

    def get_fields(self) -> dict[str, Any]:
        # "class" is a keyword, so it cannot be declared above.
        stakes_class = serializers.ChoiceField(Tier.Class.values, source="tier.stakes_class")
        return super().get_fields() | {"class": stakes_class}


def offered_by(operator: Operator, player: Player | None = None) -> QuerySet[Table]:
    """The operator's tables, each with only the limits in its currencies.

    A table that was taken away stays for a player who has a round to finish there.
    """
    limits = TierLimit.objects.filter(currency__in=Currency.offered_by(operator, player))
    tables = Table.objects.select_related("tier", "rule_set").prefetch_related(
        Prefetch("tier__limits", limits.select_related("currency"))
    )
    if operator.tables is None and not operator.closed_tables:
        return tables
    offered = Q() if operator.tables is None else Q(slug__in=operator.tables)
    unfinished = Round.objects.filter(player=player, ended_at=None).values("table")
    return tables.filter(offered & ~Q(slug__in=operator.closed_tables) | Q(id__in=unfinished))


class Tables(OfferView):
    @extend_schema(parameters=[PageQuery], responses=page_of(TableSerializer))
    def get(self, request: Request) -> Response:
        """List the tables.

        Each has its limits, rules and house edge. With a token or a key, they are those that the
        caller's operator offers, and any other where the player has a round open.
        """
        operator, query = self.operator, PageQuery.query(request)
        found, link = rows_of_page(request, query, offered_by(operator, self.player), order="id")
        return Response({"results": [_show(it, operator) for it in found], "next": link})


class OneTable(OfferView):
    @extend_schema(responses=TableSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """Get a table."""
        operator = self.operator
        return Response(_show(find(offered_by(operator, self.player), slug=slug.lower()), operator))


def _show(table: Table, operator: Operator) -> dict[str, Any]:
    closed = {} if operator.offers_table(table.slug) else {"open": False}
    return dict(TableSerializer(table).data) | closed
