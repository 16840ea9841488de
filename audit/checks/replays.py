"""Replays rounds from their seeds, and checks that the ledger holds exactly the entries owed."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import cache
from typing import Any
from uuid import UUID

from django.db.models import Case, Count, Exists, F, OuterRef, Subquery, When
from django.db.models.functions import Coalesce

from audit.checks.reading import as_text, lenient_time
from audit.report import Report
from casino.refusals import Unavailable
from games import seeds
from games.deal_hashes import deal_hasher
from games.engine import game, shuffle
from games.engine.replay import NotAllowed, owed, replay
from games.models import Bet, NextSeed, Round, RuleSet, Table
from wallets.chain import FREE_ACCOUNTS, FREE_BETS, FREE_BETS_HELD
from wallets.models import Entry, Wallet

ROUND = (
    *("key", "id", "player_id", "table_id", "rule_set_id", "wallet", "dealt", "ended", "void"),
    *("key_id", "salt", "commitment", "client_seed", "server_seed", "max_further_stake"),
    *("state", "choices", "decisions", "free_bet", "is_held"),
)
ENTRY = (
    *("key", "id", "wallet", "house_account", "written", "terms"),
    *("kind", "box", "spot", "amount", "reverses_id"),
)
BOOKED = slice(ENTRY.index("kind"), None)  # What an entry books, and the entry that it reverses.
FOREIGN_SEED = "Its commitment does not come from one of the house's seed keys."
WALLET = Wallet.objects.filter(player=OuterRef("player"), currency=OuterRef("currency"))


class ReplayChecker:
    def __init__(self, *, seed_keys: bool = True) -> None:
        self.seed_keys = seed_keys
        self.still_open: set[UUID] = set()  # Those of the checked rounds that have not ended.
        self.grants: set[UUID] = set()  # Those that staked any of them.
        self.rule_sets = RuleSet.objects.defer("created_at").in_bulk()
        self.accounts = {table.id: table.house_account for table in Table.objects.all()}
        self.deal_hasher = cache(lambda it: deal_hasher(it.game, it.rules))

    def check(self, ids: Sequence[UUID], report: Report, *, adjacent: bool = False) -> None:
        """`adjacent` says that the ids are sorted and skip no round, so a range can read them."""
        lookup, value = ("range", (ids[0], ids[-1])) if adjacent else ("in", ids)
        # Rows are matched by their round's id as text, since a UUID is slow to make and to hash.
        bets, entries = defaultdict(list), defaultdict(list)
        placed = Bet.objects.filter(**{f"round__id__{lookup}": value})
        for key, box, spot, stake, result, payout, bonus in placed.values_list(
            as_text("round"), *game.Bet._fields
        ):
            bets[key].append(game.Bet(box, spot, stake, result, payout or 0, bonus or 0))
        booked = Entry.objects.filter(**{f"round__{lookup}": value}).annotate(
            key=as_text("round"), written=as_text("created_at")
        )
        for entry in booked.values_list(*ENTRY, named=True):
            entries[entry.key].append(entry)

        found = Round.objects.filter(**{f"id__{lookup}": value}).annotate(
            key=as_text("id"),
            wallet=Subquery(WALLET.values("id")[:1]),
            is_held=Case(
                When(free_bet=None, then=False), default=Exists(WALLET.filter(clearing=True))
            ),
            dealt=as_text("created_at"),
            ended=as_text("ended_at"),
        )
        rounds: list[Any] = list(found.values_list(*ROUND, named=True))
        for round in rounds:
            with report.catch_unreadable(name := f"round {round.id}"):
                for problem in self._problems(round, bets[round.key], entries[round.key]):
                    report.find(name, problem)
        for gone in set(ids) - {round.id for round in rounds}:
            its = Entry.objects.filter(round=gone).order_by("id").values_list("id", flat=True)
            listed = ", ".join(map(str, its)) or "none"
            report.find(f"round {gone}", f"It does not exist. Its entries: {listed}.")
        report.rounds += len(rounds)
        report.without_key += 0 if self.seed_keys else len(rounds)
        self.still_open.update(round.id for round in rounds if round.ended is None)
        self.grants.update(round.free_bet for round in rounds if round.free_bet)

    def _problems(self, round: Any, bets: list[game.Bet], entries: Sequence[Any]) -> Iterator[str]:
        # A finding must never name a card, since the round may still be open.
        rule_set = self.rule_sets[round.rule_set_id]
        server_seed = round.server_seed
        if self.seed_keys:
            # Derive the seed from the house's key. Otherwise someone with access to the database
            # could insert a winning round with a seed of their own choice.
            try:
                server_seed = seeds.server_seed(round)
            except Unavailable:
                yield FOREIGN_SEED
        if round.ended is not None and shuffle.commitment(round.server_seed) != round.commitment:
            yield "Its seed does not match its commitment."
        if server_seed:
            try:
                position = replay(
                    rule_set.engine,
                    rule_set.rules,
                    server_seed=server_seed,
                    client_seed=round.client_seed,
                    bets=bets,
                    decisions=round.decisions,
                ).position
            except NotAllowed:
                yield "It holds a decision that could not have been made."
            else:
                yield from _differences(round, bets, position)
                bets = position.bets

        deal_hash = self.deal_hasher(rule_set)(round.commitment, round.client_seed)
        if {entry.terms for entry in entries if entry.kind == "stake"} - {deal_hash}:
            yield f"Its seeds, or rule set {rule_set.id}, have changed since it was staked."
        house_money = [it for it in entries if round.free_bet and it.box is None]
        account = FREE_BETS if round.free_bet else self.accounts[round.table_id]
        for entry in entries:
            accounts = FREE_ACCOUNTS if entry in house_money else [account]
            if entry.wallet != round.wallet or entry.house_account not in accounts:
                yield f"Entry {entry.id} is in another wallet or house account."
        if not _times_fit(round, entries):
            yield "Its times do not fit those of its entries."
        funding = [it for it in house_money if it.kind == "free_bet"]
        yield from _unmatched(bets, entries, funding, void=round.void is not None)
        if round.free_bet and not _leaves_its_winnings(round, bets, entries):
            yield "It is a free round, and what it left to its player is not what it won."


def _differences(round: Any, bets: Sequence[game.Bet], position: game.Position) -> Iterator[str]:
    if position.state != round.state:
        yield "Its cards and decisions differ from the replay."
    if set(position.bets) != set(bets):
        yield "Its bets and their results differ from the replay."
    choices, further = ((), 0) if round.void else (position.choices, position.max_further_stake)
    expected = [it.as_stored() for it in choices], further, not choices
    if (round.choices, round.max_further_stake, round.ended is not None) != expected:
        yield "What is left to decide differs from the replay."


def _times_fit(round: Any, entries: Sequence[Any]) -> bool:
    """Whether each stake and payout is dated at the deal or at a decision.

    A settled round must also have ended at the last of those moments.
    """
    moments = [lenient_time(round.dealt)]
    moments += [datetime.fromisoformat(it["at"]) for it in round.decisions]
    written = {lenient_time(entry.written) for entry in entries if entry.kind != "reversal"}
    ends_right = round.void is not None or lenient_time(round.ended) in (None, moments[-1])
    return ends_right and written <= set(moments)


def _leaves_its_winnings(round: Any, bets: Sequence[game.Bet], entries: Sequence[Any]) -> bool:
    """All else that came from the house must have gone back. A clearing wallet keeps nothing."""
    moved = Counter[str]()
    for entry in entries:
        moved[entry.house_account] += entry.amount
    won = game.winnings(bets) if round.ended and not round.void else 0
    return moved == Counter({FREE_BETS: won, FREE_BETS_HELD: -won if round.is_held else 0})


def _unmatched(
    bets: Sequence[game.Bet], entries: Sequence[Any], funding: Sequence[Any], *, void: bool
) -> Iterator[str]:
    """`funding` are the house's entries for a free round. Only their sum is fixed."""
    due: set[tuple[Any, ...]] = {(*it, None) for it in owed(bets)}
    if void:
        played = [entry for entry in entries if entry.kind != "reversal"]
        due |= {("reversal", it.box, it.spot, -it.amount, it.id) for it in played}
    entries = [it for it in entries if it not in funding]
    if len(entries) == len(due) and {entry[BOOKED] for entry in entries} == due:
        return
    for entry in sorted(entries, key=lambda it: it.id):
        if entry[BOOKED] not in due:
            yield f"Entry {entry.id}, a {entry.kind} of {entry.amount} minor units, was not owed."
        due.discard(entry[BOOKED])
    for kind, box, spot, amount, _ in sorted(due, key=str):
        yield f"The {kind} of {amount} minor units on box {box} {spot} has no entry."


def check_counts(players: Sequence[UUID], report: Report) -> None:
    """Find a round that was deleted with all its rows, by the count of its player's deals."""
    rounds = Round.objects.filter(player=OuterRef("player")).values("player").annotate(n=Count("*"))
    seeds = NextSeed.objects.filter(player__in=players)
    counted = seeds.annotate(stored=Coalesce(Subquery(rounds.values("n")), 0))
    for seed in counted.exclude(stored=F("dealt")):
        problem = f"{seed.dealt} rounds were dealt, and {seed.stored} are stored."
        report.find(f"player {seed.player_id}", problem)
