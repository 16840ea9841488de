"""Plays on two servers while their parts are killed, then checks everyone's books.

It starts all that it needs on loopback, ends only what it started, and stops by itself.
"""

import argparse
import json
import os
import random
import signal
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from threading import Event

from tests.faults.gambler import Gambler
from tests.harness.callers import Caller, Operator
from tests.harness.processes import (
    MANAGE,
    ROOT,
    Celery,
    Postgres,
    Redis,
    Server,
    environment,
    manage,
    wait_for,
)


class Casino:
    def __init__(self, running, database, without):
        folder = running.enter_context(tempfile.TemporaryDirectory())
        self.env = environment(CASINO_DATA_DIR=folder, CASINO_LOG_REQUESTS="off")
        self.faults = [self.kill_an_api_worker, self.kill_a_whole_server]
        self.problems = []
        if database == "postgresql":
            self.postgres = running.enter_context(Postgres(durable=True))
            self.redis = running.enter_context(Redis())
            self.env |= {"DATABASE_URL": self.postgres.url(), "REDIS_URL": self.redis.url}
            self.faults += [self.stop_postgresql, self.take_redis_away, self.kill_celery]
            if without == "durability":
                self.postgres.execute("ALTER DATABASE postgres SET synchronous_commit = off")
        manage("migrate", env=self.env)
        if database == "postgresql":
            self.celery = running.enter_context(Celery("worker", env=self.env))
            running.enter_context(Celery("beat", env=self.env))
        program = [sys.executable, "-m", "tests.faults.forgetful"] if without == "keys" else MANAGE
        self.servers = [
            running.enter_context(Server(env=self.env, program=program, cwd=ROOT)) for _ in range(2)
        ]
        key = manage("create_operator_key", "faults", env=self.env).stdout.strip()
        self.operator = Operator(key, self.servers[0].url)

    def kill_an_api_worker(self, chance):
        server = chance.choice(self.servers)
        for pid in server.children():  # On SQLite the scheduler is one of them.
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
        wait_for(server.ready, "a new worker")

    def kill_a_whole_server(self, chance):
        server = chance.choice(self.servers)
        server.kill()
        server.start()

    def kill_celery(self, chance):
        self.celery.kill()
        self.celery.start()

    def stop_postgresql(self, chance):
        self.postgres.stop(signal.SIGQUIT)
        for server in self.servers:
            answer = Caller(url=server.url).get("tables")
            if answer.status != 503 or "Retry-After" not in answer.headers:
                self.problems.append(f"With the database away the API answered {answer.status}.")
        self.postgres.start()

    def take_redis_away(self, chance):
        self.redis.kill()
        before = self.rounds()
        wait_for(lambda: self.rounds() >= before + 10, "play to go on without Redis")
        self.redis.start()

    def rounds(self):
        return sum(len(gambler.rounds) for gambler in self.gamblers)

    def answers(self):
        return sum((Counter(dict(gambler.answers)) for gambler in self.gamblers), Counter())

    def seat(self, players):
        urls = [server.url for server in self.servers]
        self.gamblers = [Gambler(number, self.operator, urls) for number in range(players)]

    def answered(self):
        return sum(count for status, count in self.answers().items() if status in (200, 201))

    def troubled(self):
        return self.problems or any(gambler.problems for gambler in self.gamblers)


def run(database, *, requests, faults, players=50, without=None, seconds=3600):
    """Returns the figures of the run, and its `problems`."""
    started, chance, done, inflicted = time.monotonic(), random.Random(1), Event(), Counter()
    with ExitStack() as running:
        casino = Casino(running, database, without)
        casino.seat(players)
        with ThreadPoolExecutor(players) as threads:
            playing = [threads.submit(gambler.play, done) for gambler in casino.gamblers]
            try:
                for number in range(faults + 1):
                    due = casino.answered() + requests // (faults + 1) + 1
                    left = seconds - (time.monotonic() - started)
                    wait_for(
                        lambda n=due: casino.answered() >= n or casino.troubled(), "play", left
                    )
                    if number < faults and not casino.troubled():
                        fault = casino.faults[number % len(casino.faults)]
                        fault(chance)
                        inflicted[fault.__name__] += 1
            finally:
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
    parser.add_argument("--without", choices=["keys", "durability"], help="switch off a guard")
    result = run(**vars(parser.parse_args()))
    print(json.dumps(result, indent=2))
    sys.exit(bool(result["problems"]))
