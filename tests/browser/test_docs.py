import pytest
from playwright.sync_api import expect

from tests.harness.callers import Player

pytestmark = [pytest.mark.only_on("sqlite"), pytest.mark.slow(on_demand=True)]


def test_a_round_can_be_dealt_from_the_docs(server, page):
    player = Player.register(url=server.url)
    page.goto("/api/docs")
    page.get_by_role("button", name="Authorize").first.click()
    form = page.locator(".auth-container", has_text="PlayerToken")
    form.get_by_role("textbox").fill(player.token)
    form.get_by_role("button", name="Apply credentials").click()
    form.get_by_role("button", name="Close").click()

    page.get_by_text("Place bets and deal").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table tbody .response-col_status")).to_have_text("201")
    assert len(player.everything("rounds")) == 1
