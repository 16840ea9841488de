import pytest
from playwright.sync_api import expect

from tests.harness.callers import BACCARAT

pytestmark = [pytest.mark.only_on("sqlite"), pytest.mark.slow]


def test_a_round_by_touch_pays_the_banker_exactly(phone):
    phone.launch(BACCARAT)
    expect(phone.page.locator(".rack button")).to_have_text(["0.20", "1", "2", "5"])
    cards = phone.want_cards("TJQK", "TJQK", "A23", "A2", "TJQK", "4567")
    phone.field("Banker").tap()
    phone.button("Chip 1.00").tap()
    for name in ("Banker", "Tie"):
        phone.field(name).tap()
    phone.button("Deal").tap()
    phone.expect_field("Banker", "1.20, Win, 2.34 back")
    phone.expect_field("Tie", "1.00, Lost")
    assert (phone.cards(".player"), phone.cards(".banker")) == (cards[::2], cards[1::2])
    expect(phone.announcer).to_contain_text("Banker wins.")
    expect(phone.verdict).to_have_attribute("data-verdict", "match")
    phone.assert_accessible()
