"""The steps of a benchmark that need Django. Each runs in a process of its own and prints JSON."""

import json
import os
import random
import sys
from decimal import Decimal
from pathlib import Path
from typing import Any

from benchmarks import in_django  # noqa: F401

# isort: split
from django.db import connection, transaction
from psycopg import sql

from benchmarks.load import CONNECTIONS, some_deal
from casino.players import tokens
from casino.players.api.access import PlayerToken
from games import play, seeds
from games.orders import Chips, Order
from wallets import clearing, grants
from wallets.models import Currency


def enrol(players: str) -> list[str]:
    """New players' tokens."""
    with transaction.atomic():
        enrolled = [grants.enrol(f"player-{os.urandom(8).hex()}") for _ in range(int(players))]
        for player in enrolled:
            seeds.next_seed(player.id)
        return [tokens.issue(player).token for player in enrolled]


def enrol_seamless(players: str, operator: str) -> list[str]:
    """The tokens of new players whose dollars this operator holds."""
    dollars, issued = Currency.named("USD"), []
    with transaction.atomic():
        for number in range(int(players)):
            player = grants.enrol(f"account-{number}", external_id=str(number), operator=operator)
            clearing.open_wallet(player, dollars)
            seeds.next_seed(player.id)
            issued.append(tokens.issue(player).token)
    return issued


def order_for(deal: dict[str, Any], key: str) -> Order:
    chips = [Chips(bet["box"], bet["spot"], Decimal(bet["amount"])) for bet in deal["bets"]]
    return Order(deal["table"], deal["currency"], chips, deal["client_seed"], key=key)


def record(rounds: str, folder: str) -> int:
    """Play rounds, and write their very statements as pgbench scripts. Takes tokens as input."""
    secrets, chance = json.load(sys.stdin), random.Random(1)
    names: dict[str, str] = {}
    lines: list[str] = []

    def note(execute: Any, statement: str, values: Any, *rest: Any) -> Any:
        name = names.setdefault(statement, f"s{len(names)}")
        literals = ", ".join(sql.Literal(value).as_string() for value in values)
        lines.append(f"EXECUTE {name}({literals});")
        return execute(statement, values, *rest)

    def request(secret: str, act: Any, *arguments: Any) -> Any:
        token: Any = PlayerToken.find(secret)
        lines.append("BEGIN;")
        played = act(token.player_id, *arguments)
        lines.append("COMMIT;")
        return played.round

    each = int(rounds) // CONNECTIONS
    with connection.execute_wrapper(note):
        for client in range(CONNECTIONS):
            lines.clear()
            for number in range(each):
                secret = chance.choice(secrets[client::CONNECTIONS])
                round = request(secret, play.deal, order_for(some_deal(chance), f"floor-{number}"))
                while round.choices:
                    choice = chance.choice(round.choices)
                    round = request(secret, play.decide, round.id, choice["action"], choice["box"])
            prepared = [f"PREPARE {name} AS {statement};" for statement, name in names.items()]
            script = [*prepared, "SELECT pg_advisory_lock_shared(1);", *lines]
            Path(folder, f"{client}.sql").write_text("\n".join(script) + "\n")
    return each * CONNECTIONS


if __name__ == "__main__":
    print(json.dumps(globals()[sys.argv[1]](*sys.argv[2:])))
