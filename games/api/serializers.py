"""A round, as its player sees it."""

from collections.abc import Sequence
from datetime import UTC, datetime
from fractions import Fraction
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from casino.api.fields import OneOf
from games.api.shapes import PerGame
from games.engine import GAMES, game
from games.engine.replay import TIME_LIMIT
from games.models import Bet, Round, RuleSet
from wallets import money
from wallets.api.fields import Money


class GameField(serializers.ChoiceField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(list(GAMES), **kwargs)


@extend_schema_field({"type": "string", "pattern": r"^-?[0-9]+\.[0-9]{6}$", "example": "0.027978"})
class Share(serializers.Field[Fraction, Any, str, Any]):
    def to_representation(self, value: Fraction) -> str:
        return money.format_amount(round(value * 10**6), digits=6)


class HouseEdge(serializers.DictField):
    def __init__(self, **kwargs: Any) -> None:
        about = "By opening spot: the share of that bet that the house keeps against best play."
        super().__init__(child=Share(), help_text=about, **kwargs)


class ActionField(OneOf):
    def __init__(self, **kwargs: Any) -> None:
        actions = {action for game in GAMES.values() for action in game.ACTIONS}
        super().__init__(sorted(actions), **kwargs)


class BetSerializer(serializers.Serializer[Bet]):
    box = serializers.IntegerField()
    spot = serializers.CharField()
    stake = Money()
    result = serializers.ChoiceField([*Bet.Result.values, "void"], allow_null=True)
    payout = Money(allow_null=True, help_text="All that came back, the stake included.")
    bonus = Money(allow_null=True, help_text="The part of the payout that is a bonus.")


class ChoiceSerializer(serializers.Serializer[Any]):
    action = ActionField()
    box = serializers.IntegerField()
    cost = Money()


class CommitmentSerializer(serializers.Serializer[Any]):
    commitment = serializers.CharField(help_text="The SHA-256 of the server seed.")


class FairnessSerializer(CommitmentSerializer):
    client_seed = serializers.CharField(allow_blank=True)
    server_seed = serializers.CharField(allow_null=True, help_text="Null while the round is open.")


class VoidSerializer(serializers.Serializer[Any]):
    at = serializers.DateTimeField()
    staked = Money(help_text="What had been staked, and was given back.")
    paid = Money(help_text="What had been paid, and was taken back.")


class RoundSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField()
    player = serializers.UUIDField()
    table = serializers.CharField()
    game = GameField()
    currency = serializers.CharField()
    status = serializers.ChoiceField(Round.Status.values)
    state = PerGame("State")
    bets = BetSerializer(many=True)
    step = serializers.IntegerField(help_text="How many decisions it has taken.")
    actions = ChoiceSerializer(many=True, help_text="What the player may do next.")
    staked = Money()
    paid = Money()
    free_bet = serializers.UUIDField(allow_null=True, help_text="Its grant, if it is a free round.")
    won = Money(
        allow_null=True, help_text="What a free round has left to its player. Null for any other."
    )
    fairness = FairnessSerializer()
    build = serializers.CharField(
        allow_null=True, help_text="The one that dealt it. Null if that was before version 3."
    )
    created_at = serializers.DateTimeField()
    expires_at = serializers.DateTimeField()
    ended_at = serializers.DateTimeField(allow_null=True)
    timed_out = serializers.BooleanField(help_text="The time limit made one of its decisions.")
    void = VoidSerializer(allow_null=True, help_text="Null unless the round is void.")

    def to_representation(self, instance: Round) -> dict[str, Any]:
        return show_round(instance, list(instance.bets.all()), instance.status)


class PlayedRoundSerializer(RoundSerializer):
    balance = Money(help_text="The player's, now.")
    next_commitment = serializers.CharField(help_text="That of the player's next round.")


class CancelledDealSerializer(serializers.Serializer[Any]):
    round = serializers.UUIDField(
        allow_null=True, help_text="The round, if the deal was made. If null, it never will be."
    )
    next_commitment = serializers.CharField(help_text="That of the player's next round.")


class RoundRulesSerializer(serializers.Serializer[RuleSet]):
    rule_set = serializers.IntegerField(source="id")
    game = GameField()
    rules = PerGame("Rules")
    house_edge = HouseEdge()


# Every deal and decision answers with a round, so for speed the functions below build it without
# DRF's fields. The serializers above describe it for OpenAPI, and the tests check each response
# against that description.


def show_round(
    round: Round, bets: Sequence[Bet | game.Bet], status: Round.Status
) -> dict[str, Any]:
    money, void = round.currency.format, None
    if status == Round.Status.VOID:
        void = {
            "at": _time(round.void.created_at),
            "staked": money(sum(bet.stake for bet in bets)),
            "paid": money(sum(bet.payout or 0 for bet in bets)),
        }
        bets = [game.Bet(bet.box, bet.spot, bet.stake).push() for bet in bets]
    return {
        "id": str(round.id),
        "player": str(round.player_id),
        "table": round.table.slug,
        "game": round.rule_set.game,
        "currency": round.currency_id,
        "status": status,
        "state": round.state,
        "bets": [
            {
                "box": bet.box,
                "spot": bet.spot,
                "stake": money(bet.stake),
                "result": "void" if status == Round.Status.VOID else bet.result,
                "payout": bet.result and money(bet.payout or 0),
                "bonus": bet.result and money(bet.bonus or 0),
            }
            for bet in sorted(bets, key=lambda bet: (bet.box, bet.spot))
        ],
        "step": len(round.decisions),
        "actions": [choice | {"cost": money(choice["cost"])} for choice in round.choices],
        "staked": money(sum(bet.stake for bet in bets)),
        "paid": money(sum(bet.payout or 0 for bet in bets)),
        "free_bet": round.free_bet and str(round.free_bet),
        "won": round.free_bet and money(game.winnings(bets) if round.ended_at else 0),
        "fairness": {
            "commitment": round.commitment,
            "client_seed": round.client_seed,
            "server_seed": round.server_seed,
        },
        "build": round.build and round.build.digest,
        "created_at": _time(round.created_at),
        "expires_at": _time(round.expires_at),
        "ended_at": round.ended_at and _time(round.ended_at),
        "timed_out": any(made["by"] == TIME_LIMIT for made in round.decisions),
        "void": void,
    }


def _time(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat().replace("+00:00", "Z")
