"""Two more operators in the history: Acme, whose money we hold, and Orbit, which holds its own."""

from io import StringIO
from pathlib import Path
from tempfile import NamedTemporaryFile

from django.core.management import call_command

from tests.harness.callers import POKER, Operator
from tests.harness.processes import ROOT
from tests.harness.receiver import Receiver
from tests.harness.wallet import Call, Wallet

ERASED_IDS = ("gone-1", "6F9619FF-8B86-D011-B42D-00C04FC964FF")
ROSTER = "external_id,currency,balance,status\n007,USD,12.50,\n008,USD,0,blocked\n"


def command(*arguments):
    printed = StringIO()
    call_command(*arguments, stdout=printed, stderr=StringIO())
    return printed.getvalue().strip()


def deal_until(deal, wanted):
    return next(round for round in (deal() for _ in range(100)) if wanted(round))


class Acme:
    def __init__(self, players):
        logo = Path(ROOT, "tests/integrations/logos/logo.svg")
        origin = "--frame-origin=https://www.acme.example"
        command("create_operator", "acme", origin, "--colour=0a7f3c", f"--logo={logo}")
        self.key = key = Operator.named("acme")
        self.receiver = Receiver().__enter__().subscribe(key)
        self.guest = players["guest"] = key.new_player("guest", external_id="1001")
        key.deposit(self.guest, "50.00", reference="Deposit-1").expect(201)
        self.guest.finish(self.guest.deal(("ante", 1), currency="USD").expect(201))
        self.guest.post("wallets/FUN/refills").expect(201)
        key.withdraw(self.guest, "1.00", currency="FUN", reference="Withdrawal-1").expect(201)
        key.post("operator/cancellations", reference="Deposit-2").expect(201)
        tester = key.new_player("tester", external_id="qa-1", test=True)
        key.deposit(tester, "400.00", reference="Deposit-3").expect(201)
        with NamedTemporaryFile("w", suffix=".csv") as file:
            print(ROSTER, end="", file=file, flush=True)
            command("import_players", file.name, "--operator=acme")

    def erase(self):
        """From here on the webhook fails, so some events await a retry."""
        self.delivered = {call.event["id"] for call in self.receiver.calls}
        self.receiver.answer = lambda call: 500
        for external_id in ERASED_IDS:
            player = self.key.new_player(external_id=external_id)
            limit = {"currency": "USD", "kind": "wager", "period": "day", "amount": "5.00"}
            player.send("PUT", "me/limits", limit).expect(200)
            player.post("me/exclusions", indefinite=True).expect(201)
            self.key.amend(player, status="blocked").expect(200)
            path = f"operator/players/{player.id}"
            assert self.key.send("DELETE", path, {"reason": "They asked"}).status < 300

    def ask_for_approval(self):
        self.adjustment = {
            "currency": "USD",
            "amount": "500.00",
            "reference": "Gift-1",
            "reason": "A prize",
        }
        path = f"operator/players/{self.guest.id}/adjustments"
        self.key.post(path, **self.adjustment).expect(202)
        self.key.deposit(self.guest, "5.00", reference="Deposit-4").expect(201)  # Never yet sent.


class Orbit:
    def __init__(self, players):
        self.wallet = Wallet("orbit").__enter__()
        self.wallet.secret = command("create_operator", "orbit", "--wallet-url", self.wallet.url)
        self.key = Operator.named("orbit")
        self.ann = players["ann"] = self.wallet.launch("1000", account="ann", game=POKER)
        round = self.ann.finish(self.ann.deal(("ante", 1), currency="USD").expect(201))
        self.key.post(f"operator/rounds/{round['id']}/voids", reason="A fault").expect(201)
        self.wallet.client().launch_demo({"game": POKER})

    def leave_a_round_open_and_a_win_owed(self):
        self.open = self.ann.deal(("ante", 2), currency="USD").expect(201)
        self.wallet.answer = lambda call: None if call.kind == "win" else call.take()
        self.won = deal_until(
            lambda: self.ann.finish(self.ann.red_dog(currency="USD").expect(201)),
            lambda it: it["paid"] != "0.00",
        )
        self.wallet.answer = Call.take
        self.balance = self.wallet.balance_of(self.ann)
