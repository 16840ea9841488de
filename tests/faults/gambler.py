"""A client that plays through faults, retries with its keys, and keeps books of its own."""

import random
import re
import time
from collections import Counter
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from functools import partial
from itertools import count, pairwise
from threading import Event

import requests

from tests.harness.callers import BACCARAT, BLACKJACK, POKER, RED_DOG, Operator

PATIENCE = 180  # Seconds of retrying before the service counts as lost.
SPOTS = {
    RED_DOG: [["bet"]],
    POKER: [["ante"], ["pairplus"], ["ante", "pairplus"]],
    BLACKJACK: [["bet"], ["bet", "perfect_pairs", "twenty_one_three"]],
    BACCARAT: [["banker"], ["player", "tie", "banker_pair"]],
}
POLICY = {
    "min_round_seconds": 0.2,
    "one_round_at_a_time": True,
    "max_boxes": 3,
    "reminder_minutes": 1,
}
TOO_SOON, REMINDER, NO_LIMITS = BY_POLICY = [
    f"409 {it}" for it in ("deal_too_soon", "reminder_due", "session_limits_required")
]


class Gambler:
    EXPECTED = BY_POLICY

    def __init__(self, number, operator, urls):
        self.called_off = Event()  # Once it is set, nothing is tried again.
        self.random, self.urls, self.name = random.Random(number), urls, f"gambler-{number}"
        self.operator = Operator(operator.token, operator.url)
        self.player = self.sign_in()
        self.keys = (f"round-{n}" for n in count())
        self.rounds = {}  # What each came to, by id.
        self.payments = {}  # By reference.
        self.grants = {}  # By reference: what each of its rounds won, by id.
        self.expiry = str(datetime.now(UTC).date() + timedelta(days=7))
        self.answers = Counter()
        self.slowest = 0  # The seconds that any one request has taken.
        self.problems = []

    def sign_in(self):
        return self.operator.new_player(self.name)

    def outcome_of(self, answer):
        """Its status, or a name if it is a refusal to count apart and try again."""
        named = f"{answer.status} {answer.refusal[1]}" if answer.status >= 400 else None
        return named if named in self.EXPECTED else answer.status

    def obey(self, refusal):
        """Do what the policy asks. If that fails, the next try is refused again."""
        with suppress(requests.RequestException):
            if refusal == REMINDER:
                self.player.post("me/session/acknowledgements")
            if refusal == NO_LIMITS:
                self.player.limit_session(minutes=1440, currency="USD", loss=100_000)

    def ask(self, request, *, write=False):
        """Send it to either server until one answers. Some answers are lost on purpose."""
        deadline = time.monotonic() + PATIENCE
        while (asked := time.monotonic()) < deadline and not self.called_off.is_set():
            self.player.url = self.operator.url = self.random.choice(self.urls)
            try:
                answer = request()
            except requests.RequestException:
                answer = None
            self.slowest = max(self.slowest, time.monotonic() - asked)
            outcome = self.outcome_of(answer) if answer else "no answer"
            self.answers[outcome] += 1
            if answer and answer.status == 503:
                assert "Retry-After" in answer.headers, answer
            elif isinstance(outcome, int) and not (write and self.random.random() < 0.02):
                assert answer.status < 300, answer
                return answer.body
            self.obey(outcome)
            time.sleep(self.random.uniform(0.05, 0.5))
        raise TimeoutError("The service did not come back.")

    def served(self):
        return self.answers[200] + self.answers[201]

    def pay(self, amount):
        reference = f"{self.name}-{len(self.payments)}"
        pay = self.operator.deposit if amount > 0 else self.operator.withdraw
        self.ask(partial(pay, self.player, abs(amount), reference=reference), write=True)
        self.payments[reference] = Decimal(amount)

    def deal(self, request):
        return self.ask(request, write=True)

    def play_round(self):
        stake = partial(self.random.randint, 1, 5)
        table = self.random.choice(list(SPOTS))
        boxes = range(1, self.random.randint(2, 4) if table in (POKER, BLACKJACK) else 2)
        spots = self.random.choice(SPOTS[table])
        bets = [(spot, stake(), box) for box in boxes for spot in spots]
        key = next(self.keys)
        deal = partial(self.player.deal, *bets, table=table, currency="USD", key=key)
        round = self.play_out(self.deal(deal))
        self.rounds[round["id"]] = Decimal(round["paid"]) - Decimal(round["staked"])
        return round

    def play_free_bets(self):
        """Take a grant and play it out, or cancel it after its first round is dealt."""
        reference, count = f"{self.name}-free-{len(self.grants)}", self.random.randint(1, 3)
        table, is_cancelled = self.random.choice(list(SPOTS)), self.random.random() < 0.3
        grant, won = self.take_grant(reference, count, table), {}
        for _ in range(1 if is_cancelled else count):
            deal = partial(self.player.free_bet, grant, SPOTS[table][0][0], key=next(self.keys))
            round = self.ask(deal, write=True)
            if is_cancelled:
                path = f"operator/free-bets/{grant['id']}"
                self.ask(partial(self.operator.send, "DELETE", path), write=True)
            round = self.play_out(round)
            gain = Decimal(round["paid"]) - Decimal(round["staked"])
            assert Decimal(round["won"]) == max(gain, 0), "A free round won the wrong amount."
            won[round["id"]] = max(gain, 0)
        self.grants[reference] = won

    def take_grant(self, reference, count, table):
        terms = {"reference": reference, "tables": [table], "expires_at": self.expiry}
        return self.ask(partial(self.operator.give, self.player, count, **terms), write=True)

    def play_out(self, round):
        while round["status"] == "open":
            if self.random.random() < 0.2:
                resumed = self.ask(partial(self.player.get, f"rounds/{round['id']}"))
                assert resumed["state"] == round["state"], "An open round changed."
            choice = self.random.choice(round["actions"])
            dealt, step = cards(round), round["step"]
            round = self.ask(
                partial(self.player.act, round, choice["action"], choice["box"]), write=True
            )
            assert cards(round) >= dealt, "The cards changed."
            assert round["step"] == step + 1, "A decision was taken twice, or not at all."
        return round

    def play(self, done):
        try:
            self.pay(100_000)
            self.play_free_bets()
            while not done.is_set():
                self.play_round()
                if self.random.random() < 0.1:
                    self.play_free_bets()
                if self.random.random() < 0.1:
                    self.pay(self.random.choice([-7, 5]))
        except (AssertionError, TimeoutError) as problem:
            self.problems.append(f"{self.name}: {problem}")

    def check_books(self, url):
        self.player.url = url
        entries = self.player.statement("USD")
        booked = Counter()
        for entry in entries:
            booked[entry["round"] or entry["reference"]] += Decimal(entry["amount"])
        acknowledged = self.rounds | self.payments | self.free_rounds()
        for cause in booked.keys() | acknowledged.keys():
            if booked.get(cause) != acknowledged.get(cause):
                self.problems.append(
                    f"{self.name}: {cause} was acknowledged as {acknowledged.get(cause)} "
                    f"and booked as {booked.get(cause)}."
                )
        if sum(acknowledged.values()) != Decimal(self.player.balance("USD")):
            self.problems.append(f"{self.name}: its own sum is not its balance.")
        self.check_grants()
        self.check_pace(self.player.everything("rounds"))

    def check_pace(self, rounds):
        times = [datetime.fromisoformat(it["created_at"]) for it in rounds]
        least = timedelta(seconds=POLICY["min_round_seconds"])
        if any(abs(one - other) < least for one, other in pairwise(times)):
            self.problems.append(f"{self.name}: it was dealt to sooner than the policy allows.")

    def free_rounds(self):
        return {id: won for rounds in self.grants.values() for id, won in rounds.items()}

    def check_grants(self):
        kept = self.player.everything("me/free-bets")
        ours = {it["reference"]: (it["played"], Decimal(it["won"]), it["left"]) for it in kept}
        own = {name: (len(it), sum(it.values()), 0) for name, it in self.grants.items()}
        if ours != own or not all(it["ended_at"] for it in kept):
            self.problems.append(f"{self.name}: its grants came to {own}, and we have {ours}.")


def cards(round):
    return Counter(re.findall(r"'([2-9TJQKA][cdhs])'", repr(round["state"])))
