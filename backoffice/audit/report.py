from collections.abc import Callable
from dataclasses import dataclass, field

MOST_FINDINGS = 1000  # More are counted but not kept, so that ruined books fit in memory too.


@dataclass
class Report:
    """What an audit has checked and found so far."""

    on_progress: Callable[["Report"], None] = lambda report: None
    entries: int = 0
    wallets: int = 0
    rounds: int = 0
    checkpoints: int = 0
    not_replayed: int = 0  # Open rounds whose seed key the auditor does not hold.
    found: int = 0
    findings: list[tuple[str, str]] = field(default_factory=list)

    def find(self, subject: str, problem: str) -> None:
        self.found += 1
        if self.found <= MOST_FINDINGS:
            self.findings.append((subject, problem))
