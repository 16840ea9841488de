"""A gambler whose money is in the operator's wallet."""

from collections import Counter
from decimal import Decimal
from functools import partial

from tests.faults.gambler import BY_POLICY, Gambler

START = Decimal(100_000)
WALLET_UNAVAILABLE, LIMIT_REACHED = "503 wallet_unavailable", "403 limit_reached"


class Abandoned(Exception):
    pass


class SeamlessGambler(Gambler):
    EXPECTED = [*BY_POLICY, WALLET_UNAVAILABLE, LIMIT_REACHED]

    def __init__(self, number, operator, urls, wallet):
        self.wallet, self.voids, self.abandoned = wallet, 0, 0
        super().__init__(number, operator, urls)

    def sign_in(self):
        return self.wallet.launch(START, account=self.name, url=self.operator.url)

    def pay(self, amount):
        """Our payments are not for this player."""

    def take_grant(self, reference, count, table):
        self.wallet.books.issues[reference] = self.name
        return super().take_grant(reference, count, table)

    def deal(self, request):
        """Sometimes it takes `wallet_unavailable` at its word, that nothing was dealt."""
        codes = []

        def send_or_give_up():
            # A try that was overdue may yet take effect.
            may_give_up = codes[-1:] == ["wallet_unavailable"] and "answer_overdue" not in codes
            if may_give_up and self.random.random() < 0.3:
                raise Abandoned
            codes.append(None)
            answer = request()
            codes[-1] = answer.refusal[1] if answer.status == 503 else None
            return answer

        return super().deal(send_or_give_up)

    def play_round(self):
        try:
            round = super().play_round()
        except Abandoned:
            self.abandoned += 1
            return
        if self.random.random() < 0.03:
            path = f"operator/rounds/{round['id']}/voids"
            self.ask(partial(self.operator.post, path, reason="A trial."), write=True)
            self.rounds[round["id"]] = Decimal()
            self.voids += 1

    def check_books(self, url):
        """Three accounts of each round must agree: its own, the ledger's and the wallet's."""
        self.player.url, books = url, self.wallet.books
        booked, moved = Counter(), Counter()
        for entry in self.player.statement("USD"):
            if entry["house_account"].startswith("table:"):
                booked[entry["round"]] += Decimal(entry["amount"])
        for it in list(books.transactions.values()):
            if it.account == self.name:
                moved[it.round] += it.change

        problems, balance = [], books.balances[self.name]
        totals = {name: sum(it.values()) for name, it in self.grants.items()}
        if (taken := {it: books.totals.get(it, [None])[0] for it in totals}) != totals:
            problems.append(f"its free bets won {totals}, and the wallet took {taken}.")
        for whose, rounds in {"its own": self.rounds, "our": booked}.items():
            if balance != (due := START + sum(totals.values()) + sum(rounds.values())):
                problems.append(f"the wallet holds {balance}, and by {whose} books {due}.")
        if (shown := Decimal(self.player.balance("USD"))) != balance:
            problems.append(f"the wallet holds {balance}, and we show {shown}.")
        for id in sorted(self.rounds.keys() | booked.keys() | moved.keys()):
            # The wallet also knows of rounds that were never dealt. They must come to nothing.
            if self.rounds.get(id) != booked.get(id) or booked[id] != moved[id]:
                problems.append(
                    f"{id} was acknowledged as {self.rounds.get(id)}, booked as {booked.get(id)} "
                    f"and moved {moved[id]} at the wallet."
                )
            if id in moved and not books.rounds[id]:
                problems.append(f"{id} is open at the wallet.")
        rounds = self.player.everything("rounds")
        problems += [f"{it['id']} is open here." for it in rounds if it["status"] == "open"]
        self.problems += [f"{self.name}: {it}" for it in problems]
        self.check_grants()
        self.check_pace(rounds)
