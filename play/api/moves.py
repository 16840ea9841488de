"""The routes that deal and decide."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from casino.api.paging import page_of
from casino.api.pausing import Steps
from casino.api.schema import REPLAYED, refusals
from casino.api.views import created
from casino.players.api.access import PlayerView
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
        return _make(self, read_deal(request), _dealt)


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
        return _make(self, read_decisions(request, id), _decided)


def _make(view: PlayerView, order: Order, answer: Callable[[Played], Response]) -> Response:
    """Only a seamless player's token has a session, so other players pay nothing for this."""
    if not view.token.session:
        return answer(moves.make(view.player_id, order))

    def steps() -> Steps[Response]:
        return answer((yield from seamless_moves.make(view.token, order)))

    return view.wait_for(steps())


def _dealt(played: Played) -> Response:
    return created(_show(played), replayed=played.replayed)


def _decided(played: Played) -> Response:
    return Response(_show(played))


def _show(played: Played) -> dict[str, Any]:
    return show_round(played.round, played.bets, played.status) | {
        "balance": played.round.currency.format(played.wallet.available),
        "next_commitment": played.next_commitment,
    }
