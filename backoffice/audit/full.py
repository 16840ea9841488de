"""The audit of all the books. It reads one snapshot in batches, and changes nothing."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

from django.db.models import Count, Exists, F, Max, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce

from backoffice.audit import (
    chains,
    event_log,
    kept_files,
    reading,
    signatures,
    staff_actions,
    transfers,
)
from backoffice.audit.chains import Line
from backoffice.audit.kept_files import Kept
from backoffice.audit.keys import TrustedKeys
from backoffice.audit.replays import Replays
from backoffice.audit.report import Report
from backoffice.audit.tree import Tree
from backoffice.models import MoneyRequest
from casino import guards
from casino.players import isolation
from casino.players.models import HOUSE, Event, Player
from games.models import Bet, NextSeed, Round, Void
from seamless.models import Transfer
from wallets import sealer
from wallets.log.notes import Head
from wallets.models import Checkpoint, DayTotal, Entry, Seal, Wallet

BATCH = 500


def audit(report: Report, *, kept: Sequence[Kept] = (), seed_keys: bool = True) -> Report:
    """`kept` are checkpoints and tree heads that the auditor saved earlier, outside the database.

    With `seed_keys` off, no seed is traced to the house's keys, and no open round is replayed.
    """
    with isolation.unconfined(), reading.snapshot():
        check_guards(report)
        keys, heads = _check_kept(kept, report)
        with report.unless_unreadable("the ledger"):
            _check_zero_sum(report, house=_check_ledger(report, keys, heads))
        with report.unless_unreadable("the wallets"):
            for ids in batches(Wallet.objects.all()):
                chains.check_wallets(ids, report)
                transfers.check_wallets(ids, report)
        with report.unless_unreadable("the rounds"):
            _check_rounds(report, Replays(report, seed_keys=seed_keys))
        with report.unless_unreadable("the transfers"):
            _check_transfers(report)
        with report.unless_unreadable("the event log"):
            event_log.check_all(report, keys)
        with report.unless_unreadable("the voids and money requests"):
            _check_staff_actions(report)
    return report


def check_guards(report: Report) -> None:
    for name in guards.missing():
        report.find(f"guard {name}", "It is missing from the database, or switched off.")


def sealed(after: int, until: int, report: Report | None = None) -> Iterator[list[Line]]:
    while True:
        seals = Seal.objects.filter(position__gt=after, position__lte=until).order_by("position")
        positions = list(seals.values_list("position", flat=True)[: 4 * BATCH])
        if not positions:
            return
        entries = Entry.objects.filter(seal__position__range=(positions[0], positions[-1]))
        yield chains.read(entries.order_by("seal__position"), report)
        after = positions[-1]


def batches(rows: QuerySet[Any], key: str = "pk") -> Iterator[list[Any]]:
    """The distinct values of a column, a batch at a time."""
    rest = values = rows.order_by(key).values_list(key, flat=True).distinct()
    while batch := list(rest[:BATCH]):
        yield batch
        rest = values.filter(**{f"{key}__gt": batch[-1]})


def _check_kept(kept: Sequence[Kept], report: Report) -> tuple[TrustedKeys, list[Head]]:
    """Returns the keys to trust, and the genuine heads, which are checked with the tree."""
    keys, heads = [], []
    for each in kept:
        with report.unless_unreadable(kept_files.name_of(each)):
            if signers := kept_files.check_signature(each, report):
                keys += signers
                if isinstance(each, Head):
                    heads.append(each)
                else:
                    kept_files.check_stored(each, report)
    return TrustedKeys(keys), heads


def _check_ledger(report: Report, keys: TrustedKeys, heads: Sequence[Head]) -> Counter[str]:
    """Returns what the house holds in each currency."""
    state, links = sealer.current(), chains.Chains(report)
    signed, tree = signatures.Signatures(report, None, keys), Tree(report, heads)
    days: Counter[sealer.OwnedKey] = Counter()
    ends = [
        it.objects.aggregate(end=Max("position", default=0))["end"] for it in (Seal, Checkpoint)
    ]
    end = max(state.position, *ends)
    for lines in sealed(0, end, report):
        links.check(lines)
        transfers.check_entries(lines, report)
        signed.check(lines)
        tree.check(lines)
        days.update(_add_up(lines))
        report.on_progress(report)
    signed.reach(end)
    tree.finish()
    _check_day_totals(days, report)

    house = Counter({code: sum(it.values()) for code, it in signed.tally.house_balances.items()})
    for ids in batches(Entry.objects.exclude(seal__position__range=(1, end))):
        lines = chains.read(Entry.objects.filter(id__in=ids).order_by("id"), report)
        links.check(lines)
        transfers.check_entries(lines, report)
        for (*_, currency, _, _), amount in _add_up(lines).items():
            house[currency] -= amount
        for line in lines:
            if line.id <= state.floor or line.position is not None:
                report.find(str(line), "It has been kept out of the feed and the checkpoints.")
        report.on_progress(report)
    for ids in batches(Entry.objects.filter(~Exists(Wallet.objects.filter(id=OuterRef("wallet"))))):
        for id in ids:
            report.find(f"entry {id}", "Its wallet does not exist.")
    return house


def _add_up(lines: Sequence[Line]) -> Counter[sealer.OwnedKey]:
    players = Player.objects.filter(id__in={it.owner[0] for it in lines})
    owners = {id: owner for id, *owner in players.values_list("id", "operator", "test")}
    return sealer.add_up_by_owner(
        (
            *owners.get(it.owner[0], ("nobody", False)),
            it.created_at,
            it.owner[1],
            it.movement.house_account,
            it.movement.kind,
            it.movement.amount,
        )
        for it in lines
        if it.created_at and isinstance(it.movement.amount, int)
    )


def _check_day_totals(days: Counter[sealer.OwnedKey], report: Report) -> None:
    stored = {
        (it.operator_id, it.test, it.day, it.currency_id, it.house_account, it.kind): it.amount
        for it in DayTotal.objects.all()
    }
    for key in sorted(days.keys() | stored.keys()):
        if days[key] != stored.get(key, 0):
            problem = (
                f"It is {stored.get(key, 0)} minor units, and the entries come to {days[key]}."
            )
            report.find(_name_of_total(key), problem)


def _name_of_total(key: sealer.OwnedKey) -> str:
    operator, test, *what = key
    name = "day total " + " ".join(map(str, what))
    if test:
        return f"{name} of {operator}'s test players"
    # An acknowledged finding is known by its name, so the house's keep the names that they had.
    return name if operator == HOUSE else f"{name} of {operator}"


def _check_zero_sum(report: Report, *, house: Counter[str]) -> None:
    totals = house.copy()
    for ids in batches(Wallet.objects.all()):
        for currency, balance in Wallet.objects.filter(id__in=ids).values_list(
            "currency", "balance"
        ):
            totals[currency] += balance if isinstance(balance, int) else 0
    for currency, total in totals.items():
        if total:
            report.find(
                f"currency {currency}",
                f"Wallets and house add up to {total} minor units, not to zero.",
            )


def _check_rounds(report: Report, replays: Replays) -> None:
    orphan = ~Exists(Round.objects.filter(id=OuterRef("round")))
    for rows, key in [
        (Round.objects.all(), "id"),
        (Entry.objects.filter(orphan, round__isnull=False), "round"),
        (
            Bet.objects.filter(orphan, ~Exists(Entry.objects.filter(round=OuterRef("round")))),
            "round_id",
        ),
    ]:
        for ids in batches(rows, key):
            replays.check(ids)
            report.on_progress(report)

    rounds = Round.objects.filter(player=OuterRef("player")).values("player").annotate(n=Count("*"))
    counted = NextSeed.objects.annotate(stored=Coalesce(Subquery(rounds.values("n")), 0))
    for seed in counted.exclude(stored=F("dealt")):
        report.find(
            f"player {seed.player_id}",
            f"{seed.dealt} rounds were dealt, and {seed.stored} are stored.",
        )


def _check_transfers(report: Report) -> None:
    if not transfers.in_use():
        return
    has_none = ~Exists(Transfer.objects.filter(round=OuterRef("round")))
    uncleared = Entry.objects.filter(has_none, round__isnull=False, wallet__clearing=True)
    for ids in chain(batches(Transfer.objects.all(), "round"), batches(uncleared, "round")):
        transfers.check_rounds(ids, report)


def _check_staff_actions(report: Report) -> None:
    for ids in batches(Void.objects.all()):
        staff_actions.check_voids(ids, report)
    requested = MoneyRequest.objects.all()
    deleted = Event.objects.filter(action__in=staff_actions.APPROVALS).exclude(
        subject__in=requested.values("subject")
    )
    for subjects in chain(batches(requested, "subject"), batches(deleted, "subject")):
        staff_actions.check_requests(subjects, report)
