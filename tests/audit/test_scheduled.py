import time
from threading import Event
from types import SimpleNamespace

import pytest
from django.core import signing
from django.db import OperationalError, connection
from django.db.models.expressions import RawSQL
from django.utils import timezone

from audit import parts, progress_table, tasks
from audit.models import AuditRun, Finding, OpenRound, UnfinishedAudit
from audit.report import Report
from audit.tasks import audit_new
from casino.event_log.models import Event as Logged
from casino.jobs import runner, threads
from casino.jobs.definitions import FULL_AUDIT
from casino.jobs.models import Job
from games.models import Bet, Round
from play import voids
from tests.audit.splits import full_audit
from tests.concurrency import together
from wallets import sealer
from wallets.models import Entry, Wallet
from wallets.tasks import seal_ledger


def findings():
    return [str(it) for it in Finding.objects.exclude(subject__startswith="guard ")]


def test_each_run_takes_only_what_is_new(books, player, monkeypatch):
    monkeypatch.setattr(tasks, "ENTRIES", 1)
    assert [audit_new(), audit_new(), audit_new()] == [True, False, False]
    assert sum(run.entries for run in AuditRun.objects.all()) == Entry.objects.count()
    player.red_dog().expect(201)
    seal_ledger()
    together(audit_new, audit_new)
    assert (AuditRun.objects.count(), AuditRun.objects.latest("id").rounds) == (3, 1)
    assert not Finding.objects.exists()


def test_a_round_that_ends_without_a_new_entry_is_audited_again(insider, player):
    audit_new()
    assert [str(it) for it in OpenRound.objects.all()] == [insider.open]
    player.finish(player.get(f"rounds/{insider.open}").body, prefer="fold")
    Bet.objects.filter(round=insider.open, spot="ante").update(result="win")
    audit_new()
    assert findings() == [
        f"round {insider.open}: Its bets and their results differ from the replay."
    ]
    assert not OpenRound.objects.exists()


def test_a_finding_stays_in_sight_until_it_is_acknowledged(insider, staff, operator):
    Wallet.objects.filter(currency="USD").update(balance=1)
    audit_new()
    count = Finding.objects.count()
    audit_new()
    assert (Finding.objects.count(), len(findings())) == (count, 1)
    assert f"casino_audit_findings {count}.0" in operator.get("/metrics").body
    assert f"wallet {insider.player}/USD" in staff.get("/admin/audit/finding/").text
    chosen = list(Finding.objects.values_list("id", flat=True))
    fields = {"action": "acknowledge", "_selected_action": chosen}
    assert "give a reason" in staff.post("/admin/audit/finding/", fields, follow=True).text
    assert not Finding.objects.exclude(acknowledged_at=None).exists()
    staff.post("/admin/audit/finding/", fields | {"reason": "Mended"})
    assert "casino_audit_findings 0.0" in operator.get("/metrics").body
    assert {it.reason for it in Logged.objects.filter(action="finding_acknowledged")} == {"Mended"}


def test_the_full_audit_finds_a_fault_in_old_rows(insider, staff, settings):
    assert settings.JOBS["backoffice.audit.tasks.audit_all"].interval == 24 * 60 * 60
    audit_new()
    Bet.objects.filter(round=insider.poker).update(bonus=7)
    audit_new()
    assert findings() == []
    tasks.audit_all()
    fault = [f"round {insider.poker}: Its bets and their results differ from the replay."]
    assert findings() == fault
    Finding.objects.update(acknowledged_at=timezone.now())
    tasks.audit_all()
    assert findings() == fault

    run = AuditRun.objects.latest("id")
    assert (run.full, run.entries) == (True, Entry.objects.count())
    dashboard = staff.get("/admin/").text
    assert (
        f"{run.entries} entries and {run.rounds} rounds, with {run.findings} findings" in dashboard
    )


@pytest.mark.parametrize("restored", [False, True])
def test_a_full_audit_that_is_cut_short_is_woken_and_goes_on(insider, monkeypatch, restored):
    Bet.objects.filter(round=insider.poker).update(bonus=7)
    check, checked = parts.check, []

    def fail_at_the_fourth(basis, part):
        checked.append(part)
        if len(checked) == 4:
            raise OperationalError
        return check(basis, part)

    monkeypatch.setattr(parts, "check", fail_at_the_fourth)
    with pytest.raises(OperationalError):
        runner.run(FULL_AUDIT)
    assert not AuditRun.objects.exists()
    is_due = Job.objects.filter(name=FULL_AUDIT, started_at=None).exists
    audit_new()
    assert not is_due()
    UnfinishedAudit.objects.update(advanced_at=timezone.now() - 2 * tasks.STALLED)
    audit_new()
    assert is_due()

    Finding.objects.all().delete()
    if restored:
        sealer.start_new_epoch()
    runner.run(FULL_AUDIT)
    assert [checked.count(it) for it in checked[:4]] == [1 + restored] * 3 + [2]
    assert findings() == [
        f"round {insider.poker}: Its bets and their results differ from the replay."
    ]
    assert AuditRun.objects.get(full=True).entries == Entry.objects.count()
    assert not UnfinishedAudit.objects.exists()


def test_a_full_audit_stops_between_parts_when_its_worker_does(committed, monkeypatch):
    monkeypatch.setattr(threads, "stopping", stopping := Event())
    stopping.set()
    with pytest.raises(threads.Stopped):
        tasks.audit_all()
    assert (UnfinishedAudit.objects.get().parts.count(), AuditRun.objects.count()) == (1, 0)


@pytest.mark.parametrize("how", ["too old", "forged plan", "forged parts", "another part's"])
def test_saved_progress_that_cannot_be_trusted_hides_nothing(insider, monkeypatch, how):
    saved, audit = progress_table.resume_or_begin()
    for number, report in audit.run():
        progress_table.save(saved, number, report)
    assert not progress_table.resume_or_begin()[1].waiting
    Bet.objects.filter(round=insider.poker).update(bonus=7)
    match how:
        case "too old":
            tomorrow = time.time() + 24 * 3600
            monkeypatch.setattr(signing, "time", SimpleNamespace(time=lambda: tomorrow))
        case "forged plan":
            UnfinishedAudit.objects.update(plan=saved.plan + "x")
        case "forged parts":
            saved.parts.update(outcome=signing.Signer().sign_object(Report().as_json()))
        case "another part's":
            saved.parts.update(outcome=saved.parts.get(number=0).outcome)
    tasks.audit_all()
    assert [it.split(":")[0] for it in findings()] == [f"round {insider.poker}"]


def test_two_full_audits_at_once_raise_no_false_alarm(books):
    together(tasks.audit_all, tasks.audit_all)
    runs = {(run.entries, run.findings) for run in AuditRun.objects.all()}
    assert (runs, UnfinishedAudit.objects.count()) == ({(Entry.objects.count(), 0)}, 0)


def test_a_run_gets_past_a_round_that_cannot_be_read(insider):
    time = "2026-13-45 00:00:00" if connection.vendor == "sqlite" else "12026-01-01"
    Round.objects.filter(id=insider.poker).update(created_at=RawSQL("%s", [time]))
    Bet.objects.filter(round=insider.last).update(bonus=7)
    audit_new()
    assert {it.split(":")[0] for it in findings()} == {
        f"round {insider.poker}",
        f"round {insider.last}",
    }
    assert [str(it) for it in OpenRound.objects.all()] == [insider.open]


def test_no_false_alarm_while_play_goes_on(books, operator):
    done = Event()

    def play(player):
        for _ in range(3000):
            if done.is_set():
                break
            round = player.finish(player.deal(("ante", 0.1, 1), ("ante", 0.1, 2)).expect(201))
            if player is players[0]:
                voids.void(round["id"], by="test", reason="During an audit")
                seal_ledger()

    def keep_auditing():
        try:
            reports = []
            for _ in range(3):
                seal_ledger()
                audit_new()
                reports.append(full_audit(part_size=400))
            return reports
        finally:
            done.set()

    players = [operator.new_player() for _ in range(3)]
    reports, *_ = together(keep_auditing, *(lambda it=it: play(it) for it in players))
    assert reports[-1].rounds > reports[0].rounds
    assert [report.findings for report in reports] == [[]] * 3
    assert not Finding.objects.exists()
