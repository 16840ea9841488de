from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.urls import path
from rest_framework import serializers
from rest_framework.decorators import api_view, permission_classes
from rest_framework.permissions import IsAuthenticated
from rest_framework.response import Response

from benchmarks.baseline import services
from games.models import Bet, Round, Table
from wallets.models import Currency


class NewBetSerializer(serializers.ModelSerializer[Bet]):
    amount = serializers.DecimalField(max_digits=15, decimal_places=2, min_value=0)

    class Meta:
        model = Bet
        fields = ("box", "spot", "amount")


class DealSerializer(serializers.Serializer[Any]):
    table = serializers.SlugRelatedField("slug", queryset=Table.objects.select_related("rule_set"))
    currency = serializers.PrimaryKeyRelatedField(queryset=Currency.objects.all())
    bets = NewBetSerializer(many=True)
    client_seed = serializers.CharField(max_length=64, default="")


class ActionSerializer(serializers.Serializer[Any]):
    action = serializers.CharField(max_length=16)
    box = serializers.IntegerField()


class BetSerializer(serializers.ModelSerializer[Bet]):
    class Meta:
        model = Bet
        fields = ("box", "spot", "stake", "result", "payout", "bonus")


class RoundSerializer(serializers.ModelSerializer[Round]):
    table = serializers.CharField(source="table.slug")
    game = serializers.CharField(source="rule_set.game")
    actions = serializers.JSONField(source="choices")
    bets = BetSerializer(many=True, source="all_bets")
    status = serializers.SerializerMethodField()
    balance = serializers.IntegerField()

    class Meta:
        model = Round
        fields = (
            *("id", "table", "game", "currency", "status", "state", "bets", "actions", "balance"),
            *("commitment", "client_seed", "server_seed", "created_at", "expires_at", "ended_at"),
        )

    def get_status(self, round: Round) -> str:
        return "settled" if round.ended_at else "open"


@api_view(["POST"])
@permission_classes([IsAuthenticated])
def deal(request: Any) -> Response:
    body = DealSerializer(data=request.data)
    body.is_valid(raise_exception=True)
    round = services.deal(
        request.auth.player_id, request.headers["Idempotency-Key"], **body.validated_data
    )
    return Response(RoundSerializer(round).data, status=201)


@api_view(["POST"])
@permission_classes([IsAuthenticated])
def decide(request: Any, id: UUID) -> Response:
    body = ActionSerializer(data=request.data)
    body.is_valid(raise_exception=True)
    return Response(
        RoundSerializer(services.decide(request.auth.player_id, id, **body.validated_data)).data
    )


urlpatterns = [
    path("api/v1/rounds", deal),
    path("api/v1/rounds/<uuid:id>/actions", decide),
    path("healthz", lambda request: HttpResponse()),
]
