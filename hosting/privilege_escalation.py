"""Finds a way in which a PostgreSQL role could get round the guards, or take its owner's place."""

from django.db import connection

# A role can SET ROLE to any role that it is a member of, even one that it does not inherit from.
# So each query asks about all of them, as `held`, and returns a role's name and what it can do.
HELD = "WITH held AS (SELECT * FROM pg_roles WHERE pg_has_role(%s, oid, 'MEMBER'))"

QUERIES = [
    "SELECT rolname, 'is a superuser' FROM held WHERE rolsuper",
    """SELECT rolname, 'owns the database' FROM held, pg_database
    WHERE datdba = held.oid AND datname = current_database()""",
    """SELECT rolname, 'owns the schema ' || nspname FROM held, pg_namespace
    WHERE nspowner = held.oid AND nspname !~ '^pg_(toast_)?temp_'""",
    """SELECT rolname, 'owns the ' || type || ' ' || identity
    FROM held, pg_shdepend, pg_database, pg_identify_object(classid, objid, 0)
    WHERE refobjid = held.oid AND deptype = 'o' AND dbid = pg_database.oid
    AND datname = current_database() AND schema !~ '^pg_temp'""",
    # Before PostgreSQL 16, such a role can make itself a member of the owner.
    "SELECT rolname, 'has CREATEROLE' FROM held WHERE rolcreaterole",
    # Whoever reaches the server's files can read the owner's credentials, or rewrite a table.
    "SELECT rolname, 'has REPLICATION' FROM held WHERE rolreplication",
    """SELECT rolname, 'reaches the files of the server' FROM held WHERE rolname IN
    ('pg_execute_server_program', 'pg_read_server_files', 'pg_write_server_files')""",
    # A SECURITY DEFINER function runs with its owner's rights, and we cannot tell what it does.
    """SELECT rolname, 'may call ' || pg_proc.oid::regprocedure FROM held, pg_proc
    WHERE (prosecdef OR proname ~ '^(lo_(im|ex)port|pg_read_(binary_)?file|pg_file_write)$')
    AND has_function_privilege(held.oid, pg_proc.oid, 'EXECUTE')""",
    # It could create a table, function or operator that shadows one in a guard or a migration.
    """SELECT rolname, 'has CREATE on the database' FROM held
    WHERE has_database_privilege(oid, current_database(), 'CREATE')""",
    """SELECT rolname, 'has CREATE on the schema ' || nspname FROM held, pg_namespace
    WHERE nspname !~ '^pg_' AND has_schema_privilege(held.oid, pg_namespace.oid, 'CREATE')""",
    # TRIGGER is enough to replace a guard, with CREATE OR REPLACE TRIGGER.
    """SELECT rolname, 'has ' || privilege || ' on ' || relname
    FROM held, pg_class, unnest(ARRAY['TRIGGER', 'TRUNCATE']) AS privilege
    WHERE relkind IN ('r', 'p') AND relpersistence <> 't'
    AND has_table_privilege(held.oid, pg_class.oid, privilege)""",
    """SELECT rolname, 'gets ' || privilege_type || ' on new tables by default'
    FROM held, pg_default_acl, aclexplode(defaclacl)
    WHERE grantee IN (held.oid, 0) AND grantee <> defaclrole
    AND privilege_type IN ('TRIGGER', 'TRUNCATE')""",
    # It could mark a migration as applied, so that the guards in it are never made.
    """SELECT rolname, 'may write to django_migrations'
    FROM held, to_regclass('django_migrations') AS migrations
    WHERE has_any_column_privilege(oid, migrations, 'INSERT, UPDATE')
    OR has_table_privilege(oid, migrations, 'DELETE')""",
    # No trigger fires in a session whose session_replication_role is replica.
    """SELECT rolname, 'starts with session_replication_role = replica' FROM held
    WHERE current_setting('session_replication_role') = 'replica' OR EXISTS (
        SELECT FROM pg_db_role_setting, pg_database, unnest(setconfig) AS setting
        WHERE setrole IN (held.oid, 0) AND setdatabase IN (pg_database.oid, 0)
        AND datname = current_database() AND lower(setting) = 'session_replication_role=replica'
    )""",
]
# Since PostgreSQL 15, a superuser's settings can be granted. The service needs none of them.
GRANTED_SETTINGS = """SELECT rolname, 'may set ' || parname FROM held, pg_parameter_acl
    WHERE has_parameter_privilege(held.oid, parname, 'SET, ALTER SYSTEM')"""


def find(role: str) -> str | None:
    """The first way found, in words such as "it has CREATEROLE". The role must exist."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT to_regclass('pg_parameter_acl') IS NOT NULL")
        (settings_can_be_granted,) = cursor.fetchone()
        for query in [*QUERIES, GRANTED_SETTINGS] if settings_can_be_granted else QUERIES:
            cursor.execute(f"{HELD} {query}", [role])
            if found := dict(cursor.fetchall()):
                if role in found:
                    return f"it {found[role]}"
                group = min(found)
                return f'it is a member of "{group}", which {found[group]}'
    return None
