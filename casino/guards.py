"""Triggers that refuse a write, declared once for both SQLite and PostgreSQL.

A guard is listed in a model's `Meta.constraints`. So migrations track it, and when SQLite
rebuilds a table, which drops its triggers, Django creates the guard again.
"""

from collections.abc import Sequence
from typing import Any, Literal

from django.apps import apps
from django.db import connections, models, router
from django.db.backends.ddl_references import Statement, Table

# TRUNCATE exists only in PostgreSQL. REPLACE exists only in SQLite, where it is an INSERT that
# deletes whatever rows are in its way, without firing their DELETE triggers.
Event = Literal["INSERT", "UPDATE", "DELETE", "TRUNCATE", "REPLACE"]

SQLITE = """CREATE TRIGGER %(name)s BEFORE %(on)s ON %(table)s WHEN %(when)s
BEGIN SELECT RAISE(ABORT, '%(name)s'); END"""

# The search path is fixed so that a temporary table cannot stand in for a real one.
POSTGRESQL = """DO $guard$ BEGIN
CREATE OR REPLACE FUNCTION %(name)s() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    IF %(when)s THEN RAISE integrity_constraint_violation USING MESSAGE = '%(name)s'; END IF;
    RETURN COALESCE(NEW, OLD);
END $$;
EXECUTE 'ALTER FUNCTION %(name)s() SET search_path = '
    || quote_ident(current_schema()) || ', pg_temp';
CREATE TRIGGER %(name)s BEFORE %(on)s ON %(table)s FOR EACH %(each)s EXECUTE FUNCTION %(name)s();
END $guard$"""


class Guard(models.BaseConstraint):
    """Refuses the event `on` for rows that meet `when`, SQL over OLD and NEW.

    The refusal is an IntegrityError that carries the guard's name.
    """

    def __init__(self, *, name: str, on: Event, when: str = "TRUE") -> None:
        super().__init__(name=name)
        self.on, self.when = on, " ".join(when.split())

    def applies_to(self, vendor: str) -> bool:
        return self.on != ("TRUNCATE" if vendor == "sqlite" else "REPLACE")

    def constraint_sql(self, model: Any, schema_editor: Any) -> Any:
        # A trigger cannot be part of CREATE TABLE, so it is created afterwards.
        schema_editor.deferred_sql.append(self.create_sql(model, schema_editor))

    def create_sql(self, model: Any, schema_editor: Any) -> Any:
        vendor = schema_editor.connection.vendor
        if not self.applies_to(vendor):
            return "SELECT 1"  # Django executes whatever is returned, so return a no-op.
        table = Table(model._meta.db_table, schema_editor.quote_name)
        if vendor == "postgresql":
            each = "STATEMENT" if self.on == "TRUNCATE" else "ROW"
            return Statement(
                POSTGRESQL, name=self.name, table=table, on=self.on, when=self.when, each=each
            )
        on = "INSERT" if self.on == "REPLACE" else self.on
        # SQLite before 3.39 does not understand IS DISTINCT FROM.
        when = self.when.replace("IS DISTINCT FROM", "IS NOT")
        if on == "UPDATE":
            # Refuse a new rowid too: UPDATE OR REPLACE would delete the row that has it.
            when = f"({when}) OR NEW.rowid <> OLD.rowid"
        return Statement(SQLITE, name=self.name, table=table, on=on, when=when)

    def remove_sql(self, model: Any, schema_editor: Any) -> Any:
        # Only PostgreSQL gets here: SQLite rebuilds the table without the guard.
        return f"DROP FUNCTION IF EXISTS {self.name}() CASCADE"

    def validate(self, *args: Any, **kwargs: Any) -> None:
        """Do nothing in model validation: only the database can evaluate a guard."""

    def deconstruct(self) -> tuple[str, Sequence[Any], dict[str, Any]]:
        return "casino.guards.Guard", (), {"name": self.name, "on": self.on, "when": self.when}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Guard) and self.deconstruct() == other.deconstruct()


def never_deleted(table: str, *, unique: Sequence[str]) -> list[Guard]:
    """Guards against every way to delete a row.

    `unique` has a condition for each unique index, true of a row that NEW would collide with.
    """
    collisions = [
        f"EXISTS (SELECT 1 FROM {table} WHERE {collision})"
        for collision in ["rowid = NEW.rowid", *unique]
    ]
    return [
        Guard(name=f"{table}_never_deleted", on="DELETE"),
        Guard(name=f"{table}_never_truncated", on="TRUNCATE"),
        Guard(name=f"{table}_never_replaced", on="REPLACE", when=" OR ".join(collisions)),
    ]


def same(*columns: str) -> str:
    return " AND ".join(f"{column} = NEW.{column}" for column in columns)


def changed(*columns: str) -> str:
    return " OR ".join(f"NEW.{column} IS DISTINCT FROM OLD.{column}" for column in columns)


def missing() -> list[str]:
    """The declared guards and constraints that the database lacks or has switched off."""
    connection = connections[router.db_for_read(models.Model)]
    declared = {
        constraint.name
        for model in apps.get_models()
        for constraint in model._meta.constraints
        if not isinstance(constraint, Guard) or constraint.applies_to(connection.vendor)
    }
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("SELECT name, sql FROM sqlite_master WHERE sql IS NOT NULL")
            present = set()
            for name, sql in cursor.fetchall():
                present |= {name} | {each for each in declared if f'CONSTRAINT "{each}"' in sql}
        else:
            cursor.execute("""
                SELECT tgname FROM pg_trigger
                WHERE tgenabled IN ('O', 'A') AND pg_table_is_visible(tgrelid)
                UNION SELECT conname FROM pg_constraint WHERE pg_table_is_visible(conrelid)
                UNION SELECT relname FROM pg_index JOIN pg_class ON oid = indexrelid
                WHERE indisunique AND indisvalid AND pg_table_is_visible(indrelid)
            """)
            present = {name for (name,) in cursor.fetchall()}
    return sorted(declared - present)
