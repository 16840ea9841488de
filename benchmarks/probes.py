"""What `make growth` times in a filled database. Each runs in a process of its own."""

import gc
import json
import random
import re
import resource
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from statistics import median
from typing import Any

from benchmarks import in_django  # noqa: F401

# isort: split
from django.apps import apps
from django.contrib import admin
from django.db import connection
from django.db.models import Min
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from audit.models import AuditRun, Finding
from audit.tasks import audit_new
from benchmarks import rig
from benchmarks.fill import REGULAR
from benchmarks.load import GAMES, some_deal
from casino.operators import api_keys
from casino.players import tokens
from casino.players.models import Player
from casino.staff.models import Staff
from games.models import Round
from odds.tasks import watch_drift
from play import tasks
from tests.harness.processes import MANAGE
from wallets import checkpoints
from wallets.models import Log, Seal
from wallets.tasks import seal_ledger

REPEATS = 15
SOME_MONEY = re.compile(rb'[>",]\s*[1-9]\d*\.\d\d\s*[<",]')  # In HTML, JSON or CSV.


class Stopwatch:
    def __init__(self) -> None:
        self.laps: dict[str, list[float]] = defaultdict(list)

    @contextmanager
    def __call__(self, name: str) -> Iterator[None]:
        started = time.perf_counter()
        yield
        self.laps[name].append((time.perf_counter() - started) * 1000)

    def medians(self) -> dict[str, float]:
        return {name: median(laps) for name, laps in self.laps.items()}


def caller(secret: str) -> Callable[..., Any]:
    client = Client(headers={"Host": "localhost", "Authorization": f"Bearer {secret}"})

    def call(path: str, body: Any = None) -> Any:
        url = f"/api/v1/{path}"
        answer = client.post(url, body, "application/json") if body else client.get(url)
        if answer.status_code >= 300:
            raise RuntimeError(f"Unexpected answer to {path}: {answer.content!r}")
        return answer if answer.streaming else answer.json()

    return call


def _operator_key() -> str:
    return api_keys.create("growth", operator="house")


def play() -> dict[str, float]:
    """Milliseconds for what the busiest player asks, and for the jobs."""
    timed, chance, regular = Stopwatch(), random.Random(1), Player.objects.get(username=REGULAR)
    call = caller(tokens.issue(regular).token)
    for _ in range(100):
        with timed("a deal"):
            round = call("rounds", some_deal(chance, games=list(GAMES)))
        while choices := round["actions"]:
            decision = {name: choices[0][name] for name in ("action", "box")}
            round = call(f"rounds/{round['id']}/actions", decision | {"step": round["step"]})

    entries = regular.wallets.get(currency="FUN").number
    ids = regular.rounds.order_by("id").values_list("id", flat=True)
    pages = {
        "statement, first page": "wallets/FUN/entries",
        "statement, middle page": f"wallets/FUN/entries?cursor={entries // 2}",
        "statement, last page": "wallets/FUN/entries?cursor=51",
        "history, first page": "rounds",
        "history, middle page": f"rounds?cursor={ids[ids.count() // 2]}",
        "history, last page": f"rounds?cursor={ids[50]}",
        "history of one table": "rounds?table=red-dog-white-low",
        **{f"history, {status} only": f"rounds?status={status}" for status in Round.Status.values},
    }
    for name, path in [*pages.items()] * REPEATS:
        with timed(name):
            call(path)

    others = [caller(tokens.issue(it).token) for it in Player.objects.exclude(pk=regular.pk)[:100]]
    poker = {"table": "three-card-poker-white-low", "currency": "FUN"}
    for _ in range(5):
        _catch_up()
        for call in others:
            call("rounds", poker | {"bets": [{"spot": "ante", "amount": "0.10"}]})
        Round.objects.filter(ended_at=None).update(expires_at=timezone.now())
        with timed("sweep of 100 timed-out rounds"):
            tasks.time_out_rounds()
        with timed("sweep that finds none"):
            tasks.time_out_rounds()
        with timed("sealing 100 new rounds"):
            seal_ledger()
        with timed("scheduled audit of 100 new rounds"):
            audit_new()
        if AuditRun.objects.latest("id").rounds != len(others) or Finding.objects.exists():
            raise RuntimeError("The scheduled audit did not pass just the new rounds.")
    return timed.medians()


def _catch_up() -> None:
    while seal_ledger() or audit_new():
        pass


def office() -> dict[str, float]:
    """Milliseconds for the dashboard, each admin list, and the busiest player's page."""
    _catch_up_on_returns()
    timed, browser = Stopwatch(), _staff_browser()
    regular = Player.objects.get(username=REGULAR)
    pages = {
        "dashboard": "/admin/?currency=FUN",
        "a player's page": reverse("admin:players_player_change", args=[regular.pk]),
    }
    for model in filter(admin.site.is_registered, apps.get_models()):
        name = f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist"
        pages[f"list of {model._meta.verbose_name_plural}"] = reverse(name)
    for name, path in [*pages.items()] * 3:
        with timed(name):
            if browser.get(path).status_code != 200:
                raise RuntimeError(f"{path} did not open.")
    return timed.medians()


def _staff_browser() -> Client:
    browser = Client(headers={"Host": "localhost"})
    browser.force_login(Staff.objects.first() or Staff.objects.create_superuser("root"))
    return browser


def reports() -> dict[str, float]:
    """Milliseconds for the reports that add up the most, as staff and an operator ask for them."""
    _catch_up_on_returns()
    first = Round.objects.aggregate(at=Min("created_at"))["at"].date()

    def period(start: int, days: int) -> str:
        return f"from={first + timedelta(start)}&to={first + timedelta(start + days)}"

    day, month, elsewhere = period(20, 1), period(5, 30), "time_zone=America/New_York"
    asked = {
        "close of a day": ("close", day),
        "close of a day in New York": ("close", f"{day}&{elsewhere}"),
        "close of a month": ("close", month),
        "close of a month in New York": ("close", f"{month}&{elsewhere}"),
        "games, all time": ("games", "time_zone=UTC"),
        "by player for a day, first page": ("players", day),
        "by player for a day, as CSV": ("players", f"{day}&format=csv"),
        "by player for a month, first page": ("players", month),
        "by player for a month at one game": ("players", f"{month}&game=red-dog"),
        "by player for a month, in euros": ("players", f"{month}&base=EUR"),
        "returns of a month": ("returns", month),
        "returns of a month in New York, in euros": ("returns", f"{month}&{elsewhere}&base=EUR"),
        "games of a month, in euros": ("games", f"{month}&base=EUR"),
        "close of a month in New York, in euros": ("close", f"{month}&{elsewhere}&base=EUR"),
    }
    key = {"Host": "localhost", "Authorization": f"Bearer {_operator_key()}"}
    askers = {
        "admin": (_staff_browser(), "/admin/reports/{}/?{}"),
        "operator": (Client(headers=key), "/api/v1/operator/reports/{}?{}"),
    }
    timed = Stopwatch()
    for name, report in [*asked.items()] * 5:
        for who, (client, path) in askers.items():
            with timed(f"{name} ({who})"):
                answer = client.get(path.format(*report))
                shown = answer.getvalue()
            if answer.status_code != 200 or not SOME_MONEY.search(shown):
                raise RuntimeError(f"Unexpected answer to {name}: {shown[:500]!r}")
    return timed.medians()


def _catch_up_on_returns() -> None:
    while seal_ledger() | watch_drift():
        pass


def disk() -> dict[str, float]:
    """Bytes for each round: in all, and in each table and index."""
    with connection.cursor() as cursor:
        cursor.execute(
            """SELECT relname, pg_table_size(oid) FROM pg_class
            WHERE relnamespace = 'public'::regnamespace AND relkind IN ('r', 'i') ORDER BY 2 DESC"""
            if connection.vendor == "postgresql"
            else "SELECT name, sum(pgsize) FROM dbstat GROUP BY name ORDER BY 2 DESC"
        )
        rounds = Round.objects.count()
        sizes = {f"bytes in {name[:39]}": size / rounds for name, size in cursor.fetchall()}
    return {"bytes a round, in all": sum(sizes.values())} | sizes


def log() -> dict[str, float]:
    """Milliseconds for proofs from all over the log, and the bytes of its tree for each entry."""
    timed, chance, size = Stopwatch(), random.Random(1), Log.objects.get().size
    call = caller(_operator_key())
    for _ in range(200):
        later = Seal.objects.filter(position__gte=chance.randint(1, size // 100 * 99))
        stakes = later.filter(entry__kind="stake").order_by("position")
        round = stakes.values_list("entry__round", flat=True)[0]
        with timed("a round's proof"):
            call(f"operator/rounds/{round}/proof")
        with timed("a consistency proof"):
            call(f"log/consistency?from={chance.randint(1, size)}&to={size}")

    tables = "'wallets_log', 'wallets_lognode'"
    with connection.cursor() as cursor:
        cursor.execute(
            f"SELECT sum(pg_total_relation_size(oid)) FROM pg_class WHERE relname IN ({tables})"
            if connection.vendor == "postgresql"
            else f"SELECT sum(pgsize) FROM dbstat JOIN sqlite_master USING (name) "
            f"WHERE tbl_name IN ({tables})"
        )
        return timed.medians() | {"bytes an entry": int(cursor.fetchone()[0]) / size}


def audit() -> dict[str, float]:
    """The full audit. The scheduled one is then told to go on from where this ended."""
    last, started = checkpoints.latest(), time.perf_counter()
    report, memory = _run_and_sample_memory([*MANAGE, "audit", "--json"])
    speed = _throughput(report["rounds"], started)
    if report["found"] or not last:
        raise RuntimeError(f"The books are not sound: {report['findings'][:5]}")
    AuditRun.objects.create(
        finished_at=timezone.now(),
        position=last.position,
        checkpoint=last.number,
        entries=report["entries"],
        rounds=report["rounds"],
        findings=0,
    )
    return speed | memory


def _run_and_sample_memory(command: list[str]) -> tuple[Any, dict[str, float]]:
    """What the command prints, and the most memory that it and its descendants were seen with."""
    seen = []
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        while process.returncode is None:
            seen.append(rig.resident_mb(process.pid))
            with suppress(subprocess.TimeoutExpired):
                printed, _ = process.communicate(timeout=0.5)
    return json.loads(printed), {
        "processes": max(map(len, seen)),
        "peak MB, the largest process": max(map(max, seen)),
        "peak MB, all processes": max(map(sum, seen)),
    }


def export() -> dict[str, float]:
    """The busiest player's whole statement, as CSV."""
    call, regular = caller(_operator_key()), Player.objects.get(username=REGULAR)
    started = time.perf_counter()
    answer = call(f"operator/reports/statement?player={regular.pk}&currency=FUN&format=csv")
    rows = sum(chunk.count(b"\n") for chunk in answer) - 1
    if rows != regular.wallets.get(currency="FUN").number:
        raise RuntimeError(f"The statement has {rows} rows, which is not all of them.")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return _throughput(rows, started) | {"peak MB": peak}


def download() -> dict[str, float]:
    """All that is kept of the busiest player."""
    call, regular = caller(_operator_key()), Player.objects.get(username=REGULAR)
    started, rows, size = time.perf_counter(), 0, 0
    for chunk in call(f"operator/players/{regular.pk}/export"):
        rows, size = rows + chunk.count(b"\n{"), size + len(chunk)
    if rows < regular.rounds.count() + regular.wallets.get(currency="FUN").number:
        raise RuntimeError(f"The download has {rows} rows, which is not all of them.")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return _throughput(rows, started) | {"MB sent": size / 1e6, "peak MB": peak}


def _throughput(rows: int, started: float) -> dict[str, float]:
    seconds = time.perf_counter() - started
    return {"rows": rows, "seconds": seconds, "rows a second": rows / seconds}


if __name__ == "__main__":
    gc.freeze()  # As `serve` does.
    print(json.dumps(globals()[sys.argv[1]]()))
