"""The full audit's checks of the ledger: every entry, and the sums that they must come to."""

import json
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django.db.models import Exists, Max, OuterRef

from audit import chains, reading, signatures, transfers
from audit.chains import Line
from audit.keys import TrustedKeys
from audit.outcome import Outcome
from audit.plan import Basis, Part
from audit.tree import Branch
from casino.operators.models import HOUSE
from wallets import sealer
from wallets.models import Checkpoint, DayTotal, Entry, Seal, Wallet

SUBJECT = "the ledger"
STAGES = ("ledger checkpoints", "entries")


def check_sealed(basis: Basis, part: Part, outcome: Outcome) -> None:
    """Check the entries between two checkpoints. The last part also reads what they add up to."""
    start, until = (reading.numbered_one(Checkpoint, it) for it in (part.after, part.until))
    after, end = start.position if start else 0, until.position if until else _end(basis)
    links, branch = chains.Chains(outcome), Branch(after, basis.log, basis.heads)
    signed = signatures.Signatures(outcome, start, TrustedKeys(basis.kept_keys), until=until)
    days = DayTotals()
    for lines in chains.sealed(after, end, outcome):
        links.check(lines)
        transfers.check_entries(lines, outcome)
        signed.check(lines)
        branch.check(lines)
        days.add(lines)
    signed.reach(end)
    outcome.branches.append(branch.finish())
    outcome.days.update({_as_text(key): amount for key, amount in days.totals.items()})
    if until:
        return

    # These change with play, so they must be read in the snapshot that gave the ledger's end.
    for currency, accounts in signed.tally.house_balances.items():
        outcome.money[str(currency)] += sum(accounts.values())
    _check_unsealed(Part("entries", basis.floor, None), end, basis, outcome)
    for ids in reading.batches(Wallet.objects.all()):
        wallets = Wallet.objects.filter(id__range=(ids[0], ids[-1]))
        for currency, balance in wallets.values_list("currency", "balance"):
            outcome.money[str(currency)] += balance if isinstance(balance, int) else 0
    key = ("operator", "test", "day", "currency", "house_account", "kind")
    for *total, amount in DayTotal.objects.values_list(*key, "amount"):
        outcome.stored_days[_as_text(total)] = amount


def check_passed_over(basis: Basis, part: Part, outcome: Outcome) -> None:
    """Look for entries that the sealer has gone past, and that no position leads to."""
    until = basis.floor if part.until is None else min(int(part.until), basis.floor)
    _check_unsealed(part._replace(until=until), _end(basis), basis, outcome)


def _end(basis: Basis) -> int:
    ends = (it.objects.aggregate(it=Max("position", default=0))["it"] for it in (Seal, Checkpoint))
    return max(basis.position, *ends)


def _check_unsealed(ids_in: Part, end: int, basis: Basis, outcome: Outcome) -> None:
    links, days = chains.Chains(outcome), DayTotals()
    entries, seals = ids_in.of(Entry.objects.all()), ids_in.of(Seal.objects.all(), "entry")
    sealed = seals.filter(entry=OuterRef("id"), position__range=(1, end))
    for ids in reading.batches(entries.filter(~Exists(sealed))):
        lines = chains.read(Entry.objects.filter(id__in=ids).order_by("id"), outcome)
        links.check(lines)
        transfers.check_entries(lines, outcome)
        days.add(lines)
        for line in lines:
            if line.id <= basis.floor or line.position is not None:
                outcome.find(str(line), "It has been kept out of the feed and the checkpoints.")
    for (*_, currency, _, _), amount in days.totals.items():
        outcome.money[str(currency)] -= amount
    for ids in reading.batches(
        entries.filter(~Exists(Wallet.objects.filter(id=OuterRef("wallet"))))
    ):
        for id in ids:
            outcome.find(f"entry {id}", "Its wallet does not exist.")


class DayTotals:
    """Adds up entries as the sealer does."""

    def __init__(self) -> None:
        self.totals: defaultdict[sealer.OwnedKey, int] = defaultdict(int)
        self.owners: dict[int, tuple[str, bool]] = {}  # The operator and `test`, by wallet.

    def add(self, lines: Sequence[Line]) -> None:
        if len(self.owners) > chains.REMEMBERED_WALLETS:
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


def check_sums(whole: Outcome) -> None:
    """Call this once the outcome of every part has been added to `whole`."""
    for key in whole.days.keys() | whole.stored_days.keys():
        if (booked := whole.days[key]) != (stored := whole.stored_days.get(key, 0)):
            problem = f"It is {stored} minor units, and the entries come to {booked}."
            whole.find(_name_of_total(*json.loads(key)), problem)
    for currency, total in whole.money.items():
        if total:
            problem = f"Wallets and house add up to {total} minor units, not to zero."
            whole.find(f"currency {currency}", problem)


def _name_of_total(operator: str, test: bool, *what: Any) -> str:
    name = "day total " + " ".join(map(str, what))
    if test:
        return f"{name} of {operator}'s test players"
    # An acknowledged finding is known by its name, so the house's keep the names that they had.
    return name if operator == HOUSE else f"{name} of {operator}"
