"""Requests that wait for staff. A 202 answers with one, and its outcome is read here."""

from django.urls import reverse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from backoffice.models import MoneyRequest
from casino.api.fields import Input, Int64, OneOf, Text
from casino.api.paging import PageQuery, page, page_of, public_url
from casino.api.views import find
from casino.changes.models import ChangeRequest
from casino.players.api.access import OperatorView
from wallets.api.fields import Money


class ReasonSerializer(Input):
    reason = Text(max_length=500, help_text="Kept in the event log.")


class RequestSerializer(serializers.Serializer[MoneyRequest | ChangeRequest]):
    id = Int64()
    status = serializers.ChoiceField(
        MoneyRequest.Status.values,
        help_text="Staff may decline it. One that they approve may still be refused.",
    )
    refusal = serializers.CharField(allow_blank=True, help_text="Why it was refused, for people.")
    created_at = serializers.DateTimeField()
    decided_at = serializers.DateTimeField(allow_null=True)


class MoneyRequestSerializer(RequestSerializer):
    kind = serializers.ChoiceField(MoneyRequest.Kind.values)
    player = serializers.UUIDField(source="player_id")
    currency = serializers.CharField(source="currency_id")
    amount = Money(help_text="For a void: the stakes or the payouts, if larger.")
    subject = serializers.CharField(help_text="A payment's reference, or a round's id.")


class ChangeRequestSerializer(RequestSerializer):
    subject = serializers.CharField(help_text="The table, tier or game.")
    risks = serializers.ListField(child=serializers.CharField(), help_text="Why it must wait.")


class MoneyRequestQuery(PageQuery):
    status = OneOf(MoneyRequest.Status.values, required=False)


def accepted(http: Request, waiting: MoneyRequest | ChangeRequest) -> Response:
    is_money = isinstance(waiting, MoneyRequest)
    body = (MoneyRequestSerializer if is_money else ChangeRequestSerializer)(waiting).data
    path = reverse("money_request" if is_money else "change_request", args=[waiting.pk])
    return Response(body, 202, headers={"Location": public_url(http, path)})


class MoneyRequests(OperatorView):
    @extend_schema(parameters=[MoneyRequestQuery], responses=page_of(MoneyRequestSerializer))
    def get(self, request: Request) -> Response:
        """List money requests.

        What keys and staff have asked to do with the players' money, newest first.
        """
        query = MoneyRequestQuery.query(request)
        asked = MoneyRequest.objects.select_related("currency")
        if "status" in query:
            asked = asked.filter(status=query["status"])
        return page(request, query, asked, MoneyRequestSerializer, order="-id")


class OneMoneyRequest(OperatorView):
    @extend_schema(responses=MoneyRequestSerializer)
    def get(self, request: Request, id: int) -> Response:
        """Get the outcome of an adjustment or a void that had to wait."""
        asked = find(MoneyRequest.objects.all(), pk=id)
        return Response(MoneyRequestSerializer(asked).data)


class OneChangeRequest(OperatorView):
    house_only = ("GET",)

    @extend_schema(responses=ChangeRequestSerializer)
    def get(self, request: Request, id: int) -> Response:
        """Get the outcome of a change that had to wait."""
        asked = find(ChangeRequest.objects.all(), pk=id)
        return Response(ChangeRequestSerializer(asked).data)
