"""Runs the full audit in this process, at one or several sizes of part."""

import pytest

from audit import plan
from audit.report import COUNTS
from audit.runner import FullAudit

WHOLE = 10**9
# A test whose fixture has these params runs a second time, on demand, at each of the sizes.
SIZES = [
    pytest.param((), id="whole"),
    pytest.param((1, 16, 40), id="split", marks=pytest.mark.slow(on_demand=True)),
]


def full_audit(part_size=None):
    audit = FullAudit(plan.make(size=part_size))
    list(audit.run(fail_fast=True))
    return audit.conclude()


def result(size):
    report = full_audit(size)
    return report.findings, {name: getattr(report, name) for name in COUNTS}


def findings_at(*sizes):
    """The findings as lines, less the dropped guards. Every size must give the very same result."""
    whole = result(WHOLE)
    for size in sizes:
        assert result(size) == whole, size
    return "\n".join(": ".join(it) for it in whole[0] if not it[0].startswith("guard "))
