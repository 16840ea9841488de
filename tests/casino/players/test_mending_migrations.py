"""The migrations that mend what earlier releases stored, run on a database that needs them."""

import hashlib

import pytest
from django.db import connection

from casino.api.times import FOREVER
from casino.players import models
from tests.harness.callers import Operator
from tests.harness.processes import manage
from tests.releases import conftest, dumps
from tests.releases.recording.brands import ERASED_IDS
from tests.releases.release import RELEASES
from tests.releases.test_stored import audit
from wallets.models import Entry, Seal
from wallets.tasks import seal_ledger

copy_casino, kept, restore = conftest.copy_casino, conftest.kept, conftest.restore
stored, upgraded = conftest.stored, conftest.upgraded
pytestmark = pytest.mark.usefixtures("upgraded")

TWINS = ("0A1B2C3D-0000-4000-8000-00000000ABCD", "0a1b2c3d-0000-4000-8000-00000000abcd")
RETURNED = ERASED_IDS[1].lower()


@pytest.fixture(scope="session")
def release():
    return RELEASES[1]


@pytest.fixture(scope="session")
def migrated(restore):
    folder, env = restore()
    dumps.load(
        f"""UPDATE players_player SET external_id = '{TWINS[0]}',
            excluded_until = '2999-01-01 00:00:00' WHERE external_id = '007';
        UPDATE players_player SET external_id = '{TWINS[1]}' WHERE external_id = '008';
        UPDATE players_player SET external_id = '{RETURNED}' WHERE external_id = '1001';
        UPDATE wallets_sealer SET highest = (SELECT MAX(id) FROM wallets_entry);
        UPDATE wallets_sealer SET floor = highest, next_floor = highest;""",
        env,
    )
    planned = manage("migrate", "--plan", env=env).stdout
    refused = manage("migrate", env=env | {"CASINO_SEED_KEYS": "n" * 32}, check=False)
    assert (refused.returncode, "CASINO_SEED_KEYS" in refused.stderr) == (1, True)
    assert manage("migrate", "--plan", env=env).stdout == planned  # The old release can go on.
    manage("migrate", env=env)
    return folder


@pytest.fixture
def acme(kept):
    return Operator(kept["tokens"]["acme"])


def find(acme, external_id):
    (player,) = acme.everything(f"operator/players?external_id={external_id}")
    assert acme.post("operator/players", external_id=external_id).body == player
    return player


def test_twins_both_stay_and_an_exclusion_of_either_binds_both(acme):
    first, second = (find(acme, it) for it in TWINS)
    assert (first["external_id"], second["external_id"]) == TWINS
    assert find(acme, TWINS[0].title()) in (first, second)
    assert first["exclusion"] == second["exclusion"] is not None
    assert audit()["sound"]

    longer = acme.post(f"operator/players/{second['id']}/exclusions", indefinite=True).expect(201)
    assert find(acme, TWINS[0])["exclusion"] == longer != first["exclusion"]


def test_an_erased_players_exclusion_reaches_one_who_came_back_in_another_case(acme):
    assert models.Player.objects.get(external_id=RETURNED).excluded_until == FOREVER


def test_the_old_hashes_are_keyed_and_still_carry_everything_over(acme):
    hashes = set(models.Player.objects.values_list("external_id_hash", flat=True)) - {None}
    old = {
        hashlib.sha256(f"erased external id:acme:{it}".encode()).hexdigest() for it in ERASED_IDS
    }
    assert (len(hashes), hashes & old) == (2, set())

    models.Player.objects.filter(external_id=RETURNED).update(external_id=None, external_key=None)
    for external_id in (ERASED_IDS[0], RETURNED):
        player = acme.new_player(external_id=external_id)
        me = player.get("me").body
        assert (me["status"], me["exclusion"] is None) == ("blocked", False)
        assert [it["amount"] for it in player.everything("me/limits")] == ["5.00"]


def test_entries_that_the_sealer_passed_over_are_sealed(kept):
    assert kept["rows"]["wallets.Seal"] < Seal.objects.count() == Entry.objects.count()
    seal_ledger()
    assert audit()["sound"]


@pytest.mark.only_on("postgresql")
def test_every_column_of_currencies_is_widened():
    with connection.cursor() as cursor:
        cursor.execute("""SELECT DISTINCT character_maximum_length FROM information_schema.columns
            WHERE column_name IN ('currency_id', 'code') AND table_schema = 'public'""")
        assert cursor.fetchall() == [(32,)]
