"""Checks one part of the full audit. Its outcome is plain JSON, to be sent or saved."""

from collections.abc import Callable, Collection
from functools import partial
from typing import Any

from django.db.models import Count, Exists, F, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce

from audit import chains, event_log, ledger, reading, staff_actions, transfers
from audit.keys import TrustedKeys
from audit.outcome import Outcome
from audit.plan import Basis, Part
from audit.replays import Replays
from audit.report import Report
from backoffice.models import MoneyRequest
from casino.event_log.models import Event
from games.models import Bet, NextSeed, Round, Void
from seamless.models import Transfer
from wallets.models import Entry, Wallet


def check(basis: Basis, part: Part) -> reading.Json:
    """Raises if the database fails. That is no finding, and the part is still to be checked."""
    subject, check_stage = STAGES[part.stage]
    outcome = Outcome(subject=subject)
    with reading.current_books():
        basis.require_same_books()
        with outcome.unless_unreadable(subject):
            check_stage(basis, part, outcome)
    return outcome.as_json()


def _rounds(basis: Basis, part: Part, outcome: Outcome) -> None:
    replays = Replays(outcome, seed_keys=basis.seed_keys)
    rounds = part.of(Round.objects.all())
    # Each subquery keeps to the part too, or the database may read its whole table for every part.
    orphan = ~Exists(rounds.filter(id=OuterRef("round")))
    entries = part.of(Entry.objects.filter(round__isnull=False), "round")
    unbooked = ~Exists(entries.filter(round=OuterRef("round")))
    bets = part.of(Bet.objects.filter(orphan, unbooked), "round_id")
    for rows, key in [(rounds, "id"), (entries.filter(orphan), "round"), (bets, "round_id")]:
        for ids in reading.batches_of_ids(rows, key, outcome, outcome.subject):
            replays.check(ids, adjacent=rows is rounds)


def _transfers(basis: Basis, part: Part, outcome: Outcome) -> None:
    if not transfers.in_use():
        return
    made = part.of(Transfer.objects.all(), "round")
    has_none = ~Exists(made.filter(round=OuterRef("round")))
    uncleared = Entry.objects.filter(has_none, round__isnull=False, wallet__clearing=True)
    for rows in (Transfer.objects.all(), uncleared):
        for ids in reading.batches_of_ids(
            part.of(rows, "round"), "round", outcome, outcome.subject
        ):
            transfers.check_rounds(ids, outcome)


def _events(basis: Basis, part: Part, outcome: Outcome) -> None:
    event_log.check_between(part.after, part.until, outcome, TrustedKeys(basis.kept_keys))


def _wallets(basis: Basis, part: Part, outcome: Outcome) -> None:
    for check_wallets in (chains.check_wallets, transfers.check_wallets):
        _in_batches(check_wallets, part.of(Wallet.objects.all()), outcome)


def _players(basis: Basis, part: Part, outcome: Outcome) -> None:
    _in_batches(_count_rounds, part.of(NextSeed.objects.all()), outcome)


def _count_rounds(players: Collection[Any], report: Report) -> None:
    rounds = Round.objects.filter(player=OuterRef("player")).values("player").annotate(n=Count("*"))
    seeds = NextSeed.objects.filter(player__in=players)
    counted = seeds.annotate(stored=Coalesce(Subquery(rounds.values("n")), 0))
    for seed in counted.exclude(stored=F("dealt")):
        report.find(
            f"player {seed.player_id}",
            f"{seed.dealt} rounds were dealt, and {seed.stored} are stored.",
        )


def _voids(basis: Basis, part: Part, outcome: Outcome) -> None:
    _in_batches(staff_actions.check_voids, part.of(Void.objects.all()), outcome)


def _money_requests(basis: Basis, part: Part, outcome: Outcome) -> None:
    requested = part.of(MoneyRequest.objects.all(), "subject")
    approvals = part.of(Event.objects.filter(action__in=staff_actions.APPROVALS), "subject")
    for rows in (requested, approvals.exclude(subject__in=requested.values("subject"))):
        _in_batches(staff_actions.check_requests, rows, outcome, "subject")


def _in_batches(
    check_rows: Callable[[Collection[Any], Report], None],
    rows: QuerySet[Any],
    outcome: Outcome,
    key: str = "pk",
) -> None:
    """A row that cannot be read must not hide the others that happen to be in its batch."""
    for keys in reading.batches(rows, key):
        if not outcome.try_out(partial(check_rows, keys)):
            for each in keys:
                with outcome.unless_unreadable(outcome.subject):
                    check_rows([each], outcome)


# Each stage's check, and the subject of its finding about a row that it cannot even name.
STAGES: dict[str, tuple[str, Callable[[Basis, Part, Outcome], None]]] = {
    "ledger checkpoints": (ledger.SUBJECT, ledger.check_sealed),
    "entries": (ledger.SUBJECT, ledger.check_passed_over),
    "rounds": ("the rounds", _rounds),
    "players": ("the rounds", _players),
    "transfers of rounds": ("the transfers", _transfers),
    "event checkpoints": ("the event log", _events),
    "wallets": ("the wallets", _wallets),
    "voids": ("the voids and money requests", _voids),
    "money requests": ("the voids and money requests", _money_requests),
}
