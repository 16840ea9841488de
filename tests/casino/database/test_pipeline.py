"""Writes that wait for the next round trip behave as if they had been sent at once."""

from contextlib import suppress

import pytest
from django.db import DatabaseError, DataError, IntegrityError, connection, transaction

from casino.database import is_away, plain_sql
from wallets.models import Currency

SET = "UPDATE wallets_currency SET large_win = :units WHERE code = 'USD'"
REFUSED = "DELETE FROM games_ruleset"


def stored():
    return Currency.objects.get(code="USD").large_win


def test_a_write_is_seen_by_the_orm_and_by_plain_sql_and_is_committed(committed):
    with plain_sql.atomic():
        plain_sql.write(SET, units=1)
        assert stored() == 1
        plain_sql.write(SET, units=2)
        assert {"large_win": 2} in plain_sql.run("SELECT large_win FROM wallets_currency")
        plain_sql.write(SET, units=3)
    connection.close()
    assert stored() == 3


@pytest.mark.parametrize("inner", [transaction.atomic, plain_sql.atomic])
def test_a_savepoint_undoes_only_its_own_writes(database, inner):
    with plain_sql.atomic():
        plain_sql.write(SET, units=1)
        with suppress(KeyError), inner():
            plain_sql.write(SET, units=2)
            raise KeyError
        with pytest.raises(IntegrityError, match="never_deleted"), inner():
            plain_sql.write(REFUSED)
    assert stored() == 1


def test_nothing_is_kept_or_sent_later_if_the_transaction_fails(committed):
    before = stored()
    with pytest.raises(IntegrityError), plain_sql.atomic():  # noqa: PT012
        plain_sql.write(SET, units=1)
        plain_sql.write(REFUSED)
    with suppress(KeyError), plain_sql.atomic():
        plain_sql.write(SET, units=2)
        raise KeyError
    with plain_sql.atomic():
        plain_sql.write(SET, units=3)
        transaction.set_rollback(True)
    with plain_sql.atomic():
        assert stored() == before


@pytest.mark.only_on("postgresql")
def test_an_error_that_was_swallowed_is_never_taken_for_a_commit(committed):
    with pytest.raises(DatabaseError, match="has failed"), plain_sql.atomic():  # noqa: PT012
        plain_sql.write(REFUSED)
        with suppress(IntegrityError), transaction.atomic():
            pass


@pytest.mark.only_on("postgresql")
def test_text_arrives_whole_or_is_refused(database):
    echo = "SELECT CAST(:text AS text) AS said"
    for text in ("", "'; --", "\\N", "ünï 🂡", "x" * 5_000_000, None):
        assert plain_sql.run(echo, text=text) == [{"said": text}]
    with pytest.raises(DataError, match="NUL"):
        plain_sql.run(echo, text="cut\0short")


@pytest.mark.only_on("postgresql")
def test_a_connection_that_is_lost_is_reported_as_away(committed):
    with pytest.raises(DatabaseError) as caught, plain_sql.atomic():  # noqa: PT012
        plain_sql.write(SET, units=1)
        plain_sql.write("SELECT pg_terminate_backend(pg_backend_pid())")
    assert is_away(caught.value)
    assert stored() != 1
