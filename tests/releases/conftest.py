import shutil
from datetime import datetime
from itertools import count

import pytest
from django.contrib.contenttypes.models import ContentType
from django.db import connection

from tests.harness.processes import environment, manage
from tests.releases import dumps
from tests.releases.release import RELEASES

numbers = count()


@pytest.fixture(scope="session", params=RELEASES, ids=str)
def release(request):
    return request.param


@pytest.fixture(scope="session")
def stored(release):
    """The release's files for the database that this run is on."""
    return release.folder / connection.vendor


@pytest.fixture(scope="session")
def kept(release):
    """What the release's users hold outside the database."""
    return release.read(f"{connection.vendor}/kept.json")


@pytest.fixture(scope="session")
def scenes(release):
    return release.read(f"{connection.vendor}/scenes.json")


@pytest.fixture(scope="session")
def copy_casino(postgres, tmp_path_factory):
    """Copies a data folder and a PostgreSQL database. Returns the new folder and environment."""

    def copy(source, *, template="template0"):
        folder = tmp_path_factory.getbasetemp() / f"released_{next(numbers)}"
        shutil.copytree(source, folder)
        variables = {"CASINO_DATA_DIR": folder}
        if postgres:
            postgres.execute(f"CREATE DATABASE {folder.name} TEMPLATE {template}")
            variables["DATABASE_URL"] = postgres.url(folder.name)
        return folder, environment(**variables)

    return copy


@pytest.fixture(scope="session")
def restore(release, stored, copy_casino):
    """Makes a casino just as the release left it. Returns its data folder and environment."""

    def restore():
        folder, env = copy_casino(release.folder / "keys")
        dumps.load((stored / "database.sql").read_text("utf-8"), env)
        return folder, env

    return restore


@pytest.fixture(scope="session")
def migrated(restore):
    folder, env = restore()
    manage("migrate", env=env)
    return folder


@pytest.fixture
def upgraded(migrated, copy_casino, postgres, kept, clock, settings, django_db_blocker):
    """Points this process at a migrated copy, with its keys, at the moment when it was dumped."""
    folder, _ = copy_casino(migrated, template=migrated.name)
    clock.now = datetime.fromisoformat(kept["now"])
    settings.SECRET_KEY = (folder / "secret_key").read_text().strip()
    settings.SEED_KEYS = (folder / "seed_keys").read_text().split()
    settings.SIGNING_KEYS = (folder / "signing_key").read_text().split()

    def switch_to(name):
        connection.close()
        connection.settings_dict["NAME"] = name
        ContentType.objects.clear_cache()  # Their ids differ between databases.

    usual = connection.settings_dict["NAME"]
    with django_db_blocker.unblock():
        switch_to(folder.name if postgres else folder / "casino.sqlite3")
        yield
        switch_to(usual)
