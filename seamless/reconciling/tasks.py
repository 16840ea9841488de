"""Compares uploaded files. Each takes a thread, so a million rows hold up no other operator.

A run that stops writing, as when its process is killed, is begun again by any other.
"""

import re
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from datetime import timedelta
from threading import Thread
from typing import Any

from django.core.management import CommandError
from django.db import connection, transaction
from django.db.models import F, Q
from django.utils import timezone

from casino.jobs import runner
from seamless.reconciling import uploads
from seamless.reconciling.comparison import Comparison
from seamless.reconciling.models import Difference, Reconciliation
from seamless.reconciling.operator_file import LAYOUT, OperatorFile
from seamless.reconciling.outcome import reconcile
from seamless.reconciling.period import Period
from spreadsheets.faults import quoted
from spreadsheets.sheet import Sheet

Status = Reconciliation.Status

AT_ONCE = 2  # In one process, and for different operators.
SILENCE = timedelta(minutes=2)  # Longer than any one statement of a job may take.
TRIES = 3
BATCH = 1000
WRITE_SECONDS = 1

# Advice names the command's options. An upload has settings in their place.
SETTINGS = {
    "give --ignore-column": "leave the column out",
    "--decimal-mark . or ,": "its setting.",
    "--decimal-mark": "the setting",
    "--from and --to": "its start and its end",
}
OPTIONS = re.compile("|".join(map(re.escape, SETTINGS)))

_threads: dict[str, Thread] = {}  # By operator.


def reconcile_uploads() -> bool:
    """Start what is due, and return whether anything is still running."""
    for operator in [it for it, thread in _threads.items() if not thread.is_alive()]:
        del _threads[operator]
    if len(_threads) < AT_ONCE and (upload := claim(but=list(_threads))):
        _threads[upload.operator_id] = Thread(target=_supervise, args=[upload], daemon=True)
        _threads[upload.operator_id].start()
    if _threads:
        next(iter(_threads.values())).join(WRITE_SECONDS)
    return bool(_threads)


def claim(*, but: list[str]) -> Reconciliation | None:
    now = timezone.now()
    silent = Q(status=Status.RUNNING) & ~Q(alive_at__range=(now - SILENCE, now + SILENCE))
    due = Reconciliation.objects.filter(Q(status=Status.WAITING) | silent).exclude(operator__in=but)
    if not (upload := due.order_by("id").first()):
        return None
    unclaimed = due.filter(pk=upload.pk, run=upload.run)
    if upload.tries >= TRIES:
        advice = f"It was cut short {TRIES} times. The jobs' log says why."
        with transaction.atomic():  # What those runs found is only a part.
            if unclaimed.update(status=Status.FAILED, summary=[advice], run=upload.run + 1):
                upload.differences.all().delete()
        return None
    upload.run += 1
    changes = {"run": upload.run, "tries": F("tries") + 1, "alive_at": now}
    return upload if unclaimed.update(status=Status.RUNNING, **changes) else None


def _supervise(upload: Reconciliation) -> None:
    with closing(connection), runner.supervised("seamless.tasks.reconcile_uploads"):
        Run(upload).carry_out()


class Superseded(BaseException):
    """The upload is gone, or a later run has it. The readers must not take this for a bad file."""


class Run:
    def __init__(self, upload: Reconciliation) -> None:
        self.upload, self.count, self.written_at = upload, 0, 0.0
        self.unwritten: list[Difference] = []

    def carry_out(self) -> None:
        with suppress(Superseded):
            self._drop_earlier_findings()
            status, summary = self._compare()
            self._write(status=status, stage=None, summary=[*map(_reworded, summary)])

    def _compare(self) -> tuple[Status, list[str]]:
        upload = self.upload
        unused = [it for it in upload.headings if it and it not in upload.columns.values()]
        lines = [f"Columns left out: {', '.join(map(quoted, unused))}."] if unused else []
        options = {
            "file": self._parts(),
            "column": [f"{name}={heading}" for name, heading in upload.columns.items()],
            "ignore_column": unused,
            "decimal_mark": upload.decimal_mark,
        }
        sheet, period = Sheet(LAYOUT, options, self._progress), Period(upload.start, upload.end)
        try:
            with closing(OperatorFile(sheet, upload.operator_id, period)) as file:
                comparison = Comparison(file, names_others=False)
                agree = reconcile(comparison, lambda it: self._note(*it), lines.append)
        except CommandError as fault:
            for _, line in sheet.faults.first:
                self._note("fault", _reworded(line))
            if more := sheet.faults.count - len(sheet.faults.first):
                self._note("fault", f"There are {more:,} more, in later rows.")
            return Status.FAILED, [*lines, str(fault)]
        return Status.AGREE if agree else Status.DIFFER, lines

    def _parts(self) -> Iterator[bytes]:
        for part in uploads.parts_of(self.upload):
            self._progress("reading", 0, None)
            yield part

    def _drop_earlier_findings(self) -> None:
        findings = self.upload.differences
        while last := findings.order_by("number").values_list("number", flat=True).last():
            with transaction.atomic():
                self._write()
                findings.filter(number__gt=last - 10 * BATCH).delete()

    def _note(self, verdict: str, text: str) -> None:
        self.count += 1
        text = text.replace("\0", " ")  # PostgreSQL cannot store a NUL.
        found = Difference(
            reconciliation=self.upload, number=self.count, verdict=verdict, text=text
        )
        self.unwritten.append(found)
        if len(self.unwritten) >= BATCH:
            self._write()

    def _progress(self, stage: str, done: int, in_all: int | None) -> None:
        if time.monotonic() - self.written_at >= WRITE_SECONDS:
            self._write(stage=stage, rows_done=done, rows_in_all=in_all)
            self.written_at = time.monotonic()

    @transaction.atomic
    def _write(self, **fields: Any) -> None:
        ours = Reconciliation.objects.filter(pk=self.upload.pk, run=self.upload.run)
        if not ours.update(alive_at=timezone.now(), **fields):
            raise Superseded
        Difference.objects.bulk_create(self.unwritten)
        self.unwritten.clear()


def _reworded(advice: str) -> str:
    return OPTIONS.sub(lambda it: SETTINGS[it[0]], advice)
