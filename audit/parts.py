"""Checks one part of the full audit. `STAGES` says which checks run on the rows of each stage."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet

from audit.checks import (
    chains,
    event_log,
    grants,
    ledger,
    reading,
    replays,
    staff_actions,
    transfers,
)
from audit.checks.scope import Basis, Part
from audit.report import Json, Report
from backoffice.models import MoneyRequest
from casino.event_log.models import Event
from free_bets.models import Grant
from games.models import Bet, NextSeed, Round, Void
from seamless.models import Transfer
from wallets.models import Entry, Wallet


def check(basis: Basis, part: Part) -> Json:
    """Raises if the database fails. That is no finding, and the part is still to be checked."""
    subject, check_stage = STAGES[part.stage]
    report = Report(subject)
    with basis.snapshot(), report.catch_unreadable(subject):
        check_stage(basis, part, report)
    return report.as_json()


def _rounds(basis: Basis, part: Part, report: Report) -> None:
    checker = replays.ReplayChecker(seed_keys=basis.seed_keys)
    rounds = part.select(Round.objects.all())
    # Entries and bets are followed too, since they may name a round that does not exist. Each
    # subquery keeps to the part, or the database may read its whole table for every part.
    orphan = ~Exists(rounds.filter(id=OuterRef("round")))
    entries = part.select(Entry.objects.filter(round__isnull=False), "round")
    unbooked = ~Exists(entries.filter(round=OuterRef("round")))
    bets = part.select(Bet.objects.filter(orphan, unbooked), "round_id")
    for rows, key in [(rounds, "id"), (entries.filter(orphan), "round"), (bets, "round_id")]:
        for ids in reading.batches_of_ids(rows, key, report):
            report.check_batch(partial(checker.check, adjacent=rows is rounds), ids, "round")


def _transfers(basis: Basis, part: Part, report: Report) -> None:
    if not transfers.in_use():
        return
    made = part.select(Transfer.objects.all(), "round")
    has_none = ~Exists(made.filter(round=OuterRef("round")))
    uncleared = Entry.objects.filter(has_none, round__isnull=False, wallet__clearing=True)
    for rows in (Transfer.objects.all(), uncleared):
        for ids in reading.batches_of_ids(part.select(rows, "round"), "round", report):
            transfers.check_rounds(ids, report)


def _grants(basis: Basis, part: Part, report: Report) -> None:
    given = part.select(Grant.objects.all())
    free = part.select(Round.objects.filter(free_bet__isnull=False), "free_bet")
    ungranted = free.filter(~Exists(given.filter(id=OuterRef("free_bet"))))
    for rows, key in [(given, "id"), (ungranted, "free_bet")]:
        for ids in reading.batches_of_ids(rows, key, report):
            grants.check(ids, report)


def _wallets(basis: Basis, part: Part, report: Report) -> None:
    for check_wallets in (chains.check_wallets, transfers.check_wallets):
        _in_batches(check_wallets, part.select(Wallet.objects.all()), report)


def _players(basis: Basis, part: Part, report: Report) -> None:
    _in_batches(replays.check_counts, part.select(NextSeed.objects.all()), report)


def _voids(basis: Basis, part: Part, report: Report) -> None:
    _in_batches(staff_actions.check_voids, part.select(Void.objects.all()), report)


def _money_requests(basis: Basis, part: Part, report: Report) -> None:
    requested = part.select(MoneyRequest.objects.all(), "subject")
    approvals = part.select(Event.objects.filter(action__in=staff_actions.APPROVALS), "subject")
    for rows in (requested, approvals.exclude(subject__in=requested.values("subject"))):
        _in_batches(staff_actions.check_requests, rows, report, "subject")


def _in_batches(
    check_rows: Callable[[Sequence[Any], Report], None],
    rows: QuerySet[Any],
    report: Report,
    key: str = "pk",
) -> None:
    for keys in reading.batches(rows, key):
        report.check_batch(check_rows, keys)


# For each stage: the subject of a finding on a row too damaged to name, and the check.
STAGES: dict[str, tuple[str, Callable[[Basis, Part, Report], None]]] = {
    "ledger checkpoints": (ledger.SUBJECT, ledger.check_sealed),
    "entries": (ledger.SUBJECT, ledger.check_skipped),
    "rounds": ("the rounds", _rounds),
    "players": ("the rounds", _players),
    "transfers of rounds": ("the transfers", _transfers),
    "grants": ("the free bets", _grants),
    "event checkpoints": ("the event log", event_log.check_part),
    "wallets": ("the wallets", _wallets),
    "voids": ("the voids and money requests", _voids),
    "money requests": ("the voids and money requests", _money_requests),
}
