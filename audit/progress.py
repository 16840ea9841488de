"""Gathers the outcomes of an audit's parts, in any order, and gives the verdict."""

from collections.abc import Mapping

from audit import ledger, reading, tree
from audit.outcome import Outcome, in_order
from audit.plan import Plan
from audit.report import COUNTS, Report

MOST_LOST = 100  # Further lost parts are only counted, so that they crowd out no real finding.


class Progress:
    def __init__(self, plan: Plan) -> None:
        self.plan, self.whole = plan, Outcome()
        self.waiting = dict(enumerate(plan.parts))  # By number, in the order to check them.

    def add(self, number: int, outcome: reading.Json) -> bool:
        """Return whether it was new. A part that is delivered twice counts once."""
        if self.waiting.pop(number, None) is None:
            return False
        self.whole.add(outcome)
        return True

    def conclude(self, report: Report, faults: Mapping[int, str] | None = None) -> Report:
        """Fill in the report. A part that is still waiting is a finding, with its fault if any."""
        whole, basis, opening = Outcome(), self.plan.basis, self.plan.opening
        whole.add(self.whole.as_json())
        # With a piece of the ledger missing, its sums and its tree would only raise false alarms.
        lost = {part.stage for part in self.waiting.values()} & set(ledger.STAGES)
        if not lost and ledger.SUBJECT not in dict(whole.general):
            ledger.check_sums(whole)
            with reading.current_books(), whole.unless_unreadable("the log"):
                basis.require_same_books()
                tree.join(whole.branches, basis.log, basis.heads, whole)

        first = [(subject, problem) for subject, problem in opening["findings"]]
        general = whole.general - set(first)
        for number, part in list(self.waiting.items())[:MOST_LOST]:
            fault = (faults or {}).get(number, "No answer came.")
            first.append((str(part), f"It was not checked. {fault}"))
        found = report.found + opening["found"] + len(self.waiting) + len(general) + whole.found
        for finding in first + in_order([*whole.findings, *general]):
            report.find(*finding)
        for name in COUNTS:
            setattr(report, name, getattr(report, name) + getattr(whole, name))
        report.found = found
        return report
