"""Plays rounds again from their seeds, and matches what they owe to the ledger, both ways."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db.models import OuterRef, Subquery

from backoffice.audit.report import Report
from casino.refusals import Unavailable
from games import seeds
from games.engine import game, shuffle
from games.models import Bet, NextSeed, Round, RuleSet, Table
from wallets.models import Entry, Wallet

ROUND = (
    *("id", "player_id", "table_id", "rule_set_id", "wallet", "created_at", "ended_at", "void"),
    *("key_id", "salt", "commitment", "client_seed", "server_seed"),
    *("state", "choices", "to_come", "decisions"),
)
ENTRY = (
    *("round", "id", "wallet", "house_account", "created_at"),
    *("kind", "box", "spot", "amount", "terms", "reverses_id"),
)
WALLET = Wallet.objects.filter(player=OuterRef("player"), currency=OuterRef("currency"))


class Replays:
    def __init__(self, report: Report) -> None:
        self.report = report
        self.rule_sets = RuleSet.objects.in_bulk()
        self.accounts = {table.id: table.house_account for table in Table.objects.all()}
        held = [seeds.key_id(key) for key in settings.SEED_KEYS]
        self.holds_keys = NextSeed.objects.filter(key_id__in=held).exists()

    def check(self, ids: Collection[UUID]) -> list[UUID]:
        """Check these rounds, and return those that are still open."""
        with suppress(ValueError):
            return self._check(ids)
        # SQLite stores any value in any column. Go one by one, to name the round that has it.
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
        for entry in Entry.objects.filter(round__in=ids).values_list(*ENTRY, named=True):
            entries[entry.round].append(entry)

        found = Round.objects.filter(id__in=ids).annotate(wallet=Subquery(WALLET.values("id")[:1]))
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
        return [round.id for round in rounds if round.ended_at is None]

    def _problems(self, round: Any, bets: list[game.Bet], entries: Sequence[Any]) -> Iterator[str]:
        # No problem may quote a replayed card: the round could still be open.
        rule_set = self.rule_sets[round.rule_set_id]
        server_seed = round.server_seed
        if not self.holds_keys:
            self.report.without_key += 1
        else:
            # Or an insider could book a round from a seed of their own choosing.
            try:
                server_seed = seeds.server_seed(round)
            except Unavailable:
                yield "Its commitment does not come from one of the house's seed keys."
        if round.ended_at and shuffle.commitment(round.server_seed) != round.commitment:
            yield "Its seed does not match its commitment."
        if server_seed:
            position = _replay(round, rule_set, server_seed, bets)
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


def _replay(round: Any, rule_set: RuleSet, seed: str, bets: Sequence[game.Bet]) -> game.Position:
    engine = rule_set.engine
    opening = game.opening_bets(engine, bets)
    shoe = shuffle.shoe(seed, round.client_seed, engine.decks(rule_set.rules))
    decisions = {made["box"]: made["action"] for made in round.decisions}
    return engine.play(rule_set.rules, shoe, opening, decisions)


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
    if (round.choices, round.to_come, round.ended_at is not None) != expected:
        yield "What is left to decide differs from the replay."


def _times_fit(round: Any, entries: Sequence[Any]) -> bool:
    """Entries of play are written at the deal or at a decision. The last of these ends it."""
    moments = [round.created_at, *(datetime.fromisoformat(it["at"]) for it in round.decisions)]
    written = {entry.created_at for entry in entries if entry.kind != "reversal"}
    ends_right = round.void is not None or round.ended_at in (None, moments[-1])
    return ends_right and written <= set(moments)


def _unmatched(bets: Sequence[game.Bet], entries: Sequence[Any], *, void: bool) -> Iterator[str]:
    owed: set[tuple[str, int, str, int, int | None]] = set()
    owed |= {("stake", bet.box, bet.spot, -bet.stake, None) for bet in bets}
    owed |= {("payout", bet.box, bet.spot, bet.payout, None) for bet in bets if bet.payout}
    if void:
        played = [entry for entry in entries if entry.kind != "reversal"]
        owed |= {("reversal", it.box, it.spot, -it.amount, it.id) for it in played}
    for entry in entries:
        booked = entry.kind, entry.box, entry.spot, entry.amount, entry.reverses_id
        if booked not in owed:
            yield f"Entry {entry.id}, a {entry.kind} of {entry.amount} minor units, was not owed."
        owed.discard(booked)
    for kind, box, spot, amount, _ in sorted(owed):
        yield f"The {kind} of {amount} minor units on box {box} {spot} has no entry."
