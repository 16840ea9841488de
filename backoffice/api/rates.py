"""An operator's exchange rates, which only its reports use."""

from datetime import date
from decimal import Decimal
from typing import Any

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request
from rest_framework.response import Response

from backoffice import rates
from backoffice.models import Rate
from casino.api.fields import Input, Name, Text
from casino.api.paging import PageQuery, page, page_of
from casino.api.schema import example
from casino.operators.models import Scope
from casino.players.api.access import OperatorView
from casino.refusals import Invalid
from wallets.api.fields import Amount


class NewRatesSerializer(Input):
    base = Name(help_text="The currency that you report in.")
    rates = serializers.DictField(
        child=Amount(allow_null=True),
        help_text="What one unit of each currency is worth in the base. Null removes a rate.",
    )
    reason = Text(required=False, max_length=500, help_text="Kept in the event log.")

    def validate_base(self, code: str) -> str:
        return rates.base_code(code)

    def validate_rates(self, values: dict[str, Decimal | None]) -> dict[str, Decimal | None]:
        by_code = {code.strip().upper(): value for code, value in values.items()}
        if len(by_code) < len(values):
            raise ValidationError("A currency is given twice.", "duplicate_field")
        return by_code


class RatesSerializer(serializers.Serializer[Any]):
    date = serializers.DateField()
    base = serializers.CharField()
    rates = serializers.DictField(child=serializers.CharField())


class RateSerializer(serializers.Serializer[Rate]):
    date = serializers.DateField(source="day", help_text="The UTC day from which it holds.")
    base = serializers.CharField()
    currency = serializers.CharField(source="currency_id")
    rate = serializers.CharField(source="value", help_text="One unit's worth in the base.")


class Rates(OperatorView):
    @extend_schema(parameters=[PageQuery], responses=page_of(RateSerializer))
    def get(self, request: Request) -> Response:
        """List my exchange rates, the last added first."""
        query = PageQuery.query(request)
        return page(request, query, Rate.objects.all(), RateSerializer, order="-id")


class RatesOfDay(OperatorView):
    write_scope = Scope.MANAGE

    @extend_schema(
        request=NewRatesSerializer,
        examples=[example("In euros", base="EUR", rates={"USD": "0.92"})],
        parameters=[OpenApiParameter("date", date, OpenApiParameter.PATH)],
        responses=RatesSerializer,
    )
    def put(self, request: Request, **path: str) -> Response:
        """Set my exchange rates from a day on.

        Each holds from the start of that UTC day until the currency's next. A currency that is
        left out keeps its rate. Only reports use them.
        """
        body = NewRatesSerializer.body(request)
        try:
            day = date.fromisoformat(path["date"])
        except ValueError:
            raise Invalid("invalid", "Give a date such as 2027-01-31.", "date") from None
        slug, base, reason = self.operator.slug, body["base"], body.get("reason", "")
        now = rates.set_rates(slug, day, base, body["rates"], by=self.actor, reason=reason)
        return Response(RatesSerializer({"date": day, "base": base, "rates": now}).data)
