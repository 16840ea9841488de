"""A few days in a small casino, played on the code of the newest release."""

from datetime import timedelta
from uuid import UUID, uuid4

from django.conf import settings
from django.contrib.auth.models import Group
from django.core.management import call_command
from django.test import Client, override_settings
from django_otp.plugins.otp_totp.models import TOTPDevice

from backoffice import approvals
from backoffice.models import MoneyRequest
from casino.operators import api_keys
from casino.staff.models import Staff
from games.models import RuleSet, Table
from odds import rule_sets
from play import voids
from tests.harness.callers import PASSWORD, POKER, RED_DOG, Operator, Player
from tests.releases.recording.brands import Acme, Orbit, deal_until
from wallets.models import Currency

BY = "staff:manager"
CLIENT_SEED = 'größer "7" 🎲'  # Hashes and signatures must escape it as they always did.


class History:
    def __init__(self, clock):
        self.clock, self.players = clock, {}
        call_command("migrate", verbosity=0)
        self.operator = Operator(api_keys.create("cashier", operator="house"))
        self.hire_staff()
        retired = {name: getattr(settings, name)[1:] for name in ("SEED_KEYS", "SIGNING_KEYS")}
        with override_settings(**retired):
            self.regular = self.players["regular"] = Player.register("regular")
            self.pay()
            self.play()
            self.run_jobs_after(days=2, microseconds=123_456)  # The first day has whole seconds.
        self.regular.token = self.new_token(self.regular)
        self.cursor = self.operator.get("operator/ledger").expect(200)["cursor"]
        self.void()
        self.protect()
        self.ask_for_money()
        self.ask_for_rules()
        self.acme, self.orbit = Acme(self.players), Orbit(self.players)
        self.run_jobs_after(minutes=30)
        self.head = self.operator.get("log/checkpoint").expect(200)
        self.acme.erase()
        self.run_jobs_after(minutes=30)
        self.acme.ask_for_approval()
        self.leave_rounds_open()  # No job runs after this, so their entries are not yet sealed.
        self.session = self.sign_in_to_the_admin()

    def new_player(self, name):
        self.players[name] = self.operator.new_player(name)
        return self.players[name]

    def new_token(self, player):
        return self.operator.post(f"operator/players/{player.id}/tokens").expect(201)["token"]

    def run_jobs_after(self, **span):
        self.clock.now += timedelta(**span)
        call_command("run_jobs", "--once")

    def hire_staff(self):
        Staff.objects.create_superuser("root", password=PASSWORD)
        self.manager = Staff.objects.create_user("manager", password=PASSWORD, is_staff=True)
        self.manager.groups.add(Group.objects.get(name="manager"))
        self.authenticator = TOTPDevice.objects.create(user=self.manager, confirmed=True)

    def sign_in_to_the_admin(self):
        browser = Client()
        browser.post("/admin/login/", {"username": "root", "password": PASSWORD})
        return browser.cookies[settings.SESSION_COOKIE_NAME].value

    def pay(self):
        self.operator.deposit(self.regular, "200.00", reference="Deposit-1").expect(201)
        self.operator.deposit(self.regular, "30.00", reference="Deposit-2").expect(201)
        self.operator.post("operator/reversals", reference="Deposit-2").expect(201)
        self.operator.withdraw(self.regular, "12.34", reference="Withdrawal-1").expect(201)

    def play(self):
        player = self.regular
        self.keyed_deal = {
            "bets": [
                {"box": 3, "spot": "pairplus", "amount": "0.50"},
                {"box": 3, "spot": "ante", "amount": "2.00"},
                {"box": 1, "spot": "ante", "amount": "1.00"},
            ],
            "currency": "USD",
            "client_seed": CLIENT_SEED,
            "commitment": player.commitment(),
            "key": "deal-1",
        }
        self.settled = player.deal(**self.keyed_deal).expect(201)
        player.act(self.settled, "fold", 1).expect(200)
        player.act(self.settled, "call", 3).expect(200)
        player.finish(player.deal(rebet=True, currency="USD", key="rebet-1").expect(201))
        player.finish(open_red_dog(player), prefer="raise")
        player.deal(("ante", 1)).expect(201)  # The time limit will end this one.

    def void(self):
        player = self.regular
        self.voided = deal_until(
            lambda: player.finish(player.deal(("ante", 1)).expect(201)),
            lambda it: it["paid"] != "0.00",
        )
        unfinished = player.deal(("ante", 1), ("pairplus", 1)).expect(201)
        self.clock.now += timedelta(minutes=1)  # A receipt tells writes apart by their times.
        for round in (self.voided, unfinished):
            voids.void(UUID(round["id"]), by=BY, reason="A fault at the table")

    def protect(self):
        limited = self.new_player("limited")
        for caller, path, kind, amount in [
            (limited, "me/limits", "wager", "5.00"),
            (limited, "me/limits", "wager", "50.00"),  # A loosening, which has to wait.
            (self.operator, f"operator/players/{limited.id}/limits", "deposit", "25.00"),
        ]:
            limit = {"currency": "USD", "kind": kind, "period": "day", "amount": amount}
            caller.send("PUT", path, limit).expect(200)
        self.operator.deposit(limited, "20.00", reference="Deposit-3").expect(201)
        limited.deal(("pairplus", 4), currency="USD").expect(201)
        self.new_player("resting").post("me/exclusions", days=30).expect(201)
        self.new_player("excluded").post("me/exclusions", indefinite=True).expect(201)
        self.operator.amend(self.new_player("blocked"), status="blocked", vip=True).expect(200)

    def ask_for_money(self):
        """The first is carried out, and the second is large enough to wait for approval."""
        for number, amount in enumerate([-1_50, 500_00], start=1):
            request = MoneyRequest(
                key=uuid4(),
                kind="adjustment",
                player_id=UUID(self.regular.id),
                currency=Currency.objects.get(code="USD"),
                amount=amount,
                subject=f"Adjustment-{number}",
                reason="A correction",
                asked_by=self.manager,
            )
            approvals.submit(request)

    def ask_for_rules(self):
        """These favour the player, so they wait for approval."""
        table = Table.objects.get(slug="three-card-poker-vip-high")
        usual = table.rule_set
        rules = usual.rules | {"pairplus_pays": usual.rules["pairplus_pays"] | {"pair": 2}}
        generous = rule_sets.create("Generous", usual.engine, rules, by=BY, confirmed=True)
        assert rule_sets.put_on(generous, [table], by=BY, reason="A promotion", confirmed=True)

    def leave_rounds_open(self):
        self.overdue = self.new_player("absent").deal(("ante", 1), ("pairplus", 1)).expect(201)

        # These two outlast any run of the tests. One has rules that its table no longer has.
        tables, usual = Table.objects.filter(slug__in=[POKER, RED_DOG]), Table().time_limit
        tables.update(time_limit=timedelta(days=365_000))
        red_dog = tables.get(slug=RED_DOG)
        house = RuleSet.objects.get(pk=red_dog.rule_set_id)
        other = rule_sets.create("One deck", house.engine, house.rules | {"decks": 1}, by=BY)
        rule_sets.put_on(other, [red_dog], by=BY, reason="A trial")
        poker = self.regular.deal(("ante", 1, 2), ("ante", 2, 5), key="deal-2").expect(201)
        self.open = [self.regular.act(poker, "call", 2).expect(200), open_red_dog(self.regular)]
        rule_sets.put_on(house, [red_dog], by=BY, reason="The trial is over")
        self.orbit.leave_a_round_open_and_a_win_owed()
        tables.update(time_limit=usual)


def open_red_dog(player):
    return deal_until(lambda: player.red_dog().expect(201), lambda it: it["status"] == "open")
