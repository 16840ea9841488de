"""A PostgreSQL database that is not UTF8 is refused, and is converted as the changelog says."""

import subprocess

import psycopg
import pytest
from django.core.management import call_command
from django.db import ProgrammingError, connection

from casino import guards
from casino.event_log import events
from tests.harness.callers import Caller, Player
from tests.harness.processes import environment, free_port, postgres_program
from tests.hosting.test_roles import advice, granted, roles  # noqa: F401
from wallets.tasks import seal_ledger

pytestmark = pytest.mark.only_on("postgresql")

TEXT = {"LATIN1": "Zoë ÿ ß", "SQL_ASCII": "Zoë жребий 🂡"}  # What each encoding can hold.


@pytest.fixture(scope="module")
def latin1(postgres):
    postgres.execute("CREATE DATABASE latin1 ENCODING 'LATIN1' TEMPLATE template0")
    return postgres.url("latin1")


@pytest.mark.parametrize("command", ["migrate", "serve --port {port}", "audit", "check --deploy"])
def test_a_command_refuses_with_the_step_and_changes_nothing(latin1, tmp_path, command):
    env = environment(CASINO_DATA_DIR=tmp_path, DATABASE_URL=latin1)
    said = advice(*command.format(port=free_port()).split(), env=env)
    assert said.startswith("The database's encoding is LATIN1, and the casino needs UTF8.")
    assert "pg_dump -Fc --encoding UTF8" in said
    with psycopg.connect(latin1) as database:
        assert not database.execute("SELECT FROM pg_tables WHERE schemaname = 'public'").fetchall()


def test_every_request_is_refused_under_another_wsgi_server(latin1, route_to_database):
    connection.close()
    connection.settings_dict["NAME"] = "latin1"  # `committed` puts the usual one back.
    for path in ("/readyz", "tables", "me", "/readyz"):
        answer = Caller("a-token").get(path)
        assert answer.refusal == (503, "database_unavailable", None)
        assert "LATIN1" in answer.detail


def every_row(url):
    with psycopg.connect(url, client_encoding="UTF8") as database:
        tables = database.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
        return {
            name: sorted(database.execute(f"SELECT it::text FROM {name} it").fetchall())
            for (name,) in tables.fetchall()
        }


@pytest.mark.parametrize("encoding", TEXT)
def test_the_conversion_keeps_every_row_guard_and_privilege(
    granted,  # noqa: F811
    postgres,
    operator,
    tmp_path,
    capsys,
    encoding,
):
    def url(name):
        return granted.url(granted.owner, name)

    def copy(source, target, encoding):
        dump = tmp_path / f"{target}.dump"
        options = ["-Fc", "--encoding", "UTF8", "-f", dump]
        subprocess.run([postgres_program("pg_dump"), *options, url(source)], check=True)
        create = f"CREATE DATABASE {target} ENCODING {encoding!r} TEMPLATE template0"
        postgres.execute(granted.quoted(f"{create} OWNER {{owner}}"))
        options = ["--exit-on-error", "--no-owner", "--no-privileges", "-d", url(target)]
        subprocess.run([postgres_program("pg_restore"), *options, dump], check=True)

    text = TEXT[encoding]
    player = Player.register(text)
    operator.deposit(player, 5, reference=text).expect(201)
    seal_ledger()
    round = player.deal(("ante", 1), client_seed=text).expect(201)
    events.record("player_changed", by=text, player_id=player.id, after={"name": text})

    # Today's code cannot write to such a database, so the old one is made from this one.
    old, new = f"{granted.database}_old", f"{granted.database}_new"
    copy(granted.database, old, encoding)
    # Without `--encoding`, this default would garble the dump of a SQL_ASCII database.
    postgres.execute(f"ALTER DATABASE {old} SET client_encoding = 'LATIN1'")
    copy(old, new, "UTF8")
    assert every_row(url(new)) == every_row(url(granted.database))

    connection.settings_dict["NAME"] = new  # `committed` puts the usual one back.
    granted.grant()
    assert guards.missing() == []
    with pytest.raises(ProgrammingError, match="must be owner"), connection.cursor() as cursor:
        cursor.execute("DROP TRIGGER entry_never_changes ON wallets_entry")
    assert player.get("me").body["username"] == text
    assert player.finish(round)["fairness"]["client_seed"] == text
    Player.register("ж" * 150)
    seal_ledger()
    call_command("audit")
    assert "The books are sound" in capsys.readouterr().out
