"""Random presses on a network that delays, drops and repeats. What is staked is what was shown."""

from collections import Counter
from contextlib import contextmanager
from decimal import Decimal
from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser.client.proxy import Proxy
from tests.browser.client.visitor import Visitor, script
from tests.harness.callers import BLACKJACK, POKER, RED_DOG
from tests.harness.processes import wait_for

pytestmark = [pytest.mark.only_on("sqlite"), pytest.mark.slow]

PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}
STEPS_A_STAKE = 300  # At most. It is far more than is needed.


class UnshownStakeError(AssertionError):
    pass


def stakes_of(round):
    """As the felt has them: a double lies on its bet, and a split takes the place of insurance."""
    stakes = Counter()
    for bet in round["bets"]:
        spot = {"double": "bet", "split_double": "split"}.get(bet["spot"], bet["spot"])
        stakes[f"{bet['box']} {spot}"] += Decimal(bet["stake"])
    return {
        name: str(stake)
        for name, stake in stakes.items()
        if "insurance" not in name or name.replace("insurance", "split") not in stakes
    }


class Run:
    """Only the run delivers moves, so it can look at the felt at the moment that each one lands."""

    def __init__(self, visitor, proxy, table, seed, *, taps):
        self.visitor, self.page, self.proxy, self.table = visitor, visitor.page, proxy, table
        self.random, self.felt = Random(seed), None
        self.touch = self.page.touchscreen.tap if taps else self.page.mouse.click
        self.strays = []  # Moves that the network still holds, though it has hung up on the page.
        self.staked, self.done = {}, Counter()

    def play(self, *, stakes):
        steps = {self.press: 30, self.let_time_pass: 4, self.deliver_a_stray: 1}
        steps |= {self.lose_the_network: 1, self.reload: 0.4, self.leave_and_return: 0.6}
        self.proxy.is_flaky = True
        for _ in range(STEPS_A_STAKE * stakes):
            done = self.done
            if done["stakes"] >= stakes and done["raises and calls"] and done["late copies"]:
                return self.check_at_rest()
            self.random.choices([*steps], steps.values())[0]()
            self.page.wait_for_timeout(20)
            self.proxy.is_down &= self.random.random() < 0.8
            for _ in range(len(self.proxy.moves)):
                self.meet(self.proxy.moves.pop(0))
        pytest.fail(f"The table is stuck: {self.done}, {self.look()}")

    def look(self):
        """Away from the table, `felt` stays as the player last saw it."""
        seen = self.page.evaluate(script("read-felt"))
        self.felt = seen or self.felt
        return seen

    def press(self):
        if not (seen := self.look()):
            self.page.clock.fast_forward(1000)
            return
        # A late copy does most harm just as the page has moved on.
        while self.strays and not seen["is_busy"] and self.random.random() < 0.7:
            self.deliver_a_stray()
        (kind,) = self.random.choices(["primary", "buttons", "fields"], [3, 1, 2])
        point = self.random.choice(seen[kind])
        for gap in [1000, *self.random.choice([[], [], [250], [100, 100], [600, 600]])]:
            self.visitor.space_presses(gap)
            self.touch(*point)

    def let_time_pass(self):
        self.page.clock.fast_forward(self.random.choice([1000, 5000, 25_000]))

    def lose_the_network(self):
        self.proxy.is_down = True

    def reload(self):
        self.look()
        self.page.reload(wait_until="commit")

    def leave_and_return(self):
        self.look()
        for address in ("#/history", f"#/tables/{self.table}"):
            self.page.evaluate("address => location.hash = address", address)
            self.page.wait_for_timeout(50)

    def meet(self, move):
        fates = {"answered": 5, "delayed": 2, "unanswered": 1, "lost": 1, "stray": 3, "refused": 2}
        (fate,) = self.random.choices([*fates], fates.values())
        if self.proxy.is_down:
            fate = self.random.choice(["lost", "stray"])
        if fate == "delayed":
            self.proxy.moves.append(move)
            return
        if fate == "answered":
            move.answer(self.deliver(move))
        elif fate == "refused":
            move.refuse(503, "wallet_unavailable")
        elif fate == "unanswered":
            self.deliver(move)
        elif fate == "stray":
            self.strays.append(move)
        move.hang_up()

    def deliver_a_stray(self):
        if self.strays:
            self.done["late copies"] += 1
            self.deliver(self.strays.pop(self.random.randrange(len(self.strays))))

    def deliver(self, move):
        self.look()
        answer = move.deliver()
        for round in self.visitor.api.get("rounds?limit=2").expect(200)["results"]:
            if self.staked.get(round["id"]) != (stakes := stakes_of(round)):
                if (stakes, True) != (self.felt["stakes"], self.felt["is_busy"]):
                    raise UnshownStakeError(f"{stakes} was staked, and the felt was {self.felt}")
                self.done["raises and calls"] += round["id"] in self.staked
                self.staked[round["id"]] = stakes
                self.done["stakes"] += 1
        return answer

    def check_at_rest(self):
        def is_at_rest():
            while self.proxy.moves:
                move = self.proxy.moves.pop(0)
                move.answer(self.deliver(move))
            self.page.clock.fast_forward(1000)
            return (seen := self.look()) and not seen["is_busy"]

        self.proxy.is_down = self.proxy.is_flaky = False
        wait_for(is_at_rest, "the table")
        while self.strays:
            self.deliver_a_stray()
        rounds = self.visitor.rounds()
        assert {round["id"]: stakes_of(round) for round in rounds} == self.staked
        if self.felt["has_cards"] or rounds[0]["status"] == "open":
            assert self.felt["stakes"] == stakes_of(rounds[0])
        balance = f"{Decimal(self.visitor.api.balance()):,}"
        self.visitor.poll_until(lambda: self.visitor.balance.text_content() == balance)


@pytest.fixture
def seated(browser, server, server_operator):
    @contextmanager
    def seated(table, seed, *, taps=False, edits=None):
        faults = []
        with Proxy(server, seed) as proxy, browser.new_context(**PHONE if taps else {}) as context:
            proxy.edits = edits or {}
            visitor = Visitor(context.new_page(), server, server_operator)
            visitor.page.on("pageerror", lambda error: faults.append(str(error)))
            visitor.page.clock.install()
            visitor.page.goto(visitor.launch_url(table=table).replace(server.url, proxy.url))
            expect(visitor.banner).to_be_visible()
            assert visitor.page.url.startswith(proxy.url)
            yield Run(visitor, proxy, table, seed, taps=taps)
        assert faults == []

    return seated


@pytest.mark.parametrize(("table", "taps"), [(RED_DOG, False), (POKER, True)])
def test_what_is_staked_is_what_the_felt_showed(seated, table, taps):
    with seated(table, seed=1, taps=taps) as run:
        run.play(stakes=6)


@pytest.mark.slow(on_demand=True)
@pytest.mark.parametrize("taps", [False, True])
@pytest.mark.parametrize("table", [RED_DOG, POKER, BLACKJACK])
def test_so_it_is_in_a_long_run(seated, table, taps):
    with seated(table, seed=2 + taps, taps=taps) as run:
        run.play(stakes=30)


@pytest.mark.slow(on_demand=True)
@pytest.mark.parametrize(
    "edits",
    [
        {"seat.js": ("this.#pressed = choices.map(", "void choices.map(")},
        {"send-move.js": ("await cancel(move);", "{};")},
    ],
    ids=["a call shows no chip", "a move is given up uncancelled"],
)
def test_the_run_notices_a_broken_gate(seated, edits):
    with seated(POKER, seed=1, edits=edits) as run, pytest.raises(UnshownStakeError):
        run.play(stakes=200)
