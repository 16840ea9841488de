"""What a part of the full audit found, in a form that does not depend on where it was cut."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from audit import report
from audit.reading import Json
from audit.report import COUNTS, Report, is_due_to_a_row

# Subjects that name no row. Many parts may make the same finding about one, and it counts once.
GENERAL = (
    *("the ledger", "the log", "the wallets", "the rounds", "the transfers", "the event log"),
    "the voids and money requests",
)


@dataclass
class Outcome(Report):
    """It keeps the findings that sort first, where a report keeps those that came first."""

    subject: str = ""
    general: set[tuple[str, str]] = field(default_factory=set)
    # The parts' shares of what must add up: the money in each currency, and each day's totals.
    money: Counter[str] = field(default_factory=Counter)
    days: Counter[str] = field(default_factory=Counter)
    stored_days: dict[str, Any] = field(default_factory=dict)
    branches: list[Json] = field(default_factory=list)  # Of the log's tree.

    def find(self, subject: str, problem: str) -> None:
        if subject in GENERAL:
            self.general.add((subject, problem))
        else:
            self.found += 1
            self._keep([(subject, problem)])

    def try_out(self, check: Callable[[Report], None]) -> bool:
        """Take what the check finds, unless a row makes it fail. Return whether it got through."""
        trial = Outcome()
        try:
            check(trial)
        except Exception as fault:
            if not is_due_to_a_row(fault):
                raise
            return False
        self.add(trial.as_json())
        return True

    def as_json(self) -> Json:
        sums = ("money", "days", "stored_days", "branches")
        lists = {"findings": in_order(self.findings), "general": sorted(self.general)}
        return {name: getattr(self, name) for name in (*COUNTS, *sums)} | lists

    def add(self, other: Json) -> None:
        for name in COUNTS:
            setattr(self, name, getattr(self, name) + other[name])
        self._keep(other["findings"])
        self.general.update((subject, problem) for subject, problem in other["general"])
        self.money.update(other["money"])
        self.days.update(other["days"])
        self.stored_days |= other["stored_days"]
        self.branches += other["branches"]

    def _keep(self, findings: Iterable[Sequence[str]]) -> None:
        self.findings += [(subject, problem) for subject, problem in findings]
        if len(self.findings) > 2 * report.MOST_FINDINGS:
            self.findings = in_order(self.findings)


def in_order(findings: Iterable[tuple[str, str]]) -> list[tuple[str, str]]:
    """The first findings by subject, with entry 9 before entry 10."""

    def place(finding: tuple[str, str]) -> Any:
        words = finding[0].split()
        return [(len(word) if word.isdecimal() else 0, word) for word in words], finding

    return sorted(findings, key=place)[: report.MOST_FINDINGS]
