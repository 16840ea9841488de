import os
import sys
from contextlib import suppress

import pytest
from django.db import connection

from tests.faults import faults, gambler, harness, unruly_wallet
from tests.harness import clock
from tests.harness.processes import ROOT, NotInstalled, Process, Server, environment, wait_for


@pytest.fixture
def programs(postgres, request):
    try:
        clock.library()
    except NotInstalled as advice:
        pytest.skip(str(advice))
    if postgres:
        request.getfixturevalue("redis")  # Skips, with advice, if it is not installed.


@pytest.mark.slow(on_demand=connection.vendor == "sqlite")
def test_nothing_is_lost_doubled_or_left_waiting_through_every_fault(programs, postgres):
    kinds = len(faults.ON_POSTGRESQL if postgres else faults.ON_SQLITE)
    # The leeway is for a busy machine. `make faults` allows none.
    result = harness.run(
        connection.vendor,
        requests=600,
        faults=kinds,
        players=12,
        seamless=6,
        seconds=600,
        leeway=10,
        hurry=True,
    )
    assert result["problems"] == []
    assert list(result["faults"].values()) == [1] * kinds
    assert min(result["answers"]["no answer"], result["answers"]["503"]) > 0
    assert result["answers"].keys() >= set(gambler.BY_POLICY)
    seamless = result["seamless"]
    assert result["free_rounds"] >= 18
    assert seamless["transfers"]["free_bets done"] >= 6
    assert seamless["mischiefs"].keys() >= {it.__name__ for it in unruly_wallet.MISCHIEFS}
    assert seamless["undealt_debits_given_back"] == seamless["undealt_debits_taken"] > 0


@pytest.mark.slow(on_demand=True)
@pytest.mark.only_on("sqlite")
def test_the_harness_fails_when_deals_forget_their_keys(programs):
    result = harness.run(
        "sqlite", requests=3000, faults=0, players=10, seamless=0, without="keys", seconds=300
    )
    assert any("round_in_progress" in it or "booked as" in it for it in result["problems"])


@pytest.mark.slow(on_demand=True)
@pytest.mark.only_on("postgresql")
def test_the_harness_fails_when_a_lock_is_awaited_without_end(programs):
    result = harness.run(
        "postgresql", requests=20, faults=1, players=2, seamless=0, without="deadlines"
    )
    assert any("A locked player waited" in it for it in result["problems"])


@pytest.mark.slow(on_demand=True)
@pytest.mark.only_on("postgresql")
def test_the_harness_fails_when_debits_are_not_rolled_back(programs):
    result = harness.run(
        "postgresql", requests=200, faults=1, players=2, seamless=6, without="rollbacks"
    )
    assert result["seamless"]["undealt_debits_taken"] > 0
    assert result["seamless"]["undealt_debits_given_back"] == 0
    assert any("the wallet holds" in it for it in result["problems"])
    assert any(
        "acknowledged as None, booked as None and moved -" in it for it in result["problems"]
    )


@pytest.mark.slow(on_demand=True)
@pytest.mark.only_on("sqlite")
def test_the_harness_fails_when_operators_take_no_turns(programs):
    result = harness.run("sqlite", requests=20, faults=1, players=2, seamless=0, without="turns")
    assert any("Behind another operator's 200" in it for it in result["problems"])


@pytest.mark.only_on("sqlite")
def test_the_workers_of_a_killed_server_let_go_of_its_port(committed):
    with Server(env=committed) as server:
        server.process.kill()
        wait_for(lambda: not server.ready(), "the orphaned worker to stop")


def is_running(pid):
    with suppress(ProcessLookupError):
        os.kill(pid, 0)
        return True


@pytest.mark.slow(on_demand=True)
@pytest.mark.only_on("postgresql")
@pytest.mark.parametrize(
    ("command", "awaited"),
    [
        ("tests.faults.harness --database sqlite", " serve "),
        ("benchmarks.play --only postgresql", "bin/postgres"),
        ("benchmarks.growth", "bin/postgres"),
    ],
)
def test_a_long_run_stops_its_servers_on_sigterm(programs, command, awaited):
    with Process([sys.executable, "-m", *command.split()], env=environment(), cwd=ROOT) as run:
        servers = wait_for(
            lambda: [pid for pid, line in run.children().items() if awaited in line], "a server"
        )
        run.process.terminate()
        assert run.process.wait(90) == 143
        assert not any(map(is_running, servers))
