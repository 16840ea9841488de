"""The routes that read rounds. Those that deal and decide are in `play/api`."""

from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from casino import database
from casino.api.fields import Name, OneOf
from casino.api.paging import PeriodQuery, page, page_of
from casino.api.views import find
from casino.players.api.access import OperatorView, PlayerView
from games import seeds
from games.api.serializers import (
    CommitmentSerializer,
    RoundRulesSerializer,
    RoundSerializer,
)
from games.lookup import table_named
from games.models import Round
from games.models.rounds import WITH_STATUS
from wallets.models import Currency


class RoundQuery(PeriodQuery):
    dated = "Dealt"
    status = OneOf(Round.Status.values, required=False)
    table = Name(required=False)
    currency = Name(required=False)


class OperatorRoundQuery(RoundQuery):
    player = serializers.UUIDField(required=False)


def rounds_to_show() -> QuerySet[Round]:
    rounds = Round.objects.select_related("table", "rule_set", "currency", "build", "void")
    return rounds.prefetch_related("bets")


class Fairness(PlayerView):
    @extend_schema(tags=["rounds"], responses=CommitmentSerializer)
    def get(self, request: Request) -> Response:
        """Get my next round's commitment."""
        return Response(CommitmentSerializer(seeds.next_seed(self.player_id)).data)


class OneRound(PlayerView):
    @extend_schema(responses=RoundSerializer)
    def get(self, request: Request, id: UUID) -> Response:
        """Get one of my rounds."""
        return _one(id=id, player=self.player_id)


class RoundRules(PlayerView):
    @extend_schema(responses=RoundRulesSerializer)
    def get(self, request: Request, id: UUID) -> Response:
        """Get the rules that one of my rounds was dealt under.

        Its table may have others by now.
        """
        round = find(Round.objects.select_related("rule_set"), id=id, player=self.player_id)
        return Response(RoundRulesSerializer(round.rule_set).data)


class AllRounds(OperatorView):
    @extend_schema(parameters=[OperatorRoundQuery], responses=page_of(RoundSerializer))
    def get(self, request: Request) -> Response:
        """List all players' rounds, newest first."""
        return history(request, OperatorRoundQuery.query(request))


class AnyRound(OperatorView):
    @extend_schema(responses=RoundSerializer)
    def get(self, request: Request, id: UUID) -> Response:
        """Get any round, as its player sees it."""
        return _one(id=id)


def history(request: Request, query: dict[str, Any]) -> Response:
    rounds = rounds_to_show()
    if "player" in query:
        rounds = rounds.filter(player=query["player"])
    if "table" in query:
        rounds = rounds.filter(table=table_named(query["table"]))
    if "currency" in query:
        rounds = rounds.filter(currency=Currency.named(query["currency"]))
    if "from" in query:
        rounds = rounds.filter(created_at__gte=query["from"], created_at__lt=query["to"])
    if "status" in query:
        rounds = rounds.filter(WITH_STATUS[query["status"]])
    with database.snapshot():
        return page(request, query, rounds, RoundSerializer, order="-id")


def _one(**which: UUID) -> Response:
    with database.snapshot():
        round = find(rounds_to_show(), **which)
    return Response(RoundSerializer(round).data)
