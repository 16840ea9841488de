"""On a slow network, what is staked is still what is shown."""

import pytest
from playwright.sync_api import expect

from tests.browser.client.network import DEALS, DECISIONS, PLAYER, TOTALS, Held, posts, refuse
from tests.browser.client.visitor import stop_the_clock
from tests.harness.callers import POKER, RED_DOG

pytestmark = [pytest.mark.only_on("sqlite"), pytest.mark.slow]


def sit_with_dollars(visitor, table, amount="100.00"):
    visitor.page.clock.install()
    visitor.operator.deposit(visitor.api, amount).expect(201)
    visitor.launch(table)
    expect(visitor.placard).to_contain_text("USD")


@pytest.mark.parametrize("way", ["link", "wallet", "sign out"])
def test_a_table_that_is_being_left_takes_no_bet(visitor, page, way):
    sit_with_dollars(visitor, RED_DOG)
    visitor.field("Bet").click()
    spot, deal = visitor.middle(visitor.field("Bet")), visitor.middle(visitor.button("Deal"))
    sent = posts(page)
    slow = Held(page, "**/tokens/current" if way == "sign out" else PLAYER)
    if way == "link":
        page.get_by_role("link", name="History").click()
    elif way == "wallet":
        page.get_by_label("Wallet").select_option("FUN")
    else:
        visitor.button("Sign out").click()
    request = slow.wait()

    for point in (spot, spot, deal):
        page.mouse.click(*point)
    page.locator(".rail .primary:visible").press("Enter")
    request.continue_()
    arrived = {"link": "not played a round", "wallet": "Play money", "sign out": "signed out"}
    expect(page.locator("main")).to_contain_text(arrived[way])
    assert sent == []
    assert visitor.rounds() == []


def test_a_table_that_loads_too_late_leaves_the_wallet_alone(visitor, page):
    visitor.api.deal(("ante", 1)).expect(201)
    sit_with_dollars(visitor, RED_DOG)
    page.get_by_role("link", name="Tables").click()
    slow = Held(page, f"**/rounds?table={POKER}*")
    page.get_by_role("link", name="Finish your round").click()
    slow.wait()
    page.goto(f"/#/tables/{RED_DOG}")
    expect(visitor.placard).to_contain_text("USD")
    slow.release()

    visitor.field("Bet").click()
    visitor.press("Deal")
    assert visitor.rounds()[0]["currency"] == "USD"
    expect(page.get_by_label("Wallet")).to_have_value("USD")


@pytest.mark.parametrize("deposit", [None, "5.00"])
def test_a_deal_that_waits_on_the_balance_is_dropped_with_its_wallet(visitor, page, deposit):
    sit_with_dollars(visitor, POKER, "0.15")
    stop_the_clock(page)  # So that no poll brings the deposit.
    visitor.field("Box 1 ANTE").click()
    if deposit:  # Then the deal would go ahead with no question.
        visitor.operator.deposit(visitor.api, deposit).expect(201)
    slow = Held(page, TOTALS)
    visitor.button("Deal").click()
    slow.wait()
    page.get_by_label("Wallet").select_option("FUN")
    expect(visitor.placard).to_contain_text("FUN")
    slow.release()

    page.clock.resume()
    visitor.field("Box 1 ANTE").click()
    visitor.press("Deal")
    expect(page.locator("dialog")).to_have_count(0)
    assert [round["currency"] for round in visitor.rounds()] == ["FUN"]


def test_a_question_about_a_deal_goes_with_its_table(visitor, page):
    sit_with_dollars(visitor, POKER, "0.15")
    visitor.field("Box 1 ANTE").click()
    visitor.press("Deal")
    expect(visitor.button("Deal anyway")).to_be_visible()
    page.goto("/#/")
    expect(page.locator("h1")).to_have_text("Choose a table")
    expect(page.locator("dialog")).to_have_count(0)
    assert visitor.rounds() == []


def test_a_deal_is_not_tried_again_under_another_wallet(visitor, page):
    sit_with_dollars(visitor, RED_DOG)
    stop_the_clock(page)
    visitor.field("Bet").click()
    refuse(page, DEALS, 503, "server_busy", retry_after=10)
    visitor.button("Deal").click()
    expect(page.locator("#connection")).to_contain_text("Trying again")
    sent = posts(page)
    page.get_by_label("Wallet").select_option("FUN")
    expect(visitor.placard).to_contain_text("FUN")

    page.clock.fast_forward(11_000)
    expect(page.locator("#connection")).to_be_empty()
    assert sent == []
    assert visitor.rounds() == []


def test_a_deal_already_sent_is_shown_in_its_own_wallet(visitor, page):
    sit_with_dollars(visitor, POKER)
    visitor.field("Box 1 ANTE").click()
    slow = Held(page, DEALS)
    visitor.button("Deal").click()
    slow.wait()
    with page.expect_response(PLAYER):
        page.get_by_label("Wallet").select_option("FUN")
    # Lets a page that does not wait for the deal get ahead of it.
    for _ in range(5):
        page.evaluate("fetch('/healthz').then(answer => answer.text())")
    slow.release()

    expect(visitor.notice).to_have_text("Finish your USD round first.")
    expect(page.get_by_label("Wallet")).to_have_value("USD")
    visitor.expect_field("Box 1 ANTE", "0.10")


def test_leaving_mid_move_frees_the_balance(visitor, page):
    sit_with_dollars(visitor, POKER)
    for box in (1, 2):
        visitor.field(f"Box {box} ANTE").click()
    visitor.press("Deal")
    slow = Held(page, DECISIONS)
    visitor.field("Box 1 PLAY").click()
    visitor.go("History")
    slow.release()
    expect(visitor.balance).to_have_text("99.70")

    visitor.sit(POKER)
    visitor.wait()
    expect(visitor.banner).to_have_text("Box 2: call or fold?")
    visitor.set_pace(0)
    visitor.button("Call").click()
    visitor.expect_field("Box 2 PLAY", "0.10")
    visitor.go("History")
    visitor.operator.deposit(visitor.api, "5.00").expect(201)
    visitor.come_back()
    expect(visitor.balance).to_have_text(visitor.api.balance("USD"))
