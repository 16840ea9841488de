"""How long play waits at half of full load: alone, and while the casino does its slowest work."""

import secrets
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import requests

from benchmarks import rig, turns
from benchmarks.contestant import Contestant
from benchmarks.load import Load
from tests.harness.processes import manage

STATEMENT_ROWS = 20_000


def alone(contestant: Contestant, seconds: float) -> str:
    played = contestant.take_turn(_half_load(contestant, seconds)).played
    return f"{played.p99 * 1000:.1f} ms, of {len(played.latencies):,} requests"


def beside_other_work(contestant: Contestant, seconds: float) -> str:
    """Each kind of work is repeated without a pause, from before play until after it."""
    env, api, password = contestant.env, f"{contestant.server.url}/api/v1", secrets.token_hex()
    with contestant.awake():
        key = manage("create_operator_key", "exports", env=env).stdout.strip()
        player = rig.step("inside", "enrol_regular", password, STATEMENT_ROWS, env=env)
    contestant.take_turn(Load(rounds=0))  # Sealing so many entries at once is no part of the test.
    contestant.take_turn(Load(rounds=0))  # Nor is their scheduled audit.

    work: dict[str, Callable[[], object]] = {
        "sign-ins": partial(_sign_in, api, player, password),
        f"exports of {STATEMENT_ROWS:,} rows": partial(_export, api, player, key),
        f"full audits of {contestant.rounds:,} rounds or more": partial(rig.audit, env),
    }
    ended = threading.Event()
    with contestant.awake(), ThreadPoolExecutor(len(work)) as threads:
        counts = {name: threads.submit(_repeat, do, until=ended) for name, do in work.items()}
        try:
            played = contestant.play(_half_load(contestant, seconds))
        finally:
            ended.set()
    done = ", ".join(f"{count.result()} {name}" for name, count in counts.items())
    return f"{played.p99 * 1000:.1f} ms, of {len(played.latencies):,} requests, beside {done}"


def _half_load(contestant: Contestant, seconds: float) -> Load:
    return Load(seconds=seconds, pace=turns.rate(contestant).middle / 2)


def _repeat(do: Callable[[], object], *, until: threading.Event) -> int:
    count = 0
    while not until.is_set():
        do()
        count += 1
    return count


def _sign_in(api: str, username: str, password: str) -> None:
    body = {"username": username, "password": password}
    requests.post(f"{api}/tokens", json=body, timeout=60).raise_for_status()


def _export(api: str, username: str, key: str) -> None:
    answer = requests.get(
        f"{api}/operator/reports/statement",
        {"player": username, "currency": "FUN", "format": "csv"},
        headers={"Authorization": f"Bearer {key}"},
        timeout=60,
    )
    answer.raise_for_status()
    if answer.content.count(b"\n") < STATEMENT_ROWS:
        raise RuntimeError("The export was cut short.")
