"""Exclusions, blocks and erasures come back from the log. A rollback stands in for the restore."""

import io
import json
import logging
import os
from collections import deque
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

import pytest
from django.core.management import CommandError, call_command
from django.db import transaction

from casino import encryption
from casino.event_log.models import Event
from casino.players import erased, models, protection_log
from hosting import logs
from play import exclusions
from tests.harness import office
from tests.harness.callers import Operator, Player
from tests.wallets.test_limits import limit

pytestmark = pytest.mark.usefixtures("database")
FORMAT = logs.Formatter(as_json=True).format


@pytest.fixture
def lost(caplog, django_capture_on_commit_callbacks, tmp_path):
    """What is done inside is logged and then undone. It yields the log's path."""
    caplog.set_level(logging.INFO, "casino.requests")

    @contextmanager
    def lost():
        path = tmp_path / "casino.log"
        with transaction.atomic():
            with django_capture_on_commit_callbacks(execute=True):
                yield path
            transaction.set_rollback(True)
        path.write_text("".join(f"{FORMAT(it)}\n" for it in caplog.records))

    return lost


def after_restore(*paths):
    printed = io.StringIO()
    call_command("after_restore", *(f"--log={it}" for it in paths), stdout=printed)
    return printed.getvalue()


def exclude(operator, player, days=30):
    path = f"operator/players/{player.id}/exclusions"
    return operator.post(path, days=days).expect(201)["until"]


def erase(operator, player):
    operator.send("DELETE", f"operator/players/{player.id}").expect(204)


def seen(operator, player):
    return operator.get(f"operator/players/{player.id}").expect(200)


def test_what_each_path_did_is_put_back_once(operator, staff, lost):
    own, by_key, by_staff, blocked, freed, gone = (operator.new_player() for _ in range(6))
    operator.give(by_key).expect(201)
    with lost() as log:
        own.post("me/exclusions", indefinite=True).expect(201)
        until = exclude(operator, by_key)
        exclude(operator, by_key, days=1)
        office.do(staff, models.Player, by_staff.id, "exclude", days=7)
        for player, status in [(blocked, "blocked"), (freed, "blocked"), (freed, "active")]:
            operator.amend(player, status=status).expect(200)
        erase(operator, gone)
    assert seen(operator, own)["exclusion"] is None
    # The order of the lines does not matter.
    log.write_text("\n".join(reversed(log.read_text().splitlines())))

    printed = after_restore(log)
    assert f"Put back: player {own.id} of house is excluded indefinitely." in printed
    assert (printed.count("Put back"), "WARNING" in printed) == (5, False)
    assert seen(operator, by_key)["exclusion"] == {"until": until}
    assert Event.objects.filter(action="free_bets_cancelled", player=by_key.id).exists()
    assert seen(operator, by_staff)["exclusion"]
    assert [seen(operator, it)["status"] for it in (blocked, freed)] == ["blocked", "active"]
    assert seen(operator, gone)["erased_at"]

    operator.amend(blocked, status="active").expect(200)
    assert "put back" not in after_restore(log).lower()


def test_a_player_who_was_lost_too_is_protected_when_made_anew(acme, lost):
    guid = "3F2504E0-4F89-11D3-9A0C-0305E82C3301"
    with lost() as log:
        until = exclude(acme, acme.new_player("zoe-smith", external_id=guid))
        leaver = acme.new_player(external_id="leaver")
        acme.amend(leaver, status="blocked").expect(200)
        erase(acme, leaver)
        exclude(acme, acme.new_player(external_id="early"))
    for private in ("zoe-smith", guid.lower(), "leaver", erased.digest("acme", "leaver")):
        assert private not in log.read_text().lower()
    early = acme.new_player(external_id="early")  # Before the log was found.

    assert after_restore(log).count("Put back") == 3
    assert seen(acme, acme.new_player(external_id=guid.lower()))["exclusion"] == {"until": until}
    assert seen(acme, acme.new_player(external_id="leaver"))["status"] == "blocked"
    assert seen(acme, early)["exclusion"]
    assert seen(acme, acme.new_player(external_id="other"))["exclusion"] is None
    assert "put back" not in after_restore(log).lower()


def test_a_stand_in_passes_on_the_limits_of_an_erased_player(operator, lost):
    first = operator.new_player(external_id="7")
    limit(first, "wager", "5")
    erase(operator, first)
    with lost() as log:
        exclude(operator, operator.new_player(external_id="7"))
    after_restore(log)
    (inherited,) = operator.new_player(external_id="7").everything("me/limits")
    assert inherited["amount"] == "5.00"


def test_a_lost_import_protects_its_players_and_can_be_repeated(acme, lost, tmp_path):
    roster, printed = tmp_path / "players.csv", io.StringIO()
    rows = ["1,USD,5,active,indefinite", "2,USD,5,blocked,", "3,USD,5,active,"]
    roster.write_text("\n".join(["external_id,currency,balance,status,excluded_until", *rows]))
    with lost() as log:
        call_command("import_players", roster, "--operator=acme", stdout=io.StringIO())
    assert after_restore(log).count("Put back") == 2
    call_command("import_players", roster, "--operator=acme", stdout=printed)
    assert "Imported 3 players" in printed.getvalue()


def test_what_cannot_be_put_back_is_named(operator, lost):
    paid = operator.new_player(external_id="paid")
    operator.deposit(paid, 5).expect(201)
    with lost() as log:
        exclude(operator, paid)
        operator.withdraw(paid, 5).expect(201)
        erase(operator, paid)
        exclude(operator, nameless := Player.register())
        other = Operator.named("other")
        exclude(other, orphan := other.new_player(external_id="1"))
    lines = [it for it in after_restore(log).splitlines() if it.startswith("NOT PUT BACK")]
    causes = {paid: "has 5.00 USD", nameless: "no external id", orphan: "operator was lost"}
    for line, (player, cause) in zip(lines, causes.items(), strict=True):
        assert player.id in line
        assert cause in line
    assert seen(operator, paid)["exclusion"]

    operator.withdraw(paid, 5).expect(201)
    assert f"Put back: player {paid.id}" in after_restore(log)
    assert seen(operator, paid)["erased_at"]


@pytest.mark.parametrize(
    "quote",
    [
        lambda record: f"Jan 31 14:05:00 node casino[7]: {FORMAT(record)}\r",
        lambda record: json.dumps({"MESSAGE": FORMAT(record)}),
        logs.Formatter(as_json=False).format,
    ],
    ids=["journalctl", "collector", "terminal"],
)
def test_a_log_is_read_however_it_was_kept(operator, player, lost, caplog, quote):
    operator.get("tables")
    operator.new_player()
    with lost() as log:
        exclude(operator, player)
    log.write_bytes(b"\xff-- Boot --\n" + "\n".join(map(quote, caplog.records)).encode())
    printed = after_restore(log)
    assert (printed.count("Put back"), "WARNING" in printed) == (1, False)


def test_users_text_cannot_pass_for_a_record(operator, player, lost):
    facts = json.dumps(["2020-01-01T00:00Z", player.id, "house", "", "9999-01-01T00:00Z", 1, 1])
    with lost() as log:
        for forged in ("gAAAAA", facts, encryption.encrypt(facts)):
            player.get(f"/{protection_log.MARK}{forged}")
    printed = after_restore(log)
    assert "has 3 records that are damaged, forged" in printed
    assert "put back" not in printed.lower()


def test_a_gap_is_announced_with_its_start(operator, player, lost, clock):
    clock.now = datetime.now(UTC) + timedelta(hours=1)
    player.deal(("ante", 1)).expect(201)
    since = logs.timestamp(clock.now)
    clock.advance(hours=1)
    warning = f"ERASURES MADE AFTER {since} MAY BE MISSING"

    def with_lines(*lines):
        with lost() as log:
            pass
        log.write_text("".join(f"{time} INFO {text}\n" for time, text in lines))
        return after_restore(log)

    before, after = "2020-01-01T00:00:00.000+00:00", "2200-01-01T00:00:00.000+00:00"
    dropped = logs._drop_notice(3).getMessage()
    for printed, cause in [
        (after_restore(), "No log was given"),
        (with_lines((after, "GET")), f"begins only at {after}"),
        (with_lines((before, "GET")), f"ends too early, at {before}"),
        (with_lines((before, "GET"), (after, dropped)), "says that lines were dropped"),
    ]:
        assert warning in printed
        assert cause in printed
    assert "WARNING" not in with_lines((before, dropped), (after, "GET"))


@pytest.mark.parametrize("content", [None, b"", b"-- No entries --\n"])
def test_a_file_that_is_no_log_changes_nothing(player, tmp_path, content):
    if content is not None:
        (tmp_path / "log").write_bytes(content)
    with pytest.raises(CommandError, match="Nothing was changed"):
        after_restore(tmp_path / "log")
    player.get("me").expect(200)


def test_only_a_commit_is_logged_and_a_retry_is_too(committed, player, operator, caplog):
    def lines():
        return [it for it in caplog.records if it.name == "casino.protection"]

    until = datetime(2100, 1, 1, tzinfo=UTC)
    with transaction.atomic():
        exclusions.exclude(player.id, until, by="player")
        transaction.set_rollback(True)
    operator.deposit(player, 1).expect(201)
    assert operator.send("DELETE", f"operator/players/{player.id}").status == 409
    assert lines() == []
    for _ in range(2):
        player.post("me/exclusions", until=until.isoformat()).expect(201)
    operator.withdraw(player, 1).expect(201)
    erase(operator, player)
    assert ["erased" in it.getMessage() for it in lines()] == [False, False, True]


def test_a_backlog_of_other_lines_leaves_room_for_these(monkeypatch):
    monkeypatch.setattr(logs.Handler, "dropped", 0)
    handler = logs.Handler()  # With no thread to write its lines.
    handler.lines, handler.unreported = deque([b""] * handler.MAX_LINES), 0
    with monkeypatch.context() as patch:
        patch.setattr(handler, "process", os.getpid())
        for name in ("casino.requests", protection_log.logger.name):
            handler.emit(logging.makeLogRecord({"name": name, "msg": name}))
    assert (handler.lines[-1], logs.Handler.dropped) == (b"casino.protection\n", 1)
