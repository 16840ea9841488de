"""A server that says "not now" is waited for, and a player is told so in plain words."""

from decimal import Decimal

import pytest
from playwright.sync_api import expect

from tests.browser.client.network import DEALS, lose_the_answer, posts, refuse
from tests.browser.client.visitor import stop_the_clock
from tests.harness.callers import POKER, RED_DOG

pytestmark = [pytest.mark.only_on("sqlite"), pytest.mark.slow(on_demand=True)]


def bet(visitor):
    visitor.page.clock.install()
    visitor.launch(POKER)
    visitor.field("Box 1 ANTE").click()
    stop_the_clock(visitor.page)


def test_a_deal_is_sent_again_when_the_server_says(visitor, page):
    bet(visitor)
    keys = []
    page.on("request", lambda request: keys.append(request.headers.get("idempotency-key")))
    proxy = {"status": 503, "body": "<h1>Busy</h1>", "headers": {"Retry-After": "3"}}
    for tries, (status, code, words) in enumerate(
        [
            (503, "database_unavailable", "not available just now"),
            (408, "a_code_not_yet_known", "cannot be reached"),
            (503, "a_code_not_yet_known", "not available just now"),
            (503, None, "cannot be reached"),
            (429, "throttled", "Too many requests"),
        ],
        start=1,
    ):
        if code:
            refuse(page, DEALS, status, code, retry_after=3)
        else:
            page.route(DEALS, lambda route: route.fulfill(**proxy), times=1)
        if tries == 1:
            visitor.button("Deal").click()
        else:
            page.clock.run_for(1000)
        expect(page.locator("#connection")).to_contain_text(f"{words}. Trying again")
        page.clock.run_for(2000)
        assert visitor.rounds() == []
        assert len([*filter(None, keys)]) == tries

    page.clock.resume()
    expect(visitor.banner).to_have_text("Box 1: call or fold?")
    expect(page.locator("#connection")).to_be_empty()
    assert len(set(filter(None, keys))) == 1


def test_a_deal_is_not_sent_again_once_the_player_may_have_gone(visitor, page):
    def expect_cancelled():
        expect(visitor.notice).to_have_text("That deal was cancelled. Nothing was staked.")
        visitor.wait()
        page.clock.fast_forward("01:00")
        visitor.expect_field("Box 1 ANTE", "0.10")
        assert (len(sent), visitor.rounds()) == (1, [])
        sent.clear()

    def press_and_be_put_off():
        refuse(page, DEALS, 503, "server_busy", retry_after=5)
        visitor.button("Deal").click()
        expect(page.locator("#connection")).to_contain_text("Trying again")

    bet(visitor)
    sent = posts(page)
    page.context.set_offline(True)
    visitor.button("Deal").click()
    expect(visitor.notice).to_contain_text("will not be sent again. Checking")
    page.context.set_offline(False)
    page.clock.resume()
    expect_cancelled()

    stop_the_clock(page)
    press_and_be_put_off()
    page.clock.fast_forward(21_000)
    expect_cancelled()

    press_and_be_put_off()
    page.evaluate("void Object.defineProperty(document, 'hidden', {value: true})")
    page.clock.fast_forward(5000)
    expect_cancelled()

    # This one was made, though its answer never came.
    page.route(DEALS, lose_the_answer)
    page.clock.resume()
    visitor.press("Deal")
    expect(visitor.banner).to_have_text("Box 1: call or fold?")
    expect(visitor.notice).to_be_empty()
    expect(visitor.balance).to_have_text("999.90")
    assert len(sent) == 1


@pytest.mark.parametrize(("table", "spot"), [(RED_DOG, "Bet"), (POKER, "Box 1 ANTE")])
def test_a_round_on_a_slow_network(visitor, page, table, spot):
    visitor.launch(table)
    if table == RED_DOG:
        visitor.want_ranks("2A8")
    slow = {"latency": 400, "downloadThroughput": 50_000, "uploadThroughput": 50_000}
    visitor.devtools.send("Network.enable")
    visitor.devtools.send("Network.emulateNetworkConditions", {"offline": False, **slow})
    visitor.field(spot).click()
    visitor.press("Deal", "Call")
    (round,) = visitor.rounds()
    expect(visitor.banner).to_contain_text(f"Staked {round['staked']}, {round['paid']} back.")
    expect(visitor.balance).to_have_text(f"{Decimal(visitor.api.balance()):,}")
    expect(visitor.verdict).to_have_attribute("data-verdict", "match")


def test_a_form_says_that_the_server_is_busy_and_can_be_sent_again(visitor, page):
    visitor.arrive()
    visitor.go("Limits")
    page.get_by_label("Amount").fill("5")
    refuse(page, "**/me/limits", 503, "server_busy", retry_after=1)
    visitor.press("Set limit")
    expect(page.get_by_text("The casino is not available just now.")).to_be_visible()
    visitor.press("Set limit")
    expect(page.get_by_text("applies now.")).to_be_visible()
