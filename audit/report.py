"""What an audit, or a part of one, has checked and found. Reports add up in any order."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, TypeVar

from django.db import DataError
from django.db import Error as DatabaseError

K = TypeVar("K")
Json = dict[str, Any]

MAX_FINDINGS = 1000  # Further findings are only counted, to bound the audit's memory.
COUNTS = ("entries", "wallets", "rounds", "checkpoints", "events", "leaves", "without_key", "found")
# Subjects that name no row. Many parts may make the same finding about one, and it counts once.
GENERAL = (
    *("the ledger", "the log", "the wallets", "the rounds", "the transfers", "the event log"),
    *("the voids and money requests", "the free bets"),
)


def is_bad_data(fault: Exception) -> bool:
    """Whether a stored value caused it. A failure of the database is no evidence of tampering."""
    if isinstance(fault, DataError) or str(fault).startswith("Could not decode"):
        return True  # The second is how SQLite reports text that is not UTF-8.
    return not isinstance(fault, DatabaseError)


@dataclass
class Report:
    """`findings` and `found` are complete only after `close`."""

    subject: str = ""  # Of a finding about an unreadable row that cannot be named.
    entries: int = 0
    wallets: int = 0
    rounds: int = 0
    checkpoints: int = 0
    events: int = 0
    leaves: int = 0  # Of the log's tree.
    without_key: int = 0  # Rounds checked by an auditor who asked to do without the seed keys.
    found: int = 0
    findings: list[tuple[str, str]] = field(default_factory=list)  # Each is a subject and problem.
    general: set[tuple[str, str]] = field(default_factory=set)
    # What can be checked only over the whole ledger. Each part gives its share.
    money: Counter[str] = field(default_factory=Counter)  # By currency. Each must come to zero.
    days: Counter[str] = field(default_factory=Counter)  # Must come to `stored_days`.
    stored_days: dict[str, Any] = field(default_factory=dict)
    branches: list[Json] = field(default_factory=list)  # Of the log's tree.

    def find(self, subject: str, problem: str) -> None:
        if subject in GENERAL:
            self.general.add((subject, problem))
        else:
            self.found += 1
            self._keep([(subject, problem)])

    @contextmanager
    def catch_unreadable(self, subject: str) -> Iterator[None]:
        """Report an exception as a finding and go on, because tampered rows can break any check."""
        try:
            yield
        except Exception as fault:
            if not is_bad_data(fault):
                raise
            name = type(fault).__name__
            self.find(subject, f"It holds something that cannot be checked ({name}).")

    def check_batch(
        self, check: Callable[[Sequence[K], "Report"], None], keys: Sequence[K], name: str = ""
    ) -> None:
        """Check rows together. If one is unreadable, check them one by one, so that it hides none.

        The finding on such a row has `name` and its key as the subject, if `name` is given.
        """
        batch = Report()
        with Report().catch_unreadable("the batch"):
            check(keys, batch)
            self.add(batch.as_json())
            return
        for key in keys:
            with self.catch_unreadable(f"{name} {key}" if name else self.subject):
                check([key], self)

    def as_json(self) -> Json:
        sums = ("money", "days", "stored_days", "branches")
        lists = {"findings": _first_by_subject(self.findings), "general": sorted(self.general)}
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

    def close(self, first: Sequence[tuple[str, str]] = ()) -> None:
        """List the findings by subject, after those in `first`, which the caller has counted."""
        general, self.general = self.general - set(first), set()
        self.found += len(general)
        self.findings = [*first, *_first_by_subject([*self.findings, *general])][:MAX_FINDINGS]

    def _keep(self, findings: Iterable[Sequence[str]]) -> None:
        # Those that sort first are kept, so the list does not depend on how the audit was cut.
        self.findings += [(subject, problem) for subject, problem in findings]
        if len(self.findings) > 2 * MAX_FINDINGS:
            self.findings = _first_by_subject(self.findings)


def _first_by_subject(findings: Iterable[tuple[str, str]]) -> list[tuple[str, str]]:
    def natural_order(finding: tuple[str, str]) -> Any:  # Entry 9 comes before entry 10.
        words = finding[0].split()
        return [(len(word) if word.isdecimal() else 0, word) for word in words], finding

    return sorted(findings, key=natural_order)[:MAX_FINDINGS]
