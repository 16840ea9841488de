"""Fills an empty, migrated database with play-money rounds that pass the audit.

The engines, the seeds and the hash chain are the service's own, and every guard stays on. Only the
writing differs: many rounds to a statement.
"""

import argparse
import json
import multiprocessing
import os
import random
import sys
from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import partial
from unittest import mock
from uuid import UUID

from benchmarks import in_django  # noqa: F401

# isort: split
from django.db import connection, transaction
from django.utils import timezone

from benchmarks.load import some_deal
from casino.database import plain_sql
from casino.ids import uuid7
from casino.players import events
from casino.players.models import HOUSE, Player
from games import seeds, sql
from games.engine.game import Bet
from games.engine.replay import replay
from games.models import NextSeed, Table
from wallets import grants, ledger, limits, tasks
from wallets.chain import Movement, WalletState
from wallets.models import Wallet
from wallets.sql import INSERT_ENTRIES, UPDATE_WALLET

PLAYERS = 1000
REGULAR = "regular"  # The player who holds a tenth of the rounds, and has a wager limit.
SPAN = timedelta(days=40)  # Longer than the longest limit's period.
STAKE = 10
BATCH = 5000

INSERT_ROUNDS = """INSERT INTO games_round (
    id, player_id, table_id, rule_set_id, currency_id, key_id, salt, commitment, client_seed,
    server_seed, state, choices, decisions, to_come, idempotency_key, created_at, expires_at,
    ended_at) VALUES :rows"""


class Dealer:
    """Plays the rounds of some of the players, and keeps their rows until they are written."""

    def __init__(self, chance: random.Random) -> None:
        self.chance = chance
        self.tables = {it.slug: it for it in Table.objects.select_related("rule_set")}
        self.seeds = NextSeed.objects.in_bulk()
        wallets = Wallet.objects.filter(currency="FUN").select_related("currency")
        self.wallets = {wallet.player_id: wallet for wallet in wallets}
        self.players: set[UUID] = set()
        self.rounds: list[plain_sql.Values] = []
        self.bets: list[plain_sql.Values] = []
        self.entries: list[plain_sql.Values] = []

    def play(self, player: UUID, at: datetime) -> None:
        deal, id, seed = some_deal(self.chance), uuid7(), self.seeds[player]
        table, client_seed = self.tables[deal["table"]], deal["client_seed"]
        engine, rules, secret = table.rule_set.engine, table.rule_set.rules, seeds.server_seed(seed)
        opening = sorted(Bet(it["box"], it["spot"], STAKE) for it in deal["bets"])

        play = partial(
            replay, engine, rules, server_seed=secret, client_seed=client_seed, bets=opening
        )
        end, offered = play(decisions=[]).position, defaultdict(list)
        for choice in end.choices:
            offered[choice.box].append(choice.action)
        decisions = [
            {
                "action": self.chance.choice(actions),
                "box": box,
                "by": "player",
                "at": at.isoformat(),
            }
            for box, actions in offered.items()
        ]
        if decisions:
            end = play(decisions=decisions).position

        cause, terms = (table.house_account, id), table.rule_set.terms(seed.commitment, client_seed)
        stakes = [Movement("stake", -it.stake, *cause, it.box, it.spot, terms) for it in end.bets]
        paid = [Movement("payout", it.payout, *cause, *it[:2]) for it in end.bets if it.payout]
        self._post(self.wallets[player], stakes + paid, at)
        self.bets += [(id, *bet, at) for bet in end.bets]
        self.rounds.append(
            (
                *(id, player, table.id, table.rule_set.id, "FUN"),
                *(seed.key_id, seed.salt, seed.commitment, client_seed, secret),
                *(json.dumps(end.state), "[]", json.dumps(decisions), 0),
                *(self.chance.randbytes(16).hex(), at, at + table.time_limit, at),
            )
        )
        self.seeds[player] = seeds.draw(player, dealt=seed.dealt + 1)
        self.players.add(player)

    def _post(self, wallet: Wallet, movements: list[Movement], at: datetime) -> None:
        if wallet.balance < STAKE * len(movements):
            refill = wallet.currency.allowance - wallet.balance
            movements.insert(0, Movement("grant", refill, ledger.PLAY_MONEY))
        state = WalletState.of(wallet)
        for movement in movements:
            state = state.after(movement, (wallet.player_id, "FUN"), at)
            self.entries.append((wallet.id, at, movement.reference and HOUSE, *movement, *state))
        state.copy_to(wallet)

    @transaction.atomic
    def write(self) -> None:
        # Bets go first, since a round that has ended takes none.
        for statement, rows in [
            (sql.INSERT_BETS, self.bets),
            (INSERT_ROUNDS, self.rounds),
            (INSERT_ENTRIES, self.entries),
        ]:
            for start in range(0, len(rows), 50):
                plain_sql.run(statement, rows[start : start + 50])
            rows.clear()
        for player in self.players:
            plain_sql.run(UPDATE_WALLET, **vars(self.wallets[player]))
            sql.update_seed(self.seeds[player])
        self.players.clear()


def fill(rounds: int) -> None:
    if Player.objects.exists():
        sys.exit("This database has players. Fill only an empty one.")
    start = timezone.now() - SPAN
    with transaction.atomic(), mock.patch.object(timezone, "now", return_value=start):
        names = [REGULAR, *(f"player-{number}" for number in range(1, PLAYERS))]
        players = [grants.enrol(name).id for name in names]
        for player in players:
            seeds.next_seed(player)
        fun = Wallet.objects.get(player=players[0], currency="FUN").currency
        limits.set_limit(
            players[0], fun, kind="wager", period="month", amount=10**12, by=events.PLAYER
        )

    connection.close()  # The dealers are forked, and must not share it.
    dealers = 1 if connection.vendor == "sqlite" else os.cpu_count() or 1
    with multiprocessing.get_context("fork").Pool(dealers) as pool:
        pool.starmap(_deal, [(players, players[n::dealers], rounds, start) for n in range(dealers)])
    _analyze()
    while tasks.seal_ledger():
        pass
    _analyze()


def _deal(players: Sequence[UUID], mine: Sequence[UUID], rounds: int, start: datetime) -> None:
    dealer, turns, seated = Dealer(random.Random()), random.Random(1), set(mine)
    for number in range(rounds):
        player = players[turns.randrange(1, len(players)) if number % 10 else 0]
        if player in seated:
            dealer.play(player, start + SPAN * (number + 1) / rounds)
        if len(dealer.rounds) == BATCH:
            dealer.write()
    dealer.write()


def _analyze() -> None:
    """Do what autovacuum would have done in forty days. SQLite has no equivalent."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rounds", type=int)
    fill(**vars(parser.parse_args()))
