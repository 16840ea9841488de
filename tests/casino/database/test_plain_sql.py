import pytest

from casino.database import plain_sql


@pytest.mark.parametrize(
    "statement",
    [
        "select code from wallets_currency where code = :code",
        "WITH it AS (SELECT code FROM wallets_currency WHERE code = :code) SELECT code FROM it",
        "UPDATE wallets_currency SET large_win = 1 WHERE code = :code RETURNING code",
    ],
)
def test_a_statement_gives_its_rows_however_it_begins(database, statement):
    assert plain_sql.run(statement, code="USD") == [("USD",)]
    assert plain_sql.run(statement, code="EUR") == []


def test_a_plain_write_gives_no_rows(database):
    assert plain_sql.run("UPDATE wallets_currency SET large_win = :units", units=7) == []
    assert plain_sql.run("SELECT DISTINCT large_win FROM wallets_currency") == [(7,)]
