"""Makes a link to a round, and gives its page that round step by step."""

from collections.abc import Iterator
from contextlib import suppress
from copy import copy
from typing import Any, cast
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from casino import database
from casino.api import throttling
from casino.api.fields import Input
from casino.api.paging import public_url
from casino.api.schema import example
from casino.api.views import View, find
from casino.event_log import events
from casino.operators.models import Scope
from casino.players.api.access import Bearer, OperatorView, PlayerView
from games import round_links, seeds
from games.api.receipts import DecisionSerializer
from games.api.rounds import rounds_to_show
from games.api.serializers import GameField, RoundSerializer, show_round
from games.api.shapes import PerGame
from games.engine import game
from games.engine.replay import replay
from games.models import Round, Tier


class NewLinkSerializer(Input):
    days = serializers.IntegerField(
        min_value=1,
        max_value=round_links.MOST_DAYS,
        default=round_links.USUAL_DAYS,
        help_text="Until it expires.",
    )


class LinkSerializer(serializers.Serializer[Any]):
    url = serializers.CharField(help_text="Anyone who has it can see this round, and no more.")
    expires_at = serializers.DateTimeField()


class StepSerializer(RoundSerializer):
    player = None  # type: ignore[assignment]
    free_bet = serializers.BooleanField(help_text="The house staked it.")  # type: ignore[assignment]

    def to_representation(self, instance: Any) -> dict[str, Any]:
        """Takes what `show_round` gave, and leaves out the ids that lead to its player."""
        shown = {name: value for name, value in instance.items() if name != "player"}
        return shown | {"free_bet": bool(shown["free_bet"])}


class LinkedRoundSerializer(serializers.Serializer[Any]):
    game = GameField()
    rules = PerGame("Rules")
    table_name = serializers.CharField()
    table_class = serializers.ChoiceField(Tier.Class.values)
    boxes = serializers.IntegerField()
    play_money = serializers.BooleanField()
    decisions = DecisionSerializer(many=True)
    steps = StepSerializer(
        many=True, help_text="The round before each decision, and then as it stands."
    )
    expires_at = serializers.DateTimeField(help_text="That of the link.")


NEW_LINK = extend_schema(
    request=NewLinkSerializer, examples=[example("A week", days=7)], responses={201: LinkSerializer}
)


class Links(PlayerView):
    @NEW_LINK
    def post(self, request: Request, id: UUID) -> Response:
        """Make a link to one of my rounds.

        It opens a page that needs no sign-in, and shows that round alone.
        """
        return _new_link(request, by=events.PLAYER, id=id, player=self.player_id)


class AnyRoundLinks(OperatorView):
    write_scope = Scope.PLAYERS

    @NEW_LINK
    def post(self, request: Request, id: UUID) -> Response:
        """Make a link to any round.

        It opens a page that needs no sign-in, and shows that round alone.
        """
        return _new_link(request, by=self.actor, id=id)


def _new_link(request: Request, *, by: str, **which: UUID) -> Response:
    days = NewLinkSerializer.body(request)["days"]
    round = find(Round.objects.select_related("player"), **which)
    link = round_links.make(round, days, by=by)
    url = public_url(request, link.path(round.player.operator_id))
    return Response(LinkSerializer({"url": url, "expires_at": link.expires_at}).data, status=201)


class LinkCode(Bearer):
    wanted = "code of a link to a round"
    find = staticmethod(round_links.read)


class LinkedRound(View):
    authentication_classes = (LinkCode,)

    @property
    def link(self) -> round_links.Link:
        return cast(round_links.Link, self.request.auth)

    def check_throttles(self, request: Request) -> None:
        throttling.spend(self.link.round_id.hex)

    @extend_schema(tags=["rounds"], responses=LinkedRoundSerializer)
    def get(self, request: Request) -> Response:
        """Get the round of a link, step by step.

        The bearer token is what follows the link's `#`.
        """
        with database.snapshot():
            round = find(rounds_to_show().select_related("table__tier"), id=self.link.round_id)
        shown = {
            "game": round.rule_set.game,
            "rules": round.rule_set.rules,
            "table_name": round.table.display_name,
            "table_class": round.table.tier.stakes_class,
            "boxes": round.rule_set.engine.BOXES,
            "play_money": round.currency.play_money,
            "decisions": round.decisions,
            "steps": [*_before_each_decision(round), RoundSerializer(round).data],
            "expires_at": self.link.expires_at,
        }
        return Response(LinkedRoundSerializer(shown).data)


def _before_each_decision(round: Round) -> Iterator[dict[str, Any]]:
    """What the player saw. Only the last step is stored, so these are played again."""
    seed = round.server_seed or seeds.server_seed(round)
    stakes = [game.Bet(it.box, it.spot, it.stake) for it in round.bets.all()]
    # A round that has been tampered with may not replay. Its page must still open, to say so.
    with suppress(LookupError, ValueError):
        played = replay(
            round.rule_set.engine,
            round.rule_set.rules,
            server_seed=seed,
            client_seed=round.client_seed,
            bets=stakes,
            decisions=[],
        )
        for step, made in enumerate(round.decisions):
            then, position = copy(round), played.position
            then.state, then.decisions = position.state, round.decisions[:step]
            then.choices = [choice.as_stored() for choice in position.choices]
            then.server_seed = then.ended_at = None
            yield show_round(then, position.bets, Round.Status.OPEN)
            played.decide(game.Decision(made["action"], made["box"]), made["by"])
