"""The PostgreSQL role that the service runs as. It reads and writes rows, and owns nothing."""

from django.core.management import CommandError
from django.db import connection, transaction
from psycopg.sql import SQL, Identifier

from hosting import privilege_escalation

PRIVILEGES = {
    "TABLE": "SELECT, INSERT, UPDATE, DELETE",
    # SELECT lets it take a backup. UPDATE would let it move ids, which only after_restore does.
    "SEQUENCE": "USAGE, SELECT",
}

# The casino's schema and owner are those of its table of migrations.
SCHEMA_AND_OWNER = """SELECT current_database(), nspname, pg_get_userbyid(relowner),
    pg_has_role(relowner, 'USAGE')
FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
WHERE pg_class.oid = 'django_migrations'::regclass"""

OWNED_RELATIONS = """SELECT CASE relkind WHEN 'S' THEN 'SEQUENCE' ELSE 'TABLE' END, relname
FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
WHERE nspname = %s AND relkind IN ('r', 'p', 'v', 'm', 'S') AND pg_has_role(relowner, 'USAGE')"""

UNREADABLE_TABLES = """SELECT name FROM unnest(%s::text[]) AS name
WHERE NOT has_table_privilege(coalesce(%s, current_user), to_regclass(quote_ident(name)), 'SELECT')
ORDER BY name"""

CAN_CONNECT = """SELECT has_database_privilege(%(role)s, current_database(), 'CONNECT')
AND has_database_privilege(%(role)s, current_database(), 'TEMPORARY')
AND has_schema_privilege(%(role)s, %(schema)s, 'USAGE')"""


def grant(role: str) -> None:
    """Give the role what the service needs, and take back the rest. A refusal changes nothing."""
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(SCHEMA_AND_OWNER)
        database, schema, owner, is_owner = cursor.fetchone()
        if not is_owner:
            raise CommandError(f'Run this command as "{owner}", the owner of the tables.')
        cursor.execute("SELECT 1 FROM pg_roles WHERE rolname::text = %s", [role])
        if not cursor.fetchone():
            raise CommandError(f'There is no role "{role}". Make it first, with CREATE ROLE.')

        # /readyz makes a temporary table.
        _run("GRANT CONNECT, TEMPORARY ON DATABASE {} TO {}", database, role)
        _run("GRANT USAGE ON SCHEMA {} TO {}", schema, role)
        _grant_existing(schema, role)
        _grant_future(owner, schema, role)

        # This comes after the revokes, so that a privilege that they removed does not count.
        if escalation := privilege_escalation.find(role):
            raise CommandError(
                f'The role "{role}" could get round the guards: {escalation}. Take that away '
                "from it (or from PUBLIC, if it comes from there), or use a new role. "
                "Nothing was changed."
            )
        # A GRANT of what we do not own only warns, so check that each one took effect.
        cursor.execute(CAN_CONNECT, {"role": role, "schema": schema})
        if not cursor.fetchone()[0]:
            raise CommandError(f'Make "{owner}" the owner of the database and the schema first.')
        if unreadable := unreadable_tables(role):
            tables = ", ".join(unreadable)
            raise CommandError(f'Make "{owner}" the owner of these first: {tables}.')


def unreadable_tables(role: str | None = None) -> list[str]:
    """The models' tables that the role cannot even read. The default is this connection's role."""
    if connection.vendor != "postgresql":
        return []
    with connection.cursor() as cursor:
        cursor.execute(UNREADABLE_TABLES, [connection.introspection.django_table_names(), role])
        return [name for (name,) in cursor.fetchall()]


def _grant_existing(schema: str, role: str) -> None:
    with connection.cursor() as cursor:
        cursor.execute(OWNED_RELATIONS, [schema])
        owned = cursor.fetchall()
    for kind, name in owned:
        privileges = "SELECT" if name == "django_migrations" else PRIVILEGES[kind]
        _run(f"REVOKE ALL ON {kind} {{}}.{{}} FROM {{}} CASCADE", schema, name, role)
        _run(f"GRANT {privileges} ON {kind} {{}}.{{}} TO {{}}", schema, name, role)


def _grant_future(owner: str, schema: str, role: str) -> None:
    """Cover what the owner's later migrations add."""
    by_default = "ALTER DEFAULT PRIVILEGES FOR ROLE {} IN SCHEMA {}"
    for kind, privileges in PRIVILEGES.items():
        _run(f"{by_default} REVOKE ALL ON {kind}S FROM {{}}", owner, schema, role)
        _run(f"{by_default} GRANT {privileges} ON {kind}S TO {{}}", owner, schema, role)


def _run(statement: str, *names: str) -> None:
    """Run the statement with a quoted name in place of each {}."""
    with connection.cursor() as cursor:
        cursor.execute(SQL(statement).format(*map(Identifier, names)).as_string())
