import fcntl
import os
import shutil
import sqlite3
import subprocess
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import count

import hypothesis
import pytest
from django.conf import settings
from django.db import connection
from django.utils import timezone

from casino.operators import api_keys
from games.engine import shuffle
from tests.harness.callers import Caller, Operator, Player
from tests.harness.pooler import pooler_before
from tests.harness.processes import (
    ROOT,
    NotInstalled,
    Postgres,
    Redis,
    Server,
    environment,
    postgres_program,
)

hypothesis.settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
hypothesis.settings.load_profile("seeded")

ON_POSTGRESQL = connection.vendor == "postgresql"
database_numbers = count()


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="count a skipped test as a failure")


def pytest_configure():
    """Comes before the workers start, so they too run `startup/sitecustomize.py`."""
    paths = [str(ROOT / "tests/harness/startup"), os.environ.get("PYTHONPATH")]
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, paths))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", f"Skipped: {report.longrepr[-1]}"
    return report


@pytest.fixture(scope="session")
def postgres():
    """The throwaway server, or None in a run on SQLite."""
    if not ON_POSTGRESQL:
        yield None
        return
    try:
        server = Postgres(connection.settings_dict["PORT"])
    except NotInstalled as advice:
        pytest.skip(str(advice))
    with server:
        # Tests roll back, so autovacuum would find the tables empty, and later plans would scan.
        server.execute("ALTER SYSTEM SET autovacuum = off", "SELECT pg_reload_conf()")
        yield server


@pytest.fixture(scope="session")
def django_db_setup(postgres, django_test_environment, django_db_blocker, tmp_path_factory):
    """In place of pytest-django's. The first worker migrates, and the others load its copy."""
    own = tmp_path_factory.getbasetemp()
    saved = (own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / "migrated"
    name = connection.settings_dict["TEST"]["NAME"]
    with django_db_blocker.unblock(), saved.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not saved.exists():
            connection.creation.create_test_db(verbosity=0, autoclobber=True, serialize=False)
            connection.close()
            if postgres:
                dump = [postgres_program("pg_dump"), "-Fc", "--file", saved, postgres.url(name)]
                subprocess.run(dump, check=True)
            else:
                shutil.copy(name, saved)
        else:
            connection.close()
            connection.settings_dict["NAME"] = name
            if postgres:
                load = [postgres_program("pg_restore"), "--create", "-d", postgres.url(), saved]
                subprocess.run(load, check=True)
            else:
                shutil.copy(saved, name)


@pytest.fixture(scope="session")
def copy_database(postgres, django_db_setup, django_db_blocker):
    """Makes a freshly migrated database, and returns the variables that point a server at it."""
    pristine = connection.settings_dict["NAME"]

    def copy():
        name = f"copy_{next(database_numbers)}"
        folder = settings.SCRATCH / name
        folder.mkdir()
        for secret in settings.SCRATCH.glob("*_key*"):
            shutil.copy(secret, folder)
        if postgres:
            with django_db_blocker.unblock():
                connection.close()
            postgres.execute(f"CREATE DATABASE {name} TEMPLATE {pristine}")
            return {"CASINO_DATA_DIR": folder, "DATABASE_URL": postgres.url(name)}
        with (
            closing(sqlite3.connect(pristine)) as source,
            closing(sqlite3.connect(folder / "casino.sqlite3")) as target,
        ):
            source.backup(target)
        return {"CASINO_DATA_DIR": folder}

    return copy


@pytest.fixture
def committed(copy_database, django_db_blocker):
    """A database of the test's own, where commits are real. Yields a subprocess's environment.

    Django's way, emptying the tables afterwards, is just what the guards forbid.
    """
    variables = copy_database()
    folder, pristine = variables["CASINO_DATA_DIR"], connection.settings_dict["NAME"]
    with django_db_blocker.unblock():
        connection.close()
        connection.settings_dict["NAME"] = (
            folder.name if ON_POSTGRESQL else folder / "casino.sqlite3"
        )
        yield environment(**variables, CASINO_RATE_LIMITS="off")
        connection.close()
        connection.settings_dict["NAME"] = pristine


@pytest.fixture
def database(request, postgres):
    """Rolled back after the test, unless the test asks for `committed`."""
    request.getfixturevalue("committed" if "committed" in request.fixturenames else "db")


@pytest.fixture(scope="module")
def server(copy_database):
    with Server(env=environment(**copy_database(), CASINO_RATE_LIMITS="off")) as running:
        yield running


@pytest.fixture(scope="module")
def server_operator(server):
    return Operator.of(server)


@pytest.fixture
def anyone(database):
    return Caller()


@pytest.fixture
def player(database):
    return Player.register()


@pytest.fixture
def operator(database):
    return Operator(api_keys.create("tests", operator="house"))


@pytest.fixture
def acme(database):
    return Operator.named("acme")


@pytest.fixture
def staff(database, client, django_user_model):
    """A superuser's browser session."""
    client.force_login(django_user_model.objects.create_superuser("root"))
    return client


@pytest.fixture
def stack(monkeypatch):
    """Deal these cards from now on. It swaps the shuffle inside this process: no server can."""

    def stack(cards):
        monkeypatch.setattr(shuffle, "shoe", lambda *seeds: iter(cards.split()))

    return stack


@pytest.fixture
def clock(monkeypatch):
    """Stops Django's clock, so that only the test moves it."""
    clock = Clock(timezone.now())
    monkeypatch.setattr(timezone, "now", lambda: clock.now)
    return clock


@dataclass
class Clock:
    now: datetime

    def advance(self, **span):
        self.now += timedelta(**span)


@pytest.fixture
def count_statements():
    """Collects the SQL that is run, less that which begins and ends transactions.

    What goes to PostgreSQL in one round trip is one item, with "; " between its statements.
    """

    @contextmanager
    def collect():
        statements = []

        def note(execute, sql, *arguments):
            if not sql.startswith(("BEGIN", "COMMIT", "SAVEPOINT", "RELEASE")):
                statements.append(sql)
            return execute(sql, *arguments)

        with connection.execute_wrapper(note):
            yield statements

    return collect


@pytest.fixture
def redis():
    try:
        server = Redis()
    except NotInstalled as advice:
        pytest.skip(str(advice))
    with server:
        yield server


@pytest.fixture(params=["direct", "pooled"])
def route_to_database(request, postgres, committed, monkeypatch, settings):
    if request.param == "direct":
        yield
        return
    with pooler_before(postgres) as port, monkeypatch.context() as patch:
        connection.close()
        settings.POOLED = True
        patch.setitem(connection.settings_dict, "PORT", port)
        patch.setitem(connection.settings_dict["OPTIONS"], "prepare_threshold", None)
        yield
        connection.close()
