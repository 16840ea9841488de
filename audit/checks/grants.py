"""Checks each grant of free bets against the event log, its rounds and what it has passed on.

A free round's own entries are checked by its replay.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any
from uuid import UUID

from audit.checks.chains import Line
from audit.checks.reading import load_leniently, readable_rows
from audit.report import Report
from casino.event_log.models import Event
from casino.ids import as_id
from free_bets.models import Grant, Promotion
from games.engine.game import winnings
from games.models import Round
from seamless.books import total_id
from seamless.models import OF_GRANTS, Kind, Transfer
from wallets.chain import FREE_BETS, FREE_BETS_HELD
from wallets.models import Entry, Wallet

Logged = defaultdict[tuple[str, str], list[Event]]  # By subject and action.


def check_entries(lines: Sequence[Line], report: Report) -> set[UUID]:
    """Report each release of winnings that names no grant. Return the grants of the others."""
    releases = [it for it in lines if it.movement.kind == "free_bet" and not it.movement.round]
    if not releases:
        return set()
    known: set[UUID] = set()
    with report.catch_unreadable("the free bets"):
        named = filter(None, (as_id(str(it.movement.reference)) for it in releases))
        known = set(Grant.objects.filter(id__in=list(named)).values_list("id", flat=True))
        references = set(map(str, known))
        for line in releases:
            if line.movement.reference not in references:
                report.find(str(line), "No grant of free bets accounts for it.")
    return known


def check(ids: Sequence[UUID], report: Report) -> None:
    report.check_batch(_check, ids, "grant")


def _check(ids: Sequence[UUID], report: Report) -> None:
    grants = Grant.objects.select_related("currency", "player").in_bulk(ids)
    asked = Promotion.objects.select_related("currency")
    promotions = asked.in_bulk({it.promotion_id for it in grants.values()} - {None})
    logged: Logged = defaultdict(list)
    events = Event.objects.filter(subject__in=map(str, [*ids, *promotions]))
    for event in readable_rows(load_leniently, events, report, "event"):
        logged[event.subject, event.action].append(event)
    allowed = {id: _allowed_players(it, logged) for id, it in promotions.items()}

    rounds, releases, transfers = defaultdict(list), defaultdict(list), defaultdict(list)
    dealt = Round.objects.filter(free_bet__in=ids).select_related("table", "rule_set", "void")
    for round in dealt.prefetch_related("bets"):
        rounds[round.free_bet].append(round)
    released = Entry.objects.filter(reference__in=map(str, ids), kind="free_bet", round=None)
    for entry in released.select_related("wallet"):
        releases[UUID(entry.reference)].append(entry)
    for transfer in Transfer.objects.filter(round__in=ids).order_by("id"):
        transfers[transfer.round].append(transfer)
    wallets = Wallet.objects.filter(player__in={it.player_id for it in grants.values()})
    clearing = set(wallets.filter(clearing=True).values_list("player", "currency"))

    for id in ids:
        if not (grant := grants.get(id)):
            report.find(f"grant {id}", f"It does not exist, and has {len(rounds[id])} rounds.")
            continue
        is_held = (grant.player_id, grant.currency_id) in clearing
        promotion = promotions.get(grant.promotion_id) if grant.promotion_id else None
        for problem in (
            *_against_log(grant, logged),
            *(_against_promotion(grant, promotion, allowed) if grant.promotion_id else ()),
            *_against_rounds(grant, rounds[id]),
            *_against_releases(grant, releases[id], transfers[id], is_held=is_held),
        ):
            report.find(f"grant {id}", problem)


def _against_log(grant: Grant, logged: Logged) -> Iterator[str]:
    given = [(it.player_id, it.after) for it in logged[str(grant.id), "free_bets_granted"]]
    if given != [(grant.player_id, grant.as_logged())]:
        yield "The event log does not show that it was given, to this player on these terms."
    if grant.operator_id != grant.player.operator_id:
        yield "Its operator is not its player's."
    cancelled: list[Any] = [it.after for it in logged[str(grant.id), "free_bets_cancelled"]]
    is_forfeited = any(it["forfeited"] for it in cancelled)
    if (bool(cancelled), is_forfeited) != (bool(grant.cancelled_at), grant.forfeited):
        yield "Whether it is cancelled, or forfeited, differs from the event log."
    if any(grant.played > it["played"] for it in cancelled):
        yield "It was played after it had been cancelled."


def _allowed_players(promotion: Promotion, logged: Logged) -> set[str]:
    """Its list, if the event log shows that this was asked for and allowed. Otherwise nobody."""
    asked, approved, refused, cancelled = (
        logged[str(promotion.id), f"promotion_{it}"]
        for it in ("requested", "approved", "refused", "cancelled")
    )
    is_as_asked = [it.after for it in asked] == [promotion.as_logged() | {"waits": bool(approved)}]
    is_revived = refused or (cancelled and not promotion.cancelled_at)
    return set(promotion.players) if is_as_asked and not is_revived else set()


def _against_promotion(
    grant: Grant, promotion: Promotion | None, allowed: dict[UUID, set[str]]
) -> Iterator[str]:
    if promotion is None or grant.terms != promotion.terms:
        yield "Its terms are not those of its promotion."
    elif str(grant.player_id) not in allowed[promotion.id]:
        yield "The event log does not show that its promotion was asked for, and allowed."


def _against_rounds(grant: Grant, rounds: Sequence[Round]) -> Iterator[str]:
    for round in rounds:
        game = round.rule_set.engine
        opening = [it for it in round.bets.all() if it.spot in game.OPENING_SPOTS]
        if not (
            (round.player_id, round.currency_id) == (grant.player_id, grant.currency_id)
            and round.table.slug in grant.tables
            and round.created_at < grant.expires_at
            and [(it.stake, it.spot in game.MAIN_SPOTS) for it in opening] == [(grant.amount, True)]
        ):
            yield f"Round {round.id} is outside its terms."
    standing = [it for it in rounds if it.status != Round.Status.VOID]
    if len(standing) > grant.count:
        yield f"It gave {grant.count} bets, and {len(standing)} were played."
    elif len(standing) != grant.played:
        yield f"It counts {grant.played} bets as played, and has {len(standing)} rounds."
    won = sum(winnings(it.bets.all()) for it in standing if it.ended_at)
    if won != grant.won:
        yield f"It has won {grant.won} minor units, and its rounds come to {won}."


def _against_releases(
    grant: Grant, releases: Sequence[Entry], transfers: Sequence[Transfer], *, is_held: bool
) -> Iterator[str]:
    """What a grant holds no longer must have gone to the operator, or else back to the house."""
    gone = grant.won - grant.held if is_held else 0
    sent, forfeited = (0, gone) if grant.forfeited else (gone, 0)
    moved: Counter[tuple[Any, ...]] = Counter()
    for entry in releases:
        moved[entry.wallet.player_id, entry.wallet.currency_id, entry.house_account] += entry.amount
    owner = grant.player_id, grant.currency_id
    due = Counter({(*owner, FREE_BETS_HELD): gone, (*owner, FREE_BETS): -forfeited})
    if moved != due or (grant.held and (grant.ended_at or not is_held)):
        yield "What it holds, and has released in the ledger, is not what it has won."
    if (transferred := sum(it.amount for it in transfers)) != sent:
        yield f"It owes the operator {sent} minor units, and its transfers come to {transferred}."
    total = total_id(grant.operator_id, grant.reference)
    for it in transfers:
        if not (
            it.kind in OF_GRANTS
            and (it.player_id, it.currency_id, it.round_operator) == (*owner, grant.reference)
            and (it.kind == Kind.FREE_BETS) == (it.id_provider == total)
            and it.booked == bool(it.amount)
        ):
            yield f"Transfer {it.id_provider} does not fit it."
