"""The daily full audit's progress, kept in the database so that a restart goes on from there.

That is the very database under audit. So all that is saved is signed, and is soon too old to use.
"""

from contextlib import suppress
from datetime import timedelta

from django.core.signing import BadSignature, Signer, TimestampSigner
from django.db import transaction

from audit import plan, reading
from audit.models import UnfinishedAudit
from audit.progress import Progress
from casino import database
from casino.jobs.models import Job

TOO_OLD = timedelta(hours=23)  # So yesterday's parts cannot be put back to pass for today's.
SALT = "the plan of a full audit"


def resume() -> tuple[UnfinishedAudit, Progress] | None:
    if audit := UnfinishedAudit.objects.first():
        with suppress(BadSignature, plan.OtherBooks), reading.current_books():
            progress = _progress_of(audit)
            progress.plan.basis.require_same_books()
            return audit, progress
        audit.delete()
    return None


def begin() -> tuple[UnfinishedAudit, Progress]:
    new = TimestampSigner(salt=SALT).sign_object(plan.make().as_json())
    with transaction.atomic():
        database.advisory_lock("audit")
        audit = UnfinishedAudit.objects.first()  # Another run may have begun one meanwhile.
        audit = audit or UnfinishedAudit.objects.create(plan=new, advanced_at=Job.now())
    return audit, _progress_of(audit)


def saved_outcome(audit: UnfinishedAudit, number: int) -> reading.Json | None:
    for signed in audit.parts.filter(number=number).values_list("outcome", flat=True):
        with suppress(BadSignature):
            return dict(_signer(audit, number).unsign_object(signed))
    return None


@transaction.atomic
def save_outcome(audit: UnfinishedAudit, number: int, outcome: reading.Json) -> bool:
    """Return False if another run has finished the audit."""
    if not UnfinishedAudit.objects.filter(id=audit.id).update(advanced_at=Job.now()):
        return False
    signed = _signer(audit, number).sign_object(outcome)
    audit.parts.update_or_create(number=number, defaults={"outcome": signed})
    return True


def _progress_of(audit: UnfinishedAudit) -> Progress:
    saved = TimestampSigner(salt=SALT).unsign_object(audit.plan, max_age=TOO_OLD)
    return Progress(plan.Plan.from_json(saved))


def _signer(audit: UnfinishedAudit, number: int) -> Signer:
    return Signer(salt=f"part {number} of {audit.plan}")
