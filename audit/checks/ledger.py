"""Walks the ledger, giving each entry to the other checks, and checks what it must add up to."""

import json
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django.db.models import Exists, Max, OuterRef

from audit.checks import chains, grants, reading, transfers
from audit.checks.chains import Line
from audit.checks.checkpoints import CheckpointChecker
from audit.checks.keys import TrustedKeys
from audit.checks.log_tree import Branch
from audit.checks.scope import Basis, Part
from audit.report import Report
from casino.operators.models import HOUSE
from wallets import sealer
from wallets.models import Checkpoint, DayTotal, Entry, Seal, Wallet

SUBJECT = "the ledger"
STAGES = ("ledger checkpoints", "entries")


def check_sealed(basis: Basis, part: Part, report: Report) -> None:
    """Check the entries between two checkpoints. The last part also reads what they add up to."""
    start, until = (reading.checkpoint_at(Checkpoint, it) for it in (part.after, part.until))
    after, end = start.position if start else 0, until.position if until else _end(basis)
    links, branch = chains.ChainChecker(report), Branch(after, basis.log, basis.heads)
    signed = CheckpointChecker(report, start, until, TrustedKeys(basis.kept_keys))
    days = DayTotals()
    for lines in chains.sealed(after, end, report):
        links.check(lines)
        transfers.check_entries(lines, report)
        grants.check_entries(lines, report)
        signed.check(lines)
        branch.check(lines)
        days.add(lines)
    signed.advance_to(end)
    report.branches.append(branch.finish())
    report.days.update({_as_text(key): amount for key, amount in days.totals.items()})
    if until:
        return

    # Wallets and daily totals change with play, so read them in the snapshot that gave `end`.
    for currency, accounts in signed.ledger.house_balances.items():
        report.money[str(currency)] += sum(accounts.values())
    _check_unsealed(Part("entries", basis.floor, None), end, basis, report)
    for ids in reading.batches(Wallet.objects.all()):
        wallets = Wallet.objects.filter(id__range=(ids[0], ids[-1]))
        for currency, balance in wallets.values_list("currency", "balance"):
            report.money[str(currency)] += balance if isinstance(balance, int) else 0
    key = ("operator", "test", "day", "currency", "house_account", "kind")
    for *total, amount in DayTotal.objects.values_list(*key, "amount"):
        report.stored_days[_as_text(total)] = amount


def check_skipped(basis: Basis, part: Part, report: Report) -> None:
    """Look for entries below the sealer's floor that have no position, and so were never signed."""
    until = basis.floor if part.until is None else min(int(part.until), basis.floor)
    _check_unsealed(part._replace(until=until), _end(basis), basis, report)


def _end(basis: Basis) -> int:
    ends = (it.objects.aggregate(it=Max("position", default=0))["it"] for it in (Seal, Checkpoint))
    return max(basis.position, *ends)


def _check_unsealed(part: Part, end: int, basis: Basis, report: Report) -> None:
    links, days = chains.ChainChecker(report), DayTotals()
    entries, seals = part.select(Entry.objects.all()), part.select(Seal.objects.all(), "entry")
    sealed = seals.filter(entry=OuterRef("id"), position__range=(1, end))
    for ids in reading.batches(entries.filter(~Exists(sealed))):
        lines = chains.read(Entry.objects.filter(id__in=ids).order_by("id"), report)
        links.check(lines)
        transfers.check_entries(lines, report)
        grants.check_entries(lines, report)
        days.add(lines)
        for line in lines:
            if line.id <= basis.floor or line.position is not None:
                report.find(str(line), "It has been kept out of the feed and the checkpoints.")
    for (*_, currency, _, _), amount in days.totals.items():
        report.money[str(currency)] -= amount
    orphans = entries.filter(~Exists(Wallet.objects.filter(id=OuterRef("wallet"))))
    for ids in reading.batches(orphans):
        for id in ids:
            report.find(f"entry {id}", "Its wallet does not exist.")


class DayTotals:
    """Adds up entries as the sealer does."""

    def __init__(self) -> None:
        self.totals: defaultdict[sealer.OwnedKey, int] = defaultdict(int)
        self.owners: dict[int, tuple[str, bool]] = {}  # The operator and `test`, by wallet.

    def add(self, lines: Sequence[Line]) -> None:
        if len(self.owners) > chains.MAX_CACHED_WALLETS:
            self.owners.clear()
        if new := {line.wallet_id for line in lines} - self.owners.keys():
            rows = Wallet.objects.filter(id__in=new)
            for id, operator, test in rows.values_list("id", "player__operator", "player__test"):
                self.owners[id] = operator, test
        for line in lines:
            kind, amount, house_account = line.movement[:3]
            if line.created_at and isinstance(amount, int):
                operator, test = self.owners.get(line.wallet_id, ("nobody", False))
                day = sealer.day_of(line.created_at)
                self.totals[operator, test, day, line.owner[1], house_account, kind] += amount


def _as_text(key: Sequence[Any]) -> str:
    return json.dumps(key, default=str)


def check_sums(report: Report) -> None:
    """Check the daily totals and the zero sum, once every part has been added to the report."""
    for key in report.days.keys() | report.stored_days.keys():
        if (booked := report.days[key]) != (stored := report.stored_days.get(key, 0)):
            problem = f"It is {stored} minor units, and the entries come to {booked}."
            report.find(_name_of_total(*json.loads(key)), problem)
    for currency, total in report.money.items():
        if total:
            problem = f"Wallets and house add up to {total} minor units, not to zero."
            report.find(f"currency {currency}", problem)


def _name_of_total(operator: str, test: bool, *what: Any) -> str:
    name = "day total " + " ".join(map(str, what))
    if test:
        return f"{name} of {operator}'s test players"
    # Stored findings on the house's totals name no operator, and an acknowledged one must match.
    return name if operator == HOUSE else f"{name} of {operator}"
