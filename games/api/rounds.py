from collections.abc import Callable
from functools import partial
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from casino import database
from casino.api.paging import page, page_of
from casino.api.pausing import Steps
from casino.api.schema import REPLAYED, refusals
from casino.api.views import created, find
from casino.players.api.access import OperatorView, PlayerView
from casino.players.models import Token
from games import play, seeds
from games.api import examples
from games.api.requests import (
    ActionSerializer,
    DealCancellationSerializer,
    DealSerializer,
    OperatorRoundQuery,
    RoundQuery,
    read_decisions,
    read_order,
)
from games.api.serializers import (
    CancelledDealSerializer,
    CommitmentSerializer,
    PlayedRoundSerializer,
    RoundRulesSerializer,
    RoundSerializer,
    show_played,
)
from games.models import Round
from games.models.rounds import WITH_STATUS
from games.orders import table_named
from games.sql import Played
from wallets import clearing
from wallets.models import Currency


def rounds_to_show() -> QuerySet[Round]:
    rounds = Round.objects.select_related("table", "rule_set", "currency", "void")
    return rounds.prefetch_related("bets")


class Fairness(PlayerView):
    @extend_schema(tags=["rounds"], responses=CommitmentSerializer)
    def get(self, request: Request) -> Response:
        """Get my next round's commitment."""
        return Response(CommitmentSerializer(seeds.next_seed(self.player_id)).data)


class Rounds(PlayerView):
    @extend_schema(parameters=[RoundQuery], responses=page_of(RoundSerializer))
    def get(self, request: Request) -> Response:
        """List my rounds, newest first."""
        return _history(request, RoundQuery.query(request) | {"player": self.player_id})

    @extend_schema(
        request=DealSerializer,
        parameters=[
            OpenApiParameter(
                "Idempotency-Key",
                {"type": "string", "minLength": 1, "maxLength": 128},
                OpenApiParameter.HEADER,
                description="Sent again, it answers with the same round and stakes nothing more.",
            ),
            REPLAYED,
        ],
        responses={
            201: PlayedRoundSerializer,
            403: refusals("player_blocked", "self_excluded", "vip_only", "limit_reached"),
            409: refusals(
                *("insufficient_funds", "round_in_progress", "idempotency_conflict"),
                *("commitment_changed", "nothing_to_rebet", "table_closed", "deal_too_soon"),
                *("balance_too_large", "rules_changed"),
            ),
        },
        examples=examples.DEALS + examples.DEALT,
    )
    def post(self, request: Request) -> Response:
        """Place bets and deal."""
        order = read_order(request)
        if self.token.session:
            return self.wait_for(_seamlessly(self.token, partial(play.check_deal, order), _dealt))
        return _dealt(play.deal(self.player_id, order))


class DealCancellations(PlayerView):
    @extend_schema(
        request=DealCancellationSerializer,
        responses=CancelledDealSerializer,
        examples=examples.CANCELLATIONS,
    )
    def post(self, request: Request) -> Response:
        """Give up on a deal that got no answer.

        It must have been sent with an `Idempotency-Key` and a `commitment`. If it has not been made
        by now, it is refused whenever it arrives. A deal that was made stands.
        """
        deal = DealCancellationSerializer.body(request)
        made, following = play.cancel_deal(
            self.player_id, deal["idempotency_key"], deal["commitment"]
        )
        return Response(CancelledDealSerializer({"round": made, "next_commitment": following}).data)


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


class Actions(PlayerView):
    @extend_schema(
        request=ActionSerializer,
        responses={
            200: PlayedRoundSerializer,
            403: refusals("player_blocked", "limit_reached"),  # From an operator's own wallet.
            409: refusals("action_not_allowed", "insufficient_funds", "commitment_changed"),
        },
        examples=examples.ACTIONS,
    )
    def post(self, request: Request, id: UUID) -> Response:
        """Raise, call or fold, on one box or several.

        The same decision again changes nothing.
        """
        decisions, commitment = read_decisions(request)
        if self.token.session:
            check = partial(play.check_decisions, decisions, commitment)
            return self.wait_for(_seamlessly(self.token, check, _decided, id))
        return _decided(play.decide_all(self.player_id, id, decisions, commitment))


class AllRounds(OperatorView):
    @extend_schema(parameters=[OperatorRoundQuery], responses=page_of(RoundSerializer))
    def get(self, request: Request) -> Response:
        """List all players' rounds, newest first."""
        return _history(request, OperatorRoundQuery.query(request))


class AnyRound(OperatorView):
    @extend_schema(responses=RoundSerializer)
    def get(self, request: Request, id: UUID) -> Response:
        """Get any round, as its player sees it."""
        return _one(id=id)


def _seamlessly(
    token: Token,
    check: Callable[..., play.Move],
    answer: Callable[[Played], Response],
    round_id: UUID | None = None,
) -> Steps[Response]:
    played = yield from clearing.function("make_move")(token, check, round_id)
    return answer(played)


def _dealt(played: Played) -> Response:
    return created(show_played(played), replayed=played.replayed)


def _decided(played: Played) -> Response:
    return Response(show_played(played))


def _history(request: Request, query: dict[str, Any]) -> Response:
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
