"""Checks the transfers at operators' wallets against the ledger, and against each other."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import Any
from uuid import UUID

from django.db.models import Q

from audit.checks.chains import Line, wallet_name
from audit.report import Report
from casino.event_log.models import Event
from casino.operators.models import Operator
from free_bets.models import Grant
from seamless.books import rollback_id
from seamless.models import OF_GRANTS, Kind, State, Transfer
from wallets.chain import FREE_ACCOUNTS
from wallets.models import Entry, Wallet

TRANSFER = (
    *("id_provider", "original_id_provider", "operator", "player__operator"),
    *("player", "currency", "round", "kind", "amount", "state", "booked"),
)
OWNER = "wallet__player", "wallet__currency"

SENT_UNTIL_SETTLED = State.OWED, State.STUCK, State.DONE, State.SETTLED_BY_HAND
# Each kind, state and value of `booked` that play can leave.
POSSIBLE = {
    (Kind.BET, State.DONE, True),
    *((Kind.BET, it, False) for it in (State.PENDING, State.REFUSED, State.ROLLED_BACK)),
    *((Kind.WIN, it, True) for it in (*SENT_UNTIL_SETTLED, State.ROLLED_BACK)),
    *((Kind.ROLLBACK, it, booked) for it in SENT_UNTIL_SETTLED for booked in (True, False)),
    *((Kind.FINISH, it, False) for it in SENT_UNTIL_SETTLED),
    *((Kind.FREE_BETS, it, booked) for it in SENT_UNTIL_SETTLED for booked in (True, False)),
    *((Kind.CORRECTION, it, True) for it in (State.STUCK, State.SETTLED_BY_HAND)),
}
# What a round's entries are called, by the kind of transfer that clears them and its sign.
CLEARS = {
    (Kind.BET, False): "stakes",
    (Kind.WIN, True): "payouts",
    (Kind.ROLLBACK, True): "returned stakes",
    (Kind.ROLLBACK, False): "reversed payouts",
}
CLEARED_BY = {"stake": Kind.BET, "payout": Kind.WIN, "reversal": Kind.ROLLBACK}


def in_use() -> bool:
    return Operator.objects.filter(seamless=True).exists() or Transfer.objects.exists()


def check_entries(lines: Sequence[Line], report: Report) -> set[UUID]:
    """Report each `transfer` entry whose transfer is missing. Return the rounds of the others."""
    named = [(it, _uuid(it.movement.reference)) for it in lines if it.movement.kind == "transfer"]
    if not named:
        return set()
    rounds: dict[UUID, UUID] = {}
    with report.catch_unreadable("the transfers"):
        found = Transfer.objects.filter(id_provider__in=[id for _, id in named if id])
        rounds = dict(found.values_list("id_provider", "round"))
        for line, id in named:
            if id not in rounds:
                report.find(str(line), "No transfer at the operator's wallet accounts for it.")
    return set(rounds.values())


def find_late_arrivals(after: int, until: int, report: Report) -> None:
    """Report each transfer that reached its wallet after staff had settled it by hand.

    Our own books are still sound, so only `audit_new` tells of it, once, from the new events.
    """
    events = Event.objects.filter(position__gt=after, position__lte=until)
    for id in events.filter(action="transfer_arrived_late").values_list("subject", flat=True):
        report.find(
            f"transfer {id}",
            "It was settled by hand, and then the wallet took it too. "
            "Ask the operator whether the money moved twice.",
        )


def _uuid(reference: Any) -> UUID | None:
    """Accept only a UUID's canonical form, since a transfer looks for its entry by that text."""
    try:
        id = UUID(str(reference))
    except ValueError:
        return None
    return id if str(id) == reference else None


def check_rounds(ids: Sequence[UUID], report: Report) -> None:
    """Check all the transfers of these rounds. A round need not have been dealt."""
    report.check_batch(_check_rounds, ids, "the transfers of round")


def _check_rounds(rounds: Sequence[UUID], report: Report) -> None:
    found = Transfer.objects.filter(round__in=rounds).order_by("id")
    transfers: dict[UUID, Any] = {
        it.id_provider: it for it in found.values_list(*TRANSFER, named=True)
    }
    entries = defaultdict(list)
    named = Entry.objects.filter(reference__in=map(str, transfers), kind="transfer")
    for reference, *entry in named.values_list("reference", "amount", "wallet__clearing", *OWNER):
        entries[reference].append(tuple(entry))
    by_hand = [str(id) for id, it in transfers.items() if it.state == State.SETTLED_BY_HAND]
    recorded = Event.objects.filter(subject__in=by_hand, action="transfer_settled")
    logged = set(recorded.values_list("subject", "player"))
    totals = {it.round for it in transfers.values() if it.kind in OF_GRANTS}
    granted = set(Grant.objects.filter(id__in=totals).values_list("id", flat=True))

    for id, transfer in transfers.items():
        name = f"transfer {id}"
        if transfer.kind in OF_GRANTS and transfer.round not in granted:
            report.find(name, "No grant of free bets accounts for it.")
        for problem in _against_entries(transfer, entries[str(id)]):
            report.find(name, problem)
        for problem in _against_others(transfer, transfers):
            report.find(name, problem)
        if transfer.state == State.SETTLED_BY_HAND and (str(id), transfer.player) not in logged:
            report.find(name, "The event log does not show who settled it by hand.")
    _check_cleared(rounds, transfers.values(), report)


def _against_entries(transfer: Any, entries: Sequence[tuple[Any, ...]]) -> Iterator[str]:
    if (transfer.kind, transfer.state, transfer.booked) not in POSSIBLE:
        booked = "booked" if transfer.booked else "unbooked"
        yield f"A {transfer.kind} in the state {transfer.state} cannot be {booked}."
    if transfer.operator != transfer.player__operator:
        yield "Its operator is not its player's."
    if len(entries) != transfer.booked:
        yield f"Its ledger entries number {len(entries)}, and should number {transfer.booked:d}."
    elif entries and entries[0] != (-transfer.amount, True, transfer.player, transfer.currency):
        yield "Its ledger entry has another amount, or is not in its player's clearing wallet."


def _against_others(transfer: Any, transfers: dict[UUID, Any]) -> Iterator[str]:
    if transfer.state == State.ROLLED_BACK and rollback_id(transfer.id_provider) not in transfers:
        yield "It is rolled back, and has no rollback."
    if transfer.kind == Kind.ROLLBACK:
        original = transfers.get(transfer.original_id_provider)
        if original is None or original.round != transfer.round:
            yield "What it rolls back is not a transfer of its round."
        elif not _mirrors(transfer, original):
            yield f"It does not mirror transfer {original.id_provider}, which it rolls back."


def _mirrors(rollback: Any, original: Any) -> bool:
    return (
        # Only one id is right, so nothing can be rolled back twice.
        rollback.id_provider == rollback_id(original.id_provider)
        and rollback.amount == -original.amount
        and (rollback.player, rollback.currency) == (original.player, original.currency)
        and rollback.booked == original.booked
        and original.kind in (Kind.BET, Kind.WIN)
        and (original.booked or original.state == State.ROLLED_BACK)
    )


def _check_cleared(rounds: Sequence[UUID], transfers: Collection[Any], report: Report) -> None:
    """A round's booked transfers must add up to its stakes, its payouts and its reversals."""
    moved: Counter[tuple[Any, ...]] = Counter()
    played: Counter[tuple[Any, ...]] = Counter()
    for it in transfers:
        if it.booked and (what := CLEARS.get((it.kind, it.amount > 0))):
            moved[it.round, what, it.player, it.currency] += abs(it.amount)
    entries = Entry.objects.filter(round__in=rounds, wallet__clearing=True)
    entries = entries.exclude(house_account__in=FREE_ACCOUNTS)
    for round, kind, amount, *owner in entries.values_list("round", "kind", "amount", *OWNER):
        # The replay reports an entry of any other kind or sign.
        if kind in CLEARED_BY and (what := CLEARS.get((CLEARED_BY[kind], amount > 0))):
            played[round, what, *owner] += abs(amount)
    for key in sorted(moved.keys() | played.keys()):
        if moved[key] != played[key]:
            round, what, *owner = key
            report.find(
                f"round {round}",
                f"Its {what} in {wallet_name(*owner)} come to {played[key]} minor units, "
                f"and their transfers to {moved[key]}.",
            )


def check_wallets(ids: Collection[int], report: Report) -> None:
    seamless = "player__operator__seamless"
    wallets = Wallet.objects.filter(Q(clearing=True) | Q(**{seamless: True}), id__in=ids)
    for *owner, balance, is_clearing, is_seamless, is_play_money in wallets.values_list(
        "player", "currency", "balance", "clearing", seamless, "currency__play_money"
    ):
        name, is_held = wallet_name(*owner), is_seamless and not is_play_money
        if is_held and not is_clearing:
            report.find(name, "Its operator holds this money, and it is not a clearing wallet.")
        if is_clearing and not is_held:
            report.find(name, "It is a clearing wallet, and its operator does not hold this money.")
        if is_clearing and balance:
            report.find(name, f"It is a clearing wallet, and {balance} minor units are left in it.")
