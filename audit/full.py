"""The audit of all the books, in this process. It changes nothing.

`plan` cuts it into parts, `parts` checks one, and `progress` joins their outcomes. The command
shares the parts out through `workers`.
"""

from collections.abc import Sequence

from audit import parts, plan
from audit.chains import sealed
from audit.kept_files import Kept
from audit.plan import check_guards
from audit.progress import Progress
from audit.reading import BATCH, batches
from audit.report import Report

__all__ = ["BATCH", "audit", "batches", "check_guards", "sealed"]


def audit(
    report: Report,
    *,
    kept: Sequence[Kept] = (),
    seed_keys: bool = True,
    part_size: int | None = None,
) -> Report:
    """`kept` are checkpoints and tree heads that the auditor saved earlier, outside the database.

    With `seed_keys` off, no seed is traced to the house's keys, and no open round is replayed.
    """
    progress = Progress(plan.make(kept=kept, seed_keys=seed_keys, size=part_size))
    for number, part in list(progress.waiting.items()):
        progress.add(number, parts.check(progress.plan.basis, part))
        report.on_progress(progress.whole)
    return progress.conclude(report)
