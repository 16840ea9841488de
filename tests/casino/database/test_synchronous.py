"""A leader can show a row that no standby has, if its commit's wait was cut short."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import partial

import psycopg
import pytest
from django.db import connection

from tests.harness.processes import wait_for

pytestmark = pytest.mark.only_on("postgresql")


def value(postgres, query):
    with psycopg.connect(postgres.url()) as other:
        return other.execute(query).fetchone()[0]


@contextmanager
def standby_missing(postgres):
    setting, reload = "synchronous_standby_names", "SELECT pg_reload_conf()"
    postgres.execute(f"ALTER SYSTEM SET {setting} = 'missing'", reload)
    try:
        wait_for(lambda: value(postgres, f"SHOW {setting}"), "the setting")
        postgres.execute("CHECKPOINT")  # It is the checkpointer that puts the setting in force.
        yield
    finally:
        postgres.execute(f"ALTER SYSTEM RESET {setting}", reload)


def test_a_retry_is_not_acknowledged_before_a_standby_has_caught_up(
    postgres, committed, player, operator
):
    """A retry writes no row. But locking the player's writes WAL, and so its commit waits too."""

    def send(request):
        with closing(connection):
            return request()

    def is_waiting():
        return value(postgres, "SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'SyncRep'")

    deal = partial(player.deal, ("ante", 1), key="once")
    decide = partial(player.act, deal().expect(201), "call")
    deposit = partial(operator.deposit, player, 5, reference="once")
    decide().expect(200)
    deposit().expect(201)
    for request in (deal, decide, deposit):
        with ThreadPoolExecutor() as threads:
            with standby_missing(postgres):
                retry = threads.submit(send, request)
                wait_for(lambda: retry.done() or is_waiting(), "the retry")  # noqa: B023
                assert not retry.done()
            assert retry.result().status in (200, 201)
