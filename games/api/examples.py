"""The examples in the OpenAPI document, one of each for each game."""

from drf_spectacular.utils import OpenApiExample

_SEED = "new random text for each deal"

DEALS = [
    OpenApiExample(
        "Red Dog",
        {
            "table": "red-dog-white-low",
            "currency": "FUN",
            "bets": [{"spot": "bet", "amount": "1.00"}],
            "client_seed": _SEED,
        },
        request_only=True,
    ),
    OpenApiExample(
        "Three Card Poker",
        {
            "table": "three-card-poker-white-low",
            "currency": "FUN",
            "bets": [
                {"box": 1, "spot": "ante", "amount": "1.00"},
                {"box": 1, "spot": "pairplus", "amount": "0.50"},
            ],
            "client_seed": _SEED,
        },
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

ACTIONS = [
    OpenApiExample("Red Dog", {"action": "raise"}, request_only=True),
    OpenApiExample("Three Card Poker", {"action": "call", "box": 1}, request_only=True),
    OpenApiExample(
        "Several boxes",
        {"decisions": [{"action": "call", "box": 1}, {"action": "fold", "box": 2}]},
        request_only=True,
    ),
]

_UNSETTLED = {"result": None, "payout": None, "bonus": None}
_JUST_DEALT = {
    "id": "01a3f3a2-6f6e-7c1d-9a55-2f1f0c3b8e41",
    "player": "01a3f3a1-0b2c-7e90-8c14-77d0a5e6b3f2",
    "currency": "FUN",
    "status": "open",
    "fairness": {"commitment": "39" * 32, "client_seed": _SEED, "server_seed": None},
    "next_commitment": "c7" * 32,
    "created_at": "2026-12-25T10:00:00Z",
    "expires_at": "2026-12-26T10:00:00Z",
    "ended_at": None,
    "timed_out": False,
    "void": None,
}

DEALT = [
    OpenApiExample(
        "Red Dog",
        _JUST_DEALT
        | {
            "table": "red-dog-white-low",
            "game": "red-dog",
            "state": {"cards": ["9h", "Qc"], "spread": 2, "odds": 4, "decision": None},
            "bets": [{"box": 1, "spot": "bet", "stake": "1.00"} | _UNSETTLED],
            "actions": [
                {"action": "raise", "box": 1, "cost": "1.00"},
                {"action": "call", "box": 1, "cost": "0.00"},
            ],
            "staked": "1.00",
            "paid": "0.00",
            "balance": "999.00",
        },
        response_only=True,
    ),
    OpenApiExample(
        "Three Card Poker",
        _JUST_DEALT
        | {
            "table": "three-card-poker-white-low",
            "game": "three-card-poker",
            "state": {
                "boxes": [
                    {"box": 1, "cards": ["Kd", "2d", "7d"], "hand": "flush", "decision": None}
                ],
                "dealer": None,
            },
            "bets": [
                {"box": 1, "spot": "ante", "stake": "1.00"} | _UNSETTLED,
                {"box": 1, "spot": "pairplus", "stake": "0.50"}
                | {"result": "win", "payout": "2.50", "bonus": "0.00"},
            ],
            "actions": [
                {"action": "call", "box": 1, "cost": "1.00"},
                {"action": "fold", "box": 1, "cost": "0.00"},
            ],
            "staked": "1.50",
            "paid": "2.50",
            "balance": "1001.00",
        },
        response_only=True,
    ),
]
