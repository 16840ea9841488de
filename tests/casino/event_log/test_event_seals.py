import threading

import pytest
from django.db import IntegrityError, connection, transaction

from casino import signing
from casino.event_log import event_seals, events
from casino.event_log.models import Event, EventCheckpoint
from tests.concurrency import together
from wallets.tasks import seal_ledger


def in_order():
    sealed = Event.objects.exclude(position=None).order_by("position")
    return list(sealed.values_list("position", "subject"))


def test_a_backlog_is_sealed_in_batches_under_signed_checkpoints(operator, monkeypatch):
    monkeypatch.setattr(event_seals, "BATCH", 2)
    for subject in "abcd":
        events.record("test", by="test", subject=subject, after={"é": [1, None]}, operator="house")
    assert [seal_ledger() for _ in range(4)] == [True, True, False, False]
    assert in_order()[1:] == [(2, "a"), (3, "b"), (4, "c"), (5, "d")]
    newest, *older = operator.everything("operator/event-checkpoints")
    assert [it["position"] for it in (newest, *older)] == [5, 4, 2]
    assert newest["events_hash"] == Event.objects.get(position=5).hash
    assert signing.verify(event_seals.PURPOSE, newest, newest.pop("signature"))


@pytest.mark.only_on("postgresql")
def test_an_event_that_commits_late_gets_the_next_position(committed):
    written, sealed = threading.Event(), threading.Event()

    def slow():
        with transaction.atomic():
            events.record("test", by="test", subject="late", operator="house")
            written.set()
            sealed.wait(20)

    def quick():
        written.wait(20)
        events.record("test", by="test", subject="early", operator="house")
        for _ in range(3):
            seal_ledger()
        sealed.set()

    together(slow, quick)
    seal_ledger()
    assert in_order() == [(1, "early"), (2, "late")]


def test_runs_at_once_give_each_event_one_position(committed):
    for number in range(5):
        events.record("test", by="test", subject=str(number), operator="house")
        together(seal_ledger, seal_ledger, seal_ledger)
    assert in_order() == [(number + 1, str(number)) for number in range(5)]
    assert EventCheckpoint.objects.count() == 5


@pytest.mark.parametrize(
    "change",
    [
        "UPDATE players_event SET actor = 'x'",
        "UPDATE players_event SET position = NULL",
        "UPDATE players_event SET hash = 'x'",
        "UPDATE players_event SET salt = NULL",
        "UPDATE players_event SET reason = '', salt = NULL WHERE subject = 'kept'",
        "UPDATE players_event SET reason = 'x', salt = NULL WHERE subject = 'erased'",
        "UPDATE players_event SET reason = '', salt = NULL, subject = '' WHERE subject = 'erased'",
        "UPDATE players_eventcheckpoint SET position = 0",
        "DELETE FROM players_eventcheckpoint",
    ],
)
def test_the_database_allows_only_sealing_and_a_recorded_erasure(database, change):
    events.record("test", by="test", subject="kept", reason="Why", operator="house")
    erased = events.record("test", by="test", subject="erased", reason="Why", operator="house")
    events.record("text_erased", by="test", subject=erased.label, operator="house")
    seal_ledger()
    with pytest.raises(IntegrityError), transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(change)
