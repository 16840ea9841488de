from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from django.db import DataError
from django.db import Error as DatabaseError

MOST_FINDINGS = 1000  # Further findings are only counted, to bound the audit's memory.
COUNTS = ("entries", "wallets", "rounds", "checkpoints", "events", "leaves", "without_key", "found")


def is_due_to_a_row(fault: Exception) -> bool:
    """Whether a stored value caused it. A failure of the database is no evidence of tampering."""
    if isinstance(fault, DataError) or str(fault).startswith("Could not decode"):
        return True  # The second is how SQLite reports text that is not UTF-8.
    return not isinstance(fault, DatabaseError)


@dataclass
class Report:
    """What an audit has checked and found so far."""

    on_progress: Callable[["Report"], None] = lambda report: None
    entries: int = 0
    wallets: int = 0
    rounds: int = 0
    checkpoints: int = 0
    without_key: int = 0  # Rounds checked by an auditor who asked to do without the seed keys.
    found: int = 0
    findings: list[tuple[str, str]] = field(default_factory=list)
    events: int = 0
    leaves: int = 0  # Of the log's tree.

    def find(self, subject: str, problem: str) -> None:
        self.found += 1
        if self.found <= MOST_FINDINGS:
            self.findings.append((subject, problem))

    @contextmanager
    def unless_unreadable(self, subject: str) -> Iterator[None]:
        """Report an exception as a finding and go on, because tampered rows can break any check."""
        try:
            yield
        except Exception as fault:
            self.find_unreadable(subject, fault)

    def find_unreadable(self, subject: str, fault: Exception) -> None:
        if not is_due_to_a_row(fault):
            raise fault
        self.find(subject, f"It holds something that cannot be checked ({type(fault).__name__}).")
