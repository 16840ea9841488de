import pytest
from playwright.sync_api import expect

from tests.harness.callers import RED_DOG

pytestmark = [pytest.mark.only_on("sqlite"), pytest.mark.slow]


def test_chips_go_on_by_click_and_come_off_with_the_space_bar(visitor, page):
    visitor.launch(RED_DOG)
    spot, table = visitor.field("Bet"), page.locator(".table").bounding_box()
    middle, rack = spot.bounding_box(), page.get_by_role("group", name="Chips").bounding_box()
    assert visitor.middle(spot)[0] == pytest.approx(table["x"] + table["width"] / 2, abs=1)
    assert rack["x"] < middle["x"]
    assert rack["y"] > middle["y"]

    spot.click(click_count=3)
    visitor.expect_field("Bet", "0.30")
    visitor.press("Chip 1.00")
    spot.click()
    visitor.expect_field("Bet", "1.30")

    page.keyboard.down("Space")
    spot.click()
    visitor.expect_field("Bet", "0.30")
    spot.click()
    page.keyboard.down("Space")  # A held key repeats.
    page.keyboard.up("Space")
    visitor.expect_field("Bet", "0.20")

    visitor.press("Undo")
    visitor.expect_field("Bet", "0.30")
    for key in ("Backspace", "Delete"):
        spot.press(key)
    visitor.expect_field("Bet", "0.10")
    visitor.press("Chip 5.00")
    spot.click()
    expect(visitor.notice).to_have_text("A bet of 5.10 FUN is above this table's maximum of 5.00.")
    visitor.expect_field("Bet", "0.10")
    visitor.press("Clear")
    visitor.expect_field("Bet", "empty")
    visitor.press("Deal")
    expect(visitor.notice).to_have_text("Place a bet first.")
    assert visitor.rounds() == []


def test_a_raise_wins_and_a_rebet_waits_for_the_deal(visitor, page):
    visitor.launch(RED_DOG)
    cards = visitor.want_ranks("476")
    visitor.press("Chip 1.00")
    visitor.field("Bet").click()
    expect(visitor.button("Raise")).to_be_hidden()
    visitor.press("Deal")
    assert visitor.cards(".places") == cards[:2]
    expect(page.locator(".spreads [aria-current] > *")).to_have_text(["2", "4:1"])
    expect(visitor.announcer).to_contain_text("Spread 2 pays 4:1. Raise or call?")
    expect(visitor.button("Deal")).to_be_hidden()
    expect(visitor.balance).to_have_text("999.00")
    visitor.assert_accessible()

    visitor.press("Raise")
    assert visitor.cards(".places") == cards
    visitor.expect_field("Bet", "1.00, Win, 5.00 back")
    visitor.expect_field("Raise", "1.00, Win, 5.00 back")
    expect(page.locator(".won .banner")).to_have_text(
        "Big win! You win 8.00 FUN. Staked 2.00, 10.00 back."
    )
    expect(visitor.announcer).to_contain_text("Raise: Win, 5.00 back. Big win! You win 8.00 FUN.")
    expect(visitor.verdict).to_contain_text("match the commitment seen before the deal")
    expect(visitor.balance).to_have_text("1,008.00")

    visitor.press("Rebet")
    visitor.expect_field("Bet", "1.00")
    assert visitor.cards(".places") == []
    assert len(visitor.rounds()) == 1

    visitor.want_ranks("477")
    visitor.press("Deal", "Call")
    expect(visitor.banner).to_have_text("You lose 1.00 FUN. Staked 1.00, 0.00 back.")
    expect(visitor.net).to_have_text("+7.00 FUN")


def test_neighbours_and_pairs_give_no_choice_and_a_push_is_not_celebrated(visitor, page):
    visitor.launch(RED_DOG)
    for ranks, call, result, won in [
        ("KA", "Neighbours", "Push, 0.10 back", 0),
        ("993", "Pair", "Push, 0.10 back", 0),
        ("555", "Three of a kind", "Win, 1.20 back", 1),
    ]:
        cards = visitor.want_ranks(ranks)
        visitor.field("Bet").click()
        visitor.press("Deal")
        visitor.expect_field("Bet", f"0.10, {result}")
        assert visitor.cards(".places") == cards
        expect(page.locator(".call")).to_have_text(call)
        expect(page.locator(".won")).to_have_count(won)
        expect(visitor.button("Raise").or_(visitor.button("Call"))).to_have_count(0)


def test_a_round_by_keyboard_alone_with_no_motion(visitor, page):
    def tab_to(control, key="Tab"):
        for _ in range(20):
            page.keyboard.press(key)
            if control.evaluate("control => control === document.activeElement"):
                return
        pytest.fail(f"{key} never reaches {control}")

    page.emulate_media(reduced_motion="reduce")
    visitor.arrive()
    tab_to(page.locator(f"a[href$='{RED_DOG}']"))
    page.keyboard.press("Enter")
    visitor.want_ranks("2A8")
    tab_to(visitor.button("Chip 0.50"), "Shift+Tab")
    page.keyboard.press("Space")
    tab_to(visitor.field("Bet"), "Shift+Tab")
    for key in ("Space", "Enter", "Enter", "Backspace"):
        page.keyboard.press(key)
    expect(visitor.announcer).to_have_text("Total bet 1.00 FUN")

    tab_to(visitor.button("Deal"))
    page.keyboard.down("Enter")
    visitor.wait()
    expect(visitor.button("Call")).to_be_focused()
    page.keyboard.down("Enter")  # Still held, so it must not call.
    page.keyboard.up("Enter")
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Enter")
    expect(visitor.banner).to_contain_text("You win 2.00 FUN")
    expect(visitor.button("Rebet")).to_be_focused()


def test_a_round_by_touch_on_a_phone(phone):
    phone.launch(RED_DOG)
    phone.want_ranks("3JK")
    phone.button("Chip 0.25").tap()
    for _ in range(3):
        phone.field("Bet").tap()
    phone.button("Undo").tap()
    for control in (phone.field("Bet"), phone.button("Deal"), phone.button("Chip 5.00")):
        expect(control).to_be_in_viewport(ratio=1)
    phone.button("Deal").tap()
    phone.button("Call").tap()
    phone.expect_field("Bet", "0.50, Lost")
    phone.assert_accessible()


def test_chips_suit_the_tier(visitor, page):
    for tier, chips in {
        "white-low": "0.10 0.25 0.50 1 2.50 5",
        "white-high": "0.50 1 2.50 5 10",
        "vip-high": "50 100 250 500 1000",
    }.items():
        visitor.sit(f"red-dog-{tier}")
        expect(page.locator(".rack button")).to_have_text(chips.split())


def test_rebet_brings_back_the_same_chips_in_each_currency(visitor, page):
    def switch_to(currency):
        page.get_by_label("Wallet").select_option(currency)
        expect(visitor.placard).to_contain_text(currency)

    def expect_rebet(*values):
        visitor.press("Rebet")
        discs = visitor.field("Bet").locator(".disc")
        assert discs.evaluate_all("discs => discs.map(it => +it.dataset.value)") == [*values]

    visitor.operator.deposit(visitor.api, "0.50").expect(201)
    visitor.launch(RED_DOG, currency="USD")
    visitor.want_ranks("KA")
    visitor.field("Bet").click(click_count=3)
    visitor.press("Deal")
    expect(page.get_by_role("alertdialog")).to_contain_text(
        "This deal leaves you 0.20 USD, and a raise takes 0.30 USD."
    )
    visitor.press("Deal anyway", "Chip 1.00")
    visitor.field("Bet").click()
    expect(visitor.notice).to_have_text("Your balance is 0.50 USD short.")

    switch_to("FUN")
    expect(visitor.button("Rebet")).to_be_disabled()
    visitor.want_ranks("KA")
    visitor.press("Chip 0.25")
    visitor.field("Bet").click(click_count=2)
    visitor.press("Deal", "Chip 0.50")
    visitor.field("Bet").click()
    expect_rebet(25, 25)
    switch_to("USD")
    expect_rebet(10, 10, 10)
