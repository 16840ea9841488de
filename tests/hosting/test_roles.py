"""An owner that migrates, and a runtime role that cannot change the guards."""

import re
import subprocess
from contextlib import contextmanager
from urllib.parse import quote
from uuid import uuid4

import psycopg
import pytest
from django.conf import settings
from django.core import checks
from django.core.management import CommandError, call_command
from django.db import connection, transaction
from django.test import Client
from psycopg import errors, sql

from casino.event_log.models import Event
from casino.jobs.models import Job
from casino.operators import api_keys
from casino.staff.models import Staff
from games.models import Round, TierLimit
from hosting import runtime_role
from tests.harness import office
from tests.harness.callers import PASSWORD, Operator, Player
from tests.harness.processes import Server, free_port, manage, postgres_program

on_postgresql = pytest.mark.only_on("postgresql")

# What a migration made, so that a role that is not a superuser can be given it.
MIGRATED = """
SELECT 'TABLE ' || oid::regclass FROM pg_class
WHERE relnamespace = 'public'::regnamespace AND relkind = 'r'
UNION ALL SELECT 'FUNCTION ' || oid::regprocedure FROM pg_proc
WHERE pronamespace = 'public'::regnamespace"""


class Roles:
    """Two new roles for the test's database. Their names need quoting."""

    def __init__(self, env, port):
        self.env, self.port, self.database = env, port, connection.settings_dict["NAME"]
        tag = uuid4().hex[:8]
        self.owner, self.runtime, self.group = f"Owner {tag}", f"a\"b'; %s {{}} é{tag}", f"g{tag}"
        self.as_superuser(
            "CREATE ROLE {owner} LOGIN; CREATE ROLE {runtime} LOGIN NOINHERIT; CREATE ROLE {group};"
            "ALTER DATABASE {database} OWNER TO {owner};"
            "REVOKE ALL ON DATABASE {database} FROM PUBLIC; REVOKE ALL ON SCHEMA public FROM PUBLIC"
        )
        with psycopg.connect(env["DATABASE_URL"]) as superuser:
            made = superuser.execute(MIGRATED).fetchall()
        self.as_superuser(";".join(f"ALTER {it} OWNER TO {{owner}}" for (it,) in made))

    def quoted(self, statement):
        names = ("owner", "runtime", "group", "database")
        quoted = {name: sql.Identifier(getattr(self, name)) for name in names}
        return sql.SQL(statement).format(**quoted).as_string()

    def as_superuser(self, statement):
        with psycopg.connect(self.env["DATABASE_URL"]) as superuser:
            superuser.execute(self.quoted(statement))

    def url(self, role, database=None):
        return f"postgresql://{quote(role)}@127.0.0.1:{self.port}/{database or self.database}"

    def env_of(self, role, database=None):
        return self.env | {"DATABASE_URL": self.url(role, database)}

    def connect(self, role):
        return psycopg.connect(self.url(role), autocommit=True)

    @contextmanager
    def django_as(self, role):
        connection.close()
        with pytest.MonkeyPatch.context() as patch:
            patch.setitem(connection.settings_dict, "USER", role)
            try:
                yield
            finally:
                connection.close()

    def grant(self, role=None):
        with self.django_as(self.owner):
            call_command("grant_runtime_role", role or self.runtime)


@pytest.fixture
def roles(postgres, committed):
    return Roles(committed, postgres.port)


@pytest.fixture
def granted(roles):
    """From here on, this process is the service."""
    roles.grant()
    with roles.django_as(roles.runtime):
        yield roles


def advice(*command, env):
    done = manage(*command, env=env, check=False)
    assert done.returncode == 1
    assert "Traceback" not in done.stderr
    return done.stderr


@on_postgresql
def test_the_whole_service_runs_as_the_runtime_role(granted, clock, capsys):
    player, operator = Player.register(), Operator(api_keys.create("cashier", operator="house"))
    operator.deposit(player, 20).expect(201)
    operator.withdraw(player, 5).expect(201)
    voided = player.finish(player.deal(("ante", 1)).expect(201))
    player.finish(player.red_dog().expect(201))

    Staff.objects.create_superuser("root", password=PASSWORD)
    staff = Client()
    assert (
        staff.post("/admin/login/", {"username": "root", "password": PASSWORD}).status_code == 302
    )
    limit = office.url(TierLimit, "change", TierLimit.objects.filter(currency="USD")[0].pk)
    staff.post(limit, {"minimum": "1", "maximum": "777", "reason": "A test"})
    assert Event.objects.latest("id").after["maximum"] == "777.00 USD"
    office.pay(staff, player, "deposit", "5")
    assert player.balance("USD") == "20.00"
    office.do(staff, Round, voided["id"], "void")
    assert player.get(f"rounds/{voided['id']}").body["status"] == "void"

    left_open = player.deal(("ante", 1)).expect(201)
    clock.advance(days=400)
    call_command("run_jobs", "--once")
    assert {job.name for job in Job.objects.exclude(succeeded_at=None)} == set(settings.JOBS)
    assert Round.objects.get(id=left_open["id"]).ended_at
    assert operator.everything("operator/ledger")
    operator.get("/metrics").expect(200)
    call_command("audit")
    assert "The books are sound" in capsys.readouterr().out


FORBIDDEN = [
    "DROP TRIGGER entry_never_changes ON wallets_entry",
    "ALTER TRIGGER entry_never_changes ON wallets_entry RENAME TO other",
    "ALTER TABLE wallets_entry DISABLE TRIGGER entry_never_changes",
    "ALTER TABLE wallets_entry ENABLE REPLICA TRIGGER entry_never_changes",
    """CREATE OR REPLACE TRIGGER entry_never_changes BEFORE UPDATE ON wallets_entry
    FOR EACH ROW EXECUTE FUNCTION suppress_redundant_updates_trigger()""",
    """CREATE TRIGGER another BEFORE UPDATE ON wallets_entry
    FOR EACH ROW EXECUTE FUNCTION suppress_redundant_updates_trigger()""",
    "CREATE RULE silence AS ON INSERT TO players_event DO INSTEAD NOTHING",
    "DROP FUNCTION entry_never_changes CASCADE",
    "ALTER FUNCTION round_names_real_rows RESET search_path",
    """CREATE OR REPLACE FUNCTION entry_never_changes() RETURNS trigger
    LANGUAGE plpgsql AS 'BEGIN RETURN NEW; END'""",
    "ALTER TABLE wallets_entry DROP CONSTRAINT chain_never_forks",
    "ALTER TABLE wallets_entry ENABLE ROW LEVEL SECURITY",
    "ALTER TABLE wallets_entry RENAME TO other",
    "DROP TABLE wallets_entry CASCADE",
    "DROP SCHEMA public CASCADE",
    "DROP EXTENSION plpgsql CASCADE",
    "TRUNCATE wallets_entry CASCADE",
    "TRUNCATE django_session",
    "SET session_replication_role = replica",
    "ALTER ROLE CURRENT_USER SET session_replication_role = replica",
    "ALTER DATABASE {database} SET search_path = pg_temp",
    "SET ROLE {owner}",
    "UPDATE pg_trigger SET tgenabled = 'D'",
    "CREATE SCHEMA {owner}",
    "CREATE TABLE public.other ()",
    "CREATE TEMPORARY TABLE child () INHERITS (games_ruleset)",
    "SELECT setval(pg_get_serial_sequence('wallets_entry', 'id'), 1)",
    "INSERT INTO django_migrations (app, name, applied) VALUES ('games', 'next', now())",
    "UPDATE django_migrations SET name = 'next'",
    "DELETE FROM django_migrations",
]


@on_postgresql
def test_the_runtime_role_cannot_touch_a_guard_whatever_it_was_given_before(roles):
    roles.as_superuser(
        "GRANT ALL ON ALL TABLES IN SCHEMA public TO {runtime} WITH GRANT OPTION;"
        "GRANT ALL ON ALL SEQUENCES IN SCHEMA public TO {runtime}"
    )
    roles.grant()

    def is_refused(statement):
        try:
            service.execute(roles.quoted(statement))
        except errors.InsufficientPrivilege:
            return True

    with roles.connect(roles.runtime) as service:
        assert [statement for statement in FORBIDDEN if not is_refused(statement)] == []


@on_postgresql
def test_a_temporary_table_does_not_fool_a_guard(granted):
    Player.register()
    with granted.connect(granted.runtime) as service:
        service.execute("""
            CREATE TEMPORARY TABLE wallets_entry AS SELECT * FROM public.wallets_entry;
            SET search_path = pg_temp, public;
            UPDATE wallets_entry SET balance = balance + 1""")
        forgery = "UPDATE wallets_wallet SET balance = balance + 1 WHERE currency_id = 'FUN'"
        with pytest.raises(errors.IntegrityError, match="wallet_matches_its_last_entry"):
            service.execute(forgery)
        paths = service.execute("""
            SELECT DISTINCT proconfig FROM pg_trigger JOIN pg_proc ON pg_proc.oid = tgfoid
            WHERE NOT tgisinternal""")
        assert paths.fetchall() == [(["search_path=public, pg_temp"],)]

        # The fixed path is what stops it.
        granted.as_superuser("ALTER FUNCTION wallet_matches_its_last_entry RESET search_path")
        service.execute("DISCARD PLANS")
        assert service.execute(forgery).rowcount == 1


@on_postgresql
def test_the_grant_can_be_repeated_and_covers_later_tables(granted):
    def privileges():
        listed = "SELECT relname, unnest(relacl)::text FROM pg_class"
        return set(owner.execute(listed).fetchall())

    with granted.connect(granted.owner) as owner, granted.connect(granted.runtime) as service:
        owner.execute("CREATE TABLE later (id serial, number int)")
        service.execute("INSERT INTO later (number) VALUES (1); UPDATE later SET number = 2")
        assert service.execute("DELETE FROM later RETURNING number").fetchall() == [(2,)]
        with pytest.raises(errors.InsufficientPrivilege):
            service.execute("TRUNCATE later")
        before = privileges()
        granted.grant()
        assert privileges() == before


ESCALATIONS = {
    "ALTER ROLE {runtime} SUPERUSER": "it is a superuser",
    "ALTER ROLE {runtime} CREATEROLE": "it has CREATEROLE",
    "ALTER ROLE {runtime} REPLICATION": "it has REPLICATION",
    "ALTER ROLE {group} SUPERUSER; GRANT {group} TO {runtime}": "which is a superuser",
    "GRANT {owner} TO {group}; GRANT {group} TO {runtime}": "member of .* which owns the database",
    "ALTER DATABASE {database} OWNER TO {runtime};"
    "GRANT ALL ON SCHEMA public TO {owner}; GRANT CONNECT ON DATABASE {database} TO {owner}": (
        "it owns the database"
    ),
    "CREATE SCHEMA mine AUTHORIZATION {runtime}": "it owns the schema mine",
    "ALTER TABLE games_round OWNER TO {runtime}": "it owns the table public.games_round",
    "ALTER FUNCTION entry_never_changes OWNER TO {runtime}": "it owns the function",
    "GRANT pg_execute_server_program TO {runtime}": "which reaches the files",
    "GRANT pg_write_server_files TO {runtime}": "which reaches the files",
    "GRANT EXECUTE ON FUNCTION lo_export TO {runtime}": "it may call lo_export",
    "CREATE FUNCTION f() RETURNS int SECURITY DEFINER RETURN 1": "it may call f",
    "GRANT CREATE ON DATABASE {database} TO {runtime}": "it has CREATE on the database",
    "GRANT CREATE ON SCHEMA public TO PUBLIC": "it has CREATE on the schema public",
    "GRANT TRIGGER ON wallets_entry TO PUBLIC": "it has TRIGGER on wallets_entry",
    "GRANT TRUNCATE ON games_bet TO {group}; GRANT {group} TO {runtime}": "which has TRUNCATE",
    "ALTER DEFAULT PRIVILEGES FOR ROLE {owner} GRANT TRIGGER ON TABLES TO PUBLIC": "on new tables",
    "GRANT pg_write_all_data TO {runtime}": "which may write to django_migrations",
    "GRANT UPDATE (name) ON django_migrations TO PUBLIC": "it may write to django_migrations",
    "GRANT SET ON PARAMETER session_replication_role TO {runtime}": "it may set session_repl",
    "GRANT ALTER SYSTEM ON PARAMETER archive_command TO {runtime}": "it may set archive_command",
    "ALTER ROLE {runtime} SET session_replication_role = 'Replica'": "it starts with session_repl",
    "ALTER DATABASE {database} SET session_replication_role = replica": "it starts with session_r",
    "ALTER TABLE games_bet OWNER TO {group}": "the owner of these first: games_bet",
    "ALTER DATABASE {database} OWNER TO {group};"
    "GRANT ALL ON SCHEMA public TO {owner}; GRANT CONNECT ON DATABASE {database} TO {owner}": (
        "the owner of the database and the schema first"
    ),
}


@on_postgresql
def test_a_role_that_could_get_round_the_guards_is_refused(roles):
    for escalation, reason in ESCALATIONS.items():
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute(roles.quoted(f"{escalation}; SET LOCAL ROLE {{owner}}"))
            with pytest.raises(CommandError, match=reason):
                runtime_role.grant(roles.runtime)
            transaction.set_rollback(True)


@on_postgresql
def test_a_refusal_changes_nothing(roles):
    for name in ("nobody", "public", roles.owner.lower()):
        with pytest.raises(CommandError, match="There is no role"):
            roles.grant(name)
    with pytest.raises(CommandError, match="it owns the database"):
        roles.grant(roles.owner)
    roles.as_superuser("ALTER ROLE {runtime} CREATEROLE")
    with pytest.raises(CommandError, match="CREATEROLE"):
        roles.grant()
    with pytest.raises(psycopg.OperationalError, match="CONNECT privilege"):
        roles.connect(roles.runtime)
    with roles.connect(roles.owner) as owner:
        assert owner.execute("DELETE FROM django_migrations").rowcount


@on_postgresql
def test_the_deployment_check_fails_for_the_owner(roles):
    def found(role):
        with roles.django_as(role):
            messages = checks.run_checks(include_deployment_checks=True)
        return [(it.id, it.is_serious(checks.ERROR)) for it in messages if it.id == "casino.E002"]

    assert found(roles.owner) == [("casino.E002", True)]
    roles.grant()
    assert found(roles.runtime) == []
    assert found(roles.owner) == [("casino.E002", True)]


@on_postgresql
def test_the_deployment_check_has_no_fault_with_the_runtime_role(granted):
    env = granted.env_of(granted.runtime) | {"CASINO_PUBLIC_URL": "https://casino.example"}
    done = manage("check", "--deploy", env=env, check=False)
    # The tests' server runs with fsync off.
    assert re.findall(r"\((\w+\.[EW]\d+)\)", done.stderr) == ["casino.E003"]


@on_postgresql
def test_the_wrong_role_gets_advice(granted):
    env, player = granted.env_of(granted.runtime), Player.register()
    with pytest.raises(CommandError, match=f'Run this command as "{granted.owner}"'):
        call_command("grant_runtime_role", granted.runtime)
    assert "as the owner" in advice("after_restore", env=env)
    player.get("me").expect(200)
    granted.as_superuser("REVOKE ALL ON games_bet FROM {runtime}")
    with pytest.raises(CommandError, match=r"such as games_bet\. As their owner, run grant_"):
        call_command("serve", port=free_port())
    granted.as_superuser("DROP TABLE django_migrations")
    assert "as the owner" in advice("migrate", env=env)


@on_postgresql
def test_the_runtime_role_backs_up_and_serves_what_the_owner_restores(granted, postgres, tmp_path):
    Player.register().deal(("ante", 1)).expect(201)
    dump, copy = tmp_path / "casino.dump", f"{granted.database}_restored"
    backup = [postgres_program("pg_dump"), "-Fc", "-f", dump, granted.url(granted.runtime)]
    subprocess.run(backup, check=True)
    postgres.execute(granted.quoted(f"CREATE DATABASE {copy} OWNER {{owner}}"))
    restore = [postgres_program("pg_restore"), "--exit-on-error", "--no-owner", "--no-privileges"]
    subprocess.run([*restore, "-d", granted.url(granted.owner, copy), dump], check=True)

    connection.settings_dict["NAME"] = copy  # `committed` puts the usual one back.
    granted.grant()
    with granted.django_as(granted.owner):
        call_command("after_restore")
    with Server(env=granted.env_of(granted.runtime, copy)) as server:
        player = Player.register(url=server.url)
        player.get("/readyz").expect(200)
        assert player.finish(player.red_dog().expect(201))["status"] == "settled"


@pytest.mark.only_on("sqlite")
def test_sqlite_has_no_roles():
    with pytest.raises(CommandError, match="SQLite has no roles"):
        call_command("grant_runtime_role", "casino")
