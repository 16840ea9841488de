"""The list of tables."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.client.network import PLAYER, Held
from tests.harness.callers import POKER, RED_DOG

pytestmark = [pytest.mark.only_on("sqlite"), pytest.mark.slow(on_demand=True)]


def test_the_lobby_lists_tables_with_limits_rules_and_edge(phone, request):
    page = phone.page
    undo = "UPDATE games_table SET open = true, vip_only = false, name = NULL"
    request.addfinalizer(lambda: phone.sql(undo))
    phone.sql("UPDATE games_table SET name = 'The Kennel' WHERE slug = 'red-dog-white-high'")
    phone.sql("UPDATE games_table SET open = false WHERE slug = 'red-dog-vip-average'")
    phone.sql("UPDATE games_table SET vip_only = true WHERE slug = 'red-dog-vip-high'")
    phone.arrive()
    expect(page.get_by_text("FUN is play money. It has no cash value.")).to_be_visible()
    red_dog, poker = (page.get_by_role("region", name=name) for name in ("Red Dog", "Poker"))
    expect(red_dog.get_by_role("heading", level=3)).to_have_text(["White tables", "VIP tables"])
    expect(red_dog.locator(".tables li")).to_contain_text(
        [
            "White Low 0.10 to 5.00 FUN Sit down",
            "The Kennel 0.50 to 20.00 FUN Sit down",
            "VIP Low 10.00 to 200.00 FUN Sit down",
            "VIP Average 25.00 to 500.00 FUN Closed",
            "VIP High 50.00 to 1,000.00 FUN VIP players only",
        ]
    )
    expect(red_dog.get_by_role("link")).to_have_count(3)
    for game, line in [(red_dog, "Spread 4 to 11 1:1"), (poker, "Straight flush 40:1 4:1")]:
        game.get_by_text("Pay table and rules").tap()
        expect(game.get_by_role("row", name=line)).to_be_visible()
    expect(poker.get_by_text("The dealer needs queen high")).to_be_visible()
    expect(red_dog).to_contain_text("House edge with best play: 2.80%")
    expect(poker).to_contain_text("3.83% on ANTE and 7.93% on PAIRPLUS")
    phone.assert_accessible()

    # The menu closes on a choice, and not because a slow screen has arrived.
    screen = Held(page, PLAYER)
    phone.open_menu()
    page.get_by_role("link", name="Tables").tap()
    expect(page.locator("#menu")).to_be_hidden()
    phone.open_menu()
    screen.release()
    expect(page.locator("main")).to_have_js_property("inert", False)
    page.get_by_label("Wallet").select_option("USD")
    expect(page.get_by_text("You are playing for real money, in USD.")).to_be_visible()
    expect(phone.balance).to_have_text("0.00")


@pytest.mark.parametrize(("column", "left"), [("tables", RED_DOG), ("currencies", "FUN")])
def test_an_open_round_is_reached_after_its_offer_is_taken_away(visitor, request, column, left):
    page = visitor.page
    visitor.operator.deposit(visitor.api, 50).expect(201)
    visitor.api.deal(("ante", 1, 1), currency="USD").expect(201)
    offer = f"UPDATE players_operator SET {column} = ? WHERE slug = 'house'"
    request.addfinalizer(lambda: visitor.sql(offer, None))
    visitor.sql(offer, json.dumps([left]))
    visitor.arrive()
    page.get_by_role("link", name="Finish your round").click()
    visitor.press("Fold")
    expect(visitor.banner).to_contain_text("You lose 1.00 USD.")
    assert [(it["table"], it["status"]) for it in visitor.rounds()] == [(POKER, "settled")]


def test_the_lobby_stops_offering_a_round_that_has_ended_elsewhere(visitor, page):
    round = visitor.api.deal(("ante", 1, 1)).expect(201)
    visitor.arrive()
    table = page.locator(f"a[href$='{POKER}']")
    expect(table).to_contain_text("Finish your round")
    visitor.api.finish(round)
    visitor.come_back()
    expect(table).to_contain_text("Sit down")
