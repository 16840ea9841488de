import pytest
from django.db import connection

from casino import database
from games.models import Closure
from tests.concurrency import together


def test_a_snapshot_sees_one_moment_and_holds_up_no_writer(committed):
    with database.snapshot():
        assert Closure.objects.count() == 0
        together(lambda: Closure.objects.create(reason="Meanwhile"))
        assert Closure.objects.count() == 0
    assert Closure.objects.count() == 1


def test_the_thread_can_go_on_after_losing_its_connection_in_a_snapshot(committed):
    def lose_it():
        with database.snapshot():
            connection.close()
            raise ConnectionError

    with pytest.raises(ConnectionError):
        lose_it()
    Closure.objects.create(reason="Afterwards")
    assert together(Closure.objects.count) == [1]
