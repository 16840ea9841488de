"""What the page makes of an operator's wallet that is away, or says no."""

import pytest
from playwright.sync_api import expect

from tests.browser.client.network import DECISIONS, posts, refuse
from tests.harness.callers import POKER

pytestmark = pytest.mark.only_on("sqlite")

WALLETS = "**/api/v1/wallets"


def test_the_first_balance_is_waited_for_and_a_later_one_is_not(visitor, page):
    page.clock.install()
    refuse(page, WALLETS, 503, "wallet_unavailable", retry_after=600)
    page.goto(visitor.launch_url())
    expect(page.locator("#connection")).to_contain_text("Your wallet cannot be reached just now.")
    page.clock.fast_forward("10:00")
    expect(visitor.balance).to_have_text("1000.00")

    refuse(page, WALLETS, 503, "wallet_unavailable", retry_after=600)
    visitor.go("Limits")
    expect(page.locator("#connection")).to_be_empty()


def test_a_refused_call_is_not_sent_again_until_the_player_presses(visitor, page):
    visitor.sit(POKER)
    visitor.field("Box 1 ANTE").click()
    visitor.press("Deal")
    sent = posts(page)
    for status, code, words in [
        (503, "wallet_unavailable", "any stake for it is given back"),
        (403, "limit_reached", "over a limit on your account"),
    ]:
        refuse(page, DECISIONS, status, code, retry_after=0)
        visitor.press("Call")
        expect(visitor.notice).to_contain_text(words)
    assert len(sent) == 2
    visitor.press("Call")
    expect(visitor.banner).to_contain_text("Staked 0.20")
