"""Replays rounds from their seeds, and checks that the ledger holds exactly the entries owed."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db.models import OuterRef, Subquery

from backoffice.audit.reading import AnyTime
from backoffice.audit.report import Report
from casino.refusals import Unavailable
from games import seeds
from games.engine import game, shuffle
from games.engine.replay import owed, replay
from games.models import Bet, Round, RuleSet, Table
from wallets.models import Entry, Wallet

ROUND = (
    *("id", "player_id", "table_id", "rule_set_id", "wallet", "dealt", "ended", "void"),
    *("key_id", "salt", "commitment", "client_seed", "server_seed"),
    *("state", "choices", "to_come", "decisions"),
)
ENTRY = (
    *("round", "id", "wallet", "house_account", "written"),
    *("kind", "box", "spot", "amount", "terms", "reverses_id"),
)
FOREIGN_SEED = "Its commitment does not come from one of the house's seed keys."
WALLET = Wallet.objects.filter(player=OuterRef("player"), currency=OuterRef("currency"))


class Replays:
    def __init__(self, report: Report, *, seed_keys: bool = True) -> None:
        self.report, self.seed_keys = report, seed_keys
        self.rule_sets = RuleSet.objects.defer("created_at").in_bulk()
        self.accounts = {table.id: table.house_account for table in Table.objects.all()}

    def check(self, ids: Collection[UUID]) -> list[UUID]:
        """Check these rounds, and return those that are still open."""
        with suppress(ValueError):
            return self._check(ids)
        # A row could not be read, since SQLite stores any value in any column. Check the rounds one
        # by one, to name the round that has the bad value.
        still_open = []
        for id in ids:
            with self.report.unless_unreadable(f"round {id}"):
                still_open += self._check([id])
        return still_open

    def _check(self, ids: Collection[UUID]) -> list[UUID]:
        bets, entries = defaultdict(list), defaultdict(list)
        for round_id, box, spot, stake, result, payout, bonus in Bet.objects.filter(
            round__in=ids
        ).values_list("round", *game.Bet._fields):
            bets[round_id].append(game.Bet(box, spot, stake, result, payout or 0, bonus or 0))
        booked = Entry.objects.filter(round__in=ids).annotate(written=AnyTime("created_at"))
        for entry in booked.values_list(*ENTRY, named=True):
            entries[entry.round].append(entry)

        found = Round.objects.filter(id__in=ids).annotate(
            wallet=Subquery(WALLET.values("id")[:1]),
            dealt=AnyTime("created_at"),
            ended=AnyTime("ended_at"),
        )
        rounds: list[Any] = list(found.values_list(*ROUND, named=True))
        for round in rounds:
            name = f"round {round.id}"
            with self.report.unless_unreadable(name):
                for problem in self._problems(round, bets[round.id], entries[round.id]):
                    self.report.find(name, problem)
        for gone in set(ids) - {round.id for round in rounds}:
            listed = ", ".join(str(entry.id) for entry in entries[gone]) or "none"
            self.report.find(f"round {gone}", f"It does not exist. Its entries: {listed}.")
        self.report.rounds += len(rounds)
        return [round.id for round in rounds if round.ended is None]

    def _problems(self, round: Any, bets: list[game.Bet], entries: Sequence[Any]) -> Iterator[str]:
        # A finding must never name a card, since the round may still be open.
        rule_set = self.rule_sets[round.rule_set_id]
        server_seed = round.server_seed
        if not self.seed_keys:
            self.report.without_key += 1
        else:
            # Derive the seed from the house's key. Otherwise someone with access to the database
            # could insert a winning round with a seed of their own choice.
            try:
                server_seed = seeds.server_seed(round)
            except Unavailable:
                yield FOREIGN_SEED
        if round.ended and shuffle.commitment(round.server_seed) != round.commitment:
            yield "Its seed does not match its commitment."
        if server_seed:
            position = replay(
                rule_set.engine,
                rule_set.rules,
                server_seed=server_seed,
                client_seed=round.client_seed,
                bets=bets,
                decisions=round.decisions,
            ).position
            yield from _differences(round, rule_set.engine, bets, position)
            bets = position.bets

        terms = rule_set.terms(round.commitment, round.client_seed)
        if any(entry.kind == "stake" and entry.terms != terms for entry in entries):
            yield f"Its seeds, or rule set {rule_set.id}, have changed since it was staked."
        for entry in entries:
            if (entry.wallet, entry.house_account) != (round.wallet, self.accounts[round.table_id]):
                yield f"Entry {entry.id} is in another wallet or house account."
        if not _times_fit(round, entries):
            yield "Its times do not fit those of its entries."
        yield from _unmatched(bets, entries, void=round.void is not None)


def _differences(
    round: Any, engine: game.Game, bets: Sequence[game.Bet], position: game.Position
) -> Iterator[str]:
    boxes = [made["box"] for made in round.decisions if made["action"] in engine.ACTIONS]
    if len(set(boxes) & {bet.box for bet in bets}) != len(round.decisions):
        yield "It holds a decision that could not have been made."
    if position.state != round.state:
        yield "Its cards and decisions differ from the replay."
    if set(position.bets) != set(bets):
        yield "Its bets and their results differ from the replay."
    choices = () if round.void else position.choices
    expected = [it._asdict() for it in choices], sum(it.cost for it in choices), not choices
    if (round.choices, round.to_come, round.ended is not None) != expected:
        yield "What is left to decide differs from the replay."


def _times_fit(round: Any, entries: Sequence[Any]) -> bool:
    """Whether each stake and payout is dated at the deal or at a decision.

    A settled round must also have ended at the last of those moments.
    """
    moments = [round.dealt, *(datetime.fromisoformat(it["at"]) for it in round.decisions)]
    written = {entry.written for entry in entries if entry.kind != "reversal"}
    ends_right = round.void is not None or round.ended in (None, moments[-1])
    return ends_right and written <= set(moments)


def _unmatched(bets: Sequence[game.Bet], entries: Sequence[Any], *, void: bool) -> Iterator[str]:
    due: set[tuple[str, int, str, int, int | None]] = {(*it, None) for it in owed(bets)}
    if void:
        played = [entry for entry in entries if entry.kind != "reversal"]
        due |= {("reversal", it.box, it.spot, -it.amount, it.id) for it in played}
    for entry in entries:
        booked = entry.kind, entry.box, entry.spot, entry.amount, entry.reverses_id
        if booked not in due:
            yield f"Entry {entry.id}, a {entry.kind} of {entry.amount} minor units, was not owed."
        due.discard(booked)
    for kind, box, spot, amount, _ in sorted(due):
        yield f"The {kind} of {amount} minor units on box {box} {spot} has no entry."
