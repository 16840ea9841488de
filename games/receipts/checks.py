"""Checks a proof, a receipt or a saved round from the file alone, as docs/fairness.md describes."""

from collections.abc import Collection, Iterator
from itertools import pairwise
from typing import Any

from casino import signing
from games.engine import GAMES, rules, shuffle
from games.engine.game import Bet, Decision, Game, Position, WouldRound, lacking_main_bet
from games.engine.replay import TIME_LIMIT, NotAllowed, Replay, owed, replay
from games.receipts import inclusion
from games.receipts.document import Field, Step, Unreadable, quote, require_shallow
from wallets import money
from wallets.log.notes import Key

PURPOSE = "receipt"
RECEIPT_ONLY = ("rules", "decisions", "entries", "signature")


def is_receipt(document: Any) -> bool:
    """Whether the document has any field that only a receipt has.

    One field is enough, so that a forger cannot skip a receipt's checks by removing another.
    """
    return isinstance(document, dict) and any(part in document for part in RECEIPT_ONLY)


def verify(
    document: Any, keys: Collection[str] = (), witnesses: Collection[Key] = ()
) -> list[Step]:
    """Run every check, and return what each found.

    One of `keys`, if any are given, must have signed, and each of `witnesses` must have cosigned.
    """
    try:
        require_shallow(document)
    except Unreadable as fault:
        return [Step("Reading the file", faults=[str(fault)])]
    whole, proved = Field(document), inclusion.is_proof(document)
    round = whole["receipt"] if proved else whole
    steps = [*_until_unreadable("the round", _replay(round)), _signature(round, keys)]
    # The proofs are compared with the receipt, which means nothing unless the receipt is sound.
    if proved and not any(step.faults for step in steps):
        steps += _until_unreadable("the proof", inclusion.steps(whole, keys, witnesses))
    if witnesses and not proved:
        steps.append(
            Step("Witnesses", faults=["Only a proof has cosignatures. Fetch the round's."])
        )
    return steps


def _until_unreadable(what: str, steps: Iterator[Step]) -> Iterator[Step]:
    try:
        yield from steps
    except Unreadable as fault:
        yield Step(f"Reading {what}", faults=[str(fault)])


def _replay(round: Field) -> Iterator[Step]:
    checks = _RoundChecker(round)
    yield checks.commitment()
    yield checks.house_rules()
    played, decisions = checks.play()
    yield decisions
    yield checks.cards(played)
    yield checks.payouts(played.position)
    if checks.signed:
        yield checks.ledger(played.position)


class _RoundChecker:
    def __init__(self, round: Field) -> None:
        self.round, self.signed = round, is_receipt(round.value)
        self.game: Game = GAMES[round["game"].one_of(GAMES)]
        if round["status"].value == "open":
            raise Unreadable("This round is still open. Its seed is shown once it has ended.")
        self.void = round["status"].one_of(["settled", "void"]) == "void"
        self.rules = round["rules"].value if self.signed else self.game.DEFAULT_RULES
        self.server_seed = round["fairness"]["server_seed"].matching(
            "[0-9a-f]{64}", "64 lower-case hex digits"
        )
        self.client_seed = round["fairness"]["client_seed"].matching(
            r"[^\ud800-\udfff]{0,64}", "text of up to 64 characters"
        )
        self.digits = round["staked"].decimal_places()

    def commitment(self) -> Step:
        digest = shuffle.commitment(self.server_seed)
        notes = [
            f"The server seed is {self.server_seed}.",
            f"Its SHA-256 is {digest}.",
            "That should be the commitment that you were given before the deal.",
        ]
        claimed, source = self.round["fairness"]["commitment"], "fairness.server_seed hashes to"
        return Step("Commitment", notes, claimed.differences_from(digest, source))

    def house_rules(self) -> Step:
        try:
            rules.check_old(self.game, self.rules)
        except rules.RulesError as fault:
            raise Unreadable(f"rules: {fault}") from None
        defaults = rules.flatten(self.game, self.game.DEFAULT_RULES)
        changes = [
            f"But {name} is {quote(value)} here, not {quote(defaults[name])}."
            for name, value in rules.flatten(self.game, self.rules).items()
            if value != defaults[name]
        ]
        source = "The receipt gives" if self.signed else "A saved round has none, so this assumes"
        notes = [f"{source} the default rules of {self.game.NAME}.", *changes]
        if build := self.round.value.get("build"):
            notes.append(f"The house says that the build {quote(build)} dealt it.")
        return Step("Rules", notes)

    def play(self) -> tuple[Replay, Step]:
        """Take the decisions one at a time, to see that each was open to the player."""
        try:
            return self._play(self.opening_bets(), self.decisions())
        except KeyError as missing:
            raise Unreadable(f"rules: this round needs {missing}, which is missing.") from None
        except WouldRound as fault:
            raise Unreadable(f"bets: {fault}") from None

    def _play(self, bets: list[Bet], decisions: list[tuple[Decision, Any]]) -> tuple[Replay, Step]:
        seeds = {"server_seed": self.server_seed, "client_seed": self.client_seed}
        played = replay(self.game, self.rules, **seeds, bets=bets, decisions=[])
        notes: list[str] = []
        for (action, box), by in decisions:
            try:
                played.decide(Decision(action, box), by)
            except NotAllowed:
                faults = [
                    f"The decision {quote(action)} on box {quote(box)} is not open to the player "
                    "on the cards that fairness.server_seed and fairness.client_seed deal."
                ]
                return played, Step("Decisions", notes, faults)
            notes.append(f"Box {box}: {action}.")
        if (choices := played.position.choices) and not self.void:
            faults = [f"Box {choices[0].box} needs a decision, and the round has none."]
            return played, Step("Decisions", notes, faults)
        if choices:
            notes.append("The round was voided before its last decision.")
        return played, Step("Decisions", notes or ["There was nothing to decide."])

    def opening_bets(self) -> list[Bet]:
        boxes, opening = range(1, self.game.BOXES + 1), {}
        for bet in self.round["bets"].items():
            if (spot := bet["spot"].value) in self.game.OPENING_SPOTS:
                box = bet["box"].one_of(boxes)
                opening[box, spot] = Bet(box, spot, bet["stake"].units(self.digits))
        if not opening:
            raise Unreadable(f"bets has no bet on {' or '.join(self.game.OPENING_SPOTS)}.")
        if lone := lacking_main_bet(self.game, list(opening.values())):
            raise Unreadable(f"bets has {lone.spot} on box {lone.box} without its main bet.")
        return sorted(opening.values())

    def decisions(self) -> list[tuple[Decision, Any]]:
        """Each with who made it. A saved round does not say, so the time limit may have."""
        if self.signed:
            made = self.round["decisions"].items()
            return [(Decision(it["action"].value, it["box"].value), it["by"].value) for it in made]
        try:
            return [(it, TIME_LIMIT) for it in self.game.decided(self.round["state"].value)]
        except (LookupError, TypeError):
            raise Unreadable(f"state is not that of a round of {self.game.NAME}.") from None

    def cards(self, played: Replay) -> Step:
        cards = " ".join(played.drawn)
        notes = [f"With the client seed {quote(self.client_seed)}, the shoe deals {cards}."]
        source = "fairness.server_seed and fairness.client_seed give"
        faults = self.round["state"].differences_from(played.position.state, source)
        return Step("Cards", notes, faults)

    def payouts(self, position: Position) -> Step:
        bets, notes, due = position.bets, [], {}
        for bet in bets:
            played = bet.result, bet.payout, bet.bonus
            result, paid, bonus = ("void", bet.stake, 0) if self.void else played
            stake = self.format(bet.stake)
            due[f"box {bet.box} {bet.spot}"] = {
                "stake": stake,
                "result": result,
                "payout": self.format(paid),
                "bonus": self.format(bonus),
            }
            with_bonus = f", of which {self.format(bonus)} is bonus" if bonus else ""
            notes.append(
                f"Box {bet.box} {bet.spot} {stake}: {result}, {self.format(paid)} back{with_bonus}."
            )
        claimed = [
            (f"box {bet['box'].value} {bet['spot'].value}", bet)
            for bet in self.round["bets"].items()
        ]
        staked = sum(bet.stake for bet in bets)
        paid = sum(bet.payout for bet in bets)
        totals: dict[str, Any] = {"staked": self.format(staked), "paid": self.format(paid)}
        if self.void:
            # A round that an earlier release sent has no `void` field, and must still pass.
            undone = {"void": totals} if "void" in self.round.value else {}
            totals = totals | {"paid": totals["staked"]} | undone
        faults = _match("bets", claimed, due)
        faults += self.round.differences_from(totals, "the bets come to")
        return Step("Payouts", notes, faults)

    def ledger(self, position: Position) -> Step:
        owner = {
            "round": self.round["id"].value,
            "player": self.round["player"].value,
            "currency": self.round["currency"].value,
        }
        due = {}
        for kind, box, spot, amount in owed(position.bets):
            name = f"{kind} of box {box} {spot}"
            due[name] = owner | {"amount": self.format(amount)}
            if self.void:
                due[f"reversal of {name}"] = owner | {"amount": self.format(-amount)}

        entries, claimed = self.round["entries"].items(), []
        for entry in entries:
            kinds = [entry["kind"].value]
            kinds += [it["kind"].value for it in entries if it["id"] == entry["reverses"]]
            name = f"box {entry['box'].value} {entry['spot'].value}"
            claimed.append((" of ".join(map(str, [*kinds, name])), entry))

        faults = _match("entries", claimed, due)
        for before, entry in pairwise(entries):
            # Other rounds may come between two entries, unless they were written together.
            if before["created_at"] == entry["created_at"]:
                balance = before["balance"].units(self.digits, least=0)
                balance += entry["amount"].units(self.digits, least=-money.MAX_AMOUNT)
                source = f"{before.path}.balance and {entry.path}.amount make"
                faults += entry["balance"].differences_from(self.format(balance), source)
        notes = [f"{name.capitalize()}: {entry['amount']}." for name, entry in due.items()]
        return Step("Ledger entries", notes, faults)

    def format(self, units: int) -> str:
        return money.format_amount(units, self.digits)


def _match(where: str, claimed: list[tuple[str, Field]], due: dict[str, Any]) -> list[str]:
    """Every item that is due must be there once, and no other, in any order."""
    faults, missing = [], dict(due)
    for name, item in claimed:
        if name in missing:
            faults += item.differences_from(missing.pop(name), f"the replay of the {name} gives")
        else:
            faults.append(f"{item.path}, {quote(name)}, has no place in the replay.")
    return faults + [f"{where} lacks the {name}." for name in missing]


def _signature(round: Field, keys: Collection[str]) -> Step:
    def failed(fault: str) -> Step:
        return Step("Signature", faults=[fault])

    document = round.value
    if not is_receipt(document):
        if keys:
            return failed("This is unsigned, so no key can vouch for it. Fetch its receipt.")
        return Step("Signature", ["None: a saved round is unsigned, and anyone could write one."])
    signature = document.get("signature")
    if signature is None:
        return failed("signature is missing from this receipt.")
    signed = {name: value for name, value in document.items() if name != "signature"}
    if not signing.verify(PURPOSE, signed, signature):
        try:
            for each in round.times():
                each.time()
        except Unreadable as fault:  # Some programs write each time anew when they save JSON.
            return failed(f"signature does not match. {fault} Save the receipt as it was sent.")
        return failed("signature does not match: the receipt was changed after it was signed.")

    key = bytes.fromhex(signature["public_key"]).hex()
    if key in keys:
        return Step("Signature", [f"Signed by the trusted key {key}."])
    if keys:
        return failed(f"signature.public_key is {key}, which is not the pinned key.")
    return Step("Signature", [f"Signed by the UNKNOWN key {key}. Anyone can make a key."])
