"""Our own routes for free bets. A free round is dealt by `POST /rounds`, as any other."""

from typing import Any
from uuid import UUID

from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from casino.api.fields import Input, Items, Name, OneOf, Text
from casino.api.paging import PageQuery, page, page_of
from casino.api.schema import REPLAYED, example, refusals
from casino.api.views import created, find
from casino.operators.models import Scope
from casino.players.api.access import OperatorView, PlayerView
from free_bets import cancelling, granting, terms
from free_bets.api.fields import Expiry
from free_bets.models import MAX_COUNT, Grant, with_status
from seamless.models import MAX_ID_LENGTH
from wallets.api.fields import Amount, Money
from wallets.models import Currency

MAX_TABLES = 200
TAGS = ["free bets"]


class NewGrantSerializer(Input):
    reference = Text(max_length=MAX_ID_LENGTH, help_text="The operator's own id for the grant.")
    currency = Name()
    amount = Amount()
    count = serializers.IntegerField(min_value=1, max_value=MAX_COUNT)
    tables = Items(Name(), most=MAX_TABLES, help_text="Their slugs. They share the count.")
    expires_at = Expiry(help_text=f"Within {terms.LONGEST.days} days.")


class GrantSerializer(serializers.Serializer[Grant]):
    id = serializers.UUIDField(help_text="What a deal sends as `free_bet`.")
    player = serializers.UUIDField(source="player_id")
    reference = serializers.CharField()
    currency = serializers.CharField(source="currency_id")
    amount = Money(help_text="Of each bet.")
    count = serializers.IntegerField()
    tables = serializers.ListField(child=serializers.CharField())
    expires_at = serializers.DateTimeField()
    status = serializers.ChoiceField(Grant.Status.values)
    left = serializers.IntegerField(help_text="How many can still be played.")
    played = serializers.IntegerField(help_text="Void rounds apart.")
    won = Money(help_text="By its settled rounds.")
    forfeited = serializers.BooleanField(help_text="A seamless operator has cancelled its total.")
    created_at = serializers.DateTimeField()
    ended_at = serializers.DateTimeField(
        allow_null=True, help_text="Once it is not active, and has no round open."
    )


class GrantQuery(PageQuery):
    status = OneOf(Grant.Status.values, required=False)


class OperatorGrantQuery(GrantQuery):
    player = serializers.UUIDField(required=False)
    reference = Text(required=False, max_length=MAX_ID_LENGTH)


class PlayerGrants(OperatorView):
    write_scope = Scope.MONEY

    @extend_schema(
        tags=TAGS,
        request=NewGrantSerializer,
        examples=[
            example(
                "Ten free bets of 1.00",
                reference="welcome-1",
                currency="USD",
                amount="1.00",
                count=10,
                tables=["red-dog-white-low"],
                expires_at=str((timezone.now() + terms.LONGEST / 2).date()),
            )
        ],
        parameters=[REPLAYED],
        responses={
            201: GrantSerializer,
            403: refusals("player_blocked", "self_excluded", "vip_only"),
            409: refusals(
                *("idempotency_conflict", "free_bet_unavailable", "grant_cancelled"),
                "player_erased",
            ),
        },
    )
    def post(self, request: Request, id: UUID) -> Response:
        """Grant free bets.

        The same reference again answers with the first grant, as it stands now.
        """
        body = NewGrantSerializer.body(request)
        currency = Currency.named(body["currency"])
        body |= {"currency": currency, "amount": currency.units(body["amount"])}
        asked = Grant(player_id=id, **body | {"tables": terms.slugs_of(body["tables"])})
        grant, replayed = granting.grant(asked, by=self.actor)
        return created(GrantSerializer(grant).data, replayed=replayed)


class Grants(OperatorView):
    @extend_schema(tags=TAGS, parameters=[OperatorGrantQuery], responses=page_of(GrantSerializer))
    def get(self, request: Request) -> Response:
        """List grants of free bets, newest first."""
        return _page(request, OperatorGrantQuery.query(request))


class OneGrant(OperatorView):
    write_scope = Scope.MONEY

    @extend_schema(tags=TAGS, responses=GrantSerializer)
    def get(self, request: Request, id: UUID) -> Response:
        """Get a grant of free bets."""
        return Response(GrantSerializer(find(Grant.objects.all(), id=id)).data)

    @extend_schema(tags=TAGS, responses={200: GrantSerializer})
    def delete(self, request: Request, id: UUID) -> Response:
        """Cancel what is left of a grant.

        An open round is played out, and the player keeps what they have won.
        """
        grant = cancelling.cancel(find(Grant.objects.all(), id=id), by=self.actor)
        return Response(GrantSerializer(grant).data)


class MyGrants(PlayerView):
    @extend_schema(tags=TAGS, parameters=[GrantQuery], responses=page_of(GrantSerializer))
    def get(self, request: Request) -> Response:
        """List my free bets, newest first."""
        return _page(request, GrantQuery.query(request) | {"player": self.player_id})


def _page(request: Request, query: dict[str, Any]) -> Response:
    grants = Grant.objects.filter(
        **{it: query[it] for it in ("player", "reference") if it in query}
    )
    if "status" in query:
        grants = grants.filter(with_status(query["status"], timezone.now()))
    return page(request, query, grants.prefetch_related("currency"), GrantSerializer, order="-id")
