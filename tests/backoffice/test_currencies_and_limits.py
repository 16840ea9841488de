"""Which currency a page starts on, and what Set limit says that it did."""

import pytest

from backoffice import dashboard
from casino.event_log.models import Event
from casino.players.models import Player
from tests.harness.office import do, hire, pay, session, url
from wallets.models import Currency, Limit
from wallets.tasks import seal_ledger


@pytest.fixture(autouse=True)
def bitcoin(database):
    """It comes first in the alphabet."""
    Currency.objects.create(code="BTC", digits=8)


def test_a_form_starts_on_the_players_one_real_currency_or_on_none(staff, player, operator):
    def starts():
        page = url(Player, "change", player.id)
        slugs = "deposit", "withdraw", "adjust", "limit"
        boxes = [staff.get(f"{page}{slug}/").context["form"]["currency"] for slug in slugs]
        return {it.data["value"] or None for box in boxes for it in box if it.data["selected"]}

    assert starts() == {None}
    operator.deposit(player, 5).expect(201)
    assert starts() == {"USD"}
    operator.deposit(player, 5, currency="BTC").expect(201)
    assert starts() == {None}
    assert "currency" in pay(staff, player, "deposit", "5", currency="").context["form"].errors


def test_the_dashboard_starts_on_a_currency_in_use(operator, clock):
    member = hire("support")

    def start():
        return session(member).get("/admin/").context["currency"].code

    assert start() == "USD"
    player = operator.new_player()
    assert start() == "FUN"
    operator.deposit(player, 5, currency="BTC").expect(201)
    assert start() == "BTC"
    clock.advance(days=30)
    operator.deposit(player, 5).expect(201)
    assert start() == "USD"
    operator.withdraw(player, 1).expect(201)
    operator.deposit(player, 500, currency="BTC").expect(201)
    assert start() == "USD"


def test_a_rush_of_play_money_does_not_hide_real_money(staff, operator, player, monkeypatch):
    monkeypatch.setattr(dashboard, "NEWEST_ENTRIES", 1)
    operator.deposit(player, 5, currency="BTC").expect(201)
    seal_ledger()
    player.red_dog().expect(201)
    assert staff.get("/admin/").context["currency"].code == "BTC"


def test_set_limit_says_what_it_did_and_logs_only_changes(staff, operator):
    player = operator.new_player("ada")

    def said(amount):
        (message,) = pay(staff, player, "limit", amount, kind="loss", period="week").context[
            "messages"
        ]
        return str(message)

    limit = "USD loss limit per week for ada"
    assert said("").startswith(f"The house has no {limit}")
    assert said("50") == f"The house's {limit} is 50.00 USD."
    assert said("50").endswith("already. Nothing has changed.")
    assert said("") == f"The house's {limit} is lifted."
    logged = Event.objects.filter(action="limit_set").order_by("id")
    assert [event.after["amount"] for event in logged] == ["50.00 USD", None]


def test_a_player_takes_back_a_loosening_by_asking_for_the_limit_in_force(player):
    for amount in ("5", "9", "9", "5"):
        limit = {"currency": "USD", "kind": "loss", "period": "day", "amount": amount}
        player.send("PUT", "me/limits", limit).expect(200)
    assert Limit.objects.get().pending_at is None
    assert Event.objects.filter(action="limit_set").count() == 3


def test_a_shorter_exclusion_says_that_the_longer_one_stands(staff, player):
    do(staff, Player, player.id, "exclude", indefinitely="on")
    assert "is excluded indefinitely" in do(staff, Player, player.id, "exclude", days=1).text
