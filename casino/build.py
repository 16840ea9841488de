"""The build: a digest of the files that shuffle, deal and pay. docs/test-lab.md has its format.

The files are read once, at the start, so it is of the code that this process runs.
"""

from hashlib import sha256
from pathlib import Path

ROOT = Path(__file__).parent.parent  # A checkout, or the folder that a wheel was installed into.

COVERED = (
    # The seeds, the shuffle and the rules of each game.
    "games/seeds.py",
    "games/engine/*.py",
    # A blackjack time-out plays the better move, which these work out.
    "games/engine/odds/__init__.py",
    "games/engine/odds/blackjack*.py",
    # A deal or a decision, from reading its seat to writing its rows.
    "games/deal_hashes.py",
    "play/decide/checks.py",
    "play/decide/decisions.py",
    "play/decide/outcome.py",
    "play/moves.py",
    "play/read.py",
    "play/seamless_moves.py",
    "play/seat_sql.py",
    "play/transaction.py",
    "play/write.py",
    # The stakes, payouts and voids, with any kind of money.
    "free_bets/books.py",
    "play/funding.py",
    "play/voids.py",
    "seamless/books.py",
    "seamless/protocol.py",
    "wallets/chain.py",
    "wallets/ledger.py",
    "wallets/money.py",
    "wallets/sql.py",
)


def hashes(root: Path, *patterns: str) -> dict[str, str]:
    """The SHA-256 of each file that a pattern matches, by its path from `root`, in order."""
    paths = (path for pattern in patterns for path in root.glob(pattern) if path.is_file())
    names = sorted(path.relative_to(root).as_posix() for path in paths)
    return {name: sha256((root / name).read_bytes()).hexdigest() for name in names}


def as_sha256sum(files: dict[str, str]) -> str:
    return "".join(f"{digest}  {name}\n" for name, digest in files.items())


FILES = hashes(ROOT, *COVERED)
DIGEST = sha256(as_sha256sum(FILES).encode()).hexdigest()
