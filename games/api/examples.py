"""The examples in the OpenAPI document. Each game's are dealt by its own engine."""

from datetime import UTC, datetime, timedelta
from itertools import count
from typing import Any
from uuid import UUID

from drf_spectacular.utils import OpenApiExample

from games.api.serializers import show_round
from games.engine import GAMES, shuffle
from games.engine.game import Bet, Game, Position
from games.engine.replay import replay
from games.models import Build, Round, RuleSet, Table
from wallets.models import Currency

CLIENT_SEED = "new random text for each deal"
FUN = Currency(code="FUN", digits=2)
STAKE, BALANCE = 1_00, 1000_00
NOW = datetime(2026, 12, 25, 10, tzinfo=UTC)


def _table_of(game: Game) -> str:
    return f"{game.SLUG}-white-low"


def _first_to_decide(game: Game) -> tuple[str, Position]:
    """A server seed and its deal, which leaves a decision if the game has any."""
    bets = [Bet(1, game.OPENING_SPOTS[0], STAKE)]
    for number in count():
        seeds = {"server_seed": f"{number:064x}", "client_seed": CLIENT_SEED}
        position = replay(game, game.DEFAULT_RULES, **seeds, bets=bets, decisions=[]).position
        if position.choices or not game.ACTIONS:
            break
    return seeds["server_seed"], position


def _deal(game: Game) -> dict[str, Any]:
    bet = {"spot": game.OPENING_SPOTS[0], "amount": FUN.format(STAKE)}
    return {"table": _table_of(game), "currency": "FUN", "bets": [bet], "client_seed": CLIENT_SEED}


def _dealt(game: Game) -> dict[str, Any]:
    server_seed, (state, bets, choices, _) = _first_to_decide(game)
    round = Round(
        id=UUID("01a3f3a2-6f6e-7c1d-9a55-2f1f0c3b8e41"),
        player_id=UUID("01a3f3a1-0b2c-7e90-8c14-77d0a5e6b3f2"),
        table=Table(slug=_table_of(game)),
        rule_set=RuleSet(game=game.SLUG),
        currency=FUN,
        build=Build(digest="b1" * 32),
        state=state,
        choices=[choice.as_stored() for choice in choices],
        commitment=shuffle.commitment(server_seed),
        client_seed=CLIENT_SEED,
        server_seed=None if choices else server_seed,
        created_at=NOW,
        expires_at=NOW + timedelta(days=1),
        ended_at=None if choices else NOW,
    )
    shown = show_round(round, bets, Round.Status.OPEN if choices else Round.Status.SETTLED)
    balance = BALANCE + sum(bet.payout - bet.stake for bet in bets)
    more = {"balance": FUN.format(balance), "next_commitment": "c7" * 32}
    return shown | {"status": str(shown["status"])} | more


def _action(game: Game) -> dict[str, Any]:
    action, box, *_ = _first_to_decide(game)[1].choices[0]
    return {"action": action, "box": box, "step": 0}


DEALS = [OpenApiExample(it.NAME, _deal(it), request_only=True) for it in GAMES.values()]
DEALT = [OpenApiExample(it.NAME, _dealt(it), response_only=True) for it in GAMES.values()]

ACTIONS = [
    *(
        OpenApiExample(it.NAME, _action(it), request_only=True)
        for it in GAMES.values()
        if it.ACTIONS
    ),
    OpenApiExample(
        "Several boxes",
        {"decisions": [{"action": "call", "box": 1}, {"action": "fold", "box": 2}], "step": 0},
        request_only=True,
    ),
]

CANCELLATIONS = [
    OpenApiExample(
        "A deal with no answer",
        {"idempotency_key": "5f0c7a52-1d5b-4a53-9c0e-0a4f6f1f7b19", "commitment": "39" * 32},
        request_only=True,
    )
]
