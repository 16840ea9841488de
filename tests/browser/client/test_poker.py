import pytest
from playwright.sync_api import expect

from tests.harness.callers import POKER

pytestmark = [pytest.mark.only_on("sqlite"), pytest.mark.slow]


def test_chips_go_on_and_leave_each_spots_name_in_view(visitor, page):
    visitor.launch(POKER)
    expect(page.locator(".felt .pays td")).to_have_text(
        ["40:1", "20:1", "5:1", "4:1", "1:1", "4:1", "3:1", "1:1"]
    )
    visitor.field("Box 5 PAIRPLUS").click()
    visitor.press("Chip 2.50")
    visitor.field("Box 1 ANTE").click(click_count=3)
    visitor.expect_field("Box 1 ANTE", "5.00")
    expect(visitor.notice).to_contain_text("7.50 FUN is above this table's maximum of 5.00")
    expect(page.locator(".box .printed:visible")).to_have_text(["PAIR+", "ANTE", "PLAY"] * 5)
    expect(visitor.banner).to_have_text("Total bet 5.10 FUN")
    expect(visitor.field("Box 5 PLAY")).to_be_disabled()
    visitor.press("Clear")
    visitor.expect_field("Box 5 PAIRPLUS", "empty")


def test_boxes_are_decided_one_by_one_and_each_bet_shows_its_result(visitor, page):
    visitor.launch(POKER)
    cards = visitor.want_hands("straight", "ace_high", "nothing", "queen_high")
    visitor.press("Chip 1.00")
    opening = ["Box 1 ANTE", "Box 1 PAIRPLUS", "Box 3 ANTE", "Box 3 PAIRPLUS", "Box 5 ANTE"]
    for name in opening:
        visitor.field(name).click()
    visitor.press("Deal")
    for box, at in [(1, 0), (3, 3), (5, 6)]:
        assert set(visitor.cards(f"[aria-label='Box {box}']")) == set(cards[at : at + 3])
    assert visitor.cards(".dealer") == ["??"] * 3
    visitor.expect_field("Box 1 PAIRPLUS", "1.00, Win, 6.00 back")
    visitor.expect_field("Box 3 PAIRPLUS", "1.00, Lost")
    expect(visitor.balance).to_have_text("1,001.00")
    expect(visitor.announcer).to_contain_text("Box 1 PAIRPLUS: Win, 6.00 back.")
    visitor.assert_accessible()

    visitor.press("Call")
    visitor.expect_field("Box 1 PLAY", "1.00")
    expect(page.locator(".box[aria-current]")).to_have_accessible_name("Box 3")
    visitor.field("Box 5 PLAY").click()
    visitor.expect_field("Box 5 PLAY", "1.00")
    assert visitor.cards(".dealer") == ["??"] * 3

    visitor.press("Fold")
    assert set(visitor.cards(".dealer")) == set(cards[9:])
    for name, result in {
        "Box 1 ANTE": "1.00, Win with bonus, 3.00 back",
        "Box 1 PLAY": "1.00, Win, 2.00 back",
        "Box 3 ANTE": "1.00, Lost",
        "Box 3 PLAY": "empty",
        "Box 5 ANTE": "1.00, Lost",
        "Box 5 PLAY": "1.00, Lost",
    }.items():
        visitor.expect_field(name, result)
    expect(visitor.field("Box 1 PLAY").locator(".result")).to_have_text("Win+1")
    expect(visitor.announcer).to_contain_text("Queen high, qualifies.")
    expect(visitor.banner).to_have_text("You win 4.00 FUN. Staked 7.00, 11.00 back.")
    expect(visitor.verdict).to_have_attribute("data-verdict", "match")
    expect(visitor.net).to_have_text("+4.00 FUN")
    expect(visitor.balance).to_have_text("1,004.00")

    visitor.press("Rebet")
    for name in opening:
        visitor.expect_field(name, "1.00")
    visitor.expect_field("Box 1 PLAY", "empty")
    assert len(visitor.rounds()) == 1


def test_a_deal_that_leaves_too_little_to_call_is_warned_of(visitor, page):
    visitor.operator.deposit(visitor.api, "0.15").expect(201)
    visitor.launch(POKER)
    expect(page.locator(".placard")).to_contain_text("Real money")
    visitor.field("Box 2 ANTE").click()
    visitor.press("Deal")
    expect(page.get_by_role("alertdialog")).to_contain_text(
        "leaves you 0.05 USD, and calling every ANTE takes 0.10 USD"
    )
    visitor.assert_accessible()
    visitor.press("Change my bets")
    assert visitor.rounds() == []

    visitor.press("Deal", "Deal anyway", "Call")
    expect(visitor.notice).to_have_text("Your balance is 0.05 USD short.")
    visitor.press("Fold", "Deal again")
    expect(visitor.notice).to_have_text("Your balance is 0.05 USD short.")
    assert [round["status"] for round in visitor.rounds()] == ["settled"]


def test_a_round_by_keyboard(visitor, page):
    visitor.launch(POKER)
    visitor.want_hands(None, "nothing")
    visitor.button("Chip 0.50").press("Enter")
    visitor.field("Box 1 PAIRPLUS").press("Enter")
    for key in ("Backspace", "1", "Tab", "Space"):
        page.keyboard.press(key)
    visitor.expect_field("Box 1 PAIRPLUS", "empty")
    visitor.expect_field("Box 1 ANTE", "0.10")
    visitor.button("Deal").press("Enter")
    visitor.wait()
    page.keyboard.press("Enter")
    visitor.expect_field("Box 1 PLAY", "0.10, Push, 0.10 back")
    expect(page.locator(".dealer")).to_contain_text("Dealer does not qualify")


def test_by_touch_a_payout_smaller_than_the_stake_is_not_celebrated(phone):
    phone.launch(POKER)
    phone.want_hands("pair")
    phone.button("Chip 1.00").tap()
    phone.field("Box 4 ANTE").tap()
    phone.button("Chip 0.10").tap()
    phone.field("Box 4 PAIRPLUS").tap()
    for control in (phone.field("Box 5 PLAY"), phone.button("Deal")):
        expect(control).to_be_in_viewport(ratio=1)

    scenes = phone.record()
    phone.button("Deal").tap()
    phone.button("Fold").tap()
    expect(phone.banner).to_have_text("You lose 0.90 FUN. Staked 1.10, 0.20 back.")
    phone.assert_accessible()
    for scene in scenes():
        assert (scene["gold"], scene["tossed"], scene["sounds"].count("note")) == (False, 0, 0)


def test_on_a_phone_a_box_keeps_its_number_and_its_hand_and_a_beaten_one_says_so(phone):
    phone.launch(POKER)
    phone.want_hands("straight", "pair", "three_of_a_kind")
    phone.press("Chip 1.00")
    for box in (2, 4):
        phone.field(f"Box {box} ANTE").tap()
    phone.press("Deal")
    expect(phone.page.locator(".dealt .number:visible")).to_have_text(["2", "4"])
    expect(phone.button("Call")).to_have_text("Call 1.00")
    phone.press("Call", "Fold")
    phone.settle()
    expect(phone.page.locator(".dealt .note")).to_have_text(["Straight", "Pair"])
    expect(phone.field("Box 4 PLAY")).to_contain_text("Folded")
    expect(phone.field("Box 2 ANTE").locator(".word:visible")).to_have_text("Lost +Bonus")
