"""Free bets on the page: shown first, plainly marked, and never turned into the player's money."""

import pytest
from playwright.sync_api import expect

from tests.browser.client.test_layout import WIDTHS, Survey, sit
from tests.harness.callers import BACCARAT, BLACKJACK, POKER, RED_DOG

pytestmark = [pytest.mark.only_on("sqlite"), pytest.mark.slow(on_demand=True)]


def give(visitor, count, *tables, **fields):
    return visitor.operator.give(visitor.api, count, tables=tables, **fields).expect(201)


def answer(visitor, name):
    visitor.page.locator("dialog").get_by_role("button", name=name).click()
    expect(visitor.page.locator("dialog")).to_have_count(0)


def test_from_the_lobby_to_the_last_free_bet_and_on_only_by_choice(visitor, page):
    give(visitor, 2, RED_DOG, POKER)
    visitor.arrive()
    held = page.locator(".free-bets")
    expect(held).to_contain_text("2 free bets of 1.00 USD, until")
    visitor.assert_accessible()
    held.get_by_role("link", name="Red Dog White Low").click()
    expect(page.locator("dialog")).to_contain_text("You keep what it wins beyond those stakes")
    answer(visitor, "Play free bets")
    expect(visitor.placard).to_contain_text("Free bet")
    visitor.field("Bet").click()
    visitor.type("x2")
    visitor.expect_field("Bet", "1.00")
    visitor.assert_accessible()

    visitor.want_ranks("3T7")
    visitor.press("Deal")
    page.reload()
    expect(visitor.button("Raise")).to_have_text("Raise free")
    visitor.press("Raise")
    expect(visitor.banner).to_have_text("You win 2.00 USD. It was a free bet.")
    expect(page.locator(".free-strip p")).to_have_text("1 free bet left Won 2.00")
    visitor.want_ranks("3TK")
    visitor.type("nr")
    expect(visitor.banner).to_have_text("No win. It was a free bet.")
    expect(page.locator(".free-strip")).to_contain_text("No free bets left")

    visitor.type("nbxn")
    visitor.field("Bet").dispatch_event("click")
    visitor.type("n")
    visitor.press("Use my own money")
    visitor.type("nbn")
    expect(visitor.notice).to_have_text("Place a bet first.")
    assert (len(visitor.rounds()), visitor.api.balance("USD")) == (2, "2.00")
    expect(visitor.placard).to_contain_text("Real money")
    visitor.field("Bet").click()
    visitor.press("Deal")
    assert visitor.rounds()[0]["free_bet"] is None
    visitor.go("History")
    expect(page.get_by_role("row").last).to_contain_text("Free bet2.00+2.00 USD")
    visitor.go("Statement")
    expect(page.get_by_role("row").last).to_contain_text("Free bet")


def test_own_money_can_be_chosen_and_a_grant_that_comes_or_goes_changes_no_stake(visitor, page):
    visitor.operator.deposit(visitor.api, 10).expect(201)
    give(visitor, 3, BACCARAT, amount="0.50")
    visitor.launch(BACCARAT)
    answer(visitor, "Use my own money")
    page.reload()
    expect(visitor.notice).to_contain_text("You have 3 free bets here.")
    visitor.field("Tie").click()
    expect(visitor.notice).to_be_empty()
    visitor.press("Clear", "Play free bets")
    answer(visitor, "Play free bets")
    visitor.expect_field("Tie", "empty")
    for spot in ("Tie", "Banker"):  # 0.50 on Banker would be rounded.
        visitor.field(spot).click()
        expect(visitor.notice).to_have_text("A free bet goes only on Player.")

    (grant,) = visitor.api.everything("me/free-bets")
    visitor.operator.send("DELETE", f"operator/free-bets/{grant['id']}").expect(200)
    visitor.type("n")
    expect(page.locator(".free-strip")).to_contain_text("No free bets left")
    give(visitor, 1, BACCARAT)
    visitor.come_back()
    visitor.type("n")
    assert visitor.rounds() == []
    visitor.press("Play free bets")
    answer(visitor, "Play free bets")
    expect(visitor.banner).to_have_text("Place your free bet")
    visitor.field("Player").click()
    visitor.field("Banker").click()
    visitor.press("Deal")
    (round,) = visitor.rounds()
    assert [(it["spot"], it["stake"]) for it in round["bets"]] == [("banker", "1.00")]

    visitor.void(round)
    visitor.come_back()
    expect(visitor.banner).to_contain_text("The free bet was given back")
    expect(page.locator(".free-strip")).to_contain_text("1 free bet left")


@pytest.mark.parametrize("language", ["de", "es"])
@pytest.mark.parametrize("table", [POKER, BLACKJACK])
def test_it_all_fits(visitor, page, table, language):
    survey = Survey(visitor)
    visitor.operator.deposit(visitor.api, 10).expect(201)
    sit(visitor, table, language)
    give(visitor, 10_000, table, RED_DOG, BACCARAT)
    visitor.come_back()
    offer = page.locator(".remedy button")
    expect(offer).to_be_visible()
    survey.measure("Offered")
    offer.click()
    survey.measure("Terms", [(375, 667), (1280, 585)])
    page.locator("dialog button").first.click()
    survey.measure("Chosen")
    if table == BLACKJACK:  # A natural wins at once, which fills the strip.
        visitor.want_cards("A", "23456789", "TJQK")
    survey.press_primary()
    survey.measure("Dealt")
    page.evaluate("location.hash = '#/'")
    expect(page.locator(".free-bets")).to_be_visible()
    survey.measure("Lobby", WIDTHS)
    survey.assert_all_fits()
