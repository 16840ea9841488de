"""Tables, tier limits and closures. They concern every operator, so only house may change them."""

from datetime import timedelta
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request
from rest_framework.response import Response

from backoffice.api.requests import ChangeRequestSerializer, ReasonSerializer, accepted
from casino.api.fields import Input, Int64, Name, OneOf, Text
from casino.api.paging import PageQuery, page, page_of
from casino.api.schema import REPLAYED, WAITING, example, refusals
from casino.api.views import created, find
from casino.operators.models import Scope
from casino.players.api.access import OperatorView
from games import offering
from games.api.serializers import GameField
from games.api.tables import TableLimitSerializer, TableSerializer
from games.engine import GAMES
from games.models import Closure, Table, Tier, TierLimit
from wallets.api.fields import Amount
from wallets.models import Currency


class TableChangeSerializer(ReasonSerializer):
    name = Text(required=False, allow_blank=True, max_length=100, help_text="Empty resets it.")
    tier = Name(required=False)
    open = serializers.BooleanField(required=False)
    vip_only = serializers.BooleanField(required=False)
    min_deal_interval = serializers.IntegerField(
        required=False, min_value=0, max_value=Table.MAX_DEAL_INTERVAL, help_text="In seconds."
    )
    time_limit = serializers.IntegerField(
        required=False, min_value=1, max_value=Table.MAX_TIME_LIMIT, help_text="In minutes."
    )

    def validate_name(self, name: str) -> str | None:
        return name or None

    def validate_tier(self, slug: str) -> Tier:
        tiers = {tier.slug: tier for tier in Tier.objects.order_by("id")}
        if slug not in tiers:
            raise ValidationError(f"Send one of: {', '.join(tiers)}.", "does_not_exist")
        return tiers[slug]

    def validate_time_limit(self, minutes: int) -> timedelta:
        return timedelta(minutes=minutes)


class StakesSerializer(Input):
    minimum = Amount()
    maximum = Amount()
    side_maximum = Amount(
        required=False, help_text="For side bets. Left out, it stays. Send the maximum to lift it."
    )


class NewTierLimitSerializer(StakesSerializer, ReasonSerializer):
    pass


class ReopeningSerializer(ReasonSerializer):
    game = OneOf(list(GAMES), required=False, help_text="Leave it out for the whole casino.")


class NewClosureSerializer(ReopeningSerializer):
    reason = Text(max_length=200, help_text="Kept in the event log. Every operator may read it.")


class ClosureSerializer(serializers.Serializer[Closure]):
    id = Int64()
    game = GameField(allow_null=True, help_text="Null for the whole casino.")
    reason = serializers.CharField()
    created_at = serializers.DateTimeField()

    def to_representation(self, instance: Closure) -> dict[str, Any]:
        return super().to_representation(instance) | {"game": instance.game or None}


class HouseView(OperatorView):
    write_scope = Scope.MANAGE
    house_only = ("POST", "PUT", "PATCH", "DELETE")


class TableSettings(HouseView):
    @extend_schema(
        request=TableChangeSerializer,
        examples=[example("Open it", open=True, reason="Ready for play")],
        parameters=[WAITING],
        responses={200: TableSerializer, 202: ChangeRequestSerializer},
    )
    def patch(self, request: Request, slug: str) -> Response:
        """Change a table.

        A field that is left out stays as it is.
        """
        changes = TableChangeSerializer.body(request)
        table, reason = find(Table.objects.all(), slug=slug.lower()), changes.pop("reason")
        if waiting := offering.change_table(table, changes, by=self.actor, reason=reason):
            return accepted(request, waiting)
        table.refresh_from_db()
        return Response(TableSerializer(table).data)


class TierLimits(HouseView):
    @extend_schema(
        request=NewTierLimitSerializer,
        examples=[example("Low stakes", minimum="0.10", maximum="5.00", reason="New stakes")],
        parameters=[WAITING],
        responses={200: TableLimitSerializer, 202: ChangeRequestSerializer},
    )
    def put(self, request: Request, slug: str, currency: str) -> Response:
        """Set a tier's limits in a currency."""
        body = NewTierLimitSerializer.body(request)
        tier = find(Tier.objects.all(), slug=slug.lower())
        money = find(Currency.objects.all(), code=currency.upper())
        stakes = {name: money.units(body[name], attr=name) for name in body if name != "reason"}
        limit = TierLimit(tier=tier, currency=money, **stakes)
        if waiting := offering.set_limit(limit, by=self.actor, reason=body["reason"]):
            return accepted(request, waiting)
        return Response(TableLimitSerializer(limit).data)

    @extend_schema(request=ReasonSerializer, responses={204: None})
    def delete(self, request: Request, slug: str, currency: str) -> Response:
        """Take a currency off a tier.

        Open rounds can still be finished.
        """
        reason = ReasonSerializer.body(request)["reason"]
        limit = find(TierLimit.objects.all(), tier__slug=slug.lower(), currency=currency.upper())
        offering.remove_limit(limit, by=self.actor, reason=reason)
        return Response(status=204)


LIFTED = {202: ChangeRequestSerializer, 204: None}


class Closures(HouseView):
    @extend_schema(parameters=[PageQuery], responses=page_of(ClosureSerializer))
    def get(self, request: Request) -> Response:
        """List the closures that are in force, newest first."""
        closures = Closure.objects.all()
        return page(request, PageQuery.query(request), closures, ClosureSerializer, order="-id")

    @extend_schema(
        request=NewClosureSerializer, parameters=[REPLAYED], responses={201: ClosureSerializer}
    )
    def post(self, request: Request) -> Response:
        """Close a game, or the whole casino.

        Open rounds can still be finished. If it is closed already, the answer is that closure.
        """
        body = NewClosureSerializer.body(request)
        game = body.get("game", "")
        closure, replayed = offering.close(game, by=self.actor, reason=body["reason"])
        return created(ClosureSerializer(closure).data, replayed=replayed)

    @extend_schema(
        request=ReopeningSerializer,
        parameters=[WAITING],
        responses=LIFTED | {404: refusals("not_found")},
    )
    def delete(self, request: Request) -> Response:
        """Lift the closure of a game, or that of the whole casino."""
        body = ReopeningSerializer.body(request)
        closure = find(Closure.objects.all(), game=body.get("game", ""))
        waiting = offering.reopen(closure, by=self.actor, reason=body["reason"])
        return accepted(request, waiting) if waiting else Response(status=204)


class OneClosure(HouseView):
    @extend_schema(request=ReasonSerializer, parameters=[WAITING], responses=LIFTED)
    def delete(self, request: Request, id: int) -> Response:
        """Lift a closure, by its id."""
        reason = ReasonSerializer.body(request)["reason"]
        waiting = offering.reopen(find(Closure.objects.all(), pk=id), by=self.actor, reason=reason)
        return accepted(request, waiting) if waiting else Response(status=204)
