import pytest

from casino.database import deadlines, plain_sql
from casino.database.plain_sql import Columns
from games.models import Table, TierLimit


@pytest.mark.parametrize(
    "statement",
    [
        "select code from wallets_currency where code = :code",
        "WITH it AS (SELECT code FROM wallets_currency WHERE code = :code) SELECT code FROM it",
        "UPDATE wallets_currency SET large_win = 1 WHERE code = :code RETURNING code",
    ],
)
def test_a_statement_gives_its_rows_however_it_begins(database, statement):
    assert plain_sql.run(statement, code="USD") == [{"code": "USD"}]
    assert plain_sql.run(statement, code="EUR") == []


def test_a_plain_write_gives_no_rows(database):
    assert plain_sql.run("UPDATE wallets_currency SET large_win = :units", units=7) == []
    assert plain_sql.run("SELECT DISTINCT large_win FROM wallets_currency") == [{"large_win": 7}]


def test_a_model_is_read_by_name_and_loads_what_was_left_out(database):
    table, limit = Columns(Table, "t", "time_limit slug id"), Columns(TierLimit, "tl", "minimum id")
    (row,) = plain_sql.run(
        f"""SELECT {limit}, 'noise' AS id, {table} FROM games_table t
        LEFT JOIN games_tierlimit tl ON tl.minimum < 0 WHERE t.slug = :slug""",
        slug="red-dog-white-low",
    )
    read, stored = table.read(row), Table.objects.get(slug="red-dog-white-low")
    assert (read.id, read.slug, read.time_limit) == (stored.id, stored.slug, stored.time_limit)
    assert read.tier == stored.tier
    assert limit.read_or_none(row) is None


@pytest.mark.only_on("postgresql")
def test_a_request_does_not_plan_a_prepared_statement_again(committed):
    with deadlines.within(deadlines.REQUEST):
        for _ in range(8):  # A plan made for this value would be far cheaper than a general one.
            plain_sql.run("SELECT id FROM games_table WHERE :wanted", wanted=False)
        plans = "SELECT generic_plans, custom_plans FROM pg_prepared_statements"
        (row,) = plain_sql.run(f"{plans} WHERE statement LIKE 'SELECT id FROM games_table%'")
    assert row["generic_plans"] > row["custom_plans"] == 0
