from audit import plan
from audit.report import Report
from audit.runner import FullAudit


def audit(report: Report) -> Report:
    """Only for tests that do not yet use `tests.audit.splits.full_audit`."""
    full = FullAudit(plan.make())
    list(full.run(fail_fast=True))
    return full.conclude()
