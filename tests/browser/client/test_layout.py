"""Every screen fits, in a font wider than any that a visitor is likely to have."""

import pytest
from playwright.sync_api import expect

from tests.browser.client.visitor import script

pytestmark = pytest.mark.only_on("sqlite")

# The narrowest screen, a phone, the first width past each of the style sheets' steps, and a laptop.
WIDTHS = [320, 375, 705, 897, 993, 1280]


def overflow(visitor):
    """What does not fit on this screen, by width."""
    visitor.settle()
    faults = {}
    for width in WIDTHS:
        visitor.page.set_viewport_size({"width": width, "height": 720})
        faults[width] = visitor.page.evaluate(script("overflow"))
    return {width: found for width, found in faults.items() if found}


def unfold_the_rules(page):
    for summary in page.locator("summary").all():
        summary.click()


@pytest.fixture
def rich(visitor):
    """A player with long figures to show."""
    visitor.operator.deposit(visitor.api, "1000000.00").expect(201)
    visitor.arrive()
    visitor.use_wide_font()
    return visitor


def test_the_wide_font_is_the_one_in_use(rich, page):
    name = page.locator("#username")
    assert name.bounding_box()["width"] == pytest.approx(
        0.7 * 16 * len(rich.api.username), rel=0.05
    )


def test_the_way_in_fits(visitor, page):
    page.goto("/")
    expect(visitor.button("Register")).to_be_visible()
    visitor.use_wide_font()
    assert overflow(visitor) == {}


def test_the_lobby_and_the_sheets_fit(rich, page):
    boxes = [("ante", 1000, box) for box in range(1, 6)]
    ended = rich.api.deal(*boxes, table="three-card-poker-vip-high", currency="USD").expect(201)
    rich.api.finish(ended)
    rich.api.deal(("ante", 1)).expect(201)
    limit = {"currency": "USD", "kind": "deposit", "period": "month", "amount": "1000000"}
    rich.api.send("PUT", "me/limits", limit).expect(200)

    found = {}
    for place in ("Account", "Statement", "History"):
        rich.go(place)
        found[place] = overflow(rich)
    page.get_by_role("link", name="VIP high").click()
    expect(rich.verdict).to_be_visible()
    found["Round"] = overflow(rich)
    page.get_by_role("link", name="Tables").click()
    expect(page.get_by_text("Finish your round")).to_be_visible()
    unfold_the_rules(page)
    found["Lobby"] = overflow(rich)
    rich.go("Limits")
    rich.press("Exclude me")
    found["Limits"] = overflow(rich)
    assert not any(found.values()), str(found)


def test_red_dog_fits(rich, page):
    rich.sit("red-dog-vip-high")
    unfold_the_rules(page)
    rich.want_ranks("354")
    rich.press("Chip 1000.00")
    rich.field("Bet").click()
    found = {"Betting": overflow(rich)}
    for button in ("Deal", "Raise"):
        rich.press(button)
        found[button] = overflow(rich)
    assert not any(found.values()), str(found)


def test_poker_fits(rich, page):
    rich.sit("three-card-poker-vip-high")
    unfold_the_rules(page)
    rich.want_hands("straight", None, None, None, "queen_high")
    rich.press("Chip 1000.00")
    for box in range(1, 6):
        rich.field(f"Box {box} ANTE").click()
        rich.field(f"Box {box} PAIRPLUS").click()
    page.keyboard.press("Escape")
    found = {"Betting": overflow(rich)}
    rich.press("Deal")
    found["Deciding"] = overflow(rich)
    rich.press(*["Call"] * 5)
    found["Ended"] = overflow(rich)
    assert not any(found.values()), str(found)
