"""A press does what the player meant, and never decides on cards that they could not yet see."""

import pytest
from playwright.sync_api import expect

from tests.browser.client.network import DEALS, DECISIONS, Held, lose_the_answer, posts
from tests.browser.client.visitor import HURRIED, stop_the_clock
from tests.harness.callers import POKER, RED_DOG

pytestmark = [pytest.mark.only_on("sqlite"), pytest.mark.slow]


@pytest.fixture(autouse=True)
def clock(page):
    page.clock.install()


def bet(visitor, table, boxes=(1,)):
    visitor.launch(table)
    if table == RED_DOG:
        visitor.want_ranks("2A8")
    for box in boxes:
        visitor.field("Bet" if table == RED_DOG else f"Box {box} ANTE").click()


def try_every_decision(visitor):
    """By pointer and by keyboard, with no waiting for a control to open."""
    page = visitor.page
    controls = page.locator(".rail .buttons button, .box[aria-current] .play, .field.raise")
    points = [visitor.middle(control) for control in controls.filter(visible=True).all()]
    assert len(points) >= 2
    for point in points:
        page.mouse.click(*point)
        page.keyboard.press("Enter")


def assert_the_choice_is_still_open(visitor):
    visitor.set_pace(HURRIED)
    visitor.space_presses(1000)
    visitor.page.clock.resume()
    visitor.wait()
    assert visitor.rounds()[0]["status"] == "open"
    visitor.press("Call")
    assert visitor.rounds()[0]["status"] == "settled"


@pytest.mark.slow(on_demand=True)
@pytest.mark.parametrize(("table", "motion"), [(RED_DOG, "reduce"), (POKER, "no-preference")])
def test_a_press_as_the_cards_arrive_decides_nothing(visitor, page, table, motion):
    page.emulate_media(reduced_motion=motion)
    bet(visitor, table)
    sent = posts(page)
    stop_the_clock(page)
    visitor.set_pace(0)
    visitor.button("Deal").click()
    expect(visitor.banner).to_have_text("No more bets")
    try_every_decision(visitor)

    visitor.set_pace(HURRIED)
    expect(visitor.button("Call")).to_be_visible()
    visitor.set_pace(0)
    try_every_decision(visitor)
    assert_the_choice_is_still_open(visitor)
    assert len(sent) == 2


@pytest.mark.slow(on_demand=True)
def test_a_press_or_a_run_of_them_that_began_too_early_decides_nothing(visitor, page):
    bet(visitor, RED_DOG)
    for early in ("mouse", "Space", "Enter", "taps"):
        visitor.want_ranks("2A8")
        stop_the_clock(page)
        slow = Held(page, DEALS)
        visitor.button("Deal").click()
        if early in ("Space", "Enter"):
            page.keyboard.down(early)
        slow.release()
        expect(visitor.button("Call")).to_be_focused()
        page.mouse.move(*visitor.middle(visitor.button("Raise")))
        if early in ("mouse", "taps"):
            page.mouse.down()
        if early == "taps":
            page.mouse.up()
        page.clock.run_for(1000)
        visitor.wait()

        if early == "taps":
            visitor.space_presses(300)
            page.mouse.down()
        if early in ("mouse", "taps"):
            page.mouse.up()
        else:
            page.keyboard.down(early)  # A held key repeats.
            page.keyboard.up(early)
        assert_the_choice_is_still_open(visitor)


@pytest.mark.slow(on_demand=True)
@pytest.mark.parametrize("found", ["on sitting down", "after a refusal"])
def test_a_round_dealt_elsewhere_is_shown_before_it_is_decided(visitor, page, found):
    if found == "after a refusal":
        bet(visitor, POKER)
        stop_the_clock(page)
        slow = Held(page, DEALS)
        visitor.button("Deal").click()
        visitor.api.deal(("ante", 1)).expect(201)
        slow.release()
    else:
        visitor.api.deal(("ante", 1)).expect(201)
        visitor.arrive()
        stop_the_clock(page)
        page.get_by_role("link", name="Finish your round").click()
    expect(visitor.button("Call")).to_be_visible()
    visitor.set_pace(0)
    try_every_decision(visitor)
    assert_the_choice_is_still_open(visitor)


def test_call_all_is_one_request_for_the_boxes_still_open_and_stakes_once(visitor, page):
    bet(visitor, POKER, boxes=(1, 2, 4))
    visitor.press("Deal")
    expect(visitor.button("Call all")).to_have_text("Call all 0.30")
    sent = []
    page.on("request", lambda it: it.method == "POST" and sent.append(it.post_data_json))
    visitor.press("Fold")
    expect(visitor.button("Call all")).to_have_text("Call all 0.20")
    page.route(DECISIONS, lose_the_answer, times=1)
    visitor.button("Call all").dblclick()

    expect(visitor.banner).to_contain_text("Staked 0.50")
    both = {"step": 1, "decisions": [{"action": "call", "box": 2}, {"action": "call", "box": 4}]}
    fence = {"commitment": visitor.api.commitment()}
    assert sent == [{"action": "fold", "box": 1, "step": 0} | fence, both | fence, both | fence]
    (round,) = visitor.rounds()
    assert [bet["box"] for bet in round["bets"] if bet["spot"] == "play"] == [2, 4]


def test_call_all_with_too_little_calls_none_and_keeps_its_place_for_the_last_box(visitor, page):
    visitor.operator.deposit(visitor.api, "0.35").expect(201)
    bet(visitor, POKER, boxes=(1, 2))
    visitor.press("Deal", "Deal anyway")
    visitor.button("Call all").press("Enter")
    expect(visitor.notice).to_have_text("Your balance is 0.05 USD short.")
    visitor.wait()
    expect(visitor.button("Call all")).to_be_focused()
    assert {choice["box"] for choice in visitor.rounds()[0]["actions"]} == {1, 2}

    place = visitor.button("Call").bounding_box()
    visitor.press("Fold")
    expect(visitor.button("Call all")).to_be_disabled()
    assert visitor.button("Call").bounding_box() == place
    visitor.press("Fold")
    visitor.field("Box 1 ANTE").click()
    visitor.press("Deal", "Deal anyway")
    expect(visitor.banner).to_have_text("Box 1: call or fold?")
    expect(visitor.button("Call all")).to_have_count(0)


def test_one_decision_too_many_leaves_the_result_and_only_a_press_deals_again(visitor, page):
    bet(visitor, POKER, boxes=(1, 2))
    visitor.press("Deal", "Fold")
    points = [visitor.middle(visitor.button(name)) for name in ("Fold", "Call")]
    sent = posts(page)
    stop_the_clock(page)
    visitor.button("Fold").click()
    expect(visitor.banner).to_contain_text("You lose 0.20 FUN.")
    visitor.set_pace(0)
    try_every_decision(visitor)
    # The last of a run of presses lands on the buttons for betting.
    page.mouse.click(*points[0])
    visitor.set_pace(HURRIED)
    page.clock.run_for(100)
    visitor.wait()
    visitor.space_presses(300)
    for point in points:
        page.mouse.click(*point)
    visitor.space_presses(1000)

    page.clock.fast_forward("05:00")
    page.clock.resume()
    expect(visitor.button("Deal")).to_have_text("Deal again 0.20")
    expect(visitor.banner).to_contain_text("You lose 0.20 FUN.")
    assert len(sent) == 1
    visitor.press("Deal again")
    again, _ = visitor.rounds()
    assert [(bet["box"], bet["stake"]) for bet in again["bets"]] == [(1, "0.10"), (2, "0.10")]
