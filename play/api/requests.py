"""What a player may send to the tables."""

import re
from functools import lru_cache
from threading import get_ident
from typing import Any
from uuid import UUID

from rest_framework import serializers
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request

from casino.api.fields import Input, Items, Name, OneOf, Text
from casino.refusals import Invalid
from games.api.serializers import ActionField
from games.engine import GAMES
from play.api import idempotency
from play.orders import Chips, Deal, Decision, Decisions
from wallets.api.fields import Amount

MAX_STEP = 1000  # Far more decisions than a round can have.

# These fields take what any game allows. `play.decide.checks` then applies the table's own game.


class BoxField(serializers.IntegerField):
    def __init__(self, **kwargs: Any) -> None:
        most = max(game.BOXES for game in GAMES.values())
        super().__init__(min_value=1, max_value=most, **kwargs)


class SpotField(OneOf):
    def __init__(self) -> None:
        super().__init__(sorted({spot for game in GAMES.values() for spot in game.OPENING_SPOTS}))


class NewBetSerializer(Input):
    box = BoxField(default=1)
    spot = SpotField()
    amount = Amount()


class BetsField(Items):
    def __init__(self, **kwargs: Any) -> None:
        most = max(game.BOXES * len(game.OPENING_SPOTS) for game in GAMES.values())
        super().__init__(NewBetSerializer(), most=most, **kwargs)


def _require_digest(commitment: str) -> None:
    if not re.fullmatch("[0-9a-f]{64}", commitment):
        raise ValidationError("Send the 64 hex digits that GET /fairness gave.")


class DealSerializer(Input):
    """Either `bets`, or `rebet` to place the opening bets of the last round here again."""

    table = Name()
    currency = Name()
    bets = BetsField(required=False)
    rebet = serializers.BooleanField(default=False)
    client_seed = Text(
        max_length=64,
        default="",
        allow_blank=True,
        trim_whitespace=False,
        help_text="Mixed into the shuffle exactly as sent.",
    )
    commitment = Name(
        required=False,
        validators=[_require_digest],
        help_text="Deal only if this is still the next commitment.",
    )
    rule_set = serializers.IntegerField(
        required=False, help_text="Deal only if this is still the table's `rule_set`."
    )
    free_bet = serializers.UUIDField(
        required=False, help_text="A grant's id. Then send one bet, of its amount, on a main spot."
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("bets" in attrs) == attrs["rebet"]:
            code = "invalid" if attrs["rebet"] else "required"
            raise ValidationError({"bets": 'Send either bets or "rebet": true.'}, code)
        return attrs


class DealCancellationSerializer(Input):
    idempotency_key = Text(max_length=idempotency.MAX_LENGTH, help_text="The deal's.")
    commitment = Name(validators=[_require_digest], help_text="The one that the deal named.")

    def validate_idempotency_key(self, key: str) -> str:
        # Other characters have several encodings in a header, so the round might not be found.
        if not key.isascii():
            raise ValidationError("Only a deal whose key is ASCII can be cancelled.")
        return idempotency.key_in(key)


class NewDecisionSerializer(Input):
    action = ActionField()
    box = BoxField(required=False, help_text="Needed if several were dealt.")
    step = serializers.IntegerField(
        required=False,
        min_value=0,
        max_value=MAX_STEP,
        help_text="The round's `step` that this answers. Needed if a box can decide twice.",
    )


class DecisionsField(Items):
    def __init__(self, **kwargs: Any) -> None:
        most = max(game.BOXES for game in GAMES.values())
        super().__init__(NewDecisionSerializer(), most=most, **kwargs)


class ActionSerializer(NewDecisionSerializer):
    """Either one `action`, or `decisions` for several boxes."""

    action = ActionField(required=False)
    decisions = DecisionsField(
        required=False,
        help_text="All are taken in their order, or none. `step` is that of the first.",
    )
    commitment = Name(
        required=False,
        validators=[_require_digest],
        help_text="Decide only if this is still the next commitment, so that it can be cancelled.",
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if "decisions" in attrs and {"action", "box"} & set(attrs):
            detail = "Send either decisions, or one action and its box."
            raise ValidationError({"decisions": detail}, "invalid")
        if not {"action", "decisions"} & set(attrs):
            raise ValidationError({"action": "Send an action, or decisions."}, "required")
        if "decisions" in attrs and "step" in attrs:
            step = attrs.pop("step")
            if attrs["decisions"][0].setdefault("step", step) != step:
                raise ValidationError({"step": "This is not the first decision's step."}, "invalid")
        return attrs


def read_deal(request: Request) -> Deal:
    body = _cached(DealSerializer, get_ident()).run_validation(request.data)
    header = request.META.get("HTTP_IDEMPOTENCY_KEY")
    key = header and idempotency.key_in(header)
    if key is not None and not re.fullmatch(
        rf"[^\x00-\x1f\x7f]{{1,{idempotency.MAX_LENGTH}}}", key
    ):
        detail = f"Send 1 to {idempotency.MAX_LENGTH} characters, such as a UUID."
        raise Invalid("invalid", detail, "Idempotency-Key")
    return Deal(
        table=body["table"],
        currency=body["currency"].upper(),
        chips=[Chips(**bet) for bet in body.get("bets", [])],
        client_seed=body["client_seed"],
        commitment=body.get("commitment"),
        idempotency_key=key,
        rule_set=body.get("rule_set"),
        free_bet=body.get("free_bet"),
    )


def read_decisions(request: Request, round_id: UUID) -> Decisions:
    body = _cached(ActionSerializer, get_ident()).run_validation(request.data)
    commitment = body.pop("commitment", None)
    return Decisions(round_id, [Decision(**it) for it in body.get("decisions", [body])], commitment)


@lru_cache
def _cached(serializer: type[Input], thread: int) -> Input:
    """Each thread keeps its own, since making the fields takes longer than checking a request."""
    return serializer()
