"""What a connection makes of the server's defaults, and of a pooler's."""

from contextlib import nullcontext

import psycopg
import pytest
from django.db import connection, transaction

from casino import database
from casino.database import deadlines
from tests.casino.database.test_deadlines import drop_connections, value
from tests.harness.pooler import set_default
from tests.harness.processes import wait_for

pytestmark = [pytest.mark.only_on("postgresql"), pytest.mark.usefixtures("route_to_database")]


@pytest.mark.parametrize(
    ("default", "level"), [("off", "on"), ("local", "on"), ("remote_apply", "remote_apply")]
)
def test_commits_are_durable_whatever_the_default(postgres, settings, default, level):
    set_default(postgres, f"synchronous_commit = {default}")
    for around in (database.snapshot, transaction.atomic, nullcontext):
        connection.close()
        for _ in range(2):
            with deadlines.within(deadlines.REQUEST), around():
                assert value("SHOW synchronous_commit") == level
    assert value("SHOW synchronous_commit") == (default if settings.POOLED else level)


def test_a_connection_is_kept_though_the_pooler_first_met_a_read_only_server(postgres, committed):
    name = connection.settings_dict["NAME"]

    def is_kept():
        with deadlines.within(deadlines.REQUEST):
            value("SELECT 1")
        return connection.connection is not None

    def takes_writes():
        port = connection.settings_dict["PORT"]
        with psycopg.connect(postgres.url(name), port=port) as other:
            return other.execute("SHOW transaction_read_only").fetchone() == ("off",)

    set_default(postgres, "default_transaction_read_only = on")
    assert not is_kept()
    postgres.execute(f"ALTER DATABASE {name} RESET default_transaction_read_only")
    drop_connections(postgres, name)
    wait_for(takes_writes, "the pooler to connect again")
    assert is_kept()
