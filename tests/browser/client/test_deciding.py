"""No decision is taken before its cards can be seen, however late they come."""

import pytest
from playwright.sync_api import expect

from tests.browser.client.network import DEALS, DECISIONS, Held, posts
from tests.harness.callers import POKER, RED_DOG

pytestmark = pytest.mark.only_on("sqlite")


@pytest.fixture(autouse=True)
def clock(page):
    page.clock.install()


def stop_the_clock(page):
    page.clock.pause_at(page.evaluate("Date.now() / 1000") + 10)


def bet(visitor, table):
    visitor.sit(table)
    if table == RED_DOG:
        visitor.want_ranks("2A8")
    visitor.field("Bet" if table == RED_DOG else "Box 1 ANTE").click()


def press_slowly(visitor, name="Deal", url=DEALS):
    """Presses a button, and holds its request for two seconds of a clock that is left stopped."""
    stop_the_clock(visitor.page)
    slow = Held(visitor.page, url)
    visitor.button(name).click()
    slow.wait()
    visitor.page.clock.run_for(2000)
    return slow


def try_every_decision(visitor):
    """By pointer and by keyboard, with no waiting for a control to open."""
    page = visitor.page
    controls = page.locator(".rail .buttons button:visible, .box[aria-current] .play").all()
    assert len(controls) >= 2
    for point in [visitor.middle(control) for control in controls]:
        page.mouse.click(*point)
        page.keyboard.press("Enter")
        page.keyboard.press("Space")


def assert_the_choice_is_still_open(visitor):
    visitor.page.clock.resume()
    visitor.wait()
    assert visitor.rounds()[0]["status"] == "open"
    visitor.press("Call")
    assert visitor.rounds()[0]["status"] == "settled"


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
@pytest.mark.parametrize("table", [RED_DOG, POKER])
def test_a_press_as_a_slow_deal_arrives_decides_nothing(visitor, page, table, motion):
    page.emulate_media(reduced_motion=motion)
    bet(visitor, table)
    press_slowly(visitor).release()
    expect(visitor.button("Call")).to_be_visible()
    sent = posts(page)
    page.clock.run_for(400)
    try_every_decision(visitor)
    assert_the_choice_is_still_open(visitor)
    assert len(sent) == 1


def test_no_decision_is_taken_while_the_cards_are_in_the_air(visitor, page):
    bet(visitor, POKER)
    devtools = page.context.new_cdp_session(page)
    devtools.send("Animation.setPlaybackRate", {"playbackRate": 0})
    press_slowly(visitor).release()
    expect(page.locator(".box .card").last).to_have_css("opacity", "0")
    page.clock.run_for(5000)
    try_every_decision(visitor)
    devtools.send("Animation.setPlaybackRate", {"playbackRate": 1})
    assert_the_choice_is_still_open(visitor)


@pytest.mark.parametrize("held", ["mouse", "Space", "Enter"])
def test_a_press_that_began_before_the_cards_showed_decides_nothing(visitor, page, held):
    bet(visitor, RED_DOG)
    slow = press_slowly(visitor)
    if held != "mouse":
        page.keyboard.down(held)
    slow.release()
    expect(visitor.button("Call")).to_be_focused()
    if held == "mouse":
        page.mouse.move(*visitor.middle(visitor.button("Raise")))
        page.mouse.down()
    page.clock.resume()
    visitor.wait()

    if held == "mouse":
        page.mouse.up()
    else:
        page.keyboard.down(held)  # A held key repeats.
        page.keyboard.up(held)
    assert_the_choice_is_still_open(visitor)


@pytest.mark.parametrize("found", ["on sitting down", "after a refusal"])
def test_a_round_dealt_elsewhere_is_shown_before_it_is_decided(visitor, page, found):
    bet(visitor, POKER)
    visitor.api.deal(("ante", 1)).expect(201)
    if found == "after a refusal":
        press_slowly(visitor).release()
    else:
        page.get_by_role("link", name="Tables").click()
        stop_the_clock(page)
        page.get_by_role("link", name="Finish your round").click()
    expect(visitor.button("Call")).to_be_visible()
    try_every_decision(visitor)
    assert_the_choice_is_still_open(visitor)


def test_a_press_as_a_slow_call_arrives_does_not_decide_the_next_box(visitor, page):
    bet(visitor, POKER)
    visitor.field("Box 2 ANTE").click()
    visitor.press("Deal")
    press_slowly(visitor, "Call", DECISIONS).release()
    expect(visitor.banner).to_have_text("Box 2: call or fold?")
    try_every_decision(visitor)
    assert_the_choice_is_still_open(visitor)
