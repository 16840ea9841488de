"""Plays on two servers while their parts are killed, frozen and locked, then checks the books.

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
from contextlib import ExitStack
from itertools import cycle, islice, product
from threading import Event

from tests.faults.faults import KILLING_THE_SERVER, ON_POSTGRESQL, ON_SQLITE
from tests.faults.gambler import Gambler
from tests.harness.callers import Caller, Operator
from tests.harness.clock import SystemClock
from tests.harness.processes import (
    MANAGE,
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


class Casino:
    def __init__(self, running, database, without, leeway):
        folder = running.enter_context(tempfile.TemporaryDirectory())
        self.env = environment(CASINO_DATA_DIR=folder, CASINO_LOG_REQUESTS="off")
        self.clock = running.enter_context(SystemClock())
        self.leeway, self.problems = leeway, []
        if database == "postgresql":
            self.postgres = running.enter_context(Postgres(durable=True))
            self.redis = running.enter_context(Redis())
            self.env |= {"DATABASE_URL": self.postgres.url(), "REDIS_URL": self.redis.url}
            if without == "durability":
                self.postgres.execute("ALTER DATABASE postgres SET synchronous_commit = off")
        manage("migrate", env=self.env)
        env = self.env | self.clock.variables
        if database == "postgresql":
            self.celery = running.enter_context(Celery("worker", env=env))
            running.enter_context(Celery("beat", env=env))
        program = [sys.executable, "-m", "tests.faults.weakened", without] if without else MANAGE
        self.servers = [
            running.enter_context(Server(env=env, program=program, cwd=ROOT)) for _ in range(2)
        ]
        key = manage("create_operator_key", "faults", env=self.env).stdout.strip()
        self.operator = Operator(key, self.servers[0].url)

    def seat(self, players):
        urls = [server.url for server in self.servers]
        self.gamblers = [Gambler(n, self.operator, urls) for n in range(players)]

    def suffer(self, fault, chance):
        """Unless the fault killed it, a server must answer everyone, and heal with no restart."""
        before = self.answers()["no answer"], [server.workers() for server in self.servers]
        fault(self, chance)
        for server in self.servers:
            ready = Caller(url=server.url)
            wait_for(lambda it=ready: it.get("/readyz").status == 200, "a server to heal")
        served = {gambler: gambler.served() for gambler in self.gamblers}
        wait_for(
            lambda: all(it.served() > count for it, count in served.items()) or self.troubled(),
            "every player to be served again",
        )
        after = self.answers()["no answer"], [server.workers() for server in self.servers]
        if fault not in KILLING_THE_SERVER and after != before:
            self.problems.append(f"After {fault.__name__}, a request or a worker was lost.")
        self.check_time(f"By {fault.__name__}, a request", self.slowest(), DEADLINE)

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

    def served(self):
        return sum(gambler.served() for gambler in self.gamblers)

    def slowest(self):
        return max(gambler.slowest for gambler in self.gamblers)

    def checkpoints(self):
        newest = self.operator.get("operator/checkpoints?limit=1").expect(200)["results"]
        return newest[0]["number"] if newest else 0

    def troubled(self):
        return self.problems or any(gambler.problems for gambler in self.gamblers)


def run(database, *, requests, faults, players=50, without=None, seconds=3600, leeway=0):
    """Returns the figures of the run, and its `problems`. `leeway` is added to each deadline."""
    started, chance, inflicted = time.monotonic(), random.Random(1), Counter()
    done = Event()
    to_come = islice(cycle(ON_POSTGRESQL if database == "postgresql" else ON_SQLITE), faults)
    with ExitStack() as running:
        threads = running.enter_context(ThreadPoolExecutor(players))
        casino = Casino(running, database, without, leeway)
        casino.seat(players)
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
        for each in playing:
            each.result()

        for gambler in casino.gamblers:
            gambler.check_books(casino.servers[0].url)
        manage("run_jobs", "--once", env=casino.env)
        audit = json.loads(manage("audit", "--json", env=casino.env, check=False).stdout)
        problems = casino.problems + [it for gambler in casino.gamblers for it in gambler.problems]
        problems += [f"{it['subject']}: {it['problem']}" for it in audit["findings"]]
        if "casino_audit_findings 0.0" not in casino.operator.get("/metrics").body:
            problems.append("The scheduled audit raised an alarm.")
        return {
            "seconds": round(time.monotonic() - started),
            "answers": {str(status): count for status, count in casino.answers().items()},
            "slowest_answer": round(casino.slowest(), 1),
            "faults": dict(inflicted),
            "rounds": casino.rounds(),
            "entries": audit["entries"],
            "problems": problems,
        }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", choices=["postgresql", "sqlite"], default="postgresql")
    parser.add_argument("--requests", type=int, default=100_000)
    parser.add_argument("--faults", type=int, default=100)
    safeguards = ["keys", "durability", "deadlines"]
    parser.add_argument("--without", choices=safeguards, help="switch off a safeguard")
    tidy_up_on_sigterm()
    result = run(**vars(parser.parse_args()))
    print(json.dumps(result, indent=2))
    sys.exit(bool(result["problems"]))
