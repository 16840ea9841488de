"""Keeps the daily full audit's progress in the database, so that a restart goes on from there.

That is the very database under audit. So all that is saved is signed, and expires.
"""

from collections.abc import Iterator
from contextlib import suppress
from datetime import timedelta

from django.core.signing import BadSignature, Signer, TimestampSigner
from django.db import transaction

from audit import plan
from audit.checks.scope import WrongDatabase
from audit.models import UnfinishedAudit
from audit.report import Json
from audit.runner import FullAudit
from casino import database
from casino.jobs.models import Job

MAX_AGE = timedelta(hours=23)  # So yesterday's parts cannot be put back to pass for today's.
SALT = "the plan of a full audit"


def resume_or_begin() -> tuple[UnfinishedAudit, FullAudit]:
    if saved := UnfinishedAudit.objects.first():
        with suppress(BadSignature, WrongDatabase):
            return saved, _resume(saved)
        saved.delete()
    new = TimestampSigner(salt=SALT).sign_object(plan.make().as_json())
    with transaction.atomic():
        database.advisory_lock("audit")
        saved = UnfinishedAudit.objects.first()  # Another run may have begun one meanwhile.
        saved = saved or UnfinishedAudit.objects.create(plan=new, advanced_at=Job.now())
    return saved, _resume(saved)


@transaction.atomic
def save(saved: UnfinishedAudit, number: int, report: Json) -> bool:
    """Return False if another run has finished the audit."""
    if not UnfinishedAudit.objects.filter(id=saved.id).update(advanced_at=Job.now()):
        return False
    signed = _signer(saved, number).sign_object(report)
    saved.parts.update_or_create(number=number, defaults={"outcome": signed})
    return True


def _resume(saved: UnfinishedAudit) -> FullAudit:
    genuine_plan = TimestampSigner(salt=SALT).unsign_object(saved.plan, max_age=MAX_AGE)
    return FullAudit.resume(genuine_plan, _genuine_reports(saved))


def _genuine_reports(saved: UnfinishedAudit) -> Iterator[tuple[int, Json]]:
    for number, signed in saved.parts.values_list("number", "outcome").iterator(100):
        with suppress(BadSignature):
            yield number, _signer(saved, number).unsign_object(signed)


def _signer(saved: UnfinishedAudit, number: int) -> Signer:
    return Signer(salt=f"part {number} of {saved.plan}")
