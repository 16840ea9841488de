"""The routes that deal and decide."""

from typing import Any
from uuid import UUID

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from casino.api.paging import page_of
from casino.api.schema import REPLAYED, refusals
from casino.api.views import created
from casino.players.api.access import PlayerView
from casino.players.models import Token
from games.api import examples
from games.api.rounds import RoundQuery, history
from games.api.serializers import (
    CancelledDealSerializer,
    PlayedRoundSerializer,
    RoundSerializer,
    show_round,
)
from play import moves, seamless_moves
from play.api.requests import (
    ActionSerializer,
    DealCancellationSerializer,
    DealSerializer,
    read_deal,
    read_decisions,
)
from play.orders import Order
from play.seats import Played


class Rounds(PlayerView):
    @extend_schema(parameters=[RoundQuery], responses=page_of(RoundSerializer))
    def get(self, request: Request) -> Response:
        """List my rounds, newest first."""
        return history(request, RoundQuery.query(request) | {"player": self.player_id})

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
                *("balance_too_large", "rules_changed", "reminder_due", "session_limits_required"),
                "free_bet_unavailable",
            ),
        },
        examples=examples.DEALS + examples.DEALT,
    )
    def post(self, request: Request) -> Response:
        """Place bets and deal."""
        played = _make(self.token, read_deal(request))
        return created(_show(played), replayed=played.replayed)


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
        made, following = moves.cancel_deal(
            self.player_id, deal["idempotency_key"], deal["commitment"]
        )
        return Response(CancelledDealSerializer({"round": made, "next_commitment": following}).data)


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
        """Decide, on one box or several.

        The same decision at the same step again changes nothing.
        """
        return Response(_show(_make(self.token, read_decisions(request, id))))


def _make(token: Token, order: Order) -> Played:
    """Only a seamless player's token has a session, so other players pay nothing for this."""
    return (
        seamless_moves.make(token, order) if token.session else moves.make(token.player_id, order)
    )


def _show(played: Played) -> dict[str, Any]:
    return show_round(played.round, played.bets, played.status) | {
        "balance": played.round.currency.format(played.wallet.available),
        "next_commitment": played.next_commitment,
    }
