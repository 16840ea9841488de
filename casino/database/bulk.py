"""Statements for any number of rows.

PostgreSQL is sent the rows as one JSON array, so one prepared statement serves a batch of any size,
and is set up once for it. SQLite runs in our process, so it is simply run for each row.
"""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from django.db.models import Model

PLACE = "place"  # A given row's index, with which PostgreSQL marks what it returns for that row.
TYPES = {
    "BooleanField": "boolean",
    "CharField": "text",
    "DateTimeField": "timestamptz",
    "JSONField": "jsonb",
    "SlugField": "text",
    "UUIDField": "uuid",
}


class Bulk(NamedTuple):
    for_one: str  # For SQLite or a lone row, with a `:name` for each of `names`.
    for_all: str  # For PostgreSQL, with the array as `:rows`.
    names: tuple[str, ...]  # What each given row must have.
    json_names: tuple[str, ...] = ()  # Those that are stored as JSON. They must not be None.


def select(query: str, **types: str) -> Bulk:
    """Run a query for each row. `types` has PostgreSQL's type for each of its parameters."""
    # OFFSET keeps the planner from merging the query with the rows, so it is planned as for one.
    each = f"LATERAL ({_from_given(query)} OFFSET 0) found"
    return Bulk(query, f"SELECT given.{PLACE}, found.* FROM {_given(types)}, {each}", tuple(types))


def insert(model: type[Model], names: str, then: str = "", **computed: str) -> Bulk:
    """Insert the rows in their order. `computed` has the SQL for any other column's value."""
    types = _types(model, names)
    values = {name: f":{name}" for name in types} | computed
    columns, listed = ", ".join(f'"{it}"' for it in values), ", ".join(values.values())
    into = f"INSERT INTO {model._meta.db_table} ({columns})"
    for_all = f"{into} SELECT {_from_given(listed)} FROM {_given(types)} {then}"
    return _bulk(f"{into} VALUES ({listed}) {then}", for_all, types)


def update(model: type[Model], names: str, *, where: str, returning: bool = False) -> Bulk:
    """Set `names` in the row that has the given values of `where`, whose first leads an index.

    A column that is in both takes its old value from `old_<name>`.
    """
    changed, keys = _types(model, names), _types(model, where)
    old = {name: f"old_{name}" if name in changed else name for name in keys}
    types = changed | {old[name]: type for name, type in keys.items()}
    table, first = model._meta.db_table, next(iter(keys))
    setting = f"UPDATE {table} SET {', '.join(f'{it} = :{it}' for it in changed)}"
    matching = "WHERE " + " AND ".join(f"{table}.{it} = :{old[it]}" for it in keys)
    # Without this, a plan that was made while the table was small would read all of it.
    by_index = f"AND {table}.{first} = ANY (ARRAY (SELECT {first} FROM given))"
    for_one = f"{setting} {matching}"
    for_all = f"""WITH given AS (SELECT * FROM {_given(types)})
        {_from_given(setting)} FROM given {_from_given(matching)} {by_index}"""
    if returning:
        for_one, for_all = f"{for_one} RETURNING 1", f"{for_all} RETURNING given.{PLACE}"
    return _bulk(for_one, for_all, types)


def _bulk(for_one: str, for_all: str, types: Mapping[str, str]) -> Bulk:
    return Bulk(for_one, for_all, tuple(types), tuple(it for it in types if types[it] == "jsonb"))


def _types(model: type[Model], names: str) -> dict[str, str]:
    fields: list[Any] = [model._meta.get_field(name) for name in names.split()]
    kinds = {it.column: getattr(it, "target_field", it).get_internal_type() for it in fields}
    return {
        name: "bigint" if "Integer" in it or "Auto" in it else TYPES[it]
        for name, it in kinds.items()
    }


def _given(types: Mapping[str, str]) -> str:
    columns = ", ".join(f'"{name}" {type}' for name, type in types.items())
    return f"json_to_recordset(:rows) AS given ({PLACE} integer, {columns})"


def _from_given(sql: str) -> str:
    return re.sub(r":(\w+)", r"given.\1", sql)
