"""What the harness does to the casino. Each fault has passed when its function returns."""

import os
import signal
import time
from contextlib import ExitStack, suppress

from tests.faults import noisy_operator
from tests.faults.batch_faults import (
    kill_a_worker_in_a_commit,
    lock_a_player_in_a_batch,
    poison_a_batch,
)
from tests.harness import stalls
from tests.harness.processes import wait_for

LOCK_DEADLINE = 5


def kill_an_api_worker(casino, chance):
    server = chance.choice(casino.servers)
    for pid in server.children():  # On SQLite the scheduler is one of them.
        with suppress(ProcessLookupError):
            os.kill(pid, signal.SIGKILL)
    wait_for(server.ready, "a new worker")


def kill_a_whole_server(casino, chance):
    server = chance.choice(casino.servers)
    server.kill()
    server.start()


def kill_celery(casino, chance):
    casino.celery.kill()
    casino.celery.start()


def stop_postgresql(casino, chance):
    casino.postgres.stop(signal.SIGQUIT)
    casino.expect({"/api/v1/tables": 503, "/readyz": 503, "/healthz": 200})
    casino.postgres.start()


def freeze_postgresql(casino, chance):
    with casino.postgres.frozen():
        casino.expect({"/api/v1/tables": 503, "/readyz": 503, "/healthz": 200})


def turn_read_only(casino, chance):
    with casino.postgres.read_only():
        casino.expect({"/readyz": 503, "/healthz": 200})
        casino.wait_for_more(lambda: casino.answers()[503], 10, "writes to be refused")


def kill_redis(casino, chance):
    casino.redis.kill()
    casino.wait_for_more(casino.rounds, 10, "play to go on without Redis")
    casino.redis.start()


def freeze_redis(casino, chance):
    with casino.redis.frozen():
        casino.wait_for_more(casino.rounds, 100, "play to go on with Redis frozen")


def hold_a_players_row(casino, chance):
    victim = chance.choice(casino.local)
    with stalls.holding_row_of(casino.env, victim.player):
        held, refused = time.monotonic(), victim.answers[503]
        with suppress(TimeoutError):  # Then the next line has something to report.
            enough = LOCK_DEADLINE + casino.leeway + 2
            wait_for(lambda: victim.answers[503] > refused, "the player to be told", enough)
        # The player may have had a read or a pause to finish first.
        casino.check_time("A locked player", time.monotonic() - held - 1, LOCK_DEADLINE)
        casino.wait_for_more(casino.rounds, 10, "the others to play on")


def hold_a_lock_that_all_need(casino, chance):
    with stalls.holding(casino.env, "LOCK TABLE wallets_entry IN SHARE MODE"):
        casino.expect({"/readyz": 503, "/healthz": 200})
        casino.wait_for_more(lambda: casino.answers()[503], 1, "a write to be refused")


def stall_clients(casino, chance):
    ways = [stalls.HALF_A_HEAD, stalls.HALF_A_BODY, stalls.get(stalls.LARGE_FILE)]
    ways += [stalls.get("/api/v1/operator/reports/events?format=csv", casino.operator.token)]
    with ExitStack() as clients:
        for server in casino.servers:
            for text in ways * 50:
                clients.enter_context(stalls.stalled_client(server, text))
        casino.expect({"/readyz": 200, "/healthz": 200})
        casino.wait_for_more(casino.rounds, 50, "play to go on beside stalled clients")


def let_one_operator_burst(casino, chance):
    burst = [noisy_operator.deposit(casino.noisy, player) for player in casino.crowd]
    quiet = noisy_operator.deposit(casino.operator, casino.bystander)
    ahead = noisy_operator.served_before_the_last(chance.choice(casino.servers), [*burst, quiet])
    if ahead is None or ahead > len(burst) // 2:
        outcome = "failed" if ahead is None else f"waited for {ahead} of them"
        casino.problems.append(f"Behind another operator's {len(burst)}, a deposit {outcome}.")


def put_the_clock_back(casino, chance):
    casino.move_clock(-3600)
    casino.wait_for_more(casino.rounds, 10, "play to go on")
    casino.wait_for_more(casino.checkpoints, 1, "the jobs to go on")
    casino.move_clock(3600)


def stop_the_wallet(casino, chance):
    with casino.wallet.refusing_connections():
        casino.wait_for_more(casino.turned_away, 1, "a player to be told")
        casino.wait_for_more(casino.rounds, 20, "the others to play on")


def freeze_the_wallet(casino, chance):
    with casino.wallet.hanging():
        casino.wait_for_more(lambda: len(casino.wallet.calls), 1, "a call to hang")
        casino.wait_for_more(casino.rounds, 20, "the others to play on")
        if not casino.hurry:
            casino.wait_for_more(casino.turned_away, 1, "a player to be told")


KILLING_THE_SERVER = [kill_an_api_worker, kill_a_whole_server, kill_a_worker_in_a_commit]
KILLING = [*KILLING_THE_SERVER, kill_celery, stop_postgresql]
ON_SQLITE = [
    let_one_operator_burst,
    *(kill_an_api_worker, kill_a_whole_server, poison_a_batch),
    *(hold_a_lock_that_all_need, stop_the_wallet, stall_clients),
    *(put_the_clock_back, freeze_the_wallet),
]
ON_POSTGRESQL = [
    hold_a_players_row,
    *ON_SQLITE,
    *(lock_a_player_in_a_batch, kill_a_worker_in_a_commit),
    *(stop_postgresql, freeze_postgresql, turn_read_only, kill_redis, freeze_redis, kill_celery),
]
