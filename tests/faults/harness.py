"""Plays on two servers while their parts are killed, frozen and locked, then checks the books.

Some players' money is in an operator's wallet, which misbehaves throughout.
It starts all that it needs on loopback, ends only what it started, and stops by itself.
"""

import argparse
import json
import random
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, nullcontext, suppress
from itertools import cycle, islice, product
from threading import Event

from tests.faults import batch_faults, transfers
from tests.faults.faults import KILLING, KILLING_THE_SERVER, ON_POSTGRESQL, ON_SQLITE
from tests.faults.gambler import POLICY, Gambler
from tests.faults.seamless_gambler import WALLET_UNAVAILABLE, SeamlessGambler
from tests.faults.unruly_wallet import UnrulyWallet
from tests.harness.callers import Caller, Operator
from tests.harness.clock import SystemClock
from tests.harness.processes import (
    ROOT,
    Celery,
    Postgres,
    Redis,
    Server,
    environment,
    manage,
    tidy_up_on_sigterm,
    wait_for,
)

DEADLINE = 15  # Seconds, for any answer.
LEASE = 16  # Seconds until the debit of a request that died is rolled back.
BURST = 200  # Deposits that one operator sends at once.
LONGEST_WAIT = 300  # Seconds, between two tries of a transfer.


class Casino:
    def __init__(self, running, database, without, leeway, hurry, seed):
        folder = running.enter_context(tempfile.TemporaryDirectory())
        self.env = environment(
            CASINO_DATA_DIR=folder,
            CASINO_LOG_REQUESTS="off",
            CASINO_OUTBOUND_NETWORKS="127.0.0.0/8",
        )
        self.clock = running.enter_context(SystemClock())
        self.wallet = running.enter_context(UnrulyWallet(seed=seed))
        self.leeway, self.hurry, self.ahead, self.problems = leeway, hurry, 0, []
        if database == "postgresql":
            self.postgres = running.enter_context(Postgres(durable=True))
            self.redis = running.enter_context(Redis())
            self.env |= {"DATABASE_URL": self.postgres.url(), "REDIS_URL": self.redis.url}
            self.postgres.execute("ALTER DATABASE postgres SET synchronous_commit = off")
        manage("migrate", env=self.env)
        batch_faults.set_traps(self.env)
        if without:
            self.env |= {
                "DJANGO_SETTINGS_MODULE": "tests.faults.weakened",
                "FAULTS_WITHOUT": without,
            }
        env = self.env | self.clock.variables
        if database == "postgresql":
            self.celery = running.enter_context(Celery("worker", env=env))
            running.enter_context(Celery("beat", env=env))
        self.servers = [running.enter_context(Server(env=env, cwd=ROOT)) for _ in range(2)]
        self.operator = Operator(self.command("create_operator_key", "faults"), self.servers[0].url)

    def command(self, *arguments, check=True):
        env = self.env | self.clock.variables
        return manage(*arguments, env=env, check=check).stdout.strip()

    def seat(self, players, seamless):
        urls, wallet = [server.url for server in self.servers], self.wallet
        wallet.secret = self.command("create_operator", wallet.slug, "--wallet-url", wallet.url)
        scopes = "--scope=manage", "--scope=money"
        key = self.command("create_operator_key", "voids", "--operator", wallet.slug, *scopes)
        theirs = Operator(key, urls[0])
        house = self.command("create_operator_key", "policy", "--scope=manage")
        Operator(house, urls[0]).set_policy(**POLICY)
        theirs.set_policy(**POLICY, session_limits_required=True)
        self.local = [Gambler(n, self.operator, urls) for n in range(players)]
        self.seamless = [
            SeamlessGambler(players + n, theirs, urls, wallet) for n in range(seamless)
        ]
        self.gamblers = self.local + self.seamless
        self.command("create_operator", "noisy")
        self.noisy = Operator(self.command("create_operator_key", "k", "--operator=noisy"), urls[0])
        made = (self.noisy.post("operator/players", username=f"p{n}") for n in range(BURST))
        self.crowd = [it.expect(201)["id"] for it in made]
        self.party = batch_faults.Party(self.noisy)
        self.bystander = self.operator.new_player().id

    def move_clock(self, seconds):
        self.ahead += seconds
        self.clock.set(self.ahead)

    def suffer(self, fault, chance):
        """Unless the fault killed it, a server must answer everyone, and heal with no restart."""
        before = self.answers()["no answer"], [server.workers() for server in self.servers]
        outages = [self.wallet.refusing_connections, self.wallet.hanging, nullcontext]
        with chance.choice(outages)() if fault in KILLING and not self.hurry else nullcontext():
            fault(self, chance)
        if self.hurry:
            self.move_clock(LEASE)
        for server in self.servers:
            ready = Caller(url=server.url)
            wait_for(lambda it=ready: it.get("/readyz").status == 200, "a server to heal")
        served = {
            gambler: gambler.served() for gambler in (self.local if self.hurry else self.gamblers)
        }
        wait_for(
            lambda: all(it.served() > count for it, count in served.items()) or self.troubled(),
            "every player to be served again",
        )
        after = self.answers()["no answer"], [server.workers() for server in self.servers]
        if fault not in KILLING_THE_SERVER and after != before:
            self.problems.append(f"After {fault.__name__}, a request or a worker was lost.")
        self.check_time(f"By {fault.__name__}, a request", self.slowest(), DEADLINE)

    def let_transfers_settle(self):
        """Time passes, and the casino's own job must do the rest."""
        self.move_clock(LONGEST_WAIT)
        with suppress(TimeoutError):  # Then the next line has something to report.
            wait_for(lambda: not transfers.unsettled(self.env), "the transfers")
        self.problems += transfers.unsettled(self.env)

    def seamless_figures(self):
        books = self.wallet.books
        taken = transfers.given_up(self.env) & books.transactions.keys()
        return {
            "rounds": sum(len(it.rounds) for it in self.seamless),
            "voids": sum(it.voids for it in self.seamless),
            "abandoned_deals": sum(it.abandoned for it in self.seamless),
            "mischiefs": dict(self.wallet.mischiefs),
            "calls": dict(Counter(call.kind for call in self.wallet.calls)),
            "transfers": transfers.by_kind_and_state(self.env),
            "undealt_debits_taken": len(taken),
            "undealt_debits_given_back": len(taken & books.rolled_back),
        }

    def expect(self, statuses):
        """Ask every server for all of these paths at once."""

        def ask(server, path):
            asked, answer = time.monotonic(), Caller(url=server.url).get(path)
            self.check_time(path, time.monotonic() - asked, DEADLINE)
            if answer.status != statuses[path]:
                self.problems.append(f"{path} answered {answer.status}, not {statuses[path]}.")

        with ThreadPoolExecutor(len(self.servers) * len(statuses)) as threads:
            list(threads.map(ask, *zip(*product(self.servers, statuses), strict=True)))

    def check_time(self, what, seconds, deadline):
        if seconds > deadline + self.leeway:
            self.problems.append(f"{what} waited {seconds:.1f} s, past its {deadline} s deadline.")

    def wait_for_more(self, count, more, what, seconds=60):
        enough = count() + more
        wait_for(lambda: count() >= enough or self.troubled(), what, seconds)

    def rounds(self):
        return sum(len(gambler.rounds) for gambler in self.gamblers)

    def answers(self):
        return sum((Counter(dict(gambler.answers)) for gambler in self.gamblers), Counter())

    def turned_away(self):
        return self.answers()[WALLET_UNAVAILABLE]

    def served(self):
        return sum(gambler.served() for gambler in self.gamblers)

    def slowest(self):
        return max(gambler.slowest for gambler in self.gamblers)

    def checkpoints(self):
        newest = self.operator.get("operator/checkpoints?limit=1").expect(200)["results"]
        return newest[0]["number"] if newest else 0

    def troubled(self):
        return self.problems or any(gambler.problems for gambler in self.gamblers)


def run(
    database,
    *,
    requests,
    faults,
    players=50,
    seamless=25,
    without=None,
    seconds=7200,
    leeway=0,
    hurry=False,
    seed=1,
):
    """Returns the figures of the run, and its `problems`. `leeway` is added to each deadline.

    In a `hurry`, the wallet hangs only briefly, and never goes away during a kill. After a fault
    the clock jumps past the lease, and only the local players must be served before the next.
    """
    started, chance, inflicted = time.monotonic(), random.Random(seed), Counter()
    done = Event()
    to_come = islice(cycle(ON_POSTGRESQL if database == "postgresql" else ON_SQLITE), faults)
    with ExitStack() as running:
        threads = running.enter_context(ThreadPoolExecutor(players + seamless))
        casino = Casino(running, database, without, leeway, hurry, seed)
        casino.seat(players, seamless)
        for gambler in casino.gamblers:
            running.callback(gambler.called_off.set)
        playing = [threads.submit(gambler.play, done) for gambler in casino.gamblers]
        for number, fault in enumerate([*to_come, None], start=1):
            due = max(number * requests // (faults + 1) - casino.served(), players)
            casino.wait_for_more(casino.served, due, "play", seconds - time.monotonic() + started)
            if fault and not casino.troubled():
                casino.suffer(fault, chance)
                inflicted[fault.__name__] += 1
        done.set()
        casino.wallet.calm = True
        for each in playing:
            each.result()
        casino.let_transfers_settle()

        for gambler in casino.gamblers:
            gambler.check_books(casino.servers[0].url)
        casino.command("run_jobs", "--once")
        audit = json.loads(casino.command("audit", "--json", check=False))
        problems = casino.problems + [it for gambler in casino.gamblers for it in gambler.problems]
        problems += casino.party.check_books()
        problems += [f"{it['subject']}: {it['problem']}" for it in audit["findings"]]
        if "casino_audit_findings 0.0" not in casino.operator.get("/metrics").body:
            problems.append("The scheduled audit raised an alarm.")
        return {
            "seconds": round(time.monotonic() - started),
            "answers": {str(status): count for status, count in casino.answers().items()},
            "slowest_answer": round(casino.slowest(), 1),
            "faults": dict(inflicted),
            "rounds": casino.rounds(),
            "free_rounds": sum(len(it.free_rounds()) for it in casino.gamblers),
            "entries": audit["entries"],
            "seamless": casino.seamless_figures(),
            "problems": problems,
        }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", choices=["postgresql", "sqlite"], default="postgresql")
    parser.add_argument("--requests", type=int, default=100_000)
    parser.add_argument("--faults", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1, help="chooses the victims and the mischief")
    safeguards = ["keys", "durability", "deadlines", "rollbacks", "turns"]
    parser.add_argument("--without", choices=safeguards, help="switch off a safeguard")
    tidy_up_on_sigterm()
    result = run(**vars(parser.parse_args()))
    print(json.dumps(result, indent=2))
    sys.exit(bool(result["problems"]))
