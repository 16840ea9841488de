"""A move that is sent is on the felt until the server has made it, or has ruled it out for good."""

import pytest
from playwright.sync_api import expect

from tests.browser.client.network import CANCELLATIONS, DEALS, DECISIONS, Held, Stray, posts, refuse
from tests.harness.callers import POKER, RED_DOG

pytestmark = [pytest.mark.only_on("sqlite"), pytest.mark.slow]

CANCELLED = "That deal was cancelled. Nothing was staked."


def bet(visitor, *boxes):
    visitor.page.clock.install()
    visitor.launch(POKER)
    for box in boxes:
        visitor.field(f"Box {box} ANTE").click()


def test_offline_a_call_shows_its_chip_at_once_and_no_other_is_taken(visitor, page):
    bet(visitor, 1, 2, 3)
    visitor.press("Deal")
    call = visitor.middle(visitor.button("Call"))
    page.context.set_offline(True)
    for _ in range(3):
        page.mouse.click(*call)
    expect(page.locator(".play:has(.pile)")).to_have_count(1)
    visitor.expect_field("Box 1 PLAY", "0.10")
    page.context.set_offline(False)
    visitor.wait()
    expect(visitor.banner).to_have_text("Box 2: call or fold?")
    assert visitor.rounds()[0]["staked"] == "0.40"


@pytest.mark.parametrize("arrives", ["too late", "just in time"])
def test_only_the_server_can_say_that_a_held_deal_staked_nothing(visitor, page, arrives):
    bet(visitor, 1)
    stray, cancellation = Stray(page, DEALS), Held(page, CANCELLATIONS)
    visitor.button("Deal").click()
    expect(page.locator("#connection")).to_contain_text("Trying again")
    page.clock.fast_forward(50_000)
    cancellation.wait()
    expect(visitor.notice).to_contain_text("Checking")
    expect(visitor.button("Clear")).to_be_disabled()
    if arrives == "just in time":
        stray.arrive(visitor).expect(201)
        cancellation.release()
        expect(visitor.banner).to_have_text("Box 1: call or fold?")
        expect(visitor.notice).to_be_empty()
    else:
        cancellation.release()
        expect(visitor.notice).to_have_text(CANCELLED)
        assert stray.arrive(visitor).refusal[1] == "commitment_changed"
        assert visitor.rounds() == []


@pytest.mark.parametrize("way", ["reload", "leave", "refusal"])
@pytest.mark.parametrize("button", ["Deal", "Call"])
def test_a_move_that_is_given_up_cannot_land_later(visitor, page, button, way):
    bet(visitor, 1)
    if button == "Call":
        visitor.press("Deal")
    url = DEALS if button == "Deal" else DECISIONS
    stray, before = Stray(page, url), visitor.rounds()
    visitor.button(button).click()
    expect(page.locator("#connection")).to_contain_text("Trying again")
    if way == "refusal":
        refuse(page, url, 409, "insufficient_funds", retry_after=0)
        expect(visitor.notice).to_contain_text("too low")
    else:
        with page.expect_response(CANCELLATIONS):
            page.reload() if way == "reload" else visitor.go("History")
    if (button, way) == ("Deal", "reload"):
        expect(visitor.notice).to_have_text(CANCELLED)
    expect(page.locator(".play .pile")).to_have_count(0)
    assert stray.arrive(visitor).refusal[1] == "commitment_changed"
    assert visitor.rounds() == before


def test_a_move_just_after_a_deal_at_another_table_needs_one_press(visitor, page):
    bet(visitor, 1)
    for button, url, staked in [("Deal", DEALS, "0.10"), ("Call", DECISIONS, "0.20")]:
        slow = Held(page, url)
        visitor.button(button).click()
        slow.wait()
        visitor.api.finish(visitor.api.red_dog().expect(201))
        slow.release()
        visitor.wait()
        expect(visitor.notice).to_be_empty()
        assert [it["staked"] for it in visitor.rounds() if it["table"] != RED_DOG] == [staked]
    expect(visitor.verdict).to_contain_text("the commitment seen before the deal")


def test_a_deal_of_an_earlier_visit_that_lands_first_is_shown_and_no_second_is_made(visitor, page):
    """As when the operator's page is reloaded, and makes a new link."""
    visitor.launch(POKER)
    visitor.field("Box 1 PAIRPLUS").click()
    stray = Stray(page, DEALS)
    visitor.button("Deal").click()
    expect(page.locator("#connection")).to_contain_text("Trying again")
    page.goto("about:blank")
    page.unroute(DEALS)
    visitor.launch(POKER)
    visitor.field("Box 2 PAIRPLUS").click()
    slow = Held(page, DEALS)
    visitor.button("Deal").click()
    slow.wait()
    stray.arrive(visitor).expect(201)
    slow.release()
    visitor.wait()
    assert [it["bets"][0]["box"] for it in visitor.rounds()] == [1]
    expect(page.locator(".box.dealt")).to_have_attribute("aria-label", "Box 1")


def test_a_seed_that_the_casino_has_seen_is_not_sent_unasked_with_a_new_commitment(visitor, page):
    bet(visitor, 1)
    page.get_by_label("Your own seed").fill("mine")
    refuse(page, DEALS, 409, "commitment_changed", retry_after=0)
    sent = posts(page)
    visitor.press("Deal")
    expect(visitor.notice).to_contain_text("played elsewhere")
    assert len(sent) == 1
