"""A server that says "not now" is waited for, and a player is told so in plain words."""

import pytest
from playwright.sync_api import expect

from tests.browser.client.network import DEALS, refuse
from tests.harness.callers import POKER

pytestmark = pytest.mark.only_on("sqlite")


@pytest.mark.parametrize(
    ("status", "code", "words"),
    [
        (503, "database_unavailable", "not available just now"),
        (503, "a_code_not_yet_known", "not available just now"),
        (503, None, "cannot be reached"),
        (408, "a_code_not_yet_known", "cannot be reached"),
    ],
)
def test_a_deal_is_sent_again_when_the_server_says(visitor, page, status, code, words):
    page.clock.install()
    visitor.sit(POKER)
    visitor.field("Box 1 ANTE").click()
    keys = []
    page.on("request", lambda request: keys.append(request.headers.get("idempotency-key")))
    if code:
        refuse(page, DEALS, status, code, retry_after=600)
    else:
        proxy = {"status": status, "body": "<h1>Busy</h1>", "headers": {"Retry-After": "600"}}
        page.route(DEALS, lambda route: route.fulfill(**proxy), times=1)
    visitor.button("Deal").click()
    expect(page.locator("#connection")).to_contain_text(f"{words}. Trying again")
    page.clock.fast_forward("05:00")
    assert visitor.rounds() == []
    assert len(keys) == 1

    page.clock.fast_forward("05:00")
    expect(visitor.banner).to_have_text("Box 1: call or fold?")
    expect(page.locator("#connection")).to_be_empty()
    assert keys == [keys[0]] * 2


def test_a_form_says_that_the_server_is_busy_and_can_be_sent_again(visitor, page):
    visitor.arrive()
    visitor.go("Limits")
    page.get_by_label("Amount").fill("5")
    refuse(page, "**/me/limits", 503, "server_busy", retry_after=1)
    visitor.press("Set limit")
    expect(page.get_by_text("The casino is not available just now.")).to_be_visible()
    visitor.press("Set limit")
    expect(page.get_by_text("The limit applies now.")).to_be_visible()
