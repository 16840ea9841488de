import pytest
from django.db import connection

from tests.faults import harness
from tests.harness.processes import Server, wait_for


@pytest.fixture
def programs(postgres, request):
    if postgres:
        request.getfixturevalue("redis")  # Skips, with advice, if it is not installed.


def test_nothing_is_lost_or_doubled_through_faults(programs):
    result = harness.run(connection.vendor, requests=1500, faults=5, seconds=300)
    assert result["problems"] == []
    assert sum(result["faults"].values()) == 5
    assert result["answers"]["no answer"] > 0


def test_the_harness_fails_when_deals_forget_their_keys():
    result = harness.run("sqlite", requests=3000, faults=0, players=10, without="keys", seconds=300)
    assert any("round_in_progress" in it or "booked as" in it for it in result["problems"])


@pytest.mark.only_on("sqlite")
def test_the_workers_of_a_killed_server_let_go_of_its_port(committed):
    with Server(env=committed) as server:
        server.process.kill()
        wait_for(lambda: not server.ready(), "the orphaned worker to stop")
