"""Runs a full audit, for the `audit` command and the daily job alike. It changes nothing.

`plan` cuts the books into parts, and `parts` checks one. `FullAudit` hands the parts to workers,
adds up their reports and gives the verdict. Only two things vary:

- The workers: `this_process`, `process_pool` or `celery_workers`.
- Where the caller saves the plan and the reports, to resume: `progress_file` or `progress_table`.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

from django.db import OperationalError, connections

from audit import parts
from audit.checks import ledger, log_tree
from audit.checks.scope import Basis, Part
from audit.plan import Plan
from audit.report import Json, Report

TRIES = 2
MAX_LOST = 100  # Further lost parts are only counted, so that they crowd out no real finding.


class Result(NamedTuple):
    """A part's report, or else why it has none."""

    number: int
    report: Json | None
    fault: str = ""


# Workers may give a part's result in any order, twice, or not at all.
Workers = Callable[[Basis, Mapping[int, Part]], Iterator[Result]]


def try_part(basis: Basis, number: int, part: Part) -> Result:
    try:
        return Result(number, parts.check(basis, part))
    except Exception as fault:
        for connection in connections.all():
            if not connection.in_atomic_block:
                connection.close()  # It may be dead, and must not fail the next part too.
        return Result(number, None, f"{type(fault).__name__}: {fault}")


def this_process(basis: Basis, waiting: Mapping[int, Part]) -> Iterator[Result]:
    return (try_part(basis, number, part) for number, part in waiting.items())


class FullAudit:
    def __init__(self, plan: Plan) -> None:
        self.plan, self.total = plan, Report()
        self.waiting = dict(enumerate(plan.parts))  # By number, in the order to check them.
        self.faults: dict[int, str] = {}

    @classmethod
    def resume(cls, plan: Json, reports: Iterable[tuple[int, Json]]) -> "FullAudit":
        """Go on from saved progress, or raise `WrongDatabase`."""
        audit = cls(Plan.from_json(plan))
        for number, report in reports:
            audit.add(number, report)
        with audit.plan.basis.snapshot():
            return audit

    def run(
        self, workers: Workers = this_process, *, fail_fast: bool = False
    ) -> Iterator[tuple[int, Json]]:
        """Have the waiting parts checked. Yield each one's number and report, to be saved."""
        for _ in range(TRIES):
            if not self.waiting:
                break
            for number, report, fault in workers(self.plan.basis, dict(self.waiting)):
                if report is None:
                    if fail_fast:
                        raise OperationalError(f"The {self.plan.parts[number]} failed. {fault}")
                    self.faults[number] = fault
                elif self.add(number, report):
                    yield number, report

    def add(self, number: int, report: Json) -> bool:
        """Return whether it was new. A part that is delivered twice counts once."""
        if self.waiting.pop(number, None) is None:
            return False
        self.total.add(report)
        return True

    def conclude(self) -> Report:
        """Make the checks that span parts. A part that is still waiting is a finding."""
        total, basis, opening = self.total, self.plan.basis, self.plan.opening
        # With a piece of the ledger missing, its sums and its tree would only raise false alarms.
        lost = {part.stage for part in self.waiting.values()} & set(ledger.STAGES)
        if not lost and ledger.SUBJECT not in dict(total.general):
            ledger.check_sums(total)
            with basis.snapshot(), total.catch_unreadable("the log"):
                log_tree.join(total.branches, basis.log, basis.heads, total)

        first = [(subject, problem) for subject, problem in opening["findings"]]
        for number, part in list(self.waiting.items())[:MAX_LOST]:
            fault = self.faults.get(number, "No answer came.")
            first.append((str(part), f"It was not checked. {fault}"))
        total.found += opening["found"] + len(self.waiting)
        total.close(first)
        return total
