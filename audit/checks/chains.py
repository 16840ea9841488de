"""Checks entries against their wallets' hash chains, and wallets against their entries."""

from collections.abc import Collection, Iterator, Sequence
from datetime import datetime
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Exists, F, OuterRef, QuerySet, Subquery, Sum

from audit.checks.reading import as_text, lenient_time, readable_rows
from audit.report import Report
from casino.event_log.models import Event
from games.models import Bet
from wallets import ledger
from wallets.chain import Movement, WalletState
from wallets.models import Currency, Entry, Seal, Wallet
from wallets.models.books import PASSING
from wallets.sealer import FINGERPRINT_LENGTH

BATCH = 2000
MAX_CACHED_WALLETS = 50_000
ACCOUNTS = {
    "grant": ledger.PLAY_MONEY,
    "deposit": ledger.CASHIER,
    "withdrawal": ledger.CASHIER,
    "adjustment": ledger.ADJUSTMENTS,
    "transfer": ledger.SEAMLESS,
}
UNLOGGED = ("grant", "transfer")  # These kinds of entry need no event.


class Line(NamedTuple):
    """A ledger entry with its seal, as a tuple that is cheaper to build than the model."""

    position: int | None
    fingerprint: str | None
    id: int
    wallet_id: int
    owner: tuple[UUID, str]
    created_at: datetime
    movement: Movement
    state: WalletState
    is_duplicate: bool  # An older entry in its wallet has the same number.

    def __str__(self) -> str:
        return f"entry {self.id} of {wallet_name(*self.owner)}"


def wallet_name(player_id: UUID, currency: str) -> str:
    return f"wallet {player_id}/{currency}"


def read(entries: QuerySet[Entry], report: Report | None) -> list[Line]:
    """An entry that cannot be read is a finding or, if there is no report, an exception."""
    return readable_rows(_read, entries, report, "entry") if report else _read(entries)


def _read(entries: QuerySet[Entry]) -> list[Line]:
    same_number = Entry.objects.filter(wallet=OuterRef("wallet"), number=OuterRef("number"))
    rows = entries.values_list(
        *("seal__position", "seal__fingerprint", "id", "wallet"),
        *("wallet__player", "wallet__currency", as_text("created_at")),
        *Movement._fields,
        *WalletState._fields,
        Exists(same_number.filter(id__lt=OuterRef("id"))),
    )
    end, movement, state = 7 + len(Movement._fields), Movement._make, WalletState._make
    return [
        Line._make(
            (
                *row[:4],
                row[4:6],
                lenient_time(row[6]),
                movement(row[7:end]),
                state(row[end:-1]),
                row[-1],
            )
        )
        for row in rows
    ]


def sealed(after: int, until: int, report: Report | None = None) -> Iterator[list[Line]]:
    positions = Seal.objects.order_by("position").values_list("position", flat=True)
    while first := positions.filter(position__gt=after, position__lte=until).first():
        after = min(first + BATCH - 1, until)
        entries = Entry.objects.filter(seal__position__range=(first, after))
        yield read(entries.order_by("seal__position"), report)


class ChainChecker:
    """Follows every wallet's chain through the ledger, in the order of the entries."""

    def __init__(self, report: Report) -> None:
        self.report = report
        self.last: dict[int, WalletState] = {}
        self.play_money = set(
            Currency.objects.filter(play_money=True).values_list("code", flat=True)
        )

    def check(self, lines: Sequence[Line]) -> None:
        if len(self.last) > MAX_CACHED_WALLETS:
            self.last.clear()
        # If the prefetch fails, each earlier entry is read when it is needed.
        with Report().catch_unreadable("earlier entries"):
            self._prefetch_previous(lines)
        for line in lines:
            self._check_link(line)
            if not line.is_duplicate:
                self.last[line.wallet_id] = line.state
        # An amount of the wrong type has just been reported, and would break the next check.
        payments = [it for it in lines if not it.movement.round and type(it.movement.amount) is int]
        if payments:
            self._check_causes(payments)
            self._check_reference_owners(payments)
        self.report.entries += len(lines)

    def _prefetch_previous(self, lines: Sequence[Line]) -> None:
        """Read, in one query, the entry before each wallet's first line, unless it is cached."""
        firsts = {line.wallet_id: line for line in reversed(lines)}
        ids = [it.id for it in firsts.values() if it.state.number != 1 and not self._follows(it)]
        before = Entry.objects.filter(wallet=OuterRef("wallet"), number=OuterRef("number") - 1)
        wanted = Entry.objects.filter(id__in=ids).values(it=before.order_by("id").values("id")[:1])
        for row in Entry.objects.filter(id__in=wanted).values_list("wallet", *WalletState._fields):
            self.last[row[0]] = WalletState._make(row[1:])

    def _check_link(self, line: Line) -> None:
        try:
            before = self._before(line)
            expected = before and before.after(line.movement, line.owner, line.created_at)
        except (AttributeError, OverflowError, TypeError):  # SQLite stores any type in any column.
            self.report.find(str(line), "It holds a value of the wrong type.")
            return
        if expected is None:
            self.report.find(str(line), "The entry before it in the wallet is missing.")
        elif expected != line.state:
            wrong = [
                it for it in WalletState._fields if getattr(expected, it) != getattr(line.state, it)
            ]
            self.report.find(
                str(line), f"These do not follow from its contents: {', '.join(wrong)}."
            )
        elif line.fingerprint not in (None, line.state.hash[:FINGERPRINT_LENGTH]):
            self.report.find(str(line), "It has been rewritten since it was sealed.")
        elif line.is_duplicate:
            self.report.find(str(line), "Another entry in the wallet has the same number.")

    def _follows(self, line: Line) -> bool:
        last = self.last.get(line.wallet_id)
        return last is not None and last.number == line.state.number - 1

    def _before(self, line: Line) -> WalletState | None:
        """The state before this entry. Of duplicates it takes the older, wherever a part began."""
        if line.state.number == 1:
            return WalletState()
        if self._follows(line):
            return self.last[line.wallet_id]
        stored = Entry.objects.filter(wallet=line.wallet_id, number=line.state.number - 1)
        row = stored.order_by("id").values_list(*WalletState._fields).first()
        return WalletState._make(row) if row else None

    def _check_causes(self, lines: Sequence[Line]) -> None:
        """Check that each entry outside a round has the right house account and a logged event.

        A grant needs no event, but must be play money. A round's entries are checked by its replay,
        a transfer's against the transfer, and those of free bets against their grant.
        """
        references = {it.movement.reference for it in lines if it.movement.kind not in UNLOGGED}
        recorded = Event.objects.filter(subject__in=references - {None})
        logged = set(readable_rows(_entries_named, recorded, self.report, "event"))
        for line in lines:
            kind, amount, account, *_, reference, reverses = line.movement
            if kind == "free_bet":
                continue
            if kind == "reversal":
                mirror = {
                    "wallet": line.wallet_id,
                    "house_account": account,
                    "reference": reference,
                }
                original = Entry.objects.filter(id=reverses or 0, amount=-amount, **mirror)
                sound = original.exclude(kind__in=PASSING).exists()
            else:
                sound = ACCOUNTS.get(kind) == account
            if not sound or (kind == "grant" and line.owner[1] not in self.play_money):
                self.report.find(str(line), f"Nothing accounts for this {kind} against {account}.")
            elif kind not in UNLOGGED and (kind, reference, line.id) not in logged:
                self.report.find(str(line), f"The event log does not show who made this {kind}.")

    def _check_reference_owners(self, lines: Sequence[Line]) -> None:
        """No hash covers `reference_owner`. If it were changed, a payment could be made twice."""
        payments = {line.id: line for line in lines if line.movement.reference is not None}
        entries = Entry.objects.filter(id__in=payments)
        misfiled = entries.exclude(reference_owner=F("wallet__player__operator"))
        for id in misfiled.values_list("id", flat=True):
            self.report.find(str(payments[id]), "Its reference is not its player's operator's.")


def _entries_named(events: QuerySet[Event]) -> list[tuple[str, str, int]]:
    return [
        (action, subject, after["entry"])
        for action, subject, after in events.values_list("action", "subject", "after")
        if isinstance(after, dict) and isinstance(after.get("entry"), int)
    ]


def check_wallets(ids: Collection[int], report: Report) -> None:
    last = Entry.objects.filter(wallet=OuterRef("id")).order_by("-number").values("id")[:1]
    unsettled = Bet.objects.filter(
        round__player=OuterRef("player"),
        round__currency=OuterRef("currency"),
        round__ended_at=None,
        round__free_bet=None,
        result=None,
    )
    at_stake = unsettled.values("round__player").annotate(sum=Sum("stake")).values("sum")
    wallets: Any = Wallet.objects.filter(id__in=ids).annotate(
        last=Subquery(last), at_stake=Subquery(at_stake)
    )
    lasts = [wallet.last for wallet in wallets if wallet.last]
    entries = Entry.objects.only(*WalletState._fields).in_bulk(lasts)
    for wallet in wallets:
        name = wallet_name(wallet.player_id, wallet.currency_id)
        expected = WalletState.of(entries[wallet.last]) if wallet.last else WalletState()
        if wallet.balance != expected.balance:
            report.find(
                name,
                f"Its balance is {wallet.balance} minor units, "
                f"and its entries come to {expected.balance}.",
            )
        elif WalletState.of(wallet) != expected:
            report.find(name, f"It does not match the last of its {expected.number} entries.")
        if wallet.in_play != (wallet.at_stake or 0):
            report.find(
                name,
                f"It has {wallet.in_play} minor units in play, "
                f"and its open bets come to {wallet.at_stake or 0}.",
            )
    report.wallets += len(wallets)
