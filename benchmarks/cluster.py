"""Plays through nginx, two nodes and PgBouncer while nodes and database machines are lost.

It starts all that it needs on loopback, ends only what it started, and stops by itself.
"""

import argparse
import csv
import json
import os
import re
import ssl
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from decimal import Decimal
from functools import partial
from http.client import HTTPSConnection
from threading import Event

import psycopg
from celery import Celery

from benchmarks import rig
from benchmarks.database_machines import Machine, stopped
from benchmarks.deployment import Deployment
from tests.faults.gambler import POLICY, Gambler
from tests.harness.callers import PASSWORD, Answer, Caller, Operator
from tests.harness.processes import NotInstalled, manage, tidy_up_on_sigterm, wait_for

PLAYERS = 16
ROUNDS = 100  # Played before and after each fault.
RESUME_SECONDS = 30
CLIENT = "127.0.0.7"  # On loopback, and not the proxy's address.
SAFEGUARDS = {
    "synchronous-standby": {},
    "pooler-setting": {"CASINO_DATABASE_POOLER": "off"},
    "trusted-proxy": {"CASINO_TRUSTED_PROXIES": ""},
}

WAITING = "FROM pg_stat_activity WHERE wait_event = 'SyncRep'"
STRAY_WRITE = "INSERT INTO django_session VALUES ('stray', '', 'infinity')"
STRAY_WAITS = f"SELECT pid {WAITING} AND query LIKE '%stray%'"
STRAY_ROW = "SELECT 1 FROM django_session WHERE session_key = 'stray'"


class Failed(Exception):
    pass


def require(holds: object, problem: object) -> None:
    if not holds:
        raise Failed(problem)


class Trial:
    """Each check returns what it saw, or raises."""

    def __init__(self, casino: Deployment) -> None:
        self.casino, self.databases = casino, casino.databases
        key = manage("create_operator_key", "cluster", env=casino.env).stdout.strip()
        self.operator = Operator(key, casino.url)
        key = manage("create_operator_key", "policy", "--scope=manage", env=casino.env).stdout
        Operator(key.strip(), casino.url).set_policy(**POLICY)
        self.gamblers: list[Gambler] = []

    def checks(self) -> list[Callable[[], str]]:
        return [
            self.deploy_check,
            self.address_and_scheme,
            self.round_across_nodes,
            self.node_stopped,
            self.node_killed,
            self.leader_killed,
            self.leader_frozen,
            self.standby_frozen,
            self.commit_cut_short,
            self.runtime_role,
            self.scheduled_jobs,
            self.csv_export,
            self.audit,
            self.standby_reads,
        ]

    def deploy_check(self) -> str:
        done = manage("check", "--deploy", "--fail-level=WARNING", env=self.casino.env)
        require("no issues" in done.stdout, done.stderr)
        return str(done.stdout.strip())

    def address_and_scheme(self) -> str:
        """A failed sign-in is logged with its address, and only https gets the HSTS header."""
        trust = ssl.create_default_context(cafile=self.casino.certificate)
        port = self.casino.proxy.port
        client = HTTPSConnection("127.0.0.1", port, source_address=(CLIENT, 0), context=trust)
        headers = {
            "Host": "casino.example.com",
            "Content-Type": "application/json",
            "X-Forwarded-For": "127.0.0.99",  # The caller's own claim, which must not count.
        }
        with closing(client):
            body = json.dumps({"username": "nobody", "password": PASSWORD})
            client.request("POST", "/api/v1/tokens", body, headers)
            answer = client.getresponse()
        require(answer.status == 401, f"A wrong sign-in was answered with {answer.status}.")
        require(answer.headers["Strict-Transport-Security"], "The node did not see https.")
        (event,) = self.operator.everything("operator/reports/events?action=sign_in_failed")
        require(event["subject"] == CLIENT, f"The node saw {event['subject']}, not {CLIENT}.")
        link = self.operator.get("tables?limit=1").expect(200)["next"]
        require(link.startswith("https://casino.example.com/"), f"A link leads to {link}.")
        return f"The node saw {CLIENT} over https, and links use the public URL."

    def round_across_nodes(self) -> str:
        player = self.operator.new_player()
        dealt = player.deal(("ante", 1))
        finished = player.act(dealt.expect(201), "call")
        require(finished.expect(200)["status"] == "settled", finished.body)
        first, second = self._node_of(dealt), self._node_of(finished)
        require(first != second, f"Node {first} answered both requests.")
        return f"Dealt on node {first} and finished on node {second}."

    def node_stopped(self) -> str:
        return self._lose_node(0, self.casino.nodes[0].stop)

    def node_killed(self) -> str:
        return self._lose_node(1, self.casino.nodes[1].kill)

    def leader_killed(self) -> str:
        """Cut the standbys off first, since on loopback even an asynchronous one would keep up.

        One is cut off before the other, so that they differ when a new leader is chosen.
        """
        old = self.databases.find("primary")
        with self._load() as counts:
            first, second = old.senders()
            with stopped([first]):
                time.sleep(0.5)
                with stopped([second]):
                    time.sleep(1.5)
                    lost = time.monotonic()
                    old.crash()
            try:
                meanwhile = Caller(url=self.casino.url).get("tables").status
                require(meanwhile == 503, f"With no leader the API answered {meanwhile}.")
                resumed = self._resumes(since=lost)
            finally:
                old.boot()
            rejoined = self._rejoins(old)
        return f"{resumed} {rejoined} {_summary(counts)}"

    def leader_frozen(self) -> str:
        """PostgreSQL thaws before its Patroni does, so for a while there are two primaries."""
        old = self.databases.find("primary")
        with self._load() as counts:
            with old.patroni.frozen(), old.etcd.frozen():
                with old.postgres_frozen():
                    resumed = self._resumes(since=time.monotonic())
                # Not in a `with`, which would wait for a write that may never be answered.
                stray = ThreadPoolExecutor().submit(old.column, STRAY_WRITE)
                wait_for(lambda: stray.done() or old.column(STRAY_WAITS), "the stray write")
                self._play(ROUNDS)
            require(stray.exception(60), "The old leader acknowledged a write.")
            require(isinstance(stray.exception(), psycopg.OperationalError), stray.exception())
            rejoined = self._rejoins(old)
            holders = [it.name for it in self.databases.all if it.column(STRAY_ROW)]
            require(not holders, f"The write to the old leader survives on {holders}.")
        refused = f"A write to the thawed {old.name} was never acknowledged, and is on no machine."
        return f"{resumed} {refused} {rejoined} {_summary(counts)}"

    def standby_frozen(self) -> str:
        old = self.databases.find("sync")
        with self._load() as counts:
            with old.patroni.frozen(), old.etcd.frozen(), old.postgres_frozen():
                resumed = self._resumes(since=time.monotonic())
            rejoined = self._rejoins(old)
        return f"{resumed} {rejoined} {_summary(counts)}"

    def commit_cut_short(self) -> str:
        """A commit whose wait for a standby is ended is visible, though only the leader has it."""
        leader, player = self.databases.find("primary"), self.operator.new_player()
        player.deal(("pairplus", 1), key="first").expect(201)
        time.sleep(POLICY["min_round_seconds"])
        deal = partial(player.deal, ("pairplus", 1), key="second")

        def rounds() -> int:
            return len(leader.column("SELECT id FROM games_round WHERE player_id = %s", player.id))

        with stopped(leader.senders()):
            require(deal().status == 503, "A deal needed no standby.")
            require(rounds() == 1, "A deadline made a round visible that no standby has.")
            leader.column(f"SELECT pg_terminate_backend(pid) {WAITING}")
            wait_for(lambda: rounds() == 2, "the round to show on the leader")
            retried = deal().status
            require(retried == 503, f"A retry got {retried} for a round that no standby has.")
        deal().expect(201)
        require(rounds() == 2, "The retries dealt again.")
        return "A round that only the leader had was not acknowledged until a standby had it too."

    def runtime_role(self) -> str:
        url, password = self.casino.env["DATABASE_URL"], self.casino.env["PGPASSWORD"]
        try:
            with psycopg.connect(url, password=password) as service:
                service.execute("DROP TRIGGER entry_never_changes ON wallets_entry")
        except psycopg.errors.InsufficientPrivilege:
            return "The service's role cannot drop a guard on the new leader."
        raise Failed("The service's role dropped a guard.")

    def scheduled_jobs(self) -> str:
        """Check that beat has run a job, and then send them all: some are too rare to wait for."""
        require(min(self._job_ages().values()) < float("inf"), "Beat has run no job.")
        sent, names = time.monotonic(), list(self._job_ages())
        with Celery(broker=self.casino.redis.url) as broker:
            for name in names:
                broker.send_task(name)

        def all_done() -> bool:
            since = time.monotonic() - sent
            return max(self._job_ages().values()) < since

        wait_for(all_done, "every job to succeed")
        require("casino_audit_findings 0.0" in self._metrics(), "The scheduled audit has findings.")
        return f"All {len(names)} succeeded on Celery after the failover."

    def csv_export(self) -> str:
        exported = 0
        for gambler in self.gamblers:
            path = f"operator/reports/statement?format=csv&currency=USD&player={gambler.name}"
            rows = list(csv.DictReader(self.operator.get(path).expect(200).splitlines()))
            own = sum((gambler.rounds | gambler.payments | gambler.free_rounds()).values())
            total = sum(Decimal(row["amount"]) for row in rows)
            require(total == own, f"The export of {gambler.name} adds up to {total}, not {own}.")
            exported += len(rows)
        return f"{exported:,} rows, which add up to each player's own sum."

    def audit(self) -> str:
        kept = [path for path in (self.casino.folder / "data").rglob("*") if path.is_file()]
        require(not kept, f"A process kept state of its own: {kept}")
        return f"{rig.audit(self.casino.env)} Every data folder is empty."

    def standby_reads(self) -> str:
        """With the standbys' replay paused, whatever reads from them must refuse."""
        path = "operator/reports/games?currency=USD"
        counted = sum(row["rounds"] for row in self.operator.get(path).expect(200)["results"])
        require(counted == self._rounds(), f"A report has {counted} of {self._rounds()} rounds.")
        replaying = "SELECT pid FROM pg_stat_activity WHERE backend_type = 'startup'"
        # Patroni would undo pg_wal_replay_pause().
        with stopped([pid for it in self.databases.all for pid in it.column(replaying)]):
            self.operator.new_player().deal(("pairplus", 1)).expect(201)
            report = self.operator.get(path)
            audit = manage("audit", env=self.casino.env, check=False)
        require(report.status == 503, f"A report from a lagging standby gave {report.status}.")
        require(audit.returncode and "behind" in audit.stderr, f"The audit missed the lag: {audit}")
        return f"A report counts all {counted:,} rounds. It and the audit refuse a lagging standby."

    def _resumes(self, *, since: float) -> str:
        """Wait until every player at the tables has finished another round."""
        time.sleep(1)  # An answer that was already on its way must not count.
        before = {it: len(it.rounds) for it in self.gamblers[-PLAYERS:]}

        def seconds_until(enough: Callable[[Iterable[bool]], bool]) -> float:
            wait_for(
                lambda: enough(len(it.rounds) > n or bool(it.problems) for it, n in before.items()),
                "play to resume",
            )
            return time.monotonic() - since

        first, last = seconds_until(any), seconds_until(all)
        require(last < RESUME_SECONDS, f"Play resumed only after {last:.1f} s.")
        return f"Play resumed after {first:.1f} s, and for all {PLAYERS} after {last:.1f} s."

    def _rejoins(self, machine: Machine) -> str:
        wait_for(lambda: machine.has_role("replica"), f"{machine.name} to be a standby", 120)
        self.databases.wait_until_healthy()
        return f"{machine.name} rejoined as a standby."

    def _lose_node(self, index: int, lose: Callable[[], None]) -> str:
        node = self.casino.nodes[index]
        with self._load() as counts:
            require(self._deals_on(index), "The node took no part in play.")
            lose()
            self._play(ROUNDS)
            dealt = self._deals_on(index)
            node.start()
            wait_for(lambda: self._deals_on(index) > dealt, "nginx to use the node again")
        return _summary(counts)

    @contextmanager
    def _load(self) -> Iterator[Counter[object]]:
        """New players play before, during and after the block. Then their books are checked."""
        numbers = range(len(self.gamblers), len(self.gamblers) + PLAYERS)
        seated = [Gambler(number, self.operator, [self.casino.url]) for number in numbers]
        self.gamblers += seated
        done, counts = Event(), Counter[object]()
        with ThreadPoolExecutor(PLAYERS) as threads:
            playing = [threads.submit(gambler.play, done) for gambler in seated]
            try:
                self._play(ROUNDS)
                yield counts
                self._play(ROUNDS)
            except BaseException:
                for gambler in seated:
                    gambler.called_off.set()
                raise
            finally:
                done.set()
        for each in playing:
            each.result()
        ids = [id for gambler in seated for id in gambler.rounds]
        query = "SELECT id FROM games_round WHERE id = ANY(%s::uuid[])"
        counts.update(rounds=len(ids), found=len(self.databases.find("primary").column(query, ids)))
        require(counts["found"] == len(ids), _found(counts))
        for gambler in seated:
            gambler.check_books(self.casino.url)
        problems = self._problems()
        require(not problems, "\n".join([f"{len(problems)} problems, such as:", *problems[:5]]))
        for gambler in seated:
            counts.update(gambler.answers)

    def _play(self, rounds: int) -> None:
        due = self._rounds() + rounds
        wait_for(lambda: self._rounds() >= due or self._problems(), "play to go on")

    def _rounds(self) -> int:
        return sum(len(gambler.rounds) for gambler in self.gamblers)

    def _problems(self) -> list[str]:
        return [problem for gambler in self.gamblers for problem in gambler.problems]

    def _deals_on(self, index: int) -> int:
        return int(self.casino.nodes[index].output().count("POST /api/v1/rounds 201"))

    def _node_of(self, answer: Answer) -> int:
        request_id = answer.headers["X-Request-ID"]
        nodes = list(enumerate(self.casino.nodes, 1))
        (number,) = wait_for(
            lambda: [n for n, it in nodes if request_id in it.output()], "the line in a node's log"
        )
        return int(number)

    def _metrics(self) -> str:
        return str(
            Caller(self.operator.token, self.casino.nodes[0].url).get("/metrics").expect(200)
        )

    def _job_ages(self) -> dict[str, float]:
        ages = re.findall(r'casino_job_age_seconds\{name="(.+)"\} (.+)', self._metrics())
        return {name: float(age) for name, age in ages}


def _found(counts: Counter[object]) -> str:
    return f"{counts['rounds']:,} rounds acknowledged, and {counts['found']:,} found."


def _summary(counts: Counter[object]) -> str:
    retried = counts[503] + counts["no answer"]
    return f"{_found(counts)} {retried} requests to retry, nothing lost or doubled."


def main(without: str | None) -> None:
    started = time.monotonic()
    with ExitStack() as running:
        overrides = SAFEGUARDS[without] if without else {}
        casino = Deployment(running, overrides, synchronous=without != "synchronous-standby")
        os.environ["REQUESTS_CA_BUNDLE"] = str(casino.certificate)
        for check in Trial(casino).checks():
            title = check.__name__.replace("_", " ")
            try:
                print(f"ok      {title}: {check()}", flush=True)
            except (Failed, AssertionError, TimeoutError) as problem:
                clues = [*casino.last_crashes(), *casino.databases.log_tails()]
                sys.exit("\n".join([*clues, f"FAILED  {title}: {problem}"]))
    print(f"Every check passed, in {time.monotonic() - started:.0f} s on {rig.machine()}.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--without", choices=SAFEGUARDS, help="drop a safeguard, to see it fail")
    tidy_up_on_sigterm()
    try:
        main(parser.parse_args().without)
    except NotInstalled as advice:
        sys.exit(str(advice))
