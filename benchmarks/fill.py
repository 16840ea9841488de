"""Fills a migrated database with play-money rounds that pass the audit, or goes on with a fill.

The engines, the seeds, the hash chain and the jobs are the service's own, and every guard stays on.
Only the writing differs: many rounds to a statement, and each row once, as play would leave it.
One round in a hundred is a free bet, and those go through the service's own code.
"""

import argparse
import multiprocessing
import os
import random
import sys
from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta
from decimal import Decimal
from functools import partial
from typing import Any
from unittest import mock
from uuid import UUID

from benchmarks import in_django  # noqa: F401

# isort: split
from django.db import connection, transaction
from django.db.models import Max, Model
from django.utils import timezone
from psycopg.types.json import JsonbDumper

from backoffice import policies
from benchmarks.load import GAMES, some_deal, some_decisions
from casino import build
from casino.event_log import events
from casino.ids import uuid7
from casino.operators.models import HOUSE
from casino.outbox import OperatorEvent
from casino.players.models import Player
from free_bets import granting
from free_bets.models import Grant
from games import builds, seeds
from games.engine import game
from games.engine.replay import replay
from games.models import Bet, Build, NextSeed, Round, Table
from integrations.tasks import deliver_events
from play import moves
from play.orders import Chips, Deal, Decision, Decisions
from wallets import grants, ledger, limits, sealer
from wallets.chain import Movement, WalletState
from wallets.models import Entry, Wallet
from wallets.tasks import seal_ledger

PLAYERS = 1000
REGULAR = "regular"  # The player who holds a tenth of the rounds, and has a wager limit.
SPAN = timedelta(days=40)  # Longer than the longest limit's period.
FREE_SHARE = 100
POLICY = {"one_round_at_a_time": True, "max_boxes": 5}
BATCH = 20_000  # The dealers wait for each other after each batch, so rows stay in time order.

Turn = tuple[UUID, datetime, datetime]  # Who plays, when they deal, and when they decide.


class Dealer:
    """Plays the rounds of some of the players, and keeps their rows until they are written."""

    def __init__(self, players: set[UUID]) -> None:
        self.chance = random.Random()
        self.tables = {it.slug: it for it in Table.objects.select_related("rule_set")}
        self.build = Build.objects.get(digest=build.DIGEST)
        self.seeds = NextSeed.objects.in_bulk(players)
        wallets = Wallet.objects.filter(player__in=players, currency="FUN")
        self.wallets = {it.player_id: it for it in wallets.select_related("currency")}
        self.rows: dict[type[Model], list[dict[str, Any]]] = defaultdict(list)

    def play(self, player: UUID, dealt_at: datetime, decided_at: datetime) -> None:
        deal, id, seed = some_deal(self.chance, games=list(GAMES)), uuid7(), self.seeds[player]
        table, client_seed = self.tables[deal["table"]], deal["client_seed"]
        engine, rules, secret = table.rule_set.engine, table.rule_set.rules, seeds.server_seed(seed)
        wallet = self.wallets[player]
        stake = wallet.currency.units(Decimal(deal["bets"][0]["amount"]))
        opening = sorted(game.Bet(it["box"], it["spot"], stake) for it in deal["bets"])

        played = replay(
            engine, rules, server_seed=secret, client_seed=client_seed, bets=opening, decisions=[]
        )
        dealt, decisions = played.position, []
        while choices := [it.as_stored() for it in played.position.choices]:
            for it in some_decisions(self.chance, choices):
                played.decide(game.Decision(**it))
                decisions.append(it | {"by": "player", "at": decided_at.isoformat()})
        end, ended_at = played.position, decided_at if decisions else dealt_at

        deal_hash = table.rule_set.deal_hash(seed.commitment, client_seed)
        book = partial(self._book, wallet, (table.house_account, id), deal_hash)
        book([], dealt.bets, dealt_at)
        book(dealt.bets, end.bets, ended_at)
        self._add(
            Round,
            id=id,
            player_id=player,
            table_id=table.id,
            rule_set_id=table.rule_set.id,
            currency_id="FUN",
            build_id=self.build.id,
            key_id=seed.key_id,
            salt=seed.salt,
            commitment=seed.commitment,
            client_seed=client_seed,
            server_seed=secret,
            state=end.state,
            choices=[],
            decisions=decisions,
            max_further_stake=0,
            idempotency_key=self.chance.randbytes(16).hex(),
            request_hash=self.chance.randbytes(32).hex(),
            created_at=dealt_at,
            expires_at=dealt_at + table.time_limit,
            ended_at=ended_at,
        )
        self._add(
            OperatorEvent,
            operator_id=HOUSE,
            type=OperatorEvent.Type.ROUND_ENDED.value,
            player_id=player,
            data={
                "round": str(id),
                "table": table.slug,
                "currency": "FUN",
                "staked": wallet.currency.format(sum(bet.stake for bet in end.bets)),
                "paid": wallet.currency.format(sum(bet.payout for bet in end.bets)),
            },
            created_at=ended_at,
        )
        self.seeds[player] = seeds.draw(player, dealt=seed.dealt + 1)

    def _book(
        self,
        wallet: Wallet,
        cause: tuple[str, UUID],
        deal_hash: str,
        placed: Sequence[game.Bet],
        after: Sequence[game.Bet],
        at: datetime,
    ) -> None:
        """Keep the entries of one step of a round, and the bets that it settles."""
        before = {bet[:2]: bet.result for bet in placed}
        new = [bet for bet in after if bet[:2] not in before]
        settled = [bet for bet in after if bet.result and not before.get(bet[:2])]
        movements = [Movement("stake", -it.stake, *cause, *it[:2], deal_hash) for it in new]
        movements += [Movement("payout", it.payout, *cause, *it[:2]) for it in settled if it.payout]
        if wallet.balance < sum(bet.stake for bet in new):
            refill = wallet.currency.allowance - wallet.balance
            movements.insert(0, Movement("grant", refill, ledger.PLAY_MONEY))

        state = WalletState.of(wallet)
        for movement in movements:
            state = state.after(movement, (wallet.player_id, "FUN"), at)
            columns = movement._asdict() | state._asdict()
            self._add(Entry, wallet_id=wallet.id, created_at=at, reference_owner=None, **columns)
        state.copy_to(wallet)
        for bet in settled:
            self._add(Bet, round_id=cause[1], settled_at=at, **bet._asdict())

    def _add(self, model: type[Model], **columns: Any) -> None:
        self.rows[model].append(columns)

    @transaction.atomic
    def write(self) -> None:
        for model in (Bet, Round, Entry, OperatorEvent):  # A round that has ended takes no bet.
            _insert(model, self.rows[model])
        for row in (*self.wallets.values(), *self.seeds.values()):
            row.save()


def _insert(model: Any, rows: list[dict[str, Any]]) -> None:
    if connection.vendor == "sqlite":
        model.objects.bulk_create(model(**row) for row in rows)
        return
    with connection.cursor() as cursor:
        for kind in (dict, list):
            cursor.adapters.register_dumper(kind, JsonbDumper)
        with cursor.copy(f"COPY {model._meta.db_table} ({', '.join(rows[0])}) FROM STDIN") as copy:
            for row in rows:
                copy.write_row(tuple(row.values()))


def fill(rounds: int) -> None:
    players, chance = _players(), random.Random()
    builds.record_start()
    enrolled_at = Entry.objects.earliest("id").created_at
    start = Round.objects.aggregate(at=Max("ended_at", default=enrolled_at))["at"]
    rounds -= Round.objects.count()
    gap = (enrolled_at + SPAN - start) / (max(rounds, 0) + 1)
    if rounds > 0 and gap < timedelta(milliseconds=1):
        sys.exit("This database's days are full. Fill an empty one.")

    connection.close()  # The dealers are forked, and must not share it.
    dealers = 1 if connection.vendor == "sqlite" else os.cpu_count() or 1
    with multiprocessing.get_context("fork").Pool(dealers) as pool:
        for first in range(0, rounds, BATCH):
            turns, numbers = defaultdict(list), range(first, min(first + BATCH, rounds))
            free = len(numbers) // FREE_SHARE
            for number in numbers[:free]:
                _play_free(chance.choice(players), start + gap * (number + 1), chance)
            for number in numbers[free:]:
                seat, at = chance.randrange(1, PLAYERS) if number % 10 else 0, start + gap * number
                turns[seat % dealers].append((players[seat], at + gap, at + gap * 1.5))
            dealing = pool.map_async(_deal, turns.values())
            if connection.vendor == "sqlite":  # It has one writer at a time.
                dealing.wait()
            _run_jobs()
            dealing.get()
            if not first:
                _analyze()
    _run_jobs()
    # Until the sealer's floor has risen, reports would search the last batch for unsealed entries.
    while (progress := sealer.current()).floor < progress.highest:
        seal_ledger()
    _analyze()


def _players() -> list[UUID]:
    """Enrol them, unless an earlier run did."""
    names = [REGULAR, *(f"player-{number}" for number in range(1, PLAYERS))]
    if known := dict(Player.objects.values_list("username", "id")[: PLAYERS + 1]):
        if known.keys() != set(names):
            sys.exit("This database has players of its own. Fill only an empty one.")
        return [known[name] for name in names]

    start = timezone.now() - SPAN
    with transaction.atomic(), mock.patch.object(timezone, "now", return_value=start):
        players = [grants.enrol(name, operator="house").id for name in names]
        for player in players:
            seeds.next_seed(player)
        policies.change(HOUSE, POLICY, by=events.SYSTEM, reason="For the benchmark.")
        fun = Wallet.objects.get(player=players[0], currency="FUN").currency
        limits.set_limit(
            players[0], fun, kind="wager", period="month", amount=10**12, by=events.PLAYER
        )
    return players


def _play_free(player: UUID, at: datetime, chance: random.Random) -> None:
    name = chance.choice(list(GAMES))
    table, (_, spots, _) = f"{name}-white-low", GAMES[name]
    terms = {"currency_id": "FUN", "amount": 20, "count": 1, "tables": [table]}
    with mock.patch.object(timezone, "now", return_value=at):
        grant = Grant(player_id=player, reference=uuid7().hex, expires_at=at + SPAN, **terms)
        granting.grant(grant, by=events.SYSTEM)
        chips = [Chips(1, spots[0], Decimal("0.20"))]
        round = moves.make(player, Deal(table, "FUN", chips, free_bet=grant.id)).round
        while round.choices:
            decision = Decision(chance.choice(round.choices)["action"], 1, len(round.decisions))
            round = moves.make(player, Decisions(round.id, [decision])).round


def _deal(turns: Sequence[Turn]) -> None:
    dealer = Dealer({player for player, _, _ in turns})
    for turn in turns:
        dealer.play(*turn)
    dealer.write()


def _run_jobs() -> None:
    """Run the jobs that write something for each round: seals, the log and event positions."""
    while seal_ledger() | deliver_events():
        pass


def _analyze() -> None:
    """Do what autovacuum would have done in forty days. SQLite has no equivalent."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rounds", type=int)
    fill(**vars(parser.parse_args()))
