"""Writes that wait for the next round trip behave as if they had been sent at once."""

from contextlib import suppress

import pytest
from django.db import DatabaseError, DataError, IntegrityError, connection, transaction

from casino.database import is_away, plain_sql
from wallets.models import Currency

SET = "UPDATE wallets_currency SET large_win = :units WHERE code = 'USD'"
ECHO = "SELECT CAST(:text AS text) AS said"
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
    with pytest.raises(DatabaseError, match="has failed"), plain_sql.atomic():  # noqa: PT012
        with suppress(IntegrityError):
            Currency.objects.create(code="USD", digits=2)
        with suppress(DatabaseError):
            plain_sql.write(SET, units=3)
    with plain_sql.atomic():
        assert stored() == before


@pytest.mark.only_on("postgresql")
@pytest.mark.parametrize("is_sent", [False, True])
@pytest.mark.parametrize(
    ("statement", "text"), [(REFUSED, ""), ("SELEKT", ""), (ECHO, "\0"), (ECHO, "\ud800")]
)
def test_a_write_is_never_lost_in_silence_to_a_later_error(committed, statement, text, is_sent):
    acknowledged = False
    with suppress(DatabaseError):
        with plain_sql.atomic():
            plain_sql.write(SET, units=1)
            if is_sent:
                stored()
            with suppress(DatabaseError, UnicodeError):
                plain_sql.run(statement, text=text)
        acknowledged = True
    assert acknowledged == (stored() == 1)


@pytest.mark.only_on("postgresql")
@pytest.mark.parametrize("change", ["DEALLOCATE ALL", "ALTER TABLE jobs_job ALTER name TYPE text"])
def test_a_prepared_statement_that_went_stale_fails_once(committed, change):
    names = "SELECT name FROM jobs_job"
    plain_sql.run(names)
    with connection.cursor() as cursor:
        cursor.execute(change)
    with pytest.raises(DatabaseError):
        plain_sql.run(names)
    assert plain_sql.run(names) == []


@pytest.mark.only_on("postgresql")
def test_text_arrives_whole_or_is_refused(database):
    for text in ("", "'; --", "\\N", "ünï 🂡", "x" * 5_000_000, None):
        assert plain_sql.run(ECHO, text=text) == [{"said": text}]
    with pytest.raises(DataError, match="NUL"):
        plain_sql.run(ECHO, text="cut\0short")


@pytest.mark.only_on("postgresql")
def test_a_connection_that_is_lost_is_reported_as_away(committed):
    with pytest.raises(DatabaseError) as caught, plain_sql.atomic():  # noqa: PT012
        plain_sql.write(SET, units=1)
        plain_sql.write("SELECT pg_terminate_backend(pg_backend_pid())")
    assert is_away(caught.value)
    assert stored() != 1
