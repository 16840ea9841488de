"""Trouble in the middle of a batch: a poisoned request, a locked player and a kill."""

import os
import signal
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from http.client import HTTPException
from pathlib import Path
from uuid import uuid4

import psycopg

from tests.faults.noisy_operator import all_at_once, post
from tests.harness import stalls
from tests.harness.callers import BACCARAT
from tests.harness.processes import wait_for

POISON, STALL = "poison", "stall"  # Client seeds that the traps below look for.
SQLITE_TRAP = f"""CREATE TRIGGER trap BEFORE INSERT ON games_round
    WHEN NEW.client_seed = '{POISON}' BEGIN SELECT RAISE(ABORT, 'poisoned'); END"""
POSTGRESQL_TRAP = f"""
    CREATE FUNCTION trap() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
        IF NEW.client_seed = '{POISON}' THEN RAISE 'poisoned'; END IF;
        PERFORM pg_sleep(1);
        RETURN NEW;
    END $$;
    CREATE CONSTRAINT TRIGGER trap AFTER INSERT ON games_round INITIALLY DEFERRED FOR EACH ROW
    WHEN (NEW.client_seed IN ('{POISON}', '{STALL}')) EXECUTE FUNCTION trap()"""
STALLED = "SELECT 1 FROM pg_stat_activity WHERE wait_event = 'PgSleep'"


def set_traps(env):
    """The database refuses a poisoned round. PostgreSQL also stalls in another's COMMIT."""
    if "DATABASE_URL" in env:
        with psycopg.connect(env["DATABASE_URL"]) as database:
            database.execute(POSTGRESQL_TRAP)
    else:
        with closing(
            sqlite3.connect(Path(env["CASINO_DATA_DIR"], "casino.sqlite3"), 60)
        ) as database:
            database.execute(SQLITE_TRAP)


class Party:
    """Players who all deal at one moment. The one in the middle has the trouble."""

    def __init__(self, operator, size=15):
        self.players = [operator.new_player() for _ in range(size)]
        for it in self.players:
            operator.deposit(it, 1000).expect(201)
        self.middle = size // 2
        self.rounds = {it.id: set() for it in self.players}  # Those acknowledged.

    def deals(self, seed="", *, keyed=False):
        bets = [{"spot": "player", "amount": "0.10"}]
        deal = {"table": BACCARAT, "currency": "USD", "bets": bets}
        return [
            post("rounds", it.token, **deal, client_seed=seed if n == self.middle else "").replace(
                "\r\n", f"\r\nIdempotency-Key: {uuid4()}\r\n" if keyed else "\r\n", 1
            )
            for n, it in enumerate(self.players)
        ]

    def send(self, server, deals, *, middle=201):
        """Return what is wrong with the answers."""
        answers = all_at_once(server, deals)
        for status, body in answers:
            if status == 201:
                self.rounds[body["player"]].add(body["id"])
        statuses = [status for status, _ in answers]
        due = [middle if n == self.middle else 201 for n in range(len(deals))]
        return [f"A batch was answered {statuses}, not {due}."] * (statuses != due)

    def check_books(self):
        return [
            f"Player {it.id} was told of {len(self.rounds[it.id])} rounds, and has {len(dealt)}."
            for it in self.players
            if (dealt := {round["id"] for round in it.everything("rounds")}) != self.rounds[it.id]
        ]


def poison_a_batch(casino, chance):
    server, party = chance.choice(casino.servers), casino.party
    casino.problems += party.send(server, party.deals(POISON), middle=500)


def lock_a_player_in_a_batch(casino, chance):
    server, party = chance.choice(casino.servers), casino.party
    with stalls.holding_row_of(casino.env, party.players[party.middle]):
        casino.problems += party.send(server, party.deals(), middle=503)


def kill_a_worker_in_a_commit(casino, chance):
    """The batch commits, and nobody is told. Sent again, each deal must find its round."""
    server, party = chance.choice(casino.servers), casino.party
    deals = party.deals(STALL, keyed=True)
    with ExitStack() as stack:
        database = stack.enter_context(psycopg.connect(casino.env["DATABASE_URL"], autocommit=True))
        workers = server.workers()
        sent = stack.enter_context(ThreadPoolExecutor(1)).submit(all_at_once, server, deals)
        wait_for(lambda: database.execute(STALLED).fetchall(), "the COMMIT")
        for pid in workers:
            os.kill(pid, signal.SIGKILL)
        with suppress(OSError, HTTPException):
            sent.result()
            casino.problems.append("A batch was answered before its COMMIT had ended.")
    wait_for(lambda: len(set(server.workers()) - set(workers)) == len(workers), "new workers")
    wait_for(server.ready, "a new worker")
    casino.problems += party.send(server, deals)
