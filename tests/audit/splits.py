"""Runs the full audit at several sizes of part."""

import pytest

from audit import full
from audit.report import COUNTS, Report

WHOLE = 10**9
# A test whose fixture has these params runs a second time, on demand, at each of the sizes.
SIZES = [
    pytest.param((), id="whole"),
    pytest.param((1, 16, 40), id="split", marks=pytest.mark.slow(on_demand=True)),
]


def result(size):
    report = full.audit(Report(), part_size=size)
    return report.findings, {name: getattr(report, name) for name in COUNTS}


def findings_at(*sizes):
    """The findings as lines, less the dropped guards. Every size must give the very same result."""
    whole = result(WHOLE)
    for size in sizes:
        assert result(size) == whole, size
    return "\n".join(": ".join(it) for it in whole[0] if not it[0].startswith("guard "))
