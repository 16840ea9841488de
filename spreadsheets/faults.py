"""The errors found in a file's rows."""

from bisect import insort

SHOWN = 1000


class Faults:
    """Counts what is wrong with a file, and keeps the faults of its first rows."""

    def __init__(self) -> None:
        self.count = 0
        self.first: list[tuple[int, str]] = []

    def add(self, row: int, column: str, problem: str) -> None:
        self.count += 1
        insort(self.first, (row, f"Row {row}, {column}: {problem}"), key=lambda it: it[0])
        del self.first[SHOWN:]


def quoted(text: str) -> str:
    """A cell for an error message: cut short, and with control characters escaped."""
    return repr(text if len(text) <= 60 else f"{text[:60]}...")
